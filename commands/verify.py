"""`reactq verify`."""

from typing import TYPE_CHECKING

import click

from ..errors import InputError
from .common import bundles, completion, options
from .common.options import VERIFICATION_FAILED, open_client
from .views import output
from .views.output import count

if TYPE_CHECKING:
    from ..audit.proof.verifying import Verdict

COLOURS = {"intact": "green", "erased": "green", "unsealed": "yellow", "broken": "red"}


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
