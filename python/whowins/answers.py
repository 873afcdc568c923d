"""What whowins finds. The fields are the keys of the command line's JSON."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _display

Outcome = Literal["win", "loss", "draw"]


@dataclass(frozen=True, repr=False)
class _Record:
    """Its repr leaves out the fields that are at their defaults."""

    def __repr__(self) -> str:
        shown = (
            f"{one.name}={getattr(self, one.name)!r}"
            for one in dataclasses.fields(self)
            if one.repr and getattr(self, one.name) != one.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class ValuedMove(_Record):
    """A move, valued for the player who makes it. `grundy` is of the position that it leaves."""

    move: str
    outcome: Outcome
    score: int | None = None
    grundy: int | None = None
    distance: int | None = None
    game: int | None = None  # In a sum, the game that it is made in, counted from 1.


@dataclass(frozen=True, repr=False)
class PlayedMove(_Record):
    """A move of a game of best play. `position` is the one after it, unless it ends the game."""

    player: int
    move: str
    position: str | None
    points: int | None = None
    game: int | None = None


@dataclass(frozen=True, repr=False)
class Answer(_Record):
    """The value of a position for the player to move, and a best move if there is any move."""

    outcome: Outcome
    move: str | None
    method: str
    native: bool = field(repr=False)
    score: int | None = None
    grundy: int | None = None
    distance: int | None = None
    game: int | None = None
    law: str | None = None  # The law that answered, in words.
    proved: bool = True  # False only if a conjecture was allowed, and answered.
    moves: tuple[ValuedMove, ...] | None = None
    line: tuple[PlayedMove, ...] | None = None
    line_repeats: bool = False

    @property
    def wins(self) -> bool:
        """Whether the player to move wins."""
        return self.outcome == "win"


def answer_from(fields: dict[str, Any]) -> Answer:
    for name, kind in ("moves", ValuedMove), ("line", PlayedMove):
        if name in fields:
            fields[name] = tuple(kind(**item) for item in fields[name])
    return Answer(**fields)


@dataclass(frozen=True, repr=False)
class Law(_Record):
    """A law about the inputs that were left out. Only the status "proved" makes it a fact."""

    status: Literal["proved", "conjecture", "refuted", "none"]
    statement: str
    basis: str = field(repr=False)  # Why it is proved, or how far it was checked.
    proof: str = field(repr=False)  # For people. It is empty unless the law is proved.
    proof_files: dict[str, str] = field(repr=False)
    # An expression of the rules language: true exactly at the losses, or else the value.
    law: str | None = None
    draws: str | None = None
    period: int | None = None
    preperiod: int | None = None
    exceptions: list[list[int]] | None = field(default=None, repr=False)
    counterexample: dict[str, Any] | None = None
    automaton: dict[str, Any] | None = field(default=None, repr=False)

    @property
    def proved(self) -> bool:
        return self.status == "proved"

    def _repr_html_(self) -> str:
        return _display.law(self)


@dataclass(frozen=True, repr=False)
class Quotient(_Record):
    """A misère quotient. Its elements are words such as "1", "a" and "ab^2".

    Unless it is closed, it is that of the heaps up to `largest` alone.
    """

    order: int
    p_portion: int
    closed: bool
    largest: int
    generators: dict[str, int]  # For each, the first heap that maps to it.
    relations: list[list[str]] = field(repr=False)
    losses: list[str] = field(repr=False)  # The P-portion.
    heaps: list[str] = field(repr=False)  # The element of each heap from 0 to `largest`.
    period: int | None = None
    preperiod: int | None = None
    why_partial: str | None = None


@dataclass(frozen=True)
class Program:
    """A program that solves one game. If `form` is "conjecture", it rests on an unproved law."""

    code: str = field(repr=False)
    form: str

    def __str__(self) -> str:
        return self.code

    def _repr_html_(self) -> str:
        return _display.plain(self.code)
