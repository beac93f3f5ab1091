"""Games that need never end, or that have endless states."""

import math
import textwrap
from fractions import Fraction

import pytest

from program import ask, exact, holds, refusal, run, table


def test_st_petersburg_stops_with_a_lower_bound_that_grows():
    answer = ask("solve", "st-petersburg")
    lows = [stage["low"] for stage in answer["stopped"]["stages"]]
    assert answer["guarantee"] == "bounds" and answer["value"][0]["high"] is None
    assert lows == sorted(set(lows)) and lows[-1] == answer["value"][0]["low"] > 1000
    assert "endless states" in run("solve", "st-petersburg").stdout
    assert "endless" in run("solve", "st-petersburg", "--exact", status=3).stderr


@pytest.mark.slow
def test_no_lower_bound_is_claimed_if_a_payment_may_be_negative(game):
    path = game("prize = 2\nwhile flip():\n    prize *= -2\npay(prize)")
    assert "nothing is proved" in run("solve", path, "--bounds", status=3).stderr


@pytest.mark.slow
def test_a_fee_already_paid_does_not_spoil_the_bound(game):
    path = game("pay(-10)\nprize = 2\nwhile flip():\n    prize *= 2\npay(prize)")
    assert (
        ask("solve", path)["value"][0]["low"]
        == ask("solve", "st-petersburg")["value"][0]["low"] - 10
    )


def test_losses_alone_give_an_upper_bound(game):
    value = ask(
        "solve", game("n = 1\nwhile flip():\n    n += 1\npay(-n * n)"), "--max-states", 1000
    )["value"][0]
    assert value["low"] is None and -6 <= value["high"] < -5.999


def test_bounded_payoffs_give_narrow_bounds(game):
    path = game("n = 0\nwhile flip():\n    n += 1\nif n % 2 == 0:\n    win()")
    assert holds(ask("solve", path)["value"][0], Fraction(2, 3))
    assert holds(ask("solve", "st-petersburg", "--target", 8)["value"][0], Fraction(1, 4))


def test_a_walk_that_escapes_has_honest_wide_bounds(game):
    path = game("x = 1\nwhile x > 0:\n    x += 1 if flip(2 / 3) else -1\nwin()")
    value = ask("solve", path, "--max-states", 200)["value"][0]
    assert 0.4999 < value["low"] <= 0.5 <= value["high"]


@pytest.mark.parametrize(
    ("rules", "value", "move"),
    [
        ("while choose('c', ['stay', 'go']) == 'stay':\n    pass\npay(1)", 1, "go"),
        ("while choose('c', ['go', 'stay']) == 'stay':\n    pass\npay(-1)", 0, "stay"),
        ("while choose('c', ['go', 'stay']) == 'stay':\n    pay(1)", math.inf, "stay"),
        (
            "while choose('c', ['go', 'stay']) == 'stay':\n    pay(chance([2, -1]))",
            math.inf,
            "stay",
        ),
        ("while choose('c', ['stay', 'go']) == 'stay':\n    pay(chance([1, -2]))", 0, "go"),
        ("while choose('c', ['a', 'b']):\n    pay(-1)", -math.inf, "a"),
    ],
)
def test_loop(game, rules, value, move):
    rules = "need_not_finish()\n" + textwrap.dedent(rules)
    assert exact(game(rules)) == value
    assert table("solve", game(rules))[0]["move"] == move


def test_infinity_in_json(game):
    assert ask("solve", game("while roll(2):\n    pay(1)"))["value"] == [
        {"approx": None, "exact": "inf"}
    ]


def test_never_ending_keeps_what_was_paid(game):
    path = game(
        "need_not_finish()\npay(5)\nwhile choose('c', ['go', 'stay']) == 'stay':\n    pass\npay(-9)"
    )
    assert (exact(path), exact(path, "--target", 5), exact(path, "--utility", "x * x")) == (
        5,
        1,
        25,
    )
    assert exact(game("while roll(2):\n    pay(1)"), "--target", 1000) == 1


