from functools import reduce
from operator import xor

import pytest

import whowins

COINS = whowins.load("coins")(n=range(61))


def test_a_right_function_agrees():
    report = COINS.stress(lambda n: n % 3 != 0)
    assert report
    assert "Your function agrees with the solver on all 61 inputs" in report.text
    assert COINS.stress(lambda n: n % 3, grundy=True)
    assert COINS.stress(lambda n: "Aoki" if n % 3 else "Takahashi", words=["Aoki", "Takahashi"])
    assert whowins.load("nim").stress(
        lambda heaps: reduce(xor, heaps, 0) != 0, length=range(1, 4), elements={"heaps": range(6)}
    )


def test_a_wrong_function_gets_its_smallest_input():
    report = whowins.load("valued-coins").stress(sum, length=range(3))
    assert not report
    assert "Wrong answer on coins=[0,-1]\n  your function returned '-1'" in report.text


def test_inputs_go_by_name_or_by_order():
    game = whowins.parse("param a: int\nparam b: int\nmove m:\n win if a > b\n lose")
    ranges = game(a=range(5), b=range(5))
    assert ranges.stress(lambda b, a: a > b)
    assert ranges.stress(lambda x, y: x > y)
    assert ranges(a=3).stress(lambda b, a: a > b)
    assert ranges(a=3).stress(lambda y: y < 3)
    with pytest.raises(whowins.InputError, match=r"the inputs are \(a, b\)"):
        ranges.stress(lambda x: True)


def test_inputs_come_as_python_objects():
    game = whowins.parse("param s: set\nparam w: str\nparam t: list[tuple[int, bool]]\nmove m: win")
    seen = []
    assert game.stress(lambda *inputs: not seen.append(inputs), letters='"\\é', count=200)
    assert {tuple(map(type, inputs)) for inputs in seen} == {(set, str, list)}
    assert {letter for _, w, _ in seen for letter in w} == set('"\\é')
    assert {(type(one), *map(type, one)) for *_, t in seen for one in t} == {(tuple, int, bool)}


def test_an_exception_is_a_crash():
    report = COINS.stress(lambda n: n % 3 != 0 or 0 // (n - 9) == 1)
    assert "Crash on n=9" in report.text
    assert "ZeroDivisionError" in report.text
    assert "test_stress.py" in report.text


def test_an_endless_loop_is_a_hang():
    def spin(n):
        while n == 5:
            pass
        return n % 3 != 0

    assert "Hang on n=5" in COINS.stress(spin, run_time=1).text


def test_the_function_may_ask_the_solver():
    assert COINS.stress(lambda n: COINS(n=n).solve(method="reference").outcome)


@pytest.mark.parametrize("wrong", [{"count": 0}, {"seed": -1}, {"run_time": 0}, {"solve_time": 0}])
def test_wrong_settings(wrong):
    with pytest.raises(whowins.InputError, match=next(iter(wrong))):
        COINS.stress(lambda n: True, **wrong)
