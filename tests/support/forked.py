"""Runs a `reactq` command in a process of its own, forked from one that has done the imports.

Those are most of a short command's time, and the tests run hundreds. The worker that a command starts first is forked
too. Other workers, `Project.start` and the docs' examples start from scratch, as the installed program does.
"""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["reactq.cli", "reactq.client", "reactq.tasks.supervised"])
STREAMS = ("stdin", "stdout", "stderr")


def run_forked(arguments, folder, env, stdin, timeout):
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in STREAMS]
        files[0].write_text(stdin)
        command = FORKS.Process(target=_become_command, args=(arguments, folder, env, files))
        command.start()
        command.join(timeout)
        if hung := command.is_alive():
            command.kill()
            command.join()
        out, errors = (file.read_text() for file in files[1:])
    assert not hung, errors
    return subprocess.CompletedProcess(arguments, command.exitcode, out, errors)


def _become_command(arguments, folder, env, files):
    from reactq.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for number, file in enumerate(files):
        os.dup2(os.open(file, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    _fork_the_first_worker()
    main(arguments, prog_name="reactq")


def _fork_the_first_worker():
    """Only the one that is started ahead, when the command has no threads, connections or tools to pass on."""
    from reactq.worker import launch

    start, started_ahead = subprocess.Popen.__init__, launch.started_ahead

    def fork(process, command, **options):
        start(process, command, **options, preexec_fn=partial(_become_worker, *command[-2:]))

    @contextlib.contextmanager
    def forked_ahead():
        subprocess.Popen.__init__ = fork
        with started_ahead():
            subprocess.Popen.__init__ = start
            yield

    launch.started_ahead = forked_ahead


def _become_worker(program, pulse):
    """Runs in place of the exec, and so closes and resets what that would."""
    os.closerange(3, int(pulse))
    os.closerange(int(pulse) + 1, 4096)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    sys.argv = ["-c", pulse]
    exec(program)
    os._exit(0)
