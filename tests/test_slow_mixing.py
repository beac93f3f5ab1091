"""Large loops in which play lasts long, so that plain value iteration would crawl."""

import random

import numpy as np
import pytest

from program import EFFORT, ask, holds

WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def bounds_on(path):
    return ask("solve", path, "--bounds", "--value-only")["value"][0]


def test_a_walk_in_a_square(game):
    """The square of the distance, less the steps taken, is a martingale."""
    path = game(f"""
        x, y = 3, 4
        while abs(x) < 70 and abs(y) < 70:
            dx, dy = chance({WAYS})
            x, y = x + dx, y + dy
            pay(-1)
        pay(x * x + y * y)
    """)
    value = bounds_on(path)
    assert value["low"] <= 25 <= value["high"] < value["low"] + 1e-7


@pytest.mark.parametrize("seed", range(12 * EFFORT))
def test_a_game_made_to_have_a_known_value(seed, game):
    """Each step pays the fall in a random potential, and all but one move pays a fine."""
    rng = random.Random(seed)
    width, height = rng.randint(14, 30), rng.randint(14, 30)
    worth = [[rng.randint(-9, 9) for _ in range(height + 1)] for _ in range(width + 1)]
    right = [[rng.randrange(4) for _ in range(height + 1)] for _ in range(width + 1)]
    has_rival = seed % 2 == 1
    path = game(f"""
        {"players(2)" * has_rival}
        WORTH, RIGHT, WAYS = {worth}, {right}, {WAYS}
        def give(amount):
            {"pay(amount, to=0); pay(-amount, to=1)" if has_rival else "pay(amount)"}
        x, y = 7, 7
        while 0 < x < {width} and 0 < y < {height}:
            who = {"(x + y) % 2" if has_rival else 0}
            way = choose("way", range(4){", by=who" * has_rival})
            if way != RIGHT[x][y]:
                give({rng.choice([1, 0.001])} * (2 * who - 1))
            dx, dy = chance(WAYS) if flip({rng.choice([0.8, 0.95])}) else WAYS[way]
            give(WORTH[x][y] - WORTH[x + dx][y + dy])
            x, y = x + dx, y + dy
        give(WORTH[x][y])
    """)
    assert holds(bounds_on(path), worth[7][7])


def test_a_slippery_grid_with_a_wall(game):
    """At first every value falls alike at each sweep, which must not be extrapolated."""
    last, wall = 120, 60
    path = game(f"""
        minimize()
        x = y = 0
        while (x, y) != ({last}, {last}):
            dx, dy = choose("way", {WAYS})
            pay(1)
            if flip(0.6):
                dx, dy = chance({WAYS})
            if not (x + dx == {wall} and y + dy > 5):
                x, y = min({last}, max(0, x + dx)), min({last}, max(0, y + dy))
    """)
    x, y = np.indices((last + 1, last + 1))
    places = x * (last + 1) + y
    moved = [places[(x + dx).clip(0, last), (y + dy).clip(0, last)] for dx, dy in WAYS]
    is_blocked = [(x + dx == wall) & (y + dy > 5) for dx, dy in WAYS]
    targets = np.where(is_blocked, places, moved).reshape(4, -1)
    steps = np.zeros(places.size)
    for _ in range(1500):
        after = steps[targets]
        steps = 1 + 0.4 * after.min(axis=0) + 0.6 * after.mean(axis=0)
        steps[-1] = 0
    assert bounds_on(path)["approx"] == pytest.approx(steps[0], rel=1e-9)
