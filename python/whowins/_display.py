"""HTML for notebooks. All text from rules and inputs is escaped."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .answers import Law
    from .table import Table
    from .values import Thermograph

_LONGEST_WORD = 60
# A larger table is shown in part.
_MOST_ROWS = 40
_MOST_COLUMNS = 40
_STRIP_WIDTH = 20

_CELL = "padding:1px 5px;text-align:center;font-family:monospace;"
_BORDER = "border:1px solid #8886;"
# They suit light pages and dark ones, and eyes that confuse red with green.
_SHADES = {-1: "background:#e8710a77;", 0: "background:#8885;", 1: "background:#1a73e81c;"}
_MARKS = {-1: "L", 0: "D", 1: "·"}
_HEADINGS = {
    "proved": "Proved.",
    "conjecture": "A conjecture, not proved.",
    "refuted": "Refuted.",
    "none": "No law was found.",
}

_STATE = re.compile(r'(\w+)=("(?:[^"\\]|\\.)*"|\[[-\d,\[\]]*\](?![^ )]))')


def cut(text: str) -> str:
    return text if len(text) <= _LONGEST_WORD else text[:_LONGEST_WORD] + "..."


def plain(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def _cell(text: object, style: str = "") -> str:
    return f'<td style="{_CELL}{style}">{escape(str(text))}</td>'


def _label(text: object) -> str:
    return _cell(text, "opacity:0.65;")


def _grid(rows: Iterable[Iterable[str]]) -> str:
    body = "".join(f'<tr style="background:none">{"".join(row)}</tr>' for row in rows)
    return f'<table style="border-collapse:collapse;width:auto">{body}</table>'


def law(found: Law) -> str:
    html = f"<p><b>{_HEADINGS[found.status]}</b> {escape(found.statement)}</p>"
    if found.law:
        html += plain(found.law)
    html += f"<p>{escape(found.basis)}</p>"
    if found.proof:
        html += f"<details><summary>The proof</summary>{plain(found.proof)}</details>"
    return html


def table(found: Table) -> str:
    import numpy as np

    has_numbers = found.values is not found.outcome

    def cell(*index: int) -> str:
        if found.outcome[index] is np.ma.masked:
            return _cell("", _BORDER)
        outcome = int(found.outcome[index])
        text = found.values[index] if has_numbers else _MARKS[outcome]
        return _cell(text, _BORDER + _SHADES[outcome])

    *outer, (across, columns) = found.axes.items()
    if outer:
        *fixed, (down, lines) = outer
        width, height = min(len(columns), _MOST_COLUMNS), min(len(lines), _MOST_ROWS)
        shown = width * height
        corner = " ".join([*(f"{name}={one[0]}" for name, one in fixed), f"{down} \\ {across}"])
        rows = [[_label(corner), *map(_label, columns[:width])]] + [
            [_label(lines[y]), *(cell(*[0] * len(fixed), y, x) for x in range(width))]
            for y in range(height)
        ]
    else:
        shown = min(len(columns), _STRIP_WIDTH * _MOST_ROWS)
        rows = [
            [_label(f"{across}={columns[x]}"), *map(cell, range(x, min(x + _STRIP_WIDTH, shown)))]
            for x in range(0, shown, _STRIP_WIDTH)
        ]
    caption = (
        "Grundy values"
        if found.grundy is not None
        else "Scores for the player to move"
        if has_numbers
        else "For the player to move: L loss, · win, D draw"
    )
    if shown < found.outcome.size:
        caption += f" ({shown:,} of {found.outcome.size:,} are shown)"
    return f"<p>{caption}</p>{_grid(rows)}"


def _board_of(text: str, columns: int | None) -> Sequence[Sequence[object]]:
    """The rows of a str or a list of ints, as a position writes it. Empty if it is no board."""
    try:
        value = json.loads(text)
    except ValueError:
        return []
    if isinstance(value, str) and "|" in value:
        return value.split("|")
    if value and all(isinstance(row, list) for row in value):
        return list(value)
    width = columns or (len(value) if isinstance(value, str) else 0)
    return [value[at : at + width] for at in range(0, len(value), width)] if width else []


def position(text: str, status: str, columns: int | None) -> str:
    html = f"<p><code>{escape(text)}</code>: {status}</p>"
    for name, value in _STATE.findall(text):
        if rows := _board_of(value, columns):
            head = [_label(name), *map(_label, range(max(map(len, rows))))]
            body = (
                [_label(y), *(_cell(one, _BORDER + "width:1.5em;height:1.9em;") for one in row)]
                for y, row in enumerate(rows)
            )
            html += _grid([head, *body])
    return html


def thermograph(graph: Thermograph) -> str:
    """As is the custom, values grow to the left, so that Left's wall is on the left."""
    width, height, margin = 380, 240, 50
    foot, mean = graph.left[-1]
    top = foot + max((foot + 1) / 4, Fraction(1, 2))
    span = max(max(abs(value - mean) for _, value in graph.left + graph.right), Fraction(1))

    def x_of(value: Fraction) -> float:
        return round(width / 2 + 10 - float((value - mean) / span) * (width / 2 - margin), 1)

    def y_of(temperature: Fraction) -> float:
        return round(10 + float((top - temperature) / (top + 1)) * (height - 40), 1)

    def line(points: Iterable[tuple[Fraction, Fraction]], colour: str) -> str:
        corners = " ".join(f"{x_of(value)},{y_of(heat)}" for heat, value in points)
        return f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="2"/>'

    # A label that would run into an earlier one is left out.
    def spaced(
        numbers: Iterable[Fraction], place: Callable[[Fraction], float], gap: int
    ) -> list[Fraction]:
        kept: list[Fraction] = []
        for number in numbers:
            if all(abs(place(number) - place(other)) >= gap for other in kept):
                kept.append(number)
        return kept

    corners = graph.left + graph.right
    shapes = [
        f'<path d="M{margin} {y_of(heat)}H{width}" stroke="#8884"/>'
        f'<text x="{margin - 6}" y="{y_of(heat) + 4}" text-anchor="end">{heat}</text>'
        for heat in spaced([foot, Fraction(0), *(heat for heat, _ in corners)], y_of, 14)
    ] + [
        f'<path d="M{x_of(value)} 10V{height - 26}" stroke="#8884"/>'
        f'<text x="{x_of(value)}" y="{height - 12}" text-anchor="middle">{value}</text>'
        for value in spaced([mean, *(value for _, value in corners)], x_of, 40)
    ]
    shapes += [
        line(graph.left, "#1a73e8"),
        line(graph.right, "#e8710a"),
        line([(foot, mean), (top, mean)], "#888"),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12" fill="currentColor">'
        f"<title>A thermograph with mean {mean} and temperature {foot}</title>"
        f"{''.join(shapes)}</svg>"
    )