@pytest.mark.parametrize("body", ["pay(chance([1, -1]))", "pay(1); pay(-1)"])
def test_a_total_with_no_limit_is_refused_with_its_loop(game, body):
    message = refusal("solve", game(f"while choose('c', ['go', 'stay']) == 'stay':\n    {body}"))
    assert "no limit" in message and "the loop:" in message and '"c" is "stay"' in message


@pytest.mark.slow
def test_a_slow_walk_still_gets_narrow_bounds(game):
    path = game("x = 1000\nwhile 0 < x < 3000:\n    pay(1)\n    x += chance([-1, 1])")
    assert holds(ask("solve", path, "--bounds")["value"][0], 2_000_000)


def test_payments_that_nearly_cancel_still_get_narrow_bounds(game):
    path = game("pay(chance([10 ** 15 + 1 / 3, -(10 ** 15)]))")
    assert holds(ask("solve", path, "--bounds")["value"][0], Fraction(1, 6))


@pytest.mark.slow
def test_a_counter_is_named_and_the_search_stops_once_the_bound_settles(game):
    path = game("turns = 1\nwhile roll(2) != 2:\n    turns += 1\npay(turns * turns)")
    text = run("solve", path).stdout
    assert "at least 5.999999999" in text and "'turns' keeps" in " ".join(text.split())
    assert "stopped at 250,000" in text


DARTS = """
left = 3
darts = 0
while left > 0:
    aim = choose("aim", [1, 2, 3])
    darts = min(darts + 1, 30)
    if flip() and aim <= left:
        left -= aim
pay(darts)
"""


def test_stalling_must_be_declared(game):
    message = refusal("solve", game(DARTS), "--minimize")
    assert "about 2 if it must finish, and 0 if it need not" in message
    assert "must_finish()" in message
    assert "need_not_finish()" in message
    finishing = game("minimize()\nmust_finish()" + DARTS)
    assert exact(finishing) == 2 - Fraction(1, 2**29)
    assert ask("cheatsheet", finishing)["value"][0]["approx"] == pytest.approx(2)
    assert ask("simulate", finishing)["value"][0]["approx"] == pytest.approx(2, abs=0.05)
    assert exact(game("need_not_finish()" + DARTS), "--minimize") == 0
    assert "already" in refusal("solve", game("must_finish()\nneed_not_finish()" + DARTS))


def test_a_loop_that_gains_stays_infinite(game):
    rules = 'while choose("more", [True, False]):\n    pay(1)'
    assert exact(game(rules)) == exact(game("must_finish()\n" + rules)) == float("inf")


def test_a_game_that_cannot_finish(game):
    rules = 'pay(1)\nwhile choose("n", [1, 2]):\n    pass'
    assert exact(game(rules)) == 1
    answer = ask("solve", game("must_finish()\n" + rules))
    assert answer["value"][0]["exact"] == "-inf"
    assert "may never" in answer["warnings"][0]


WAITING = 'while choose("move", ["wait", "go"]) == "wait":\n    pass\npay(5)'


def test_waiting_is_not_as_good_as_going(game):
    assert "exactly as good" not in run("solve", game(WAITING)).stdout
    assert [(row["move"], row["tied"]) for row in table("solve", game(WAITING))] == [("go", "")]
    moves = ask("advise", game(WAITING))["moves"]
    assert [(each["move"], each["best"], each["delays"]) for each in moves] == [
        ("go", True, False),
        ("wait", False, True),
    ]


def test_a_game_that_was_cut_off_is_not_called_endless():
    text = run("solve", "cant-stop", "--minimize", "--max-states", "1000").stdout
    assert "--max-states allows" in text and "endless" not in text


def test_a_late_condition_gets_the_hint_that_helps(game):
    rules = "seen = []\nwhile 6 not in seen:\n    seen.append(roll(6))\n"
    rules += "require(seen == sorted(seen))"
    assert "as soon as" in run("solve", game(rules), "--max-states", "5000", status=3).stderr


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
