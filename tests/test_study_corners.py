"""Unusual but legal questions, at the edges of the studies."""

import pytest

from program import ask, refusal


@pytest.mark.parametrize(
    "moves", ['choose("a", [0, 1]) + choose("b", [0, 1], by=1)', 'together("a", [[0, 1]] * 2)[0]']
)
def test_a_cheat_sheet_for_rivals_who_never_get_to_move(game, moves):
    rules = f"players(2)\nn = 0\nwhile n < 3:\n    n += 1\nif n > 5:\n    pay({moves})"
    assert "reaches a choice" in refusal("cheatsheet", game(rules))
