"""Legal games at the edges of what the solvers meet."""

from math import inf

import pytest

from program import ask, exact, refusal

MAY_END_WITH_NOTHING = """
while flip():
    if adversary("stop", [0, 1]):
        end()
pay(1)
"""

MAY_BE_AVOIDED = """
while flip():
    if choose("risk", [1, 0]) and adversary("stop", [0, 1]):
        end()
pay(1)
"""

CANNOT_BE_AVOIDED = """
while flip():
    adversary("either", [0, 1])
    if flip():
        end()
pay(1)
"""


@pytest.mark.parametrize(
    ("rules", "aim", "value"),
    [
        (MAY_END_WITH_NOTHING, [], -inf),
        (MAY_END_WITH_NOTHING, ["--minimize"], 0),
        (MAY_BE_AVOIDED, [], 0),
        (MAY_BE_AVOIDED, ["--minimize"], 0),
        (CANNOT_BE_AVOIDED, [], -inf),
        (CANNOT_BE_AVOIDED, ["--minimize"], -inf),
    ],
)
def test_an_adversary_in_a_loop_weighs_an_infinite_utility(game, rules, aim, value):
    assert exact(game(rules), "--utility", "log(x)", *aim) == value


def test_an_adversary_can_steer_into_what_was_not_explored(game):
    rules = """
    n = 0
    while flip(999 / 1000):
        n = adversary("step", [max(n - 1, 0), n + 1])
        if n > 600:
            pay(-2 * n)
    pay(1)
    """
    value = ask("solve", game(rules), "--max-states", 500)["value"][0]
    assert value["low"] is None and value["high"] == 1


def test_a_record_that_changes_for_ever_has_no_last_value(game):
    rules = """
    while True:
        record("side", 1)
        flip()
        record("side", 2)
        flip()
    """
    [record] = ask("solve", game(rules), "--distribution")["records"]
    assert record["distribution"] == [] and record["tail"]["exact"] == "1"


def test_minimizing_in_a_tree_that_hides_something(game):
    tree = """
    EFG 2 R "" { "Ann" }
    c "" 1 "" { "heads" 1/2 "tails" 1/2 } 0
    p "" 1 1 "" { "left" "right" } 0
    t "" 1 "" { 1 }
    t "" 2 "" { 5 }
    p "" 1 1 "" { "left" "right" } 0
    t "" 3 "" { 3 }
    t "" 4 "" { 7 }
    """
    path = game(tree, "test.efg")
    assert exact(path) == 6
    assert exact(path, "--minimize") == 2


def test_a_row_of_a_sheet_that_holds_only_a_name(game):
    message = refusal("solve", game(",,Bob\n,,a,b\nAnn\n,x,1,2\n", "test.csv"))
    assert "this row has 0 cells after its name" in message


@pytest.mark.parametrize("method", ["--x-batches", "--x-no-batches"])
def test_a_loss_too_large_for_a_double_beats_an_infinite_one(game, method):
    path = game("stake = choose('stake', [0, 1])\npay(stake * roll(2))")
    utility = "log(x) if x < 1 else -x * 10**400"
    assert exact(path, "--utility", utility, method) == -15 * 10**399


@pytest.mark.parametrize(
    ("who", "pick"),
    [
        ("players(2)", "choose('pile', piles)"),
        ("players(2)", "together('pile', [piles, [0, 1]])[0]"),
        ("team(2)", "choose('pile', piles)"),
    ],
)
def test_equal_lists_as_options_where_something_is_hidden(game, who, pick):
    rules = f"""
    {who}
    bonus = flip(seen_by=[1])
    piles = [[0], [0]]
    pile = {pick}
    pile.append(1)
    guess = choose("size", [1, 2])
    pay(bonus + (guess == len(piles[0])) * guess)
    """
    assert "their positions" in refusal("solve", game(rules))
