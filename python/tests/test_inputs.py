import numpy as np
import pytest

import whowins


def arrives_as(kind, value, expression):
    game = whowins.parse(f"param x: {kind}\nmove m:\n    win if x == {expression}\n    lose")
    return game(x=value).solve().wins


@pytest.mark.parametrize(
    ("kind", "value", "expression"),
    [
        ("int", 10**18, "10**18"),
        ("int", -(2**63), "-(2**62) * 2"),
        ("int", np.int32(-7), "-7"),
        ("bool", True, "true"),
        ("bool", np.False_, "false"),
        ("list[int]", [3, 1, 3], "[3, 1, 3]"),
        ("list[int]", [1, 0, 0], "[1, 0, 0]"),
        ("list[int]", [], "[1][1:]"),
        ("list[int]", tuple(range(100)), "[i for i in 0..99]"),
        ("list[int]", range(9, 0, -4), "[9, 5, 1]"),
        ("list[int]", np.arange(6)[::-2], "[5, 3, 1]"),
        ("list[int]", np.array([1, 255], np.uint8), "[1, 255]"),
        ("list[int]", np.array([1, 2], ">i8"), "[1, 2]"),
        ("list[bool]", [True, False], "[true, false]"),
        ("list[list[int]]", np.array([[1, 2], [3, 4]]).T, "[[1, 3], [2, 4]]"),
        ("set", {9, 2, 4}, "{2, 4, 9}"),
        ("set", frozenset(), "{1} - {1}"),
        ("set", range(1, 4), "{1, 2, 3}"),
        ("bag", [5, 2, 2], "bag([2, 2, 5])"),
        ("str", "", '""'),
        ("str", "@file", '"@file"'),
        ("str", "'a' * 3", "\"'a' * 3\""),
        ("str", ' é"\\n\n\t', r'" é\"\\n\n\t"'),
        ("list[str]", ["a,b", "c|d", ""], '["a,b", "c|d", ""]'),
        ("list[str]", ("ab",) * 100, '["ab"] * 100'),
        ("list[str]", "xo|ox", '["xo", "ox"]'),
        ("tuple[int, str]", (1, "a"), '(1, "a")'),
        ("list[tuple[int, str]]", ((1, "a"), (2, "b")), '[(1, "a"), (2, "b")]'),
        ("list[tuple[int, int]]", [(1, 2), [3, 4]], "[(1, 2), (3, 4)]"),
    ],
)
def test_a_value_arrives_as_it_is(kind, value, expression):
    assert arrives_as(kind, value, expression)


def test_another_value_does_not():
    assert not arrives_as("list[int]", [3, 1], "[1, 3]")


def test_a_path_is_read(tmp_path):
    (tmp_path / "coins.txt").write_text("5 6 7\n")
    assert arrives_as("list[int]", tmp_path / "coins.txt", "[5, 6, 7]")


@pytest.mark.parametrize("text", ["10**3", "@numbers.txt"])
def test_a_str_is_no_expression_and_no_file(text):
    with pytest.raises(whowins.InputError, match="this is a str"):
        whowins.load("coins")(n=text).solve()


@pytest.mark.parametrize(
    "value", [1.0, None, {1: 2}, b"12", np.array([0.5]), np.ma.array([1, 2], mask=[0, 1])]
)
def test_other_types_are_refused(value):
    with pytest.raises(TypeError, match="'coins' cannot hold"):
        whowins.load("valued-coins")(coins=value)


def test_endless_values_are_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(whowins.InputError, match="too deeply"):
        whowins.load("valued-coins")(coins=loop)
    with pytest.raises(whowins.InputError, match="64 bits"):
        whowins.load("coins")(n=2**63)
