"""Times the same work from the shell, C++, Python and HTTP, and checks that the answers agree.

scripts/bench runs it. An argument picks the rows that hold its text.
"""

from __future__ import annotations

import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import whowins

BUILD = Path(__file__).resolve().parents[1] / "build"
MOST_REQUEST_BYTES = MOST_CELLS = 1 << 20
MOST_EXTRA_FOR_SOLVE = 100e-6
MOST_RATIO_FOR_TABLE = 1.1

Result = TypeVar("Result")
# Seconds and the answer in short, or None if the interface cannot do this work.
Timed = tuple[float, str] | None


@dataclass(frozen=True)
class Numbers:
    """A list of that many seeded random numbers."""

    count: int
    least: int
    most: int

    def make(self) -> list[int]:
        return random.Random(1).choices(range(self.least, self.most + 1), k=self.count)


@dataclass
class Work:
    label: str
    task: str
    game: str
    inputs: dict[str, Any] = field(default_factory=dict)
    grundy: bool = False
    is_small: bool = False

    @property
    def calls(self) -> int:
        return 201 if self.is_small else 3

    def words(self) -> list[str]:
        return [f"{name}={one!r}".replace(" ", "") for name, one in self.inputs.items()]


SMALL_SOLVE = Work("solve: Mark, n=12", "solve", "mark", {"n": 12}, is_small=True)
LARGE_TABLE = Work(
    "table: 10^7 Grundy values of subtract:3,8,11",
    "table",
    "subtract:3,8,11",
    {"n": range(10**7)},
    True,
)
WORKS = [
    SMALL_SOLVE,
    Work("solve: Nim, 10^5 heaps", "solve", "nim", {"heaps": Numbers(10**5, 0, 999)}),
    Work(
        "solve: valued coins, 10^7 coins",
        "solve",
        "valued-coins",
        {"coins": Numbers(10**7, -999, 999)},
    ),
    Work("solve: Col, 4 by 5", "solve", "col", {"rows": 4, "cols": 5}),
    Work("table: 100 Grundy values of Mark", "table", "mark", {"n": range(1, 101)}, True, True),
    Work(
        "table: Wythoff's game, 1000 by 1000",
        "table",
        "wythoff",
        {"a": range(1000), "b": range(1000)},
    ),
    LARGE_TABLE,
    Work("value: Col, 1 by 3", "value", "col", {"rows": 1, "cols": 3}, is_small=True),
    Work("value: Col, 3 by 5", "value", "col", {"rows": 3, "cols": 5}),
    Work("quotient: subtract:1,2", "quotient", "subtract:1,2", is_small=True),
    Work("quotient: octal:0.123", "quotient", "octal:0.123"),
    Work("law: subtract:3,8,11", "law", "subtract:3,8,11", is_small=True),
    Work("law: misère Nim", "law", "misere-nim"),
    Work("emit: subtract:3,8,11", "emit", "subtract:3,8,11", is_small=True),
    Work("emit: Juniper Green", "emit", "juniper-green"),
    Work("play: a first move of Mark, n=12", "play", "mark", {"n": 12}, is_small=True),
    Work("play: the same, Cram 4 by 5", "play", "cram", {"rows": 4, "cols": 5}),
    Work("stress: subtract:1,3,4, 20 inputs", "stress", "subtract:1,3,4", {"n": range(20)}),
    Work("stress: the same, 2,000 inputs", "stress", "subtract:1,3,4", {"n": range(2000)}),
]
# What only the shell can do, each with a piece of what it has to print.
COMMANDS = [
    ("list", "list", "wythoff"),
    ("show", "show hex", "move"),
    ("check", "check connect-four", "partizan"),
    ("test", "test chomp", "right"),
    ("verify: n=100", "verify 100.cert", "Verified"),
    ("verify: n=10^5", "verify 100000.cert", "Verified"),
    ("survey: one game", "survey octal:0.137 --export text", "period 34"),
    ("survey: 64 games", "survey octal:0.xx --export text", "period 34"),
]


def median_time(work: Callable[[], Result], calls: int) -> tuple[float, Result]:
    result = work()  # It fills the cache.
    seconds = []
    for _ in range(calls):
        began = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds), result


def shell(*arguments: str, typed: str = "") -> Path:
    output = Path("output")
    with output.open("w") as file:
        command = [str(BUILD / "whowins"), *arguments]
        subprocess.run(
            command, input=typed, text=True, stdout=file, stderr=subprocess.DEVNULL, check=True
        )
    return output


def from_shell(work: Work) -> Timed:
    words = work.words()
    for index, (name, value) in enumerate(work.inputs.items()):
        if isinstance(value, list):
            Path(name).write_text(" ".join(map(str, value)))
            words[index] = f"{name}=@{name}"
    ending = {
        "solve": ["--json"],
        "table": ["--format", "csv" if len(words) > 1 else "bfile"],
        "value": ["--json"],
        "quotient": ["--json"],
        "law": ["--json"],
        "play": ["--side", "second"],
        "stress": ["--", "awk", '{ print ($1 % 7 == 0 || $1 % 7 == 2 ? "no" : "yes") }'],
    }.get(work.task, [])
    arguments = [work.task, work.game, *words, *["--grundy"] * work.grundy, *ending]
    seconds, output = median_time(lambda: shell(*arguments, typed="quit\n"), min(work.calls, 21))
    text = output.read_text()
    if work.task == "table":
        if len(words) > 1:
            return seconds, str(text.count(",win") - text.count(",loss"))
        return seconds, str(sum(map(int, text.split()[1::2])))
    if work.task == "play":
        return seconds, re.findall(r"I play (\S.*?)\.?\n", text)[0]
    if work.task == "stress":
        return seconds, "agrees"  # Or its status would not be 0.
    return seconds, digest(work, {"code": text} if work.task == "emit" else json.loads(text))


