"""Plays strategies under CPython, every way that a short match can go."""

import ast
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from oracles.shim import Halt, MakeExact, whole_if_it_is


class Script:
    """A path is the answers that its calls have had so far."""

    def __init__(self, text, moves, their_moves):
        tree = ast.fix_missing_locations(MakeExact().visit(ast.parse(text)))
        self.code = compile(tree, "strategy", "exec")
        self.moves, self.their_moves = moves, their_moves
        self.ways_from = cache(self.ways_from)

    def ways_from(self, path):
        """Each way to its next move: the path, the move and the chance."""
        answers = iter(path)

        def call(kind, given):
            for answer in answers:
                return answer
            raise Halt(kind, given)

        names = {
            "moves": self.moves,
            "their_moves": self.their_moves,
            "Fraction": Fraction,
            "_exact": whole_if_it_is,
            "move": lambda meant: call("move", meant),
            "flip": lambda p: call("draw", [(True, Fraction(p)), (False, 1 - Fraction(p))]),
            "chance": lambda items: call("draw", [(x, Fraction(1, len(items))) for x in items]),
        }
        try:
            exec(self.code, names)
        except Halt as halt:
            kind, given = halt.args
        if kind == "move":
            return [(path, given, 1)]
        return [
            (further, meant, chance * weight)
            for answer, weight in given
            if weight
            for further, meant, chance in self.ways_from((*path, answer))
        ]

    def next_moves(self, paths, noise):
        """For each move as played, the weights of the paths that give it."""
        found = {move: defaultdict(Fraction) for move in self.moves}
        for before, weight in paths.items():
            for path, meant, chance in self.ways_from(before):
                for played in self.moves:
                    found[played][path] += weight * chance * slip(meant, played, self.moves, noise)
        return found


def slip(meant, played, moves, noise):
    return 1 - noise if meant == played else noise / (len(moves) - 1)


def told(paths, outcome):
    return {(*path, outcome): weight for path, weight in paths.items() if weight}


def scores(first, second, pays, turns, noise, lasting, paths=({(): 1}, {(): 1})):
    totals = [0, 0]
    rows, columns = first.next_moves(paths[0], noise), second.next_moves(paths[1], noise)
    for row, column in product(rows, columns):
        chance = sum(rows[row].values()) * sum(columns[column].values())
        later = [0, 0]
        if chance and turns > 1:
            after = told(rows[row], (row, column)), told(columns[column], (column, row))
            later = scores(first, second, pays, turns - 1, noise, lasting, after)
        for seat in (0, 1):
            totals[seat] += chance * pays[row, column][seat] + lasting * later[seat]
    return totals


def best_score(opponent, pays, turns, noise, lasting, paths=None):
    """The most that the first seat can get, deciding anew after every history."""
    columns = opponent.next_moves({(): 1} if paths is None else paths, noise)
    worth = defaultdict(Fraction)
    for row, column in product(opponent.their_moves, columns):
        chance = sum(columns[column].values())
        worth[row] += chance * pays[row, column][0]
        if chance and turns > 1:
            after = told(columns[column], (column, row))
            worth[row] += lasting * best_score(opponent, pays, turns - 1, noise, lasting, after)
    moves = opponent.their_moves
    return max(sum(slip(meant, row, moves, noise) * worth[row] for row in moves) for meant in moves)


def random_strategy(random):
    def condition():
        return random.choice(
            [
                "theirs == their_moves[0]",
                "mine == moves[-1]",
                f"count % {random.randint(2, 3)} == 0",
                "count > 1",
                "seen.count(their_moves[1]) >= 2",
                "secret",
                f"flip(1 / {random.randint(2, 4)})",
                "flip(1 / (count + 2))",
            ]
        )

    def meant():
        return random.choice(["moves[0]", "moves[1]", "moves[-1]", "mine", "chance(moves)"])

    lines = [
        f"secret = {random.choice(['False', 'flip(1 / 3)'])}",
        "mine, theirs, count, seen = moves[0], their_moves[0], 0, []",
        "while True:",
    ]
    for _ in range(random.randint(1, 2)):
        lines += [f"    mine, theirs = move({meant()} if {condition()} else {meant()})"]
        lines += random.sample(
            [
                f"    count += {condition()}",
                "    seen.append(theirs)",
                "    seen = seen[-2:]",
                f"    if {condition()}:\n        move({meant()})",
                f"    secret = secret != ({condition()})",
            ],
            2,
        )
    return "\n".join(lines) + "\n"


def solve_equations(rows):
    """Gauss-Jordan elimination. Each row ends with its right-hand side."""
    rows = [list(map(Fraction, row)) for row in rows]
    for i in range(len(rows)):
        pivot = next(j for j in range(i, len(rows)) if rows[j][i])
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [x / rows[i][i] for x in rows[i]]
        for j, row in enumerate(rows):
            if j != i:
                rows[j] = [x - row[i] * y for x, y in zip(row, rows[i], strict=True)]
    return [row[-1] for row in rows]


def stationary(steps):
    size = len(steps)
    rows = [[steps[i][j] - (i == j) for i in range(size)] + [0] for j in range(1, size)]
    return solve_equations([[1] * (size + 1), *rows])


def moran_steps(grid, size, mutation):
    """The chances from each count of the first type to each other."""
    steps = []
    for count in range(size + 1):
        members = [0] * count + [1] * (size - count)
        fitness = [sum(grid[a][b] for b in members) - grid[a][a] for a in members]
        row = [Fraction(0)] * (size + 1)
        for parent, weight in zip(members, fitness, strict=True):
            for child, chance in ((parent, 1 - mutation), (1 - parent, mutation)):
                for dead in members:
                    row[count + dead - child] += weight * chance / sum(fitness) / size
        steps.append(row)
    return steps
