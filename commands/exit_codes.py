"""The exit codes that commands choose themselves. An error brings its own (see `errors.py`)."""

OK = 0
ERROR = 1
FAILED_JOBS = 3
NEEDS_A_PERSON = 4
VERIFICATION_FAILED = 5
INTERRUPTED = 130  # A shell reports SIGINT as this.
READER_LEFT = 141  # A shell reports SIGPIPE as this.
