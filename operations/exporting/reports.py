"""Verifies a batch or a bundle, and writes it as one HTML page."""

from pathlib import Path

from ... import files
from ...audit.proof.bundles import Bundle
from ...audit.proof.keys import public_keys
from ...audit.proof.notary import BrokenRecord
from ...audit.proof.verifying import MALFORMED, Verdict
from ...audit.report.page import render
from ...files.writing.destination import check_writable
from ...models import batches
from ...models.reading import listing
from ..auditing.proving import trusted_keys
from ..context import Context
from ..lookup import BatchRef, find_batch, snapshot_of
from .writing import Output, input_path, output_path, write_lines


def report_batch(context: Context, batch: BatchRef, output: Output) -> Path | None:
    found = find_batch(context, batch)
    path = output_path(output)
    if path:
        check_writable(path, input_path(found))
    trusted = trusted_keys(context)
    # With no trusted key at all, everything is checked except who sealed the batch.
    with context.notary.verified_view(found.number, trusted or None) as (connection, verdict):
        [found] = batches.read(connection, found.number)  # The page must show the very state that was verified.
        trails = listing.read_trails(connection, found.number)
        try:
            lines = render(found, trails, snapshot_of(context, found), verdict, bool(trusted))
            page = write_lines(context, path, lines)
        except MALFORMED:
            _raise_if_broken(verdict, None)  # Tampering explains the error better than its traceback would.
            raise
    _raise_if_broken(verdict, page)
    return page


def report_bundle(bundle: Path | str, output: Path | str, *keys: str) -> Path | None:
    """This is `Client.report` for a bundle, with no database. `keys` are those to trust. It replaces no file."""
    found = Bundle(bundle)
    path = output_path(output)
    if path:
        check_writable(path, found.path)
    verdict = found.verify(public_keys(keys) or None)
    with found.reading():
        lines = render(found.batch, found.trails(), found.agent, verdict, bool(keys))
        page = files.write_lines(path, lines, is_ours=lambda _: False, remember=lambda _: None).path
    _raise_if_broken(verdict, page)
    return page


def _raise_if_broken(verdict: Verdict, page: Path | None) -> None:
    if verdict.problems:
        where = f" {page} says so at its top." if page else ""
        raise BrokenRecord(f"{verdict.batch} fails verification: {verdict.problems[0]['text']}.{where}")
