import pytest

import whowins


def test_an_error_in_the_rules_has_its_place():
    with pytest.raises(whowins.InputError) as caught:
        whowins.parse("state n: int\nmove halve:\n    n = n / 2\n", "halve.game")
    error = caught.value
    assert error.place == ("halve.game", 3, 11, "    n = n / 2")
    assert error.cause == "'/' is not part of the language"
    assert "'//'" in error.hint
    assert str(error).startswith("halve.game:3:11: error: ")


def test_rules_that_fail_in_play():
    with pytest.raises(whowins.PlayError) as caught:
        whowins.parse("state n: int\nmove m: n = 1 // n")(n=0).solve()
    assert caught.value.place.line == 2


def test_a_file_name_need_not_be_utf8(tmp_path):
    with pytest.raises(whowins.InputError, match="no-such"):
        whowins.load(tmp_path / "no-such-\udcff.game")


def test_a_misspelt_input():
    with pytest.raises(whowins.InputError, match="total"):
        whowins.load("can-i-win")(top=3, totl=4).solve()


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"n": 3}, TypeError, r"game\(n=...\)"),
        ({"time": "1s"}, TypeError, "'time' cannot be '1s'"),
        ({"time": float("nan")}, whowins.InputError, "above 0"),
        ({"memory": -1}, whowins.InputError, "above 0"),
        ({"threads": 0}, whowins.InputError, "above 0"),
        ({"method": "guess"}, whowins.InputError, "'memo'"),
        ({"without": ["natve"]}, whowins.InputError, "'native'"),
    ],
)
def test_wrong_options(options, kind, words):
    with pytest.raises(kind, match=words):
        whowins.load("coins")(n=3).solve(**options)


def test_notes_go_to_the_log(monkeypatch, caplog):
    monkeypatch.setenv("WHOWINS_CXX", "no-such-compiler")
    assert not whowins.load("divisor")(n=9).solve(eager=True).native
    assert "no-such-compiler" in caplog.text
