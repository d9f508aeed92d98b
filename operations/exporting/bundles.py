"""Writes a sealed batch, or one of its jobs, to a file that can be verified without the database."""

from pathlib import Path

from ... import files
from ...audit.proof import bundles
from ...errors import InputError
from ...models.retention import copies
from ..auditing.proving import is_sealed
from ..context import Context
from ..lookup import Target, find_batch_and_job, is_own
from ..sealing import make_first_key
from .writing import Output, input_path, output_path, write_lines

MEBIBYTE = 2**20


def export_bundle(context: Context, target: Target, output: Output) -> Path | None:
    batch, job = find_batch_and_job(context, target)
    path = output_path(output)
    if path:
        files.check_destination(path, input_path(batch), "jsonl")
    if not is_own(context, batch) and not is_sealed(context, batch):
        raise InputError(
            f"{batch.id} belongs to the project {batch.project}, and is unsealed. Export it there, or sign it with "
            f"this project's key by `reactq seal {batch.id}`."
        )
    make_first_key(context)
    with context.notary.sealed_view(batch.number, thorough=True) as (connection, seal):
        if job:
            lines = bundles.write(connection, seal, copies.with_parts(connection, job.id), job.id)
        else:
            lines = bundles.write(connection, seal, None, None)
        return write_lines(context, path, map(_check_length, lines), bundle_of=batch.number)


def _check_length(line: bytes) -> bytes:
    """A reader would refuse a bundle that has a longer line."""
    if len(line) >= bundles.LONGEST_LINE:
        raise InputError(f"A step takes over {bundles.LONGEST_LINE // MEBIBYTE} MiB, which is too much for a bundle.")
    return line
