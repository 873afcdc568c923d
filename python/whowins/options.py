"""The keywords that every question takes."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypedDict


class Options(TypedDict, total=False):
    """Each is the option of the command line that has its name."""

    grundy: bool
    misere: bool
    method: Literal["auto", "backtrack", "memo", "table", "law", "reference"]
    without: Iterable[str]
    eager: bool
    checkpoint: str | PathLike[str] | None
    time: float | None  # In seconds.
    memory: int | None  # In bytes.
    threads: int | None
