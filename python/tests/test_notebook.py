import doctest
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import whowins

ROOT = Path(__file__).parents[2]


def page_of(thing):
    return ElementTree.fromstring(f"<page>{thing._repr_html_()}</page>")


def cells_of(thing):
    return [[cell.text or "" for cell in row] for row in page_of(thing).iter("tr")]


def test_a_table_shows_its_values():
    assert cells_of(whowins.load("divisor")(n=range(4)).table()) == [["n=0", "", "L", "·", "L"]]
    assert cells_of(whowins.load("wythoff")(a=[1, 2], b=[0, 2]).table(grundy=True)) == [
        ["a \\ b", "0", "2"],
        ["1", "1", "0"],
        ["2", "2", "1"],
    ]


def test_a_large_table_shows_a_part_and_says_so():
    table = whowins.load("coins")(n=range(10**5)).table()
    assert "800 of 100,000 are shown" in table._repr_html_()


def test_a_board_shows_its_cells():
    match = whowins.load("domineering")(rows=2, cols=3).play()
    match.play("upright(0, 1)")
    assert cells_of(match)[1:] == [["0", "1", "0", "1"], ["1", "1", "0", "1"]]
    match = whowins.load("tic-tac-toe").play(columns=3)
    match.play("mark(5)")
    assert cells_of(match)[2] == ["1", ".", ".", "X"]


def test_a_law_shows_whether_it_is_proved():
    coins = whowins.load("coins")
    assert page_of(coins.law()).findtext("p/b") == "Proved."
    assert page_of(coins.law("n < 1")).findtext("p/b") == "Refuted."


def test_the_users_text_stays_text():
    game = whowins.parse("# <b>&\nstate s: str\nmove m: win", "<i>")(s="<b>|</b")
    for thing in game, game.play():
        assert not {"b", "i"} & {element.tag for element in page_of(thing).iter()}
        assert "<b>" in "".join(page_of(thing).itertext())


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_manual(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    import nbclient
    import nbformat

    for folder in "IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR":
        monkeypatch.setenv(folder, str(tmp_path))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    notebook = nbformat.reads((ROOT / "examples/tour.ipynb").read_text(), as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "".join(str(output.get("data", output)) for output in outputs)
    for piece in (
        "Grundy values</p><table",
        "<b>Proved.</b>",
        "is to move</p><table",
        "Wrong answer",
        "<polyline",
    ):
        assert piece in shown
