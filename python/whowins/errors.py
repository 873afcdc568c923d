"""What can go wrong: a place, a cause and a way out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .table import Table


class Place(NamedTuple):
    """A place in the rules, or in a file of values. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    excerpt: str


class Error(Exception):
    """Every error of whowins. Its text is what the command line would print."""

    #: If it ended a table that had rows already: that table, with the other rows masked.
    table: Table | None = None

    def __init__(
        self, cause: str, hint: str = "", place: Place | None = None, report: str = ""
    ) -> None:
        super().__init__(cause, hint, place, report)
        self.cause = cause
        self.hint = hint
        self.place = place
        self._report = report.removeprefix("whowins: error: ") or f"{cause}\n  {hint}"

    def __str__(self) -> str:
        return self._report.rstrip()


class InputError(Error, ValueError):
    """Wrong rules, inputs or options."""


class PlayError(InputError):
    """The rules failed in play, as by a division by zero."""


class LimitError(Error):
    """The answer is unknown: a limit of time, memory or size was reached."""


class MemoryLimitError(LimitError):
    """The limit that was reached is the one on memory."""


class Cancelled(Error):
    """Ctrl-C stopped the work, and the program's handler of that signal raised nothing."""
