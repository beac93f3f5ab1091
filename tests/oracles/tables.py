"""Slow, plain answers for tables. A table maps each tuple of strategies to a tuple of payoffs."""

from fractions import Fraction
from itertools import combinations, product
from math import prod


def random_table(rng, counts, spread, is_zero_sum=False):
    table = {}
    for cell in product(*map(range, counts)):
        pays = [rng.randint(0, spread) for _ in counts]
        table[cell] = (pays[0], -pays[0]) if is_zero_sum else tuple(pays)
    return table


def counts_of(table):
    return [last + 1 for last in max(table)]


def as_nfg(table):
    counts = counts_of(table)
    names = " ".join(f'"P{player}"' for player in range(len(counts)))
    cells = sorted(table, key=lambda cell: cell[::-1])
    body = " ".join(str(pay) for cell in cells for pay in table[cell])
    return f'NFG 1 R "" {{ {names} }} {{ {" ".join(map(str, counts))} }}\n{body}\n'


def solve_linear(rows):
    """Each row is its factors and then its total. None if the system is singular."""
    rows = [list(map(Fraction, row)) for row in rows]
    for column in range(len(rows)):
        pivot = next((i for i in range(column, len(rows)) if rows[i][column]), None)
        if pivot is None:
            return None
        rows[column], rows[pivot] = rows[pivot], rows[column]
        own = rows[column] = [each / rows[column][column] for each in rows[column]]
        for i, row in enumerate(rows):
            if i != column and row[column]:
                rows[i] = [a - row[column] * b for a, b in zip(row, own, strict=True)]
    return [row[-1] for row in rows]


def worth(table, mixes, player, own):
    return sum(
        pays[player] * prod(mix[cell[p]] for p, mix in enumerate(mixes) if p != player)
        for cell, pays in table.items()
        if cell[player] == own
    )


def regret(table, mixes):
    gains = []
    for player, mix in enumerate(mixes):
        worths = [worth(table, mixes, player, own) for own in range(len(mix))]
        gains.append(max(worths) - sum(a * b for a, b in zip(mix, worths, strict=True)))
    return max(gains)


def corners(table, player):
    """The player's mixes at the corners of the other's best payoff, as a function of the mix."""
    own, other = counts_of(table)[player], counts_of(table)[1 - player]
    limits = [[-(i == j) for j in range(own)] + [0] for i in range(own)]
    for reply in range(other):
        cells = [(reply, i) if player else (i, reply) for i in range(own)]
        limits.append([table[cell][1 - player] for cell in cells] + [-1])
    found = set()
    for tight in combinations(limits, own):
        point = solve_linear([[*row, 0] for row in tight] + [[1] * own + [0, 1]])
        if point and all(
            sum(a * b for a, b in zip(row, point, strict=True)) <= 0 for row in limits
        ):
            found.add(tuple(point[:-1]))
    return found


def extreme_equilibria(table):
    return {
        pair for pair in product(corners(table, 0), corners(table, 1)) if regret(table, pair) == 0
    }


def pure_equilibria(table):
    counts = counts_of(table)
    return [
        cell
        for cell, pays in table.items()
        if all(
            table[(*cell[:player], own, *cell[player + 1 :])][player] <= pays[player]
            for player, count in enumerate(counts)
            for own in range(count)
        )
    ]


def dominance_rounds(table, is_weak):
    """Each round is a set of pairs of a player and a strategy."""
    left = [list(range(count)) for count in counts_of(table)]

    def dominates(player, better, worse):
        gains = [
            table[(*cell[:player], better, *cell[player + 1 :])][player] - table[cell][player]
            for cell in product(*left)
            if cell[player] == worse
        ]
        return min(gains) > 0 or (is_weak and min(gains) == 0 < max(gains))

    rounds = []
    while removed := {
        (player, worse)
        for player, own in enumerate(left)
        for worse in own
        if any(dominates(player, better, worse) for better in own)
    }:
        rounds.append(removed)
        for player, worse in removed:
            left[player].remove(worse)
    return rounds
