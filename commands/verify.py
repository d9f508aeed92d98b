"""`reactq verify`."""

import click

from ..errors import InputError
from . import deferred, exit_codes
from .common import bundles, completion, options
from .common.connecting import open_client
from .views import output, verdicts


@click.command()
@click.argument("target", required=False, metavar="[BATCH | FILE]", shell_complete=completion.files)
@options.trusted_keys
@click.option("--require-seal", is_flag=True, help="Fail for an unsealed batch too.")
@options.as_json
def verify(target: str | None, keys: tuple[str, ...], require_seal: bool, as_json: bool) -> None:
    """Check that a batch or a bundle is as it was recorded.

    Without an argument, every batch. The exit code is 5 if one is broken.
    """
    from_bundle = False
    if target and (keys or bundles.may_be_a_bundle(target)):
        from_bundle = True
        results = [deferred.verify_bundle(target, keys or open_client().trusted_keys())]
    elif keys:
        raise InputError("--key is for a bundle. For batches, list keys under trusted_keys in the settings.")
    elif target:
        results = [open_client().verify(target)]
    else:
        results = open_client().verify_all()

    found = []
    for verdict in results:  # Each is printed as it comes, since a large batch takes a while.
        found.append(verdict)
        if not as_json:
            verdicts.print_verdict(verdict)
    if as_json and target:
        output.print_json(found[0])
    elif as_json:
        output.print_json_list(found)
    elif not found:
        output.say("There are no batches yet.")

    if from_bundle and not keys and found[0].has_untrusted_key:
        output.say("No --key was given. Ask whoever sealed it for what `reactq key` prints, and pass that as --key.")
    if any(each.state == "broken" or (require_seal and each.is_unsealed) for each in found):
        click.get_current_context().exit(exit_codes.VERIFICATION_FAILED)
