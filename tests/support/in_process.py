"""Runs a `reactq` command in the test's own process, which saves starting a program for each one."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from forked import STREAMS

from reactq.cli import main
from reactq.commands.views import output
from reactq.operations.submitting import askers
from reactq.tools.user import importing


def run_in_process(arguments, folder, env, stdin, timeout):
    """Only the main thread may call this, since it changes what the whole process shares."""
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in STREAMS]
        files[0].write_text(stdin)
        with (
            contextlib.chdir(folder),
            mock.patch.dict(os.environ, env, clear=True),
            _standard_streams(files),
            _as_a_new_process(),
            _deadline(timeout),
        ):
            code = _exit_code(arguments)
        return subprocess.CompletedProcess(arguments, code, files[1].read_text(), files[2].read_text())


def _exit_code(arguments):
    try:
        main(arguments, prog_name="reactq")
    except SystemExit as ending:
        return ending.code or 0


@contextlib.contextmanager
def _standard_streams(files):
    """The descriptors lead to the files too, since tools and their child processes write to those."""
    with contextlib.ExitStack() as stack:
        for descriptor, name in enumerate(STREAMS):
            original = os.dup(descriptor)
            stack.callback(os.close, original)
            stack.callback(os.dup2, original, descriptor)
            opened = os.open(files[descriptor], os.O_RDWR | os.O_CREAT)
            os.dup2(opened, descriptor)
            os.close(opened)
            mode = "r" if name == "stdin" else "w"
            stream = stack.enter_context(open(descriptor, mode, buffering=1, errors="backslashreplace", closefd=False))
            stack.enter_context(mock.patch.object(sys, name, stream))
        yield


@contextlib.contextmanager
def _as_a_new_process():
    """Undoes what a command leaves in its process, so that the next one finds none of it."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGHUP)}
    is_alive = askers._is_alive

    def has_not_ended(asker):
        """An earlier command had this pid too, and has ended all the same."""
        if asker["pid"] == os.getpid():
            return asker["call"] in askers._calls_waiting
        return is_alive(asker)

    with (
        mock.patch.multiple(sys, excepthook=sys.excepthook, unraisablehook=sys.unraisablehook),
        mock.patch.multiple(output, redact=output.redact, _progress_is_showing=False),
        mock.patch.object(askers, "_is_alive", has_not_ended),
    ):
        try:
            yield
        finally:
            importing._project.forget()
            for number, handler in handlers.items():
                signal.signal(number, handler)


@contextlib.contextmanager
def _deadline(seconds):
    def give_up(*_):
        raise AssertionError(f"The command did not end within {seconds} s.")

    previous = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)
