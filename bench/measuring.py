"""Times a program, and prints tables in Markdown."""

import json
import resource
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
MOST_RUNS = 15
ENOUGH_SECONDS = 20

Command = Sequence[str | Path]


@dataclass
class Run:
    output: str
    seconds: float
    processor: float  # seconds, over all threads
    megabytes: float

    @property
    def answer(self) -> Any:
        return json.loads(self.output)


def run_once(command: Command, weigh: bool) -> Run:
    """A child's peak memory starts from its parent's, so a small program stands between."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    started = time.perf_counter()
    scales = ["/usr/bin/time", "-f", "%M"] if weigh else []
    done = subprocess.run([*scales, *command], capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - started
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(done.stdout, seconds, processor, int(done.stderr.split()[-1]) / 1024 if weigh else 0)


def run_often(command: Command, most: int = MOST_RUNS, weigh: bool = True) -> list[Run]:
    runs: list[Run] = []
    while len(runs) < most and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(run_once(command, weigh))
    return runs


def median_of(runs: Sequence[Run]) -> Run:
    return Run(
        runs[-1].output,
        statistics.median(run.seconds for run in runs),
        statistics.median(run.processor for run in runs),
        statistics.median(run.megabytes for run in runs),
    )


def measure(command: Command, most: int = MOST_RUNS, weigh: bool = True) -> Run:
    return median_of(run_often(command, most, weigh))


def oddsmith(*arguments: str | Path, most: int = MOST_RUNS, weigh: bool = True) -> Run:
    return measure([BUILD / "oddsmith", *arguments, "--json"], most, weigh)


def duration(seconds: float) -> str:
    if seconds >= 100:
        return f"{seconds:.0f} s"
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