def digest(work: Work, result: dict[str, Any]) -> str:
    if work.task == "emit":
        return str(result["code"].count("\n"))
    if work.task == "play":
        return str(result["history"][0]["move"])
    keys = {"solve": "outcome", "value": "class", "quotient": "order", "law": "status"}
    return str(result[keys[work.task]])


def from_cpp(work: Work) -> Timed:
    calls = str(work.calls)
    command = [
        str(BUILD / "library_calls"),
        work.task,
        work.game,
        calls,
        *["--grundy"] * work.grundy,
    ]
    printed = subprocess.check_output(command, input=" ".join(work.words()), text=True)
    seconds, answer = printed.strip().split(" ", 1)
    return float(seconds), answer


def from_python(work: Work) -> Timed:
    rules = whowins.load(work.game)
    tasks: dict[str, Callable[[whowins.Game], object]] = {
        "solve": lambda game: game.solve().outcome,
        "table": lambda game: game.table(grundy=work.grundy).values.sum(),
        "value": lambda game: game.value().outcome_class,
        "quotient": lambda game: game.quotient().order,
        "law": lambda game: game.law().status,
        "emit": lambda game: game.emit().code.count("\n"),
        "play": lambda game: game.play().best_move(),
        "stress": lambda game: (
            "agrees" if game.stress(lambda n: n % 7 not in (0, 2)) else "differs"
        ),
    }
    task = tasks[work.task]
    seconds, answer = median_time(lambda: task(rules(**work.inputs)), work.calls)
    return seconds, str(answer)


def from_http(work: Work, port: int) -> Timed:
    request = {"rules": whowins.load(work.game).text, "inputs": work.words(), "grundy": work.grundy}
    body = json.dumps(request | {"person": 1} if work.task == "play" else request)
    cells = max((len(one) for one in work.inputs.values() if isinstance(one, range)), default=0)
    if work.task in ("stress", "quotient") or len(body) > MOST_REQUEST_BYTES or cells > MOST_CELLS:
        return None

    def post() -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("POST", f"/api/{work.task}", body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            return response.read()

    seconds, reply = median_time(post, min(work.calls, 21))
    lines = [json.loads(line) for line in reply.splitlines()]
    if work.task == "table":
        return seconds, str(sum(sum(line.get("cells", [])) for line in lines))
    return seconds, digest(work, lines[-1]["result"])


@contextmanager
def served() -> Iterator[int]:
    command = [str(BUILD / "whowins"), "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            yield next(
                int(port)
                for line in server.stdout or []
                for port in re.findall(r"127\.0\.0\.1:(\d+)", line)
            )
        finally:
            server.terminate()


def shown(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.2f} s"


def print_row(work: Work, port: int) -> bool:
    """False if it missed a target."""
    work.inputs = {
        name: one.make() if isinstance(one, Numbers) else one for name, one in work.inputs.items()
    }
    row = [from_shell(work), from_cpp(work), from_python(work), from_http(work, port)]
    if len({one[1] for one in row if one}) != 1:
        sys.exit(f"{work.label}: the answers differ: {row}")
    in_shell, in_cpp, in_python = (one[0] for one in row[:3] if one)
    missed = (work is SMALL_SOLVE and in_python > in_cpp + MOST_EXTRA_FOR_SOLVE) or (
        work is LARGE_TABLE and in_python > in_shell * MOST_RATIO_FOR_TABLE
    )
    times = " | ".join(shown(one[0]) if one else "" for one in row)
    print(f"| {work.label}{': MISSED' * missed} | {times} |", flush=True)
    return not missed


def print_command(label: str, command: str, wanted: str) -> None:
    words = command.split()
    if words[0] == "verify":
        shell("solve", "subtract:3,8,11", f"n={Path(words[1]).stem}", "--certificate", words[1])

    def run() -> Path:
        if words[0] != "survey":
            return shell(*words)
        with tempfile.TemporaryDirectory() as folder:
            return shell(*words, "--db", f"{folder}/survey.db")

    seconds, output = median_time(run, 5)
    if wanted not in output.read_text():
        sys.exit(f"{label}: it did not print {wanted!r}")
    print(f"| {label} | {shown(seconds)} | | | |", flush=True)


def main(only: str = "") -> bool:
    works = [work for work in WORKS if only in work.label]
    commands = [command for command in COMMANDS if only in command[0]]
    if works or commands:
        print("| work | shell | C++ | Python | HTTP |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["WHOWINS_CACHE"] = f"{folder}/cache"
        with served() as port:
            met = [print_row(work, port) for work in works]
        for command in commands:
            print_command(*command)
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:2]) else 1)
