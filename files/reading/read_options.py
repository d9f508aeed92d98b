"""What the user says about a question file."""

from dataclasses import dataclass

from ...errors import InputError

COUNT_LIMIT = 10**18  # A count must fit in 64 bits.


@dataclass(frozen=True)
class ReadOptions:
    column: str | None = None
    template: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    format: str | None = None
    limit: int | None = None
    sample: int | None = None
    seed: int = 0

    def check(self) -> None:
        if self.column is not None and self.template is not None:
            raise InputError("Give --column or --template, not both.")
        if self.limit is not None and self.sample is not None:
            raise InputError("Give --limit or --sample, not both.")
        if any(count is not None and not 1 <= count < COUNT_LIMIT for count in (self.limit, self.sample)):
            raise InputError("--limit and --sample take a count of 1 or more.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(f"Unknown encoding {self.encoding!r}. Try gb18030, cp1252 or utf-16.") from None

    @property
    def names_columns(self) -> bool:
        """Whether the user has said which columns hold the question."""
        return self.column is not None or self.template is not None
