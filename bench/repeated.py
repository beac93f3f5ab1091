"""Simulates the same noisy tournaments in Oddsmith and in Axelrod-Python.

Prints Markdown tables, and fails if the scores disagree.
"""

import itertools
import math
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import axelrod

from measuring import oddsmith, print_table, verdict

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
    flags = f"--turns {TURNS} --noise {NOISE} --repetitions {repetitions} --simulate"
    run = oddsmith("tournament", *names, *flags.split(), most=1)
    answer = run.answer
    return Run(
        [value["approx"] for value in answer["value"]],
        [(value["high"] - value["low"]) / 3.92 for value in answer["value"]],
        answer["turns_played"] / run.processor,
        run.megabytes,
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


def rows() -> Iterator[list[str]]:
    for field, text in FIELDS.items():
        names = text.split()
        one, other = ours(names, OUR_REPETITIONS), theirs(names)
        for i, name in enumerate(names):
            error = math.hypot(one.errors[i], other.errors[i])
            if abs(one.scores[i] - other.scores[i]) > MOST_DEVIATIONS * error:
                raise SystemExit(f"{name}: {one.scores[i]} against {other.scores[i]} ± {error}")
        ratio = one.turns_a_second / other.turns_a_second
        rates = [f"{one.turns_a_second / 1e6:.0f} million", f"{other.turns_a_second:,.0f}"]
        yield [field, *rates, f"{ratio:,.0f}", verdict(ratio >= 300)]


def main() -> None:
    heads = ["Field", "Oddsmith", "Axelrod-Python", "Ratio", "At least 300"]
    print_table("Repeated games", heads, rows())
    print()
    for repetitions in (100, 10_000, 100_000):
        run = ours(FIELDS["With counters"].split(), repetitions)
        print(f"Peak memory is {run.megabytes:.0f} MB at {repetitions:,} repetitions.", flush=True)


if __name__ == "__main__":
    main()
