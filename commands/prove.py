"""Commands that prove the record, or take from it: verify, seal, key, erase, prune."""

import sys
from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError, ReactqError
from . import bundles, completion, options
from .options import open_client
from .views import output, trail
from .views.output import count

if TYPE_CHECKING:
    from ..audit.proof.verifying import Verdict
    from ..client import Client
    from ..models.retention.copies import Erasure
    from ..models.retention.pruning import Pruning

VERIFICATION_FAILED = 5
COLOURS = {"intact": "green", "erased": "green", "unsealed": "yellow", "broken": "red"}
reason = click.option("--reason", metavar="TEXT", help="Why. It is kept for good, so leave the person's text out.")


@click.command()
@click.argument("target", required=False, metavar="[BATCH | FILE]", shell_complete=completion.files)
@options.trusted_keys
@click.option("--require-seal", is_flag=True, help="Fail for an unsealed batch too.")
@options.as_json
def verify(target: str | None, keys: tuple[str, ...], require_seal: bool, as_json: bool) -> None:
    """Check that a batch or a bundle is as it was recorded.

    Without an argument, every batch. The exit code is 5 if one is broken.
    """
    from ..client import verify_bundle

    lacks_key = False
    if target and (keys or bundles.names_a_file(target) or bundles.names_a_bundle(target)):
        verdicts = [verify_bundle(target, *(keys or open_client().trusted_keys()))]
        lacks_key = not keys and verdicts[0].has_untrusted_key
    elif keys:
        raise InputError("--key is for a bundle. For batches, list keys under trusted_keys in the settings.")
    else:
        verdicts = [open_client().verify(target)] if target else open_client().verify_all()
    found: list[Verdict] = []
    for verdict in verdicts:
        found.append(verdict)
        if not as_json:
            _print_verdict(verdict)
    if as_json:
        output.print_json(found[0]) if target else output.print_json_list(found)
    elif not found:
        output.say("There are no batches yet.")
    if lacks_key:
        output.say("No --key was given. Ask whoever sealed it for what `reactq key` prints, and pass that as --key.")
    if any(each.state == "broken" or (require_seal and each.is_unsealed) for each in found):
        click.get_current_context().exit(VERIFICATION_FAILED)


def _print_verdict(verdict: "Verdict") -> None:
    seal = verdict.seal or {}
    out_of = f" of its {seal['jobs']:,}" if verdict.jobs < seal.get("jobs", 0) else ""  # a bundle of one job
    facts = [f"{count(verdict.jobs, 'job')}{out_of}, {count(verdict.steps, 'step')}"]
    facts += [f"text was erased from {count(verdict.erased_jobs, 'job')}"] if verdict.erased_jobs else []
    if verdict.state == "broken":
        facts = []
    elif verdict.state == "pruned":
        act = seal["pruned"]
        facts = [f"{count(seal['jobs'], 'job')}, by {act['by']} at {seal['at'][:19]}Z", act["reason"]]
        facts += ["it was unsealed then"] if verdict.is_unsealed else []
    elif verdict.state == "unsealed":
        since = f"it has grown since its seal of {seal['at'][:19]}Z" if seal else "it has no seal"
        facts.append(f"the chains hold, but {since}; `reactq seal {verdict.batch}` signs it")
    else:
        facts.append(f"sealed {str(seal.get('at'))[:19]}Z with key {seal['key'][:16]}")
    state = click.style(verdict.state, fg=COLOURS.get(verdict.state), bold=True)
    label = f"{verdict.batch}  {state}"
    output.show_beside(f"{label}  ", "; ".join(filter(None, facts))) if facts else output.show(label)
    for problem in verdict.problems:
        owner, part = (f"job {problem['job']}", "step") if problem["job"] else ("the batch", "act")
        place = f"{owner}, {part} {problem['seq']}" if problem["seq"] else owner
        output.show_beside("  ", f"{place}: {problem['text']}")


@click.command()
@click.argument("batches", nargs=-1, metavar="[BATCH...]", callback=bundles.refuse)
@options.as_json
def seal(batches: tuple[str, ...], as_json: bool) -> None:
    """Sign batches as they stand.

    Without BATCH, all of this project's that have grown since their last seal. A batch that ends is sealed without
    this command, wherever the signing key is at hand.
    """
    client, seals, code = open_client(), list[dict[str, Any]](), 0
    for batch in batches or _unsealed(client):
        try:
            seals.append(says := client.seal(batch))
        except ReactqError as error:
            if error.exit_code != VERIFICATION_FAILED:
                raise
            output.complain(str(error))
            code = VERIFICATION_FAILED
        else:
            output.say(f"b{says['batch']} is sealed: {count(says['jobs'], 'job')}, {count(says['steps'], 'step')}.")
    if as_json:
        output.print_json_list(seals)
    elif not seals and not code:
        output.say("Nothing needs sealing.")
    click.get_current_context().exit(code)


