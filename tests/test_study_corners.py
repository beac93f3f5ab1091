"""Unusual but legal questions, at the edges of the studies."""

import pytest

from program import ask, refusal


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
