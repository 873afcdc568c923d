"""Games that are played move by move."""

from __future__ import annotations

import threading

from . import _core, _display
from .answers import Outcome

_OUTCOMES: dict[int, Outcome] = {1: "win", 0: "draw", -1: "loss"}


class Match:
    """A game in play. Player 0 is the one who is to move at the start.

    The limits hold for all its calls together, and count nothing that happens between them.
    """

    def __init__(self, question: _core.Question, columns: int | None) -> None:
        self._question = question
        self._columns = columns
        self._lock = threading.Lock()
        question.player()  # It reads the inputs, so that wrong ones are refused at once.

    @property
    def position(self) -> str:
        with self._lock:
            return self._question.position()

    @property
    def player(self) -> int:
        """The one to move, or the one whose move has ended the game."""
        with self._lock:
            return self._question.player()

    @property
    def is_over(self) -> bool:
        with self._lock:
            return self._question.is_over()

    def outcome_for(self, player: int) -> Outcome:
        """With best play from here on, and with the points so far."""
        with self._lock:
            return _OUTCOMES[self._question.outcome_for(player)]

    def moves(self, most: int = 1000) -> list[str]:
        """The names of at most so many legal moves."""
        with self._lock:
            return self._question.moves(most)

    def best_move(self) -> str | None:
        """None if the game is over."""
        with self._lock:
            return self._question.best_move()

    def play(self, move: str | None = None) -> str:
        """Makes the named move, or else a best one, and returns its name."""
        with self._lock:
            return self._question.play(move)

    def undo(self) -> bool:
        """Takes the latest move back. False if there is none."""
        with self._lock:
            return self._question.undo()

    def _status(self) -> str:
        return "the game is over" if self.is_over else f"player {self.player} is to move"

    def __repr__(self) -> str:
        return f"<{self.position}: {self._status()}>"

    def _repr_html_(self) -> str:
        return _display.position(self.position, self._status(), self._columns)
