"""The sum or a slice of a throw of dice has outcomes of its own, with the chances of the whole."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from program import ask, exact, exact_odds, refusal


def odds(path):
    return exact_odds(ask("solve", path, "--distribution", "--exact"))


def by_every_order(count, sides, score):
    throws = itertools.product(range(1, sides + 1), repeat=count)
    tally = Counter(score(sorted(throw)) for throw in throws)
    return {payoff: Fraction(ways, sides**count) for payoff, ways in tally.items()}


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (4, 1), (1, 6), (9, 2), (5, 7)])
def test_sums(count, sides, game):
    path = game(f"pay(sum(roll_many({count}, {sides})))")
    assert odds(path) == by_every_order(count, sides, sum)


@pytest.mark.parametrize(("count", "sides"), [(0, 3), (1, 4), (3, 1), (6, 4)])
def test_slices(count, sides, game):
    def spelt(dice):
        return sum(die * 10**place for place, die in enumerate(dice))

    for start, stop in itertools.product([None, -9, -3, -1, 2], [None, -2, 0, 1, 3, 9]):
        path = game(
            f"dice = roll_many({count}, {sides})[{start}:{stop}]\n"
            "pay(sum(die * 10**place for place, die in enumerate(dice)))"
        )
        part = slice(start, stop)
        assert odds(path) == by_every_order(count, sides, lambda dice, at=part: spelt(dice[at]))


def test_many_dice(game):
    together = odds(game("pay(sum(roll_many(100, 6)))"))
    assert together == odds(game("pay(sum(roll(6) for _ in range(100)))"))
    highest = sum(face * Fraction(face**300 - (face - 1) ** 300, 20**300) for face in range(1, 21))
    assert exact(game("pay(roll_many(300, 20)[-1:][0])")) == highest
    assert odds(game("pay(sum(roll_many(24, 3)[1:]))")) == odds(
        game("dice = roll_many(24, 3)\npay(sum(dice[1:]))")
    )


def test_the_ends_of_a_slice_may_depend_on_play(game):
    assert exact(game("kept = roll(2)\npay(sum(roll_many(2, 2)[-kept:]))")) == Fraction(19, 8)
    assert exact(game("pay(sum(roll_many(2, 2)[-roll(2):]))")) == Fraction(19, 8)


def test_a_strategy_sees_the_whole_throw(game):
    rules = game(
        "pay(sum(roll_many(2, 2)) * choose('stake', [1, 2]))\n"
        "class Highest(Strategy):\n"
        "    def stake(seen):\n"
        "        return seen[0][1]\n"
    )
    assert exact(rules, "--strategy", "Highest") == Fraction(11, 2)


@pytest.mark.parametrize(
    ("throw", "cause"),
    [
        ("sum(roll_many(-1, 6))", "cannot be negative"),
        ("sum(roll_many(10**9, 6))", "more than 1,000,000 options"),
        ("sum(roll_many(100_000, 6))", "too many dice"),
        ("len(roll_many(10**9, 6)[-2:])", "too many dice"),
    ],
)
def test_refusals(throw, cause, game):
    assert cause in refusal("solve", game(f"pay({throw})"))


@pytest.mark.parametrize("count", [16, 17, 18, 19, 20, 21])
def test_counts_on_both_sides_of_a_machine_word(count, game):
    lowest_of_two = odds(game(f"pay(min(roll_many({count}, 10)[-2:]))"))
    for face in range(1, 11):
        under = Fraction(face - 1, 10)
        fewer = under**count + count * (1 - under) * under ** (count - 1)
        assert sum(chance for low, chance in lowest_of_two.items() if low >= face) == 1 - fewer
