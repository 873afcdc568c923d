import numpy as np
import pytest

import whowins


def test_a_table_has_a_dimension_for_each_range():
    table = whowins.load("can-i-win")(top=range(3, 6), total=[4, 7, 10]).table()
    assert table.axes == {"top": range(3, 6), "total": [4, 7, 10]}
    assert type(table.outcome) is np.ndarray
    assert np.asarray(table).tolist() == [[-1, 0, 0], [1, 1, -1], [1, 1, 1]]
    assert (table.score, table.grundy) == (None, None)
    assert table.to_pandas().loc[(4, 10), "outcome"] == -1


@pytest.mark.parametrize("heaps", [range(1000), range(50, 3, -7)])
def test_grundy_values_and_their_frame(heaps):
    table = whowins.load("coins")(n=heaps).table(grundy=True)
    assert table.values.tolist() == [n % 3 for n in heaps]
    frame = table.to_pandas()
    assert (frame.index.name, list(frame.columns)) == ("n", ["outcome", "grundy"])
    assert frame["grundy"].to_dict() == {n: n % 3 for n in heaps}


def test_scores_and_bools():
    game = whowins.parse(
        "param up: bool\nstate n: int\nmove m if n > 0:\n score (n if up else -n)\n n = 0"
    )
    table = game(up=[False, True], n=range(3)).table(threads=2)
    assert table.score.tolist() == [[0, -1, -2], [0, 1, 2]]
    assert table.axes["up"][1] is True


def test_rows_that_the_rules_refuse_have_no_value():
    table = whowins.load("divisor")(n=range(-1, 3)).table()
    assert table.outcome.tolist() == [None, None, -1, 1]
    assert table.to_pandas()["outcome"].to_dict() == {1: -1, 2: 1}
    with pytest.raises(ValueError, match="no value"):
        np.asarray(table)


def test_an_error_keeps_the_rows_before_it():
    game = whowins.parse("param p: int\nmove m: win if 9 // (p - 3) < 0")
    with pytest.raises(whowins.PlayError, match="in the row p=3") as caught:
        game(p=range(1, 5)).table()
    assert caught.value.table.outcome.tolist() == [1, 1, None, None]


def test_a_table_that_is_too_large_is_refused():
    coins = whowins.load("coins")
    with pytest.raises(whowins.LimitError, match="more rows"):
        coins(n=range(10**12)).table()
    with pytest.raises(whowins.MemoryLimitError):
        coins(n=range(10**7)).table(grundy=True, memory=30 << 20)
    with pytest.raises(whowins.InputError, match="needs a range"):
        coins(n=5).table()
