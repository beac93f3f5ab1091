"""Runs games with rivals through Oddsmith, lrsnash, QSopt_ex and OpenSpiel.

Prints a Markdown table of processor times, and fails if the answers disagree.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import sequence_form
from measuring import BENCH, BUILD, duration, measure, print_table, verdict

GAMES = BENCH.parent / "tests" / "games"
GAPS = ("0.01", "0.001", "0.0001")
AIMS = {"lrsnash": 3, "QSopt_ex": 1, "OpenSpiel": 10}

Row = tuple[str, float, str, float]


def timed(*command: str | Path) -> tuple[str, float]:
    run = measure(command, weigh=False)
    return run.output, run.processor


def oddsmith(*arguments: str | Path) -> tuple[Any, float]:
    output, seconds = timed(BUILD / "oddsmith", *arguments, "--json")
    return json.loads(output), seconds


def against_lrsnash(name: str, folder: Path) -> Row:
    matrices = sequence_form.read_table(GAMES / name)
    lines = [" ".join(map(str, row)) for matrix in matrices for row in [[], *matrix]]
    (folder / "game").write_text(
        "\n".join([f"{len(matrices[0])} {len(matrices[0][0])}", *lines, ""])
    )
    output, theirs = timed("lrsnash", folder / "game")
    listed = {tuple(line.split()[1:-1]) for line in output.splitlines() if line.startswith("1 ")}
    answer, ours = oddsmith("equilibria", GAMES / name)
    found = {
        tuple(chance["exact"] for chance in each["strategies"][0]) for each in answer["equilibria"]
    }
    assert answer["complete"] and found == listed, name
    return f"All {len(answer['equilibria'])} equilibria of `{name}`", ours, "lrsnash", theirs


def against_qsopt(name: str, folder: Path) -> Row:
    program, solution = folder / "game.lp", folder / "solution"
    program.write_text(sequence_form.linear_program(sequence_form.read_game(GAMES / name)))
    _, theirs = timed("esolver", "-L", "-O", solution, program)
    value = re.findall(r"Value = (\S+)", solution.read_text())[0]
    answer, ours = oddsmith("solve", GAMES / name, "--exact")
    assert Fraction(answer["value"][0]["exact"]) == Fraction(value), name
    return f"The exact solution of `{name}`", ours, "QSopt_ex", theirs


def against_open_spiel() -> Iterator[Row]:
    command = [sys.executable, str(BENCH / "run_open_spiel.py"), *GAPS]
    reached = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for gap, theirs in zip(GAPS, reached, strict=True):
        answer, ours = oddsmith("solve", GAMES / "leduc_suits.efg", "--gap", gap)
        assert answer["value"][0]["high"] - answer["value"][0]["low"] <= float(gap)
        yield f"`leduc_suits.efg` to a gap of {gap}", ours, "OpenSpiel", theirs["seconds"]


def rows(folder: Path) -> Iterator[Row]:
    for name in ("bi12_s1.nfg", "bi16_s1.nfg"):
        yield against_lrsnash(name, folder)
    for name in ("zs200.nfg", "leduc_ranks.efg", "leduc_suits.efg"):
        yield against_qsopt(name, folder)
    yield from against_open_spiel()


def cells(row: Row) -> list[str]:
    question, ours, peer, theirs = row
    ratio, aim = theirs / ours, AIMS[peer]
    times = [duration(ours), f"{peer}, {duration(theirs)}"]
    return [question, *times, f"{ratio:.1f}", str(aim), verdict(ratio >= aim)]


def main() -> None:
    heads = ["Question", "Oddsmith", "Peer", "Its time over ours", "Aim", "Result"]
    with tempfile.TemporaryDirectory() as folder:
        print_table("Rivals", heads, map(cells, rows(Path(folder))))
    print(f"\nPig to 100 takes {oddsmith('solve', 'pig')[1]:.2g} s of processor time.")


if __name__ == "__main__":
    main()
