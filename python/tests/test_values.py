import pickle
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import whowins
from whowins import Value

DOMINEERING = whowins.load("domineering")
STAR, UP, HALF = Value("*"), Value("^"), Fraction(1, 2)


def test_known_values():
    # Both are in Winning Ways.
    assert DOMINEERING(rows=2, cols=2).value() == Value("{1|-1}")
    assert whowins.load("kayles")(n=11).value() == Value("*6")


def test_the_value_of_a_sum_is_the_sum_of_the_values():
    games = [DOMINEERING(rows=2, cols=3), DOMINEERING(rows=3, cols=4)]
    assert (games[0] + games[1]).value() == sum(game.value() for game in games)


def test_values_add_and_negate_with_numbers():
    assert STAR + STAR == 0
    assert str(UP + UP + STAR) == "^^*"
    assert -Value("{2|0||-1}") == Value("{1||0|-2}")
    assert (1 - Value(HALF), Value("{0|1}") - 2, HALF + Value(1)) == (HALF, -3 * HALF, 3 * HALF)
    with pytest.raises(TypeError):
        UP + "1"


def test_the_order_is_partial():
    assert 0 < UP <= UP < Fraction(1, 1024)
    assert [UP < STAR, UP <= STAR, UP == STAR, UP >= STAR, UP > STAR] == [False] * 5
    assert UP.is_confused_with(STAR)
    assert not UP.is_confused_with(0)
    assert Value(0) != Fraction(1, 3)
    assert [bool(one) for one in (STAR, STAR + STAR)] == [True, False]


def test_equal_values_are_one_key():
    assert (
        len({Value("{0|1}"), HALF, Value("{0|0}"), STAR, UP, pickle.loads(pickle.dumps(UP))}) == 3
    )


def test_measures():
    hot = Value("{3|1}")
    assert (hot.stops, hot.mean, hot.temperature, hot.outcome_class) == ((3, 1), 2, 1, "L")
    assert (hot.left_options, hot.right_options, hot.birthday) == ([3], [1], 4)
    assert (hot.number, hot.atomic_weight, (UP + UP).atomic_weight) == (None, None, 2)
    assert (hot.thermograph.left[-1], hot.thermograph.right[-1]) == ((1, 2), (1, 2))


def test_a_thermograph_has_left_on_the_left():
    picture = ElementTree.fromstring(Value("{3|1}").thermograph._repr_svg_())
    lines = picture.findall("{http://www.w3.org/2000/svg}polyline")
    left, right, mast = (float(line.get("points").split(",")[0]) for line in lines)
    assert left < mast < right


def test_moves_and_tables_of_values():
    moves = DOMINEERING(rows=2, cols=2).move_values()
    assert [(one.player, one.value) for one in moves] == [(0, 1), (0, 1), (1, -1), (1, -1)]
    assert DOMINEERING(rows=range(1, 5), cols=1).value_table() == {
        (n,): n // 2 for n in range(1, 5)
    }


def test_a_value_is_a_game():
    assert (whowins.load(-Value("{1|-1}")) + DOMINEERING(rows=2, cols=2)).solve().outcome == "loss"


def test_what_has_no_value():
    with pytest.raises(whowins.InputError):
        whowins.load("valued-coins")(coins=[1, 2]).value()
    for wrong in "{1|", Fraction(1, 3):
        with pytest.raises(whowins.InputError):
            Value(wrong)
    with pytest.raises(whowins.LimitError):
        Value("{3|1}").text(2)


def test_the_quotient_of_kayles():
    # Plambeck, Taming the wild in impartial combinatorial games, 2005.
    quotient = whowins.load("kayles").quotient()
    assert (quotient.order, quotient.closed, quotient.period) == (40, True, 12)
    assert quotient.heaps[1] in quotient.losses
