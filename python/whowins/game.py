"""Games, their sums, and all that can be asked about them."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core, _display
from .answers import Answer, Law, Program, Quotient, answer_from
from .match import Match
from .stress import Bound, StressReport, bounds_of, caller_of, check_settings
from .table import Table, fill_table
from .values import Value, ValuedOption

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .options import Options


class Input(NamedTuple):
    """A `param` or a `state` of the rules. It is optional if the rules give it a value."""

    name: str
    type: str
    optional: bool


class _Playable:
    """What a game and a sum of games have in common."""

    @property
    def games(self) -> tuple[Game, ...]:
        raise NotImplementedError

    def _components(self) -> list[tuple[_core.Rules, list[bytes]]]:
        return [(one._rules, [*one._words.values()]) for one in self.games]

    def _ask(self, options: Options) -> _core.Question:
        return _core.Question(self._components(), options)

    def __add__(self, other: Game | Sum) -> Sum:
        if not isinstance(other, _Playable):
            return NotImplemented
        return Sum(self.games + other.games)

    def after(self, *moves: str) -> Game | Sum:
        """What these moves leave, such as "drop(3)". A game that has split is a sum."""
        left = []
        for rules, words in _core.after(self._components(), " ".join(moves)):
            left.append(Game(rules))
            left[-1]._words = {word.partition(b"=")[0].decode(): word for word in words}
        return left[0] if len(left) == 1 else Sum(left)

    def solve(
        self,
        *,
        moves: bool = False,
        line: bool = False,
        distance: bool = False,
        conjecture: bool = False,
        **options: Unpack[Options],
    ) -> Answer:
        """Finds who wins, and a best move.

        On request it also values all `moves`, plays a `line` of best play, and counts the
        `distance` to the end. With `conjecture`, a law that is not proved may answer.
        """
        return answer_from(json.loads(self._ask(options).solve(moves, line, distance, conjecture)))

    def value(self, **options: Unpack[Options]) -> Value:
        """The canonical form in normal play."""
        return Value(self._ask(options).value(False)[0])

    def move_values(self, **options: Unpack[Options]) -> list[ValuedOption]:
        """The value that each move of either player leaves. Left's come first."""
        return [
            ValuedOption(move, player, Value(form), dominated, reversible, game)
            for move, player, form, dominated, reversible, game in self._ask(options).value(True)[1]
        ]

    def play(self, *, columns: int | None = None, **options: Unpack[Options]) -> Match:
        """Starts a game that is played move by move.

        A notebook shows a flat str or list as a board of that many `columns`.
        """
        return Match(self._ask(options), columns)


