"""Distributions, worked out in the plainest way."""

from collections import Counter
from fractions import Fraction

from oracles.brute_force import END, solve_linear
from oracles.shim import Leaf, best_mean


def under_best_play(tree, score, outcome=lambda leaf: leaf.paid):
    """The chance of each outcome when the first of the best moves is always played."""
    if isinstance(tree, Leaf):
        return {outcome(tree): Fraction(1)}
    if tree.is_choice:
        best = max(tree.branches, key=lambda branch: best_mean(branch, score))
        return under_best_play(best, score, outcome)
    found = Counter()
    for weight, branch in zip(tree.weights, tree.branches, strict=True):
        for value, chance in under_best_play(branch, score, outcome).items():
            found[value] += chance * weight / sum(tree.weights)
    return dict(found)


def moments(odds):
    mean = sum(payoff * chance for payoff, chance in odds.items())
    return mean, sum((payoff - mean) ** 2 * chance for payoff, chance in odds.items())


def quantile(odds, level):
    so_far = 0
    return next(payoff for payoff in sorted(odds) if (so_far := so_far + odds[payoff]) >= level)


def total_of(odds, plays):
    totals = {0: Fraction(1)}
    for _ in range(plays):
        grown = Counter()
        for total, chance in totals.items():
            for payoff, own in odds.items():
                grown[total + payoff] += chance * own
        totals = grown
    return totals


def after_steps(chain, steps):
    """What is settled after so many steps, in floats, and the chance that is still in play."""
    closed = chain.closed_squares(0)
    playing, settled = {(0, 0): 1.0}, Counter()
    for _ in range(steps):
        moved = Counter()
        for (square, total), chance in playing.items():
            if square in closed:
                settled[total] += chance
                continue
            for to, paid, own in chain.steps[square]:
                moved[to, total + paid] += chance * float(own)
        playing = moved
    return settled, sum(playing.values())


def variance_of(chain):
    """For a chain whose closed sets pay nothing."""
    passing = sorted(chain.reach(0) - chain.closed_squares(0))
    means = {square: chain.value(square) for square in passing} | {END: 0}
    rows = [
        [Fraction((i == j) - chain.chance(i, j)) for j in passing]
        + [sum(p * paid * (paid + 2 * means.get(to, 0)) for to, paid, p in chain.steps[i])]
        for i in passing
    ]
    return solve_linear(rows)[0] - means[0] ** 2 if passing else 0
