"""Runs a `reactq` command and its workers as real processes, forked from one that has done their imports.

The imports are most of a short command's time. A worker that replaces another starts from scratch all the same.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from reactq.cli import main
from reactq.worker import launch, supervisor

STREAMS = ("stdin", "stdout", "stderr")
MOST_DESCRIPTORS = 4096  # A command that has only just begun has far fewer open.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        "reactq.cli",
        "reactq.client",
        "reactq.tasks.supervised",
        # Libraries import these only once they are used.
    ]
)


def run_forked(arguments, folder, env, stdin, timeout):
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in STREAMS]
        files[0].write_text(stdin)
        command = Fork(arguments, folder, env, files)
        try:
            command.wait(timeout)
        except subprocess.TimeoutExpired:
            os.killpg(command.pid, signal.SIGKILL)
            raise AssertionError(f"It did not end within {timeout} s: {files[2].read_text()}") from None
        return subprocess.CompletedProcess(arguments, command.returncode, files[1].read_text(), files[2].read_text())


class Fork:
    """A command in a session of its own, with the methods of a Popen. `files` are the paths of its three streams."""

    def __init__(self, arguments, folder, env, files):
        self.args = arguments
        has_started, started = FORKS.Pipe(duplex=False)
        with has_started:
            with started:
                self._process = FORKS.Process(target=_become_command, args=(arguments, folder, env, files, started))
                self._process.start()
            has_started.recv()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _become_command(arguments, folder, env, files, started):
    gc.freeze()  # The collector would otherwise make a copy of every page that the processes share.
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, file in enumerate(files):
        opened = os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOCTTY)
        os.dup2(opened, descriptor)
        os.close(opened)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    started.send(True)
    started.close()
    _fork_workers_ahead(arguments)
    main(arguments, prog_name="reactq")


def _fork_workers_ahead(arguments):
    """They are forked now, while the command has no threads, connections or tools to pass on to them."""
    count = supervisor.default_processes()
    if "--processes" in arguments:
        count = int(arguments[arguments.index("--processes") + 1])
    launch._spares.extend(_ForkedWorker() for _ in range(count))
    launch.started_ahead = contextlib.nullcontext


class _ForkWithoutExec(subprocess.Popen):
    def __init__(self, command, **options):
        program, pulse_pipe = command[-2:]
        super().__init__(command, preexec_fn=partial(_become_worker, program, int(pulse_pipe)), **options)


class _ForkedWorker(launch.WorkerProcess, _ForkWithoutExec):
    """A worker process whose program runs in the fork itself."""


def _become_worker(program, pulse_pipe):
    """It takes the place of the exec, and so it closes what the exec would."""
    os.closerange(3, pulse_pipe)
    os.closerange(pulse_pipe + 1, MOST_DESCRIPTORS)
    sys.argv = ["-c", str(pulse_pipe)]
    try:
        exec(program, {})
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)
