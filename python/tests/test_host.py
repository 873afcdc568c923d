"""How whowins behaves as a guest in a Python process."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import whowins

ENDLESS = whowins.load("domineering")(rows=11, cols=11)
MEGABYTE = 1 << 20


def interrupt_soon():
    # The timer can run only if the solver has released the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()


@pytest.fixture(autouse=True)
def _usual_handler():
    # A shell starts a job in the background with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "work",
    [
        lambda: ENDLESS.solve(time=100),
        lambda: ENDLESS(rows=[11, 12]).table(time=100),
        lambda: ENDLESS.play(time=100).best_move(),
        lambda: whowins.load("coins").stress(lambda n: time.sleep(100), run_time=100),
    ],
)
def test_ctrl_c_stops_the_work(work):
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt) as caught:
        work()
    assert caught.value.__context__ is None
    assert whowins.load("coins")(n=4).solve().wins


def test_a_match_goes_on_after_ctrl_c():
    match = ENDLESS.play(time=100)
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        match.best_move()
    while len(match.moves()) > 8:
        match.play(match.moves()[0])
    assert match.best_move() in match.moves()


def test_the_programs_own_handler_runs_and_stays():
    heard = []
    signal.signal(signal.SIGINT, lambda *_: heard.append(1))
    interrupt_soon()
    with pytest.raises(whowins.Cancelled):
        ENDLESS.solve(time=100)
    assert heard == [1]
    signal.raise_signal(signal.SIGINT)
    assert heard == [1, 1]


def test_an_ignored_signal_stops_nothing():
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    interrupt_soon()
    with pytest.raises(whowins.LimitError, match="time limit"):
        ENDLESS.solve(time=0.6)


def test_threads_share_a_game():
    coins = whowins.load("coins")
    with ThreadPoolExecutor(4) as pool:
        values = pool.map(lambda n: coins(n=n).solve(grundy=True).grundy, range(200))
    assert list(values) == [n % 3 for n in range(200)]


def test_the_memory_limit_counts_the_solver_alone():
    limit = {"memory": 64 * MEGABYTE, "method": "memo", "without": "native"}
    coins = whowins.load("coins")
    before = b"x" * (200 * MEGABYTE)
    assert coins(n=10_000).solve(**limit).wins
    match = coins(n=10_000).play(**limit)
    between = b"y" * (200 * MEGABYTE)
    assert match.best_move() == "take(1)"
    with pytest.raises(whowins.MemoryLimitError):
        coins(n=10**8).solve(**limit)
    del before, between


def test_the_memory_of_a_function_under_stress_is_its_own():
    kept = []

    def hungry(n):
        kept.append(b"x" * (10 * MEGABYTE))
        return n % 3 != 0

    assert whowins.load("coins")(n=range(20)).stress(hungry, memory=64 * MEGABYTE)


def test_thinking_time_is_not_the_solvers():
    match = whowins.load("coins")(n=10_000).play(time=2, method="memo", without="native")
    time.sleep(2.1)
    assert match.best_move() == "take(1)"
