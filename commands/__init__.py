"""One module for each command, named for it. Each parses its arguments, calls the client, and prints through `views/`.

`--help` and Tab completion import all of these modules, and must be quick. So the client is imported only by
`deferred.py`, when a command runs, and its types are named only under TYPE_CHECKING.
"""
