"""Matches, replies and populations, against oracles that list every case."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from oracles import matches
from program import EFFORT, ask, fractions_in, holds


def table_game(game, moves, pays):
    return game(f"""
        players(2)
        row, column = together("move", {list(moves)})
        first, second = {pays}[row, column]
        pay(first, to=0)
        pay(second, to=1)
    """)


def random_match(seed, game):
    random = Random(seed)
    moves = tuple("xyz"[: random.choice([2, 2, 3])]), tuple("pqr"[: random.choice([2, 2, 3])])
    pays = {cell: (random.randint(-4, 9), random.randint(-4, 9)) for cell in product(*moves)}
    texts = [matches.random_strategy(random) for _ in moves]
    noise = random.choice([0, 0, Fraction(1, 10), Fraction(2, 3), 1])
    ending = random.choice([0, 0, Fraction(1, 4)])
    turns = random.randint(1, 4 if len(pays) == 4 else 3)
    scripts = [matches.Script(texts[seat], moves[seat], moves[1 - seat]) for seat in (0, 1)]
    paths = [game(text, f"{seat}.strategy") for seat, text in enumerate(texts)]
    flags = ["--game", table_game(game, moves, pays), "--noise", noise, "--end", ending]
    return scripts, (pays, turns, Fraction(noise), 1 - ending), paths, [*flags, "--turns", turns]


@pytest.mark.parametrize("seed", range(40 * EFFORT))
def test_short_matches(seed, game):
    scripts, terms, paths, flags = random_match(seed, game)
    truth = matches.scores(*scripts, *terms)
    assert fractions_in(ask("match", *paths, *flags, "--exact")["value"]) == truth
    assert all(map(holds, ask("match", *paths, *flags, "--bounds")["value"], truth))
    simulated = ask("match", *paths, *flags, "--simulate")["value"]
    for value, true in zip(simulated, truth, strict=True):
        assert abs(value["approx"] - true) <= 1.2 * (value["high"] - value["low"]) + 1e-9
    reply = ask("match", "best", paths[1], *flags, "--exact")
    assert fractions_in(reply["value"])[0] == matches.best_score(scripts[1], *terms)
    assert reply["reply"]["is_optimal"]


@pytest.mark.parametrize("seed", range(12 * EFFORT))
def test_a_script_plays_like_its_automaton(seed, game):
    """A tally that it never acts on gives the script too many states for a table."""
    random = Random(seed)
    text = matches.random_strategy(random)
    while "append" in text:
        text = matches.random_strategy(random)
    tally = (
        "    tally = [tally[0] * 3 % 10**9 + (mine == theirs), roll(9)]\n    assert sum(tally)\n"
    )
    endless = game("tally = [1]\n" + text + tally, "endless.strategy")
    flags = ["Joss", "--noise", "0.1", "--turns", 25]
    truth = ask("match", game(text, "plain.strategy"), *flags, "--exact")["value"][0]["approx"]
    answer = ask("tournament", endless, *flags, "--no-twins", "--repetitions", 4000)
    value = answer["scores"][0][1]
    assert answer["simulated"] == 1
    assert abs(value["approx"] - truth) <= 1.2 * (value["high"] - value["low"])


def memory_one(random):
    chances = [Fraction(random.randint(0, 4), 4) for _ in range(5)]
    return chances, f"MemoryOne({', '.join(map(str, chances))})"


@pytest.mark.parametrize("seed", range(15 * EFFORT))
def test_matches_with_no_last_turn(seed):
    random = Random(seed)
    (p, first), (q, second) = memory_one(random), memory_one(random)
    noise, lasting = Fraction(1, random.randint(3, 50)), Fraction(random.randint(1, 19), 20)

    def cells(a, b):
        a, b = (x * (1 - noise) + (1 - x) * noise for x in (a, b))
        return [a * b, a * (1 - b), (1 - a) * b, (1 - a) * (1 - b)]

    steps = [cells(p[i], q[j]) for i, j in enumerate([0, 2, 1, 3])]
    rows = [[(i == j) - lasting * steps[i][j] for i in range(4)] for j in range(4)]
    visits = matches.solve_equations(
        [[*row, x] for row, x in zip(rows, cells(p[4], q[4]), strict=True)]
    )
    for flags, weights in (
        (["--long-run"], matches.stationary(steps)),
        (["--end", 1 - lasting], visits),
    ):
        truth = sum(x * pay for x, pay in zip(weights, [3, 0, 5, 1], strict=True))
        assert holds(ask("match", first, second, "--noise", noise, *flags)["value"][0], truth)
    capped = ask("match", first, second, "--noise", noise, *flags, "--turns", 10**6)
    assert holds(capped["value"][0], truth)


@pytest.mark.parametrize("seed", range(10 * EFFORT))
def test_thresholds_are_where_the_best_reply_stops_gaining(seed):
    random = Random(seed)
    name = random.choice(["Grudger", "TitForTat", "WSLS", "HardTitForTat", "SoftGrudger", "AON2"])
    flags = [
        "--payoffs",
        f"{random.randint(6, 9)},0,{random.randint(10, 11)},{random.randint(1, 2)}",
    ]
    threshold = ask("match", name, name, *flags, "--threshold")["threshold"]

    def gain(chance):
        terms = [*flags, "--end", 1 - chance, "--exact"]
        best, own = (ask("match", each, name, *terms)["value"] for each in ("best", name))
        return fractions_in(best)[0] - fractions_in(own)[0]

    if threshold is None:
        assert gain(Fraction(1, 2)) > 0 and gain(Fraction(999, 1000)) > 0
        return
    near = Fraction(threshold["approx"]).limit_denominator(10**5)
    assert gain(near + Fraction(1, 10**4)) == 0
    assert gain(near - Fraction(1, 10**4)) > 0 and gain(near / 2) > 0


@pytest.mark.parametrize("seed", range(12 * EFFORT))
def test_the_moran_process(seed):
    random = Random(seed)
    size = random.randint(2, 7)
    start, mutation = random.randint(1, size - 1), Fraction(1, random.randint(2, 20))
    flags = [memory_one(random)[1], memory_one(random)[1], "--turns", 3, "--background", "1/2"]
    flags += ["--start", f"{start},{size - start}", "--moran", "--generations", 300]
    answer = ask("evolve", *flags)
    grid = [[x + Fraction(1, 2) for x in fractions_in(row)] for row in answer["scores"]]
    steps = matches.moran_steps(grid, size, 0)
    rows = [
        [(i == j) - (steps[i][j] if 0 < i < size else 0) for j in range(size + 1)] + [i == size]
        for i in range(size + 1)
    ]
    truth = matches.solve_equations(rows)
    assert fractions_in(answer["value"]) == [truth[start], 1 - truth[start]]
    assert holds(answer["invasions"][0][1], truth[1])
    assert abs(answer["takeovers"][0]["approx"] - truth[start]) < 0.07

    answer = ask("evolve", *flags, "--mutation", mutation)
    weights = matches.stationary(matches.moran_steps(grid, size, mutation))
    share = sum(count * weight for count, weight in enumerate(weights)) / size
    assert holds(answer["value"][0], share)
    assert abs(answer["shares"][0]["approx"] - share) < 0.07
