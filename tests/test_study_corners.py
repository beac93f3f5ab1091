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
