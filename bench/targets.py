"""Runs the same games through Oddsmith, Storm and a program for each game alone.

Prints a Markdown table, and fails if the answers disagree.
"""

import argparse
import importlib.metadata
import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import prism_models

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
BOXES = (1, 2, 3, 4, 5, 6, "three", "four", "house", "short run", "long run", "yahtzee", "chance")
TOTAL = 'Rmax=? [F "done"]'
FAMILY = "shares=combinations_with_replacement(range(0, 101, 10), 6)"
PIG_GOAL = 120
LONG_RUN_SECONDS = 60


@dataclass
class Workload:
    name: str
    guarantee: str
    game: list[str]
    prism: str
    question: str
    storm_method: str  # the fastest that was found for it
    program: list[str]


@dataclass
class Run:
    value: Fraction
    states: int | None
    seconds: float
    megabytes: float


def workloads(boxes: int) -> list[Workload]:
    cards = (["money-cards"], prism_models.money_cards(), TOTAL, "topological", ["money_cards"])
    return [
        Workload("Money Cards", "bounds", *cards),
        Workload("Money Cards", "exact", *cards),
        Workload(
            f"Pig to {PIG_GOAL}",
            "bounds",
            [str(BENCH / "games" / "pig-duel.game"), "--set", f"goal={PIG_GOAL}"],
            prism_models.pig_duel(PIG_GOAL),
            'Pmax=? [F "won"]',
            "topological",
            ["pig_duel", str(PIG_GOAL)],
        ),
        Workload(
            f"Yahtzee, {boxes} boxes",
            "bounds",
            ["yahtzee", "--set", f"boxes={list(BOXES[-boxes:])}"],
            prism_models.yahtzee(range(13 - boxes, 13)),
            TOTAL,
            "topological",
            ["yahtzee", str(boxes)],
        ),
    ]


def measure(command: Sequence[str | Path], read: Callable[[str, Run], None], repeats: int) -> Run:
    """The run with the median time. A long run is not repeated."""
    runs: list[Run] = []
    while len(runs) < repeats and sum(run.seconds for run in runs) < LONG_RUN_SECONDS:
        started = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True
        )
        run = Run(
            Fraction(0), None, time.perf_counter() - started, int(done.stderr.split()[-1]) / 1024
        )
        read(done.stdout, run)
        runs.append(run)
    middle = statistics.median_low(run.seconds for run in runs)
    return next(run for run in runs if run.seconds == middle)


def read_oddsmith(output: str, run: Run) -> None:
    answer = json.loads(output)
    value = answer["value"][0]
    run.value, run.states = Fraction(value.get("exact", value["approx"])), answer["states"]


def read_storm(output: str, run: Run) -> None:
    """Storm is charged neither time nor memory for starting Python and loading its libraries."""
    answer = json.loads(output.splitlines()[-1])
    run.value, run.states, run.seconds = (
        Fraction(answer["value"].split()[0]),
        answer["states"],
        answer["seconds"],
    )
    run.megabytes -= answer["megabytes_at_start"]


def read_program(output: str, run: Run) -> None:
    run.value = Fraction(output.strip())


def run_storm(workload: Workload, repeats: int) -> Run | None:
    if importlib.util.find_spec("stormpy") is None:
        return None
    with tempfile.NamedTemporaryFile("w", suffix=".prism") as model:
        model.write(workload.prism)
        model.flush()
        arguments = [model.name, workload.question, workload.guarantee, workload.storm_method]
        try:
            return measure(
                [sys.executable, BENCH / "run_storm.py", *arguments], read_storm, repeats
            )
        except subprocess.CalledProcessError as error:
            print(f"Storm failed on {workload.name}: {error.stderr[-300:]}", file=sys.stderr)
            return None


def compare(workload: Workload, repeats: int) -> str:
    command = [
        str(BUILD / "oddsmith"),
        "solve",
        *workload.game,
        f"--{workload.guarantee}",
        "--value-only",
        "--json",
    ]
    ours = measure(command, read_oddsmith, repeats)
    alone = measure([*command, "--threads", "1"], read_oddsmith, repeats)
    program = measure(
        [BUILD / "bench" / workload.program[0], *workload.program[1:]], read_program, repeats
    )
    storm = run_storm(workload, repeats)

    tolerance = 2e-9 * max(1.0, abs(float(ours.value)))
    for other, allowed in [
        (alone, 0),
        (program, tolerance),
        (storm, 0 if workload.guarantee == "exact" else tolerance),
    ]:
        if other and abs(other.value - ours.value) > allowed:
            sys.exit(f"{workload.name}: {other.value} disagrees with {ours.value}")

    cells = [workload.name, workload.guarantee, f"{float(ours.value):.10g}"]
    cells += [
        f"{ours.seconds:.2f} s, {ours.megabytes:,.0f} MB, {ours.states:,} states",
        f"{alone.seconds:.2f} s",
    ]
    if storm:
        cells.append(f"{storm.seconds:.1f} s, {storm.megabytes:,.0f} MB, {storm.states:,} states")
        cells += [f"{storm.seconds / ours.seconds:.1f}", f"{storm.megabytes / ours.megabytes:.1f}"]
    else:
        cells += ["did not run", "", ""]
    return "| " + " | ".join([*cells, f"{program.seconds:.3f} s"]) + " |"


def processor_seconds(command: Sequence[str | Path], repeats: int) -> tuple[float, str]:
    """The median over all threads together, and the output."""
    times = []
    for _ in range(repeats):
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%U %S", *command], capture_output=True, text=True, check=True
        )
        times.append(sum(map(float, done.stderr.split()[-2:])))
    return statistics.median_low(times), done.stdout


def compare_family(repeats: int) -> None:
    alone, output = processor_seconds([BUILD / "bench" / "percent_family"], repeats)
    undominated, chance = output.split()
    print("\n| The Percent family | Processor time | Over the program's |\n|---|---|---|")
    print(f"| A program for this family alone | {alone:.2f} s | 1 |")
    for flags in (["--family-only"], []):
        command = [
            str(BUILD / "oddsmith"),
            "frontier",
            "money-cards",
            "--strategy",
            "Percent",
            "--over",
            FAMILY,
        ]
        seconds, output = processor_seconds([*command, *flags, "--json"], repeats)
        answer = json.loads(output)
        best = next(row for row in answer["targets"] if row["target"]["exact"] == "2500")
        if (
            len(answer["frontier"]) != int(undominated)
            or abs(best["member"]["chance"]["approx"] - float(chance)) > 1e-9
        ):
            sys.exit("the family's frontier disagrees with its own program")
        print(f"| `{' '.join(['frontier', *flags])}` | {seconds:.2f} s | {seconds / alone:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boxes", type=int, choices=range(1, 14), default=13, help="of Yahtzee")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", default="", help="run the games whose names contain this")
    options = parser.parse_args()

    has_storm = importlib.util.find_spec("stormpy") is not None
    storm = f"stormpy {importlib.metadata.version('stormpy')}" if has_storm else "no Storm"
    print(f"{os.cpu_count()} cores, {storm}\n")
    print(
        "| Game | Guarantee | Value | Oddsmith | On one thread | Storm "
        "| Storm's time over ours | Storm's memory over ours | Program for one game |"
    )
    print("|---" * 9 + "|", flush=True)
    for workload in workloads(options.boxes):
        if options.only.lower() in workload.name.lower():
            print(compare(workload, options.repeats), flush=True)
    if options.only.lower() in "percent family":
        compare_family(options.repeats)


if __name__ == "__main__":
    main()
