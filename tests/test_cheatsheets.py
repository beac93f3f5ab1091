"""A cheat sheet keeps to its limits, and its class gives the value that it claims."""

import re
from fractions import Fraction

import pytest

from oracles.brute_force import all_chains, random_table, rules_for
from program import EFFORT, ROOT, ask, exact, number_in, refusal, run


def checked_sheet(game, rules, most, *flags):
    answer = ask("cheatsheet", game(rules), "--rules", most, "--exact", *flags)
    assert 0 < len(answer["rules"]) <= most
    for rule in answer["rules"]:
        assert len(rule["when"]) <= 3
        assert all(len(re.findall(r"[<>=!]=", each)) <= 1 for each in rule["when"])
    pasted = game(game(rules).read_text() + "\n" + answer["strategy"], "pasted.game")
    assert exact(pasted, "--strategy", answer["name"], *flags) == number_in(answer["value"][0])
    return answer


def bundled(name):
    return (ROOT / "games" / f"{name}.game").read_text(encoding="utf-8")


@pytest.mark.slow
def test_twelve_rules_for_2500(game):
    answer = checked_sheet(game, bundled("money-cards"), 12, "--target", 2500)
    assert number_in(answer["value"][0]) >= Fraction(1, 2)
    assert answer["optimum"][0]["exact"] == "74786066579981312/119042423827613001"


@pytest.mark.slow("red-black")
@pytest.mark.parametrize(("name", "enough"), [("secretary", 2), ("bold-play", 1), ("red-black", 9)])
def test_simple_games_cost_nothing(name, enough, game):
    assert checked_sheet(game, bundled(name), enough)["cost"]["exact"] == "0"


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(2 * EFFORT))
def test_random_games_with_cycles(batch, game):
    costs = []
    for seed in range(batch * 60, (batch + 1) * 60):
        squares = random_table(seed)
        chains = all_chains(squares)
        if any(chain.limits() != {0} for chain in chains):
            continue
        answer = checked_sheet(game, rules_for(squares), 5)
        assert number_in(answer["optimum"][0]) == max(chain.value() for chain in chains)
        costs.append(number_in(answer["cost"]))
    assert costs.count(0) >= 0.9 * len(costs) > 9


@pytest.mark.slow
def test_more_rules_never_do_worse():
    sheets = [ask("cheatsheet", "red-black", "--rules", n) for n in range(1, 7)]
    values = [number_in(sheet["value"][0]) for sheet in sheets]
    assert values == sorted(values) and len(set(values)) > 3


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        ("n = roll(9, seen_by='all')\npay(-abs(choose('guess', range(30)) - (2 * n + 3)))", []),
        ("n = roll(9)\npay(abs(choose('guess', range(-9, 30)) - 7 + n))", ["--minimize"]),
        (
            "w = chance('abc', seen_by='all')\npay(choose('raise', ['c', 'b', 'a']) == w)",
            [],
        ),
        ("x = roll(6) / 3\npay(choose('2nd try', [0, 1]) * (x - 1.1))", []),
        ("h = [roll(4), roll(4)]\npay(h[choose('pick', [0, 1])])", []),
        ("b = bag([1, 2, 3])\ndraw(b)\npay(choose('bet', [0, 1]) * (draw(b) - 2.2))", []),
        ("pay(roll(6))\npay(chance(choose('way', [(2,), (0, 5)])))", ["--target", 6]),
        ("def f(k):\n    pay(k * choose('n', [1, 2]))\nf(1)\nf(-1)", []),
        (
            "options = [1, roll(5)]\noption = roll(2)\npay(choose('n', options) * (option - 1.5))",
            [],
        ),
        ("o = [None, 1] if flip() else [2, None]\npay(choose('n', o) or 1.5)", []),
        ("class CheatSheet(Strategy):\n    pass\npay(choose('n', [1, 2]))", []),
        ("team(2)\nfor p in (0, 1):\n    pay((1 - 2 * p) * choose('n', [1, 2], by=p))", []),
    ],
)
def test_each_kind_of_rule_is_found(rules, flags, game):
    assert checked_sheet(game, rules, 3, *flags)["cost"]["exact"] == "0"


