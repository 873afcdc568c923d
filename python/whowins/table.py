"""Tables as NumPy arrays. NumPy is loaded by the first table, as it takes long to import."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core, _display
from .errors import Error

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import DTypeLike, NDArray

# An input's name, whether it is a bool, and its values.
_Range = tuple[str, bool, Sequence[int]]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The value of each start. Every array has one dimension for each axis, in the order given.

    If some inputs break a `require` line, the arrays are masked there.
    """

    axes: dict[str, Sequence[int]]
    outcome: NDArray[np.int8]  # 1, 0 or -1 for a win, a draw or a loss.
    score: NDArray[np.int64] | None = None
    grundy: NDArray[np.int64] | None = None

    @property
    def values(self) -> NDArray[np.signedinteger[Any]]:
        """The Grundy values, or else the scores, or else the outcomes."""
        for numbers in self.grundy, self.score:
            if numbers is not None:
                return numbers
        return self.outcome

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        if np.ma.isMaskedArray(self.values):
            raise ValueError("some rows have no value; take table.values, which masks them")
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each start that has a value, with the axes as its index."""
        import numpy as np
        import pandas as pd

        levels = [pd.Index(values, name=name) for name, values in self.axes.items()]
        columns = {"outcome": self.outcome, "score": self.score, "grundy": self.grundy}
        frame = pd.DataFrame(
            {name: np.asarray(one).ravel() for name, one in columns.items() if one is not None},
            index=levels[0] if len(levels) == 1 else pd.MultiIndex.from_product(levels),
            copy=False,
        )
        if np.ma.isMaskedArray(self.outcome):
            return frame.loc[~np.ma.getmaskarray(self.outcome).ravel()]
        return frame

    def __repr__(self) -> str:
        axes = ", ".join(f"{name}={_display.cut(repr(one))}" for name, one in self.axes.items())
        return f"<Table over {axes}:\n{self.values}>"

    def _repr_html_(self) -> str:
        return _display.table(self)


def fill_table(question: _core.Question) -> Table:
    import numpy as np

    axes: dict[str, Sequence[int]] = {}
    columns: dict[str, NDArray[Any]] = {}

    # The library calls it at the first row, and then writes into what it returns.
    def allocate(ranges: list[_Range], has_score: bool, has_grundy: bool) -> tuple[object, ...]:
        for name, is_bool, values in ranges:
            axes[name] = [bool(value) for value in values] if is_bool else values
        shape = [len(values) for values in axes.values()]
        columns.update(known=np.zeros(shape, np.bool_), outcome=np.zeros(shape, np.int8))
        numbers = None
        if has_score or has_grundy:
            numbers = columns["grundy" if has_grundy else "score"] = np.zeros(shape, np.int64)
        return columns["known"], columns["outcome"], numbers

    def table() -> Table:
        known = columns.pop("known")
        if known.all():
            return Table(axes, **columns)
        mask = np.logical_not(known, out=known)
        return Table(axes, **{name: np.ma.MaskedArray(one, mask) for name, one in columns.items()})

    try:
        question.table(allocate)
    except Error as error:
        if "known" in columns and columns["known"].any():
            error.table = table()
        raise
    return table()