def _unsealed(client: "Client") -> list[str]:
    own = [each for each in reversed(client.batches()) if each.belongs_to(client.settings.project)]
    return [each.id for each in own if not client.is_sealed(each)]


@click.command()
@click.option("--new", is_flag=True, help="Make a new signing key. The old one's seals still verify here.")
@options.as_json
def key(new: bool, as_json: bool) -> None:
    """Print the public key, for an auditor."""
    client = open_client()
    public = client.public_key(new=new)
    output.print_json({"key": public, "trusted": client.trusted_keys()}) if as_json else output.show(public)


def _some(items: Iterable[object]) -> str:
    names = list(map(str, items))
    return ", ".join(names[:12]) + (f" and {len(names) - 12:,} more" if len(names) > 12 else "")


def _ask(lines: list[str], yes: bool) -> None:
    output.say("\n".join(lines))
    if yes:
        return
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("Nothing was changed. This cannot be undone, so without a terminal it takes --yes.")
    if not click.confirm("This cannot be undone. Go ahead?", err=True):
        raise ReactqError("Nothing was changed.")


@click.command()
@click.argument("targets", nargs=-1, required=True, metavar="BATCH | JOB...", callback=bundles.refuse)
@options.together(options.filters, reason, options.yes, options.as_json)
def erase(targets: tuple[str, ...], yes: bool, as_json: bool, **given: Any) -> None:
    """Remove jobs' text, and every copy of it.

    Times, costs and hashes stay, so the record still verifies.
    """

    def confirm(plan: "Erasure") -> None:
        lines = [f"This erases, in {_some(plan.batches)}:"]
        lines += [f"  the text and input rows of {count(len(plan.jobs), 'job')}: {_some(plan.jobs)}"]
        lines += [f"  the steps that quote them in other jobs: {_some(plan.quoting)}"] if plan.quoting else []
        lines += [f"  {count(plan.memories, 'note')} or rated cases"] if plan.memories else []
        lines += ["  all cached results in Redis"]
        lines += [f"It cancels the unfinished ones: {_some(plan.unfinished)}"] if plan.unfinished else []
        if plan.same_question:
            lines.append(f"These jobs have the same question, and stay unless named: {_some(plan.same_question)}")
        _ask(lines, yes)

    done = open_client().erase(*targets, confirm=confirm, **options.without_empty_filters(given))
    if as_json:
        output.print_json(done)
    output.say(f"Erased {count(len(done.jobs), 'job')}. Input files, exports, logs and backups are yours to clear.")


@click.command()
@click.argument("batches", nargs=-1, metavar="[BATCH...]", callback=bundles.refuse)
@click.option(
    "--before", metavar="TIME", callback=options.parse_time, help="All that are idle since a time, or an age: 90d."
)
@options.together(reason, options.yes, options.as_json)
def prune(batches: tuple[str, ...], before: datetime | None, reason: str | None, yes: bool, as_json: bool) -> None:
    """Drop old batches, leaving a signed record."""

    def confirm(plan: "Pruning") -> None:
        notes = f", and {plan.memories:,} of the agents' notes and rated cases" if plan.memories else ""
        lines = [f"This drops {_some(plan.batches)}: {count(plan.jobs, 'job')}, {count(plan.steps, 'step')}{notes}."]
        if plan.unsealed:
            lines.append(
                f"Unsealed: {_some(plan.unsealed)}. `verify --require-seal` will fail for good, unless you "
                "`reactq seal` first."
            )
        _ask(lines, yes)

    done = open_client().prune(*batches, before=before, reason=reason, confirm=confirm)
    if as_json:
        output.print_json(done)
    for label, why in done.kept.items():
        output.say(f"{label} stays: {why}.")
    output.say(f"Pruned {_some(done.batches)}." if done.batches else "There is nothing to prune.")


def show_bundle(path: str, target: str | None, full: bool, as_json: bool) -> None:
    """`show`, from a bundle: one job's trail, the batch's acts, or without a target every trail."""
    bundle = bundles.open_bundle(path)
    batch = bundle.batch
    if target in (batch.id, batch.name) and target:
        trails: Iterable[tuple[Any, list[dict[str, Any]]]] = [(None, bundle.acts())]
    elif target:
        if not (trails := [each for each in bundle.trails() if str(each[0].id) == target]):
            raise InputError(f"{path} has no job {target}.")
    else:
        trails = bundle.trails()
    with bundle.reading():
        if as_json:
            return output.print_json_list(step for _, steps in trails for step in steps)
        for job, steps in trails:
            if job:
                trail.print_heading(job)
                output.show("")
            for step in trail.with_rejected_replies(steps):
                trail.print_step(step, full=full)
            output.show("")


COMMANDS = [verify, seal, key, erase, prune]
