"""The client's ways to understand recorded trails: search, checks, the report and spans."""

import contextlib
import os
from collections.abc import Generator
from datetime import datetime
from pathlib import Path

from .. import files
from ..audit import report
from ..audit.checks import findings as checks
from ..audit.otel import spans
from ..audit.proof.bundles import Bundle
from ..audit.proof.notary import BrokenRecord
from ..audit.proof.verifying import MALFORMED, Verdict
from ..errors import InputError, ReactqError
from ..files.destination import check_writable
from ..models import batches
from ..models.reading import listing, searching
from ..trail.keys import public_keys
from ..trail.steps import KINDS
from .base import BatchRef, Names, known_names, listed
from .comparing import Comparing
from .exporting import Output, input_path, output_path


class Understanding(Comparing):
    def search(
        self,
        text: str,
        *,
        batch: BatchRef | None = None,
        kind: Names = (),
        tool: Names = (),
        status: Names = (),
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Generator[searching.Match]:
        """The steps that hold this text, in any case, newest job first. `status` is that of the step's job."""
        if not text:
            raise InputError("The text to search for is empty.")
        selection = self._select([] if batch is None else [self.batch(batch)], status=status)
        kinds = known_names(kind, [name for name in KINDS if name != "act"], "a kind of step")
        query = searching.Query(text, selection.batch, kinds, listed(tool), selection.statuses, since, until)

        def stream() -> Generator[searching.Match]:
            with self.servers.transaction() as connection:
                yield from searching.search(connection, query, limit)

        return stream()

    def build_search_index(self) -> None:
        """Makes searching for rare text fast, and recording steps slower. Workers may run meanwhile."""
        self.servers.run(searching.build_index)

    def drop_search_index(self) -> None:
        self.servers.run(searching.drop_index)

    def check(self, batch: BatchRef, *, kind: Names = ()) -> Generator[checks.Finding]:
        """What a reader should look at in a batch's trails, by job. No model is called."""
        found, kinds = self.batch(batch), known_names(kind, list(checks.KINDS), "a kind of finding")
        findings = checks.check(self.trails(found), self._snapshot(found))
        return (finding for finding in findings if not kinds or finding.kind in kinds)

    def report(self, batch: BatchRef, output: Output) -> Path | None:
        """Verify a batch, and write it as one HTML file. Returns where: beside `output`, if that is not reactq's.

        The page gives the verdict. For a broken record it is written too, and then BrokenRecord is raised.
        """
        found = self.batch(batch)
        if path := output_path(output):
            check_writable(path, input_path(found))
        trusted = self.trusted_keys()  # with none at all, only who sealed it is left unchecked
        with self._notary.verified_view(found.number, trusted or None) as (connection, verdict):
            found, trails = batches.read(connection, found.number)[0], listing.read_trails(connection, found.number)
            try:
                lines = report.render(found, trails, self._snapshot(found), verdict, bool(trusted))
                written = self._write_lines(path, lines)
            except MALFORMED:
                _raise_if_broken(verdict, None)
                raise
        _raise_if_broken(verdict, written)
        return written

    def export_spans(self, batch: BatchRef, url: str, *, with_text: bool = False) -> int:
        """Send the trails of finished jobs to an OTLP/HTTP endpoint. Returns the number of spans."""
        try:
            from ..audit.otel import otlp
        except ModuleNotFoundError:
            raise ReactqError("Exporting over OTLP needs the extra `otel`: pip install opentelemetry-proto") from None
        found = self.batch(batch)
        with contextlib.closing(self.trails(found)) as trails:
            made = spans.spans(found, trails, agent=self._snapshot(found).name, with_text=with_text)
            with self.settings.environment_applied():  # which may name a proxy
                sent = otlp.send(made, url, os.environ, found.version)
        if unfinished := found.jobs - found.finished:
            self._say(f"Unfinished jobs are left out: {unfinished:,} of {found.jobs:,}.")
        return sent


def report_bundle(bundle: Path | str, output: Path | str, *keys: str) -> Path | None:
    """`Client.report`, from a bundle and with no database. `keys` are those to trust. It replaces no file."""
    found, path = Bundle(bundle), output_path(output)
    if path:
        check_writable(path, found.path)
    verdict = found.verify(public_keys(keys) or None)
    with found.reading():
        lines = report.render(found.batch, found.trails(), found.agent, verdict, bool(keys))
        written = files.write_lines(path, lines, is_ours=lambda _: False, remember=lambda _: None).path
    _raise_if_broken(verdict, written)
    return written


def _raise_if_broken(verdict: Verdict, page: Path | None) -> None:
    if verdict.problems:
        where = f" {page} says so at its top." if page else ""
        raise BrokenRecord(f"{verdict.batch} fails verification: {verdict.problems[0]['text']}.{where}")
