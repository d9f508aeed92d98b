"""The tools that users write: importing them, running them safely, and reading what they return or raise."""
