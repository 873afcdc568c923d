"""An exact solver for two-player games. docs/python.md is its manual.

>>> import whowins
>>> kayles = whowins.load("kayles")
>>> kayles(n=11).solve(grundy=True).grundy
6
"""

from . import _core
from .answers import Answer, Law, PlayedMove, Program, Quotient, ValuedMove
from .errors import (
    Cancelled,
    Error,
    InputError,
    LimitError,
    MemoryLimitError,
    Place,
    PlayError,
)
from .game import Game, Input, Sum, catalog, load, parse
from .match import Match
from .options import Options
from .stress import StressReport
from .table import Table
from .values import Thermograph, Value, ValuedOption

__version__: str = _core.version

__all__ = [
    "Answer",
    "Cancelled",
    "Error",
    "Game",
    "Input",
    "InputError",
    "Law",
    "LimitError",
    "Match",
    "MemoryLimitError",
    "Options",
    "Place",
    "PlayError",
    "PlayedMove",
    "Program",
    "Quotient",
    "StressReport",
    "Sum",
    "Table",
    "Thermograph",
    "Value",
    "ValuedMove",
    "ValuedOption",
    "catalog",
    "load",
    "parse",
]
