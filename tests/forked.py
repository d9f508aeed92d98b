"""Runs a `reactq` command in a process of its own, forked from one that has done the imports.

Those are most of a short command's time, and the tests run hundreds. Workers, `Project.start` and the docs' examples
still start from scratch, as the installed program does.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["reactq.cli", "reactq.client"])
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
    return CompletedProcess(arguments, command.exitcode, out, errors)


def _become_command(arguments, folder, env, files):
    from reactq.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for number, file in enumerate(files):
        os.dup2(os.open(file, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    main(arguments, prog_name="reactq")