class Game(_Playable):
    """Checked rules, with the inputs that have been given so far. It never changes.

    `load` and `parse` make one. Calling it gives the same game with more inputs.
    """

    def __init__(self, rules: _core.Rules) -> None:
        self._rules = rules
        self._types = {name: kind for name, kind, _ in rules.inputs()}
        self._given: dict[str, object] = {}
        self._words: dict[str, bytes] = {}

    def __call__(self, /, **inputs: object) -> Game:
        """Gives inputs: ints, bools, strs, and lists, tuples, sets, ranges or arrays of them.

        A `pathlib.Path` stands for the value in that file.
        """
        game = object.__new__(Game)
        game._rules, game._types = self._rules, self._types
        game._given = self._given | inputs
        game._words = self._words.copy()
        for name, value in inputs.items():
            game._words[name] = (
                f"{name}=@".encode() + os.fsencode(value)
                if isinstance(value, os.PathLike)
                else _core.word_for(name, self._types.get(name, ""), value)
            )
        return game

    @property
    def games(self) -> tuple[Game, ...]:
        return (self,)

    @property
    def name(self) -> str:
        return self._rules.name()

    @property
    def text(self) -> str:
        """The rules."""
        return self._rules.text()

    @property
    def description(self) -> str:
        """The comment that the rules open with."""
        return self._rules.description()

    @property
    def kind(self) -> str:
        """For people, such as "a partizan scoring game"."""
        return self._rules.kind()

    @property
    def inputs(self) -> tuple[Input, ...]:
        """In the order declared. A partizan game also takes `turn`, 0 or 1."""
        return tuple(Input(*one) for one in self._rules.inputs())

    def table(self, **options: Unpack[Options]) -> Table:
        """Solves every start. Each int or bool that was given as a range or a list is an axis."""
        return fill_table(self._ask(options))

    def value_table(self, **options: Unpack[Options]) -> dict[tuple[int, ...], Value]:
        """The canonical form of each start of `table` that the rules allow, by its place."""
        return {tuple(inputs): Value(form) for inputs, form in self._ask(options).values()}

    def quotient(self, **options: Unpack[Options]) -> Quotient:
        """The misère quotient of a game of one heap: up to the heap given, or until it is closed.

        At a limit it returns what it has, which is then partial.
        """
        return Quotient(**json.loads(self._ask(options).quotient()))

    def law(self, claim: str | None = None, **options: Unpack[Options]) -> Law:
        """Looks for a law about the inputs that are left out, and for its proof.

        With a `claim`, an expression that is true exactly at the losses, it checks that instead.
        At the time limit, or after a minute if there is none, it returns what it has.
        """
        fields, proof, files = self._ask(options).law(claim)
        return Law(**json.loads(fields), proof=proof, proof_files=files)

    def emit(
        self,
        language: Literal["cpp", "python"] = "cpp",
        *,
        signature: str = "",
        words: Sequence[str] = (),
        input: str | None = None,
        output: str | None = None,
        cases: Literal["one", "counted", "to-end"] = "one",
        claim: str | None = None,
        conjecture: bool = False,
        **options: Unpack[Options],
    ) -> Program:
        """Writes a program that reads the inputs that are left out; see docs/emit.md."""
        question = self._ask(options)
        return Program(
            *question.emit(language, signature, words, conjecture, input, output, cases, claim)
        )

    def stress(
        self,
        function: Callable[..., object],
        *,
        length: Bound | Mapping[str, Bound] | None = None,
        elements: Bound | Mapping[str, Bound] | None = None,
        letters: str | Mapping[str, str] | None = None,
        words: Sequence[str] = (),
        count: int | None = None,
        seed: int = 1,
        run_time: float = 5,
        solve_time: float = 2,
        **options: Unpack[Options],
    ) -> StressReport:
        """Tests a function against the solver, on the inputs that are left out or have ranges.

        The function returns whether the player to move wins, a score, a Grundy value or a word.
        """
        check_settings(count, seed, run_time, solve_time)
        agrees, text = self._ask(options).stress(
            caller_of(function, self._given, run_time),
            bounds_of(length),
            bounds_of(elements),
            bounds_of(letters),
            ",".join(words) or None,
            count,
            seed,
            run_time,
            solve_time,
        )
        return StressReport(agrees, text)

    def __reduce__(self) -> tuple[Any, ...]:
        return parse, (self.text, self.name), {"_given": self._given, "_words": self._words}

    def __repr__(self) -> str:
        words = (word.decode(errors="replace") for word in self._words.values())
        return f"<{' '.join([self.name, *map(_display.cut, words)])}>"

    def _repr_html_(self) -> str:
        return _display.plain(f"{self!r}: {self.kind}\n\n{self.text}")


class Sum(_Playable):
    """Games side by side: each move is made in one of them. `+` makes one."""

    def __init__(self, games: Sequence[Game]) -> None:
        self._games = tuple(games)

    @property
    def games(self) -> tuple[Game, ...]:
        return self._games

    def __repr__(self) -> str:
        return " + ".join(map(repr, self._games))


def load(game: str | os.PathLike[str] | Value) -> Game:
    """Reads a game of the catalog, one such as "octal:0.137" or "subtract:1,3,4", or a file.

    Of a Value, it makes the game that is played on its canonical form.
    """
    if isinstance(game, Value):
        return Game(_core.Rules.from_value(game._form))
    read = _core.Rules.load if isinstance(game, str) else _core.Rules.from_file
    return Game(read(os.fsencode(game)))


def parse(text: str, name: str = "<rules>") -> Game:
    """Reads rules from text. Errors call it `name`."""
    return Game(_core.Rules.from_text(text, name))


def catalog() -> dict[str, str]:
    """The names of the built-in games, each with a sentence about it."""
    return _core.catalog()
