"""Unusual but legal questions, at the edges of the studies."""

from csv import DictReader
from fractions import Fraction
from math import ceil

import pytest

from program import ask, contains, exact, refusal, run


@pytest.mark.parametrize(
    "moves", ['choose("a", [0, 1]) + choose("b", [0, 1], by=1)', 'together("a", [[0, 1]] * 2)[0]']
)
def test_a_cheat_sheet_for_rivals_who_never_get_to_move(game, moves):
    rules = f"players(2)\nn = 0\nwhile n < 3:\n    n += 1\nif n > 5:\n    pay({moves})"
    assert "reaches a choice" in refusal("cheatsheet", game(rules))


@pytest.mark.parametrize("unit", ["1 / 2**1060", "44 * 10**306"])
def test_a_cheat_sheet_with_a_threshold_at_the_edge_of_doubles(game, unit):
    rules = f'unit = {unit}\nx = roll(4) * unit\npay(choose("c", [0, 1]) * (x / unit - 3.5))'
    assert ask("cheatsheet", game(rules))["value"][0]["exact"] == "1/8"


def test_a_frontier_of_subnormal_payoffs(game):
    rules = 'pay(choose("c", [1, 2, 3]) * chance([-1, 2]) / 10**315)'
    assert ask("frontier", game(rules))["efficient"]


# Its equilibrium is found numerically, and is worth about 0.72 to the first player.
RING = """
players(3)
a = together("a", [[0, 1]] * 3)
for p in range(3):
    pay((a[p] != a[(p + 1) % 3]) * (1 + p * a[p] + 2 * a[(p + 2) % 3] * a[p]), to=p)
pay(k)
"""


def test_a_sweep_compares_approximate_values(game):
    answer = ask("sweep", game("k = param(0)" + RING), "--over", "k=0..4", "--level", 3)
    assert answer["guarantee"] == "approximate"
    assert [answer[end]["settings"]["k"] for end in ("least", "greatest")] == [0, 4]
    [crossing] = answer["crossings"]
    assert [crossing[side]["settings"]["k"] for side in ("before", "after")] == [2, 3]
    assert not crossing["proved"]


def test_positions_with_different_approximate_values_are_not_one(game):
    assert "depends on k" in refusal("advise", game("k = chance([0, 100])" + RING))


@pytest.mark.parametrize("left", ["2", "5", "0,0,1,1,0"])
@pytest.mark.parametrize("flags", [[], ["--doubles-left", 2]])
def test_a_few_clues_can_hide_both_daily_doubles(left, flags):
    position = [9000, 8000, 7000, "--round", 2, "--left", left, "--games", 100]
    assert ask("jeopardy", "odds", *position, *flags)["board"]["daily_doubles"] == 2


def test_a_type_can_live_off_a_share_that_underflows():
    answer = ask("evolve", "AllC", "AllD", "--payoffs", "1,0,3,0", "--generations", 2000)
    assert [share["approx"] for share in answer["shares"]] == [0, 1]


@pytest.mark.parametrize("prize", [2**12000, -(2**12000)], ids=["gain", "loss"])
def test_a_series_with_one_enormous_payoff(game, prize):
    rules = game(f"pay(chance([0, 1, {'-' * (prize < 0)}2**12000]))")
    quantiles = ask("solve", rules, "--plays", 2)["series"]["quantiles"]
    totals = sorted(a + b for a in (0, 1, prize) for b in (0, 1, prize))
    for each in quantiles:
        assert contains(each["total"], totals[ceil(9 * each["level"]) - 1])


def test_a_frontier_of_a_loop_that_can_pay_for_ever(game):
    done = run("frontier", game("while choose('c', [0, 1]):\n    pay(1)"), "--csv")
    assert "warning: The safest play depends on the total so far" in done.stderr
    targets = [int(row["target"]) for row in DictReader(done.stdout.splitlines()) if row["target"]]
    assert len(targets) == 64 and max(targets) <= 50_000


def test_payoffs_too_large_for_minimising_regret(game):
    rules = game("""
        players(2)
        mine = choose("hide", [0, 1], by=0, seen_by=[0])
        won = (choose("guess", [0, 1], by=1) != mine) * (1 + mine) * 10**400
        pay(won, to=0)
        pay(-won, to=1)
    """)
    assert "leave out --gap" in run("solve", rules, "--gap", 0.01, status=3).stderr
    assert exact(rules) == Fraction(2 * 10**400, 3)


def test_a_spread_says_when_close_calls_were_not_looked_for(game):
    rules = game("pay(10**20 + choose('c', [0, 1]) * chance([-1, 2]))")
    question = ["solve", rules, "--distribution", "--value-only"]
    assert "too close to call" in ask(*question, "--bounds")["warnings"][0]
    assert ask(*question, "--exact")["warnings"] == []


def test_the_spread_of_a_near_equilibrium_says_so(game):
    for question in ([game("k = 0" + RING)], ["kuhn-poker", "--gap", 0.01]):
        assert "only near" in ask("solve", *question, "--distribution")["warnings"][0]
    assert ask("solve", "kuhn-poker", "--distribution")["warnings"] == []


def test_more_recorded_dicts_than_can_be_listed(game):
    rules = game("big = (0,) * 1_000_000\nrecord('both', {'die': roll(60), 'big': big})")
    assert "record a number" in run("solve", rules, "--distribution", status=3).stderr
