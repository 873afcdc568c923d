"""Calls a user's function for the stress test, which docs/stress.md describes."""

from __future__ import annotations

import ast
import inspect
import threading
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from . import _core
from .errors import InputError

Bound = int | range

# In the order of FunctionReply::End.
_RETURNED, _RAISED, _HUNG = range(3)


@dataclass(frozen=True)
class StressReport:
    """It is true if the function agreed with the solver, so it can be asserted."""

    agrees: bool
    text: str

    def __bool__(self) -> bool:
        return self.agrees

    def __repr__(self) -> str:
        return self.text.rstrip()


def check_settings(count: int | None, seed: int, run_time: float, solve_time: float) -> None:
    for name, number in ("count", count), ("run_time", run_time), ("solve_time", solve_time):
        if number is not None and not number > 0:
            raise InputError(f"'{name}' has to be above 0", "or leave it out")
    if not 0 <= seed < 2**63:
        raise InputError("'seed' is out of range", "give a number from 0 to 2**63 - 1")


def bounds_of(bounds: Bound | str | Mapping[str, Bound | str] | None) -> list[str]:
    """As the command line takes them."""
    if bounds is None:
        return []
    if isinstance(bounds, Mapping):
        return [f"{name}={bounds_of(bound)[0]}" for name, bound in bounds.items()]
    if isinstance(bounds, range):
        if bounds.step != 1 or not bounds:
            raise InputError(f"{bounds} is no bound", "give a range that steps by one, not empty")
        return [f"{bounds[0]}..{bounds[-1]}"]
    return [str(bounds)]


def _value_of(node: ast.expr) -> object:
    """The rules write a constant as Python does, but for `true`, `false` and the empty set."""
    if isinstance(node, ast.Name):
        return node.id == "true"
    if isinstance(node, ast.Dict):
        return set()
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        kind = {ast.List: list, ast.Tuple: tuple, ast.Set: set}[type(node)]
        return kind(map(_value_of, node.elts))
    return ast.literal_eval(node)


class _Hung(BaseException):
    """It is no Exception, so that the function does not catch it by mistake."""


def _call_within(seconds: float, work: Callable[[], object]) -> object:
    thread = threading.get_ident()
    lock = threading.Lock()
    is_running = True

    def stop() -> None:
        with lock:
            if is_running:
                _core.raise_in(thread, _Hung)

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), stop)
    try:
        timer.start()
        return work()
    finally:
        with lock:
            is_running = False
        timer.cancel()  # If the timer has just fired, this call is where _Hung is raised.


def caller_of(
    function: Callable[..., object], given: Mapping[str, object], seconds: float
) -> Callable[[list[str]], tuple[int, str]]:
    """Inputs go by name if the parameters are named after them, and otherwise by order."""
    signature = inspect.signature(function)
    parameters = signature.parameters

    def bind(words: list[str]) -> inspect.BoundArguments:
        varied = {
            name: _value_of(ast.parse(text, mode="eval").body)
            for name, text in (word.split("=", 1) for word in words)
        }
        fixed = {name: value for name, value in given.items() if name in parameters}
        try:
            return signature.bind(**(fixed | varied))
        except TypeError:
            pass
        try:
            return signature.bind(*varied.values())
        except TypeError:
            raise InputError(
                f"the function takes {signature}, but the inputs are ({', '.join(varied)})",
                "give it a parameter for each, by name or in that order",
            ) from None

    def call(words: list[str]) -> tuple[int, str]:
        bound = bind(words)
        try:
            result = _call_within(seconds, lambda: function(*bound.args, **bound.kwargs))
            return _RETURNED, str(result)
        except _Hung:
            return _HUNG, ""
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = traceback.format_list([one for one in frames if one.filename != __file__])
            return _RAISED, "".join(lines + traceback.format_exception_only(type(error), error))

    return call
