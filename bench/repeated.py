"""Simulates the same noisy tournaments in Oddsmith and in Axelrod-Python.

Prints Markdown tables, and fails if the scores disagree.
"""

import itertools
import json
import math
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import axelrod

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "oddsmith"
TURNS = 200
NOISE = 0.01
OUR_REPETITIONS = 10_000
THEIR_REPETITIONS = 20
MOST_DEVIATIONS = 5

FIELDS = {
    "Short memories": "Cooperator Defector Alternator TitForTat SuspiciousTitForTat AntiTitForTat "
    "Bully WinStayLoseShift TitFor2Tats TwoTitsForTat HardTitForTat Grudger SoftGrudger Prober "
    "Detective Fortress3 Random Joss GenerousTitForTat ZDExtort2",
    "With counters": "Cooperator Defector TitForTat WinStayLoseShift TitFor2Tats Grudger Prober "
    "Random Joss GenerousTitForTat ZDExtort2 Gradual OriginalGradual GoByMajority HardGoByMajority "
    "OmegaTFT FirstByShubik FirstByDowning Feld Tullock",
    "1980 and five more": "TitForTat TidemanChieruzzi FirstByNydegger Grofman FirstByShubik "
    "SteinRapoport Grudger FirstByDavis Graaskamp FirstByDowning Feld Joss Tullock Anonymous "
    "Random Cooperator Defector WinStayLoseShift GenerousTitForTat ZDExtort2",
}
THEIR_NAMES = {
    "GenerousTitForTat": "GTFT",
    "TidemanChieruzzi": "FirstByTidemanAndChieruzzi",
    "SteinRapoport": "FirstBySteinAndRapoport",
    **{
        name: "FirstBy" + name
        for name in ("Grofman", "Graaskamp", "Feld", "Joss", "Tullock", "Anonymous")
    },
}


@dataclass
class Run:
    scores: list[float]
    errors: list[float]
    turns_a_second: float
    megabytes: float = 0


def ours(names: list[str], repetitions: int) -> Run:
    """The whole process is timed, with the compiling of the strategies."""
    flags = f"--turns {TURNS} --noise {NOISE} --repetitions {repetitions} --simulate --json"
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", str(PROGRAM), "tournament", *names, *flags.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    answer = json.loads(done.stdout)
    return Run(
        [value["approx"] for value in answer["value"]],
        [(value["high"] - value["low"]) / 3.92 for value in answer["value"]],
        answer["turns_played"] / (user + system),
        kilobytes / 1024,
    )


def player_named(name: str) -> Any:
    return getattr(axelrod, THEIR_NAMES.get(name, name))()


def theirs(names: list[str]) -> Run:
    """Only the matches are timed. Its Tournament class adds files and tables, and is slower."""
    totals = [[0.0] * THEIR_REPETITIONS for _ in names]
    pairs = list(itertools.combinations_with_replacement(range(len(names)), 2))
    started = time.process_time()
    for seed, (row, column) in enumerate(pairs):
        players = (player_named(names[row]), player_named(names[column]))
        match = axelrod.Match(players, turns=TURNS, noise=NOISE, seed=seed)
        for repetition in range(THEIR_REPETITIONS):
            match.play()
            first, second = match.final_score()
            totals[row][repetition] += first / len(names)
            if row != column:
                totals[column][repetition] += second / len(names)
    seconds = time.process_time() - started
    return Run(
        [statistics.mean(each) for each in totals],
        [statistics.stdev(each) / math.sqrt(THEIR_REPETITIONS) for each in totals],
        len(pairs) * THEIR_REPETITIONS * TURNS / seconds,
    )


def main() -> None:
    print("| Field | Oddsmith | Axelrod-Python | Ratio |\n|---|---|---|---|")
    for field, text in FIELDS.items():
        names = text.split()
        one, other = ours(names, OUR_REPETITIONS), theirs(names)
        for i, name in enumerate(names):
            error = math.hypot(one.errors[i], other.errors[i])
            if abs(one.scores[i] - other.scores[i]) > MOST_DEVIATIONS * error:
                raise SystemExit(f"{name}: {one.scores[i]} against {other.scores[i]} ± {error}")
        rates = f"{one.turns_a_second / 1e6:.0f} million | {other.turns_a_second:,.0f}"
        print(f"| {field} | {rates} | {one.turns_a_second / other.turns_a_second:,.0f} |")
    print("\n| Repetitions | Peak memory |\n|---|---|")
    for repetitions in (100, 10_000, 100_000):
        run = ours(FIELDS["With counters"].split(), repetitions)
        print(f"| {repetitions:,} | {run.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
