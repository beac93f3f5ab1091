"""Curves, crossings, peaks and break-even points."""

from fractions import Fraction

import pytest

from program import ask, exact, number_in, refusal, run, table

HILL = "p = param(0.5)\nscale = param(1)\npay(scale * (flip(p) and not flip(p) and not flip(p)))\n"


def test_the_cashout_curve():
    answer = ask("sweep", "cashout", "--over", "beats=range(0, 1001)", "--level", "1/2")
    assert [row["settings"] for row in answer["rows"]] == [{"beats": n} for n in range(1001)]
    figures = {68: 0, 69: 0.1697574363, 204: 0.4226421616, 366: 0.6533347429, 1000: 0.9552697188}
    for beats, chance in figures.items():
        assert round(answer["rows"][beats]["value"][0]["approx"], 10) == chance
    (crossing,) = answer["crossings"]
    assert (crossing["after"]["settings"], crossing["proved"]) == ({"beats": 254}, True)
    assert answer["greatest"]["settings"] == {"beats": 1000}


def test_a_crossing_between_coarse_steps():
    answer = ask("sweep", "cashout", "--over", "beats=range(0, 1001, 100)", "--level", "0.5")
    assert answer["crossings"][0]["after"]["settings"] == {"beats": 254}


def test_the_break_even_points_of_heartbeats():
    over = ["--over", "beats=60,366,394", "--over", "rise=2,2.5"]
    rows = ask("sweep", "heartbeats-round", *over, "--break-even", "cost=range(0, 1001, 7)")["rows"]
    points = {tuple(row["settings"].values()): row["break_even"] for row in rows}
    assert (points[366, 2], points[394, 2], points[394, 2.5]) == (205, 231, 258)
    assert points[60, 2] is None


def test_two_parameters_agree_with_solving_each(game):
    path = game(HILL)
    rows = table("sweep", path, "--over", "p=1/3, 0.25", "--over", "scale=(n for n in (2, -1))")
    assert [(row["p"], row["scale"]) for row in rows] == [
        (p, scale) for p in ("1/3", "0.25") for scale in ("2", "-1")
    ]
    for row in rows:
        settings = ["--set", f"p={row['p']}", "--set", f"scale={row['scale']}"]
        assert Fraction(row["exact"]) == exact(path, *settings)


def test_both_crossings_and_the_peak_of_a_hill(game):
    over = "p=[n / 10 for n in range(11)]"
    answer = ask("sweep", game(HILL), "--over", over, "--level", "1/8", "--refine")
    found = [crossing["after"]["settings"]["p"] for crossing in answer["crossings"]]
    assert found == pytest.approx([(3 - 5**0.5) / 4, 0.5], abs=2e-5)
    assert answer["greatest"]["settings"] == {"p": 0.3}
    assert answer["refined"]["settings"]["p"] == pytest.approx(1 / 3, abs=2e-5)
    assert number_in(answer["refined"]["value"][0]) <= Fraction(4, 27)


def test_where_the_best_move_changes():
    answer = ask("sweep", "heartbeats-round", "--over", "cost=100,300", "--choice", "move")
    assert [row["move"] for row in answer["rows"]] == ["play on", "cash out"]
    assert answer["crossings"][0]["before"]["settings"] == {"cost": 231}


def test_threads_change_nothing():
    arguments = ["sweep", "risk", "--over", "attackers=range(1, 9)", "--over", "defenders=2,3"]
    assert len({run(*arguments, "--json", "--threads", n).stdout for n in (1, 2, 5)}) == 1


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10,000, 20,000", [10_000, 20_000]),
        ("100,200", [100, 200]),
        ("$1,200", [1200]),
        ("$5,$10", [5, 10]),
        ("50%,100%", [0.5, 1]),
        ("3..5", [3, 4, 5]),
        ("7", [7]),
    ],
)
def test_values_as_people_write_them(text, values, game):
    rows = ask("sweep", game(HILL), "--over", f"scale={text}")["rows"]
    assert [row["settings"]["scale"] for row in rows] == values


def test_a_value_that_falls_to_the_level_and_stays(game):
    path = game("fee = param(0)\npay(choose('play', [0, 1]) * (roll(5) - fee))")
    answer = ask("sweep", path, "--over", "fee=0,8", "--level", "0%")
    assert answer["crossings"][0]["after"]["settings"] == {"fee": 3}
    assert (
        ask("sweep", path, "--break-even", "fee=0..8", "--level", 0)["rows"][0]["break_even"] == 2
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "one or two parameters"),
        (["--over", "beets=1,2"], "did you mean 'beats'"),
        (["--over", "beats=range(0)"], "no values"),
        (["--over", "beats=None"], "--over beats"),
        (["--over", "beats=1,000,2,000"], "which commas"),
        (["--over", "beats=range(0.5, 1, 0.1)"], "n / 10"),
        (["--over", "beats=range(10**6)"], "limit is 200,000"),
        (["--over", "beats=range(10**12)"], "--over beats"),
        (["--over", "beats=1,2", "--set", "beats=3"], "more than once"),
        (["--over", "accuracy=1.5,2.5"], "this is with accuracy=1.5"),
        (["--over", "beats=1,2", "--level", "'half'"], "must be a number"),
    ],
)
def test_refusals(flags, words):
    assert words in refusal("sweep", "cashout", *flags)