def test_a_sheet_adds_to_a_strategy(game):
    rules = """
        pay(choose("a", [1, 2]) + choose("b", [1, 2]))
        class Low(Strategy):
            def a():
                return 1
    """
    answer = ask("cheatsheet", game(rules), "--strategy", "Low")
    assert answer["strategy"].startswith("class CheatSheet(Low):")
    assert answer["value"][0]["exact"] == "3"


@pytest.mark.slow
def test_threads_change_nothing():
    arguments = [
        "cheatsheet",
        "blackjack",
        "--set",
        "most_hands=2",
        "--rules",
        6,
        "--json",
        "--threads",
    ]
    assert run(*arguments, 1).stdout == run(*arguments, 3).stdout


def test_refusals(game):
    assert "4 choices" in refusal("cheatsheet", "blackjack", "--rules", 3)
    assert "from 1 to 100" in refusal("cheatsheet", "secretary", "--rules", 101)
    assert "no choice" in refusal("cheatsheet", "cashout")
    endless = game("n = 0\nwhile flip(choose('p', [0.5, 0.25])):\n    n += 1\npay(n * n)")
    assert "'n'" in run("cheatsheet", endless, "--max-states", 100, status=3).stderr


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


def test_no_rule_names_a_card_that_lies_face_down(game):
    path = game("""
        import random
        n = 0
        log = []
        hats = list(range(5))
        random.shuffle(hats)
        rows = [hats[:2], hats[2:4]]
        for turn in range(2):
            if choose("go", [0, 1]): break
            if flip(): continue
            log.append(roll(4))
            n += all(any(x < 2 for x in row) for row in rows)
        pay(min(log + [2]) + n)
    """)
    answer = ask("cheatsheet", path, "--rules", 2)
    assert answer["optimum"][0]["exact"] == "351/160"
    assert "?" not in answer["strategy"]


def test_an_action_ranks_the_options(game):
    rules = """
        kept = []
        while len(kept) < 5:
            pay(1)
            dice = kept + [roll(4) for _ in range(5 - len(kept))]
            face = choose("face", sorted(set(dice)))
            kept = [d for d in dice if d == face]
    """
    answer = checked_sheet(game, rules, 1, "--minimize")
    assert answer["cost"]["exact"] == "0"
    assert answer["rules"][0]["action"] == "max(options, key=lambda face: dice.count(face))"


def test_a_rule_calls_the_games_own_function(game):
    rules = """
        def strength(hand):
            return (hand[0] * hand[1] + hand[2]) % 7
        hand = [roll(5), roll(5), roll(5)]
        pay(strength(hand) if choose("move", ["keep", "swap"]) == "keep" else 3.5)
    """
    answer = checked_sheet(game, rules, 2)
    assert answer["cost"]["exact"] == "0" and "strength(hand)" in answer["rules"][0]["when"][0]


def test_a_rule_counts_points(game):
    rules = """
        a, b, c = roll(6), roll(6), roll(6)
        if choose("move", ["fold", "play"]) == "play":
            pay(3 * a)
            pay(2 * b)
            pay(-c - 13.5)
    """
    answer = checked_sheet(game, rules, 2)
    assert answer["cost"]["exact"] == "0" and "points = " in answer["strategy"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_sheet_bluffs(seat):
    answer = ask("cheatsheet", "kuhn-poker", "--player", seat)
    assert answer["cost"]["exact"] == "0"
    assert any(rule["chance"] != "1" for rule in answer["rules"])


def test_a_sheet_mixes_moves_made_at_once(game):
    rules = """
        players(2)
        a, b = together("hand", [["rock", "paper", "scissors"]] * 2)
        beats = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
        won = (beats[a] == b) - (beats[b] == a)
        pay(won, to=0)
        pay(-won, to=1)
    """
    assert ask("cheatsheet", game(rules))["value"][0]["exact"] == "0"
