"""One module for each command, named for it. Each parses its arguments, calls the client and prints."""
