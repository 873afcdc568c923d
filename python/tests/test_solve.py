import pickle
import subprocess
import sys
from functools import cache

import pytest

import whowins

STONES = "state n: int\nmove take(k in {1, 3, 4}) if k <= n:\n    n -= k\n"


@cache
def stones_win(n):
    return any(not stones_win(n - k) for k in (1, 3, 4) if k <= n)


def test_moves_lead_to_a_game_or_a_sum():
    stones = whowins.parse(STONES)(n=12)
    assert repr(stones.after("take(4)", "take(1)")) == repr(stones(n=7))
    assert repr(stones.after("take(4) take(1)")(n=3)) == repr(stones(n=3))
    kayles = whowins.load("kayles")
    halves = kayles(n=9).after("knock(1, 4)")
    assert repr(halves) == repr(kayles(n=4) + kayles(n=4))
    with pytest.raises(whowins.InputError, match="take"):
        stones.after("take(2)")


def test_rules_come_from_text_a_file_or_the_catalog(tmp_path):
    path = tmp_path / "stones.game"
    path.write_text(STONES)
    for game in whowins.parse(STONES), *map(whowins.load, [path, str(path), "subtract:1,3,4"]):
        assert [game(n=n).solve().wins for n in range(30)] == [*map(stones_win, range(30))]
    assert "kayles" in whowins.catalog()
    assert whowins.load("kayles").inputs == (whowins.Input("n", "int", False),)


def test_a_path_is_never_a_name_of_the_catalog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(whowins.InputError, match="kayles"):
        whowins.load(tmp_path.relative_to(tmp_path) / "kayles")


def test_an_answer_has_what_was_wished_for():
    answer = whowins.load("coins")(n=4).solve(grundy=True, moves=True, line=True)
    assert (answer.outcome, answer.grundy, answer.move) == ("win", 1, "take(1)")
    assert answer.moves == (
        whowins.ValuedMove("take(1)", "win", grundy=0),
        whowins.ValuedMove("take(2)", "loss", grundy=2),
    )
    assert [(one.player, one.position) for one in answer.line[:2]] == [(0, "n=3"), (1, "n=2")]
    assert whowins.load("coins")(n=10).solve(distance=True).distance == 7
    assert whowins.load("valued-coins")(coins=[1, 2, 4]).solve().score == -1


def test_options_reach_the_solver():
    coins = whowins.load("coins")
    assert coins(n=1).solve().wins
    assert not coins(n=1).solve(misere=True).wins
    assert coins(n=9).solve(method="reference").method == "reference"
    assert coins(n=9).solve(eager=True, grundy=True, without=["heaps"]).native
    assert not coins(n=9).solve(eager=True, grundy=True, without={"heaps", "native"}).native


def test_games_add():
    coins = whowins.load("coins")
    answer = (coins(n=1) + coins(n=3) + whowins.load("kayles")(n=11)).solve(grundy=True)
    assert (answer.grundy, answer.game) == (1 ^ 0 ^ 6, 3)


def test_inputs_are_given_in_steps_and_leave_the_game_as_it_was():
    game = whowins.load("can-i-win")(top=10)
    assert not game(total=11).solve().wins
    assert game(total=11)(top=11).solve().wins
    with pytest.raises(whowins.InputError, match="total"):
        game.solve()


def test_an_input_may_have_the_name_of_an_option():
    game = whowins.parse("param time: int\nparam self: int\nmove m: win if time == self + 1")
    assert game(time=4, self=3).solve(time=60).wins


def test_a_law_is_proved_or_refuted():
    law = whowins.load("divisor").law()
    assert (law.proved, law.law) == (True, "n % 2 == 1")
    assert law.proof
    assert any(name.endswith(".smt2") for name in law.proof_files)
    wrong = whowins.load("coins").law("n % 3 == 0 and n != 6")
    assert (wrong.proved, wrong.status, wrong.counterexample) == (False, "refuted", {"n": 6})


def test_an_emitted_program_runs():
    program = whowins.parse(STONES).emit("python", words=["A", "B"], cases="counted")
    run = subprocess.run(
        [sys.executable, "-c", program.code], input="2\n7\n8\n", capture_output=True, text=True
    )
    assert run.stdout.split() == ["B", "A"]


def test_a_match_is_played_move_by_move():
    match = whowins.load("coins")(n=4).play()
    assert (match.position, match.player, match.moves()) == ("n=4", 0, ["take(1)", "take(2)"])
    assert (match.best_move(), match.outcome_for(0)) == ("take(1)", "win")
    match.play("take(2)")
    assert (match.position, match.player, match.outcome_for(0)) == ("n=2", 1, "loss")
    with pytest.raises(whowins.InputError):
        match.play("take(3)")
    assert match.play() == "take(2)"
    assert (match.is_over, match.best_move()) == (True, None)
    with pytest.raises(whowins.InputError, match="over"):
        match.play()
    assert [match.undo() for _ in range(3)] == [True, True, False]


def test_games_answers_and_errors_cross_to_other_processes():
    def copy(thing):
        return pickle.loads(pickle.dumps(thing))

    game = whowins.parse(STONES)(n=7)
    assert copy(game).solve() == copy(game.solve())
    with pytest.raises(whowins.InputError) as caught:
        whowins.parse("state n: integer")
    assert (str(copy(caught.value)), copy(caught.value).place) == (
        str(caught.value),
        caught.value.place,
    )
