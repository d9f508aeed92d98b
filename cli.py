"""The `reactq` command: its table of commands, and how errors and signals end it. The commands are in `commands/`."""

import os
import signal
import sys

import click

from .commands import exit_codes
from .commands.approve import approve
from .commands.ask import ask
from .commands.batches import batches
from .commands.cancel import cancel
from .commands.chat import chat
from .commands.check import check
from .commands.common import repeated_options
from .commands.deny import deny
from .commands.diff import diff
from .commands.doctor import doctor
from .commands.erase import erase
from .commands.export import export
from .commands.feedback import feedback
from .commands.fork import fork
from .commands.init import init
from .commands.jobs import jobs
from .commands.key import key
from .commands.migrate import migrate
from .commands.pause import pause
from .commands.prune import prune
from .commands.replay import replay
from .commands.report import report
from .commands.resume import resume
from .commands.retry import retry
from .commands.run import run
from .commands.score import score
from .commands.seal import seal
from .commands.search import search
from .commands.services import services
from .commands.show import show
from .commands.stats import stats
from .commands.status import status
from .commands.submit import submit
from .commands.tools import tools
from .commands.verify import verify
from .commands.views.output import complain, print_traceback
from .commands.wait import wait
from .commands.worker import worker
from .errors import ReactqError
from .worker import streams

# These have nothing left to do once their reader has gone. Any other command carries on to its true exit code.
LISTINGS = ("batches", "jobs", "show", "export", "search", "check", "stats", "tools", "score", "diff")
SECTIONS = {
    "Ask": [ask, chat],
    "Run batches": [run, submit, wait, export, score],
    "Inspect": [batches, status, jobs, show, stats, tools],
    "Steer": [pause, resume, cancel, retry, approve, deny, feedback],
    "Prove": [verify, seal, key, erase, prune],
    "Understand": [search, check, report],
    "Try again": [replay, fork, diff],
    "Operate": [worker, init, doctor, migrate, services],
}
NAME_WIDTH = 8  # Every section's names are padded to the longest, so that all the summaries line up.
MAX_SUMMARY_CHARACTERS = 200  # A long summary is wrapped. With its own limit, click would cut it short.
REPEAT_INTERRUPT_SECONDS = 0.05  # This is long enough for a finalizer to end.


class MainGroup(click.Group):
    """Lists the commands by section, and turns what they raise into a message and an exit code."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            rows = [(f"{each.name:{NAME_WIDTH}}", each.get_short_help_str(MAX_SUMMARY_CHARACTERS)) for each in commands]
            with formatter.section(title):
                formatter.write_dl(rows)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:  # Parsing is resilient during Tab completion.
            context = click.Context(command, ctx, name)
            given = repeated_options.given_values(context, arguments)
            repeated_options.refuse_repeats(context, given)
            # `show --request` is no mere listing, since its exit code is a verdict.
            if name not in LISTINGS or "request" in given:
                streams.forgive_stdout()
        return name, command, arguments

    def invoke(self, ctx: click.Context) -> object:
        streams.forgive_stderr()
        try:
            return super().invoke(ctx)
        except ReactqError as error:
            complain(str(error))
            ctx.exit(error.exit_code)
        except KeyboardInterrupt:
            ctx.exit(exit_codes.INTERRUPTED)
        except BrokenPipeError:  # as in `reactq jobs | head`, or when -o names a pipe
            # Python flushes standard output as it exits, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(exit_codes.OK if ctx.invoked_subcommand in LISTINGS else exit_codes.READER_LEFT)
        except OSError as error:  # such as a full disk, or a folder that may not be written
            complain(str(error))
            ctx.exit(exit_codes.ERROR)


def _stop_gently(number: int, _frame: object) -> None:
    """Act as on a first Ctrl-C. A repeat is ignored, since supervisors often signal both a process and its group."""
    signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def _repeat_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised within a finalizer, and a stop can arrive during one."""
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)
        return
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, REPEAT_INTERRUPT_SECONDS)


@click.group(
    cls=MainGroup,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="reactq")
def main() -> None:
    """Run a ReAct agent over many questions, with every step kept in Postgres."""
    if sys.platform == "win32":
        raise ReactqError("reactq runs on Linux and macOS. On Windows, install it inside WSL2 (wsl --install).")
    sys.unraisablehook = _repeat_lost_interrupt
    sys.excepthook = print_traceback
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # Under nohup, SIGHUP stays ignored.
            signal.signal(number, _stop_gently)


if __name__ == "__main__":
    main(prog_name="reactq")
