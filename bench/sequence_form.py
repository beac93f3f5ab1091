"""Writes a zero-sum table or tree as the linear program that QSopt_ex is handed.

It reads only files as plain as the benchmark's, and shares no code with Oddsmith.
"""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from pathlib import Path

Matrix = list[list[int]]


@dataclass
class SequenceForm:
    payoffs: dict[tuple[int, int], Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    # For each player and information set: the sequence before it, and its own.
    sets: tuple[dict[str, tuple[int, range]], ...] = field(default_factory=lambda: ({}, {}))
    sequences: list[int] = field(default_factory=lambda: [1, 1])

    def moves_at(self, player: int, name: str, before: int, count: int) -> range:
        if name not in self.sets[player]:
            first = self.sequences[player]
            self.sets[player][name] = (before, range(first, first + count))
            self.sequences[player] += count
        return self.sets[player][name][1]


def read_table(path: Path) -> tuple[Matrix, Matrix]:
    *_, sizes, body = path.read_text().split("}")
    rows, columns = map(int, sizes.strip(" {").split())
    numbers = list(map(int, body.split()))
    first, second = (
        [[numbers[2 * (j * rows + i) + player] for j in range(columns)] for i in range(rows)]
        for player in (0, 1)
    )
    return first, second


def read_tree(path: Path) -> SequenceForm:
    form = SequenceForm()

    def walk(lines: Iterator[list[str]], chance: Fraction, last: tuple[int, int]) -> None:
        words = next(lines)
        inside = words[words.index("{") + 1 : words.index("}")]
        if words[0] == "t":
            form.payoffs[last] += chance * Fraction(inside[0].strip(","))
        elif words[0] == "c":
            for share in inside[1::2]:
                walk(lines, chance * Fraction(share), last)
        else:
            player = int(words[2]) - 1
            for move in form.moves_at(player, words[3], last[player], len(inside)):
                walk(lines, chance, (last[0], move) if player else (move, last[1]))

    walk(map(shlex.split, path.read_text().splitlines()[2:]), Fraction(1), (0, 0))
    return form


def read_game(path: Path) -> SequenceForm:
    if path.suffix == ".efg":
        return read_tree(path)
    matrix = read_table(path)[0]
    form = SequenceForm()
    for row in form.moves_at(0, "", 0, len(matrix)):
        for column in form.moves_at(1, "", 0, len(matrix[0])):
            form.payoffs[row, column] = Fraction(matrix[row - 1][column - 1])
    return form


def linear_program(form: SequenceForm) -> str:
    """The first player's plan is x, and what the second concedes at each set is q."""
    rows: list[dict[str, Fraction]] = [{} for _ in range(form.sequences[1])]
    rows[0]["q"] = Fraction(1)
    for number, (before, own) in enumerate(form.sets[1].values()):
        rows[before][f"q{number}"] = Fraction(-1)
        for sequence in own:
            rows[sequence][f"q{number}"] = Fraction(1)
    for (mine, theirs), amount in form.payoffs.items():
        rows[theirs][f"x{mine}"] = -amount

    lines = ["Maximize", " value: q", "Subject To", " x0 = 1"]
    for row in rows:
        scale = lcm(*(factor.denominator for factor in row.values()))
        terms = (f" {int(factor * scale):+} {name}" for name, factor in row.items() if factor)
        lines += [*terms, " <= 0"]
    for before, own in form.sets[0].values():
        lines += [*(f" + x{sequence}" for sequence in own), f" - x{before} = 0"]
    lines += ["Bounds", " q free", *(f" q{number} free" for number in range(len(form.sets[1])))]
    return "\n".join([*lines, "End", ""])
