"""The values of combinatorial games in normal play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeVar

from . import _core, _display
from .errors import LimitError

_LONGEST_TEXT = 1 << 26

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Thermograph:
    """The corners of each wall as (temperature, value), from -1 up to the foot of the mast."""

    left: list[tuple[Fraction, Fraction]]
    right: list[tuple[Fraction, Fraction]]

    def _repr_svg_(self) -> str:
        return _display.thermograph(self)


def _operator(
    work: Callable[[Value, Value], _Result],
) -> Callable[[Value, Value | int | Fraction], _Result]:
    """A method whose other operand may be a number too."""

    def method(self: Value, other: Value | int | Fraction) -> Any:
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented
        return work(self, Value(other))

    return method


class Value:
    """A canonical form, such as Value("{2|0||-1}"), Value("^*") or Value(Fraction(1, 2)).

    Left, who has turn 0, likes positive values. The order is partial: of two values that are
    confused with each other, neither is less, greater or equal.
    """

    def __init__(self, value: str | int | Fraction | Value | _core.Value = 0) -> None:
        if isinstance(value, Value):
            value = value._form
        elif not isinstance(value, _core.Value):
            value = _core.Value.parse(value if isinstance(value, str) else str(Fraction(value)))
        self._form: _core.Value = value

    def _order(self, other: Value) -> int | None:
        return self._form.compare(other._form)

    __add__ = __radd__ = _operator(lambda a, b: Value(a._form.add(b._form)))
    __sub__ = _operator(lambda a, b: Value(a._form.add(b._form.negate())))
    __rsub__ = _operator(lambda a, b: Value(b._form.add(a._form.negate())))
    __lt__ = _operator(lambda a, b: a._order(b) == -1)
    __le__ = _operator(lambda a, b: a._order(b) in (-1, 0))
    __gt__ = _operator(lambda a, b: a._order(b) == 1)
    __ge__ = _operator(lambda a, b: a._order(b) in (0, 1))

    def __neg__(self) -> Value:
        return Value(self._form.negate())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | Fraction):
            return self.number == other
        if isinstance(other, Value):
            return self._order(other) == 0
        return NotImplemented

    def __hash__(self) -> int:
        number = self.number
        return hash((self.stops, self.birthday) if number is None else number)

    def __bool__(self) -> bool:
        return self.outcome_class != "P"

    def is_confused_with(self, other: Value | int | Fraction) -> bool:
        return self._order(Value(other)) is None

    @property
    def outcome_class(self) -> Literal["L", "R", "N", "P"]:
        """Left or Right wins whoever begins; or else the next or the previous player wins."""
        return self._form.outcome_class()

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The left stop and the right stop."""
        left, right = self._form.stops()
        return Fraction(left), Fraction(right)

    @property
    def number(self) -> Fraction | None:
        """None unless it is a number."""
        temperature, mean = self.thermograph.left[-1]
        return mean if temperature < 0 else None

    @property
    def mean(self) -> Fraction:
        return self.thermograph.left[-1][1]

    @property
    def temperature(self) -> Fraction:
        """That of a number is -1 divided by its denominator."""
        return self.thermograph.left[-1][0]

    @property
    def thermograph(self) -> Thermograph:
        walls = self._form.walls()
        return Thermograph(*([(Fraction(t), Fraction(v)) for t, v in wall] for wall in walls))

    @property
    def birthday(self) -> int:
        return self._form.birthday()

    @property
    def atomic_weight(self) -> Value | None:
        """None unless the game is all-small."""
        weight = self._form.atomic_weight()
        return None if weight is None else Value(weight)

    @property
    def left_options(self) -> list[Value]:
        return [*map(Value, self._form.left_options())]

    @property
    def right_options(self) -> list[Value]:
        return [*map(Value, self._form.right_options())]

    def text(self, most: int = _LONGEST_TEXT) -> str:
        """All of it, in the notation of CGSuite. `str` cuts a long one, and says so."""
        text = self._form.text(most)
        if text is None:
            raise LimitError(f"the value has over {most:,} characters", "str() gives its start")
        return text

    def __str__(self) -> str:
        return self._form.brief()

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (self.text(),)


@dataclass(frozen=True)
class ValuedOption:
    """A move of Left, who is player 0, or of Right, and the value that it leaves."""

    move: str
    player: int
    value: Value
    dominated: bool
    reversible: bool
    game: int | None  # In a sum, the game that it is made in, counted from 1.
