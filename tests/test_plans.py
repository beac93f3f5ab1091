"""Explaining, saving and following a team's plan, and playing against an adversary."""

import json
from fractions import Fraction

import pytest

from program import ROOT, ask, contains, exact, exact_odds, number_in, refusal, run, table

LINE = ["hats-in-line", "--set", "n=3"]
SAVED = ROOT / "tests" / "plans"


def test_the_deals_on_which_a_strategy_loses():
    worst = ask("solve", *LINE, "--strategy", "PassOnRed")["team"]["worst"]
    assert (worst["plays"], worst["chance"]["exact"], worst["value"]["exact"]) == (8, "8/27", "0")
    assert sorted(each["deal"] for each in worst["deals"]) == [
        [a, b, c] for a in (1, 2) for b in (1, 2) for c in (1, 2)
    ]


def test_a_strategy_against_an_adversary_and_on_average():
    flags = ["hats-bugged", "--set", "n=4", "--strategy", "Checksum"]
    team = ask("solve", *flags)["team"]
    assert (team["value"]["exact"], team["at_random"]["exact"]) == ("3", "10/3")
    assert all(each["moves"][0] != each["deal"][0] for each in team["worst"]["deals"])
    assert exact_odds(ask("solve", *flags, "--distribution")) == {3: 1}
    assert ask("simulate", *flags, "--games", 100)["value"][0]["approx"] == 3


@pytest.mark.slow
@pytest.mark.parametrize("flags", [["--strategy", "Cheat"], ["--strategy", "9=Cheat"]])
def test_the_last_of_ten_cannot_peek(game, flags):
    rules = (ROOT / "games" / "hats-bugged.game").read_text()
    rules += (
        "class Cheat(Strategy):\n    def guess(p, hats):\n"
        "        return hats[9] if p == 9 and sum(hats) == 18 else chance(range(3))\n"
    )
    assert "player 9 cannot know" in refusal("solve", game(rules), *flags, "--set", "colours=3")


def test_the_rest_of_a_team_plans_around_a_fixed_player():
    flags = ["hats-unbugged", "--set", "n=3"]
    assert exact(*flags, "--strategy", "0=Checksum") == Fraction(7, 3)
    assert exact(*flags, "--strategy", "0=Blind") == Fraction(5, 3)


def test_walking_through_a_deal():
    walk = ask("solve", *LINE, "--deal", "1 0 2")["team"]["walk"]
    assert [(each["sees"], each["has_heard"], each["move"]) for each in walk["moves"]] == [
        ([0, 2], [], None),
        ([2], [None], 0),
        ([], [None, 0], None),
    ]
    assert walk["moves"][0]["reason"] == "I can see 0"
    assert walk["payoff"]["exact"] == "1"
    assert ask("solve", *LINE, "--deal", "worst")["team"]["walk"]["payoff"]["exact"] == "0"
    assert (
        "I follow Blocks" in run("solve", *LINE, "--strategy", "Blocks", "--deal", "0,0,0").stdout
    )
    assert "by my table" in run("solve", "hats-levine", "--deal", "0 1 1 0 1 0").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", *LINE, "--deal", "0, 1"], "outcome 3 of the deal, on line"),
        (["solve", *LINE, "--deal", "0, red, 1"], "cannot be 'red'"),
        (["solve", *LINE, "--deal", "0, 1, 1, 2"], "'2' is left"),
        (["solve", *LINE, "--effort", "0"], "--effort takes a positive number"),
        (["solve", "risk", "--deal", "1"], "--deal is for a team"),
        (["solve", "risk", "--plan", SAVED / "rules-1.plan"], "no use for a plan"),
        (["solve", *LINE, "--plan", "missing.plan"], "cannot read 'missing.plan'"),
        (["play", *LINE], "see different things"),
        (["cheatsheet", *LINE], "see different things"),
        (["frontier", "hats-ring"], "adversary"),
    ],
)
def test_a_question_that_does_not_fit(arguments, words):
    assert words in refusal(*arguments)


@pytest.mark.parametrize("seen", ["2, None", "2, guess[0]=None"])
def test_advice_under_the_plan(seen):
    answer = ask("advise", *LINE, "--player", 1, "--seen", seen)
    assert [(each["move"], each["value"][0]["exact"]) for each in answer["moves"]] == [
        (0, "1"),
        (None, "0"),
        (1, "0"),
        (2, "0"),
    ]


def test_other_questions_about_a_plan():
    assert exact_odds(ask("solve", *LINE, "--distribution")) == {
        0: Fraction(8, 27),
        1: Fraction(19, 27),
    }
    assert contains(ask("simulate", *LINE, "--games", 20_000)["value"][0], Fraction(19, 27))
    rows = ask("sweep", "hats-in-line", "--over", "n=1..4")["rows"]
    assert [number_in(row["value"][0]) for row in rows] == [
        1 - Fraction(2, 3) ** n for n in range(1, 5)
    ]


@pytest.mark.parametrize(
    ("name", "flags", "value"),
    [
        ("rules-1", ["hats-in-line", "--set", "n=6", "--set", "per_guess=True"], "10/3"),
        ("code-1", ["hats-ebert", "--set", "n=7"], "7/8"),
        ("tables-1", ["hats-levine"], "11/32"),
    ],
)
def test_plans_saved_in_version_1_still_open(name, flags, value, tmp_path):
    again = tmp_path / "again.plan"
    answer = ask("solve", *flags, "--plan", SAVED / f"{name}.plan", "--save-plan", again)
    assert answer["value"][0]["exact"] == value
    assert json.loads(again.read_text()) == json.loads((SAVED / f"{name}.plan").read_text())


def test_a_saved_rule_serves_other_settings_with_a_warning(tmp_path):
    saved = tmp_path / "saved.plan"
    run("solve", *LINE, "--save-plan", saved)
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    answer = ask("solve", "hats-in-line", "--set", "n=5", "--plan", saved)
    assert answer["value"][0]["exact"] == "211/243"
    assert answer["warnings"] == ["the plan was made for n = 3"]


def test_a_saved_table_does_not_guess_at_what_it_lacks():
    flags = ["hats-levine", "--set", "height=4", "--plan", SAVED / "tables-1.plan"]
    assert "no move for player 0" in refusal("solve", *flags)
    assert "no move for player 0" in refusal("solve", "chsh", "--plan", SAVED / "tables-1.plan")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "of version 2"),
        ('"oddsmith plan"', '"other"', "not a saved plan"),
        ('"parts": [', '"parts": [[', "stops being JSON"),
        ('"last balance"', '"last"', "parts[0].rule.cases[0].if must be one of"),
        ('"player": 1', '"player": 0', "parts[1] repeats"),
        ('"player": 1', '"player": -1', "parts[1].player must be a whole number"),
        ('"mark": 0', '"mark": 1e999', "too large"),
        ('"digits"', '"figures"', 'has no "digits"'),
    ],
)
def test_a_damaged_plan(old, new, words, tmp_path):
    damaged = tmp_path / "damaged.plan"
    damaged.write_text((SAVED / "rules-1.plan").read_text().replace(old, new, 1))
    assert words in refusal("solve", *LINE, "--plan", damaged)


def test_nothing_is_saved_where_there_is_no_plan(tmp_path):
    assert "no plan to save" in refusal("solve", "risk", "--save-plan", tmp_path / "saved.plan")
    assert list(tmp_path.iterdir()) == []


def test_what_was_offered_is_part_of_what_a_player_knows(game, tmp_path):
    rules = """
        team(2)
        secret = chance(range(3), seen_by=[1])
        choose("look", range(5, 7 + secret))
        pay(choose("name", ["a", "b", "c"]) == "abc"[secret])
    """
    assert (
        ask("solve", game(rules), "--save-plan", tmp_path / "saved.plan")["value"][0]["exact"]
        == "1"
    )
    assert exact(game(rules), "--plan", tmp_path / "saved.plan") == 1


def test_a_games_text_stays_text(game, tmp_path):
    rules = """
        team("<b>Ann", "Bob")
        word = chance(["=1+1", "<script>"], seen_by=[0])
        choose("<i>", ["=1+1", "<script>"])
        pay(choose("say", ["=1+1", "<script>"], by=1) == word)
    """
    run("solve", game(rules), "--html", tmp_path / "page.html", "--deal", "<script>")
    assert not any(tag in (tmp_path / "page.html").read_text() for tag in ("<b>", "<i>", "<script"))
    assert not any(
        cell.startswith("=") for row in table("solve", game(rules)) for cell in row.values()
    )


def test_a_class_is_not_shown_if_the_rules_would_change_its_meaning(game):
    rules = """
        team(2)
        hats = [chance([0, 1], seen_by=[1 - p]) for p in range(2)]
        sum = len
        pay(any([choose("guess", [0, 1], by=p, seen_by=[]) == hats[p] for p in range(2)]))
    """
    answer = ask("solve", game(rules))
    assert answer["value"][0]["exact"] == "1" and answer["team"]["strategy"] is None


WEIGHING = """
    coins = param(9)
    heavy = adversary("heavy", range(coins), seen_by=[])
    left = list(range(coins))
    for weighing in range(2):
        size = choose("on each pan", range(len(left) // 2 + 1))
        pans = [left[:size], left[size : 2 * size], left[2 * size :]]
        left = [pan for pan in pans if heavy in pan][0]
        show(left)
    pay(choose("coin", left) == heavy)
"""


def test_one_player_against_a_hidden_adversary(game):
    assert exact(game(WEIGHING)) == 1
    assert exact(game(WEIGHING), "--set", "coins=10") == 0


OPEN = """
    total = 0
    for turn in range(2):
        stake = choose("stake", [1, 2])
        sides = adversary("die", [2, 4])
        total += stake * (roll(sides) - 2 * (stake == 2 and sides == 4))
    pay(total)
"""


def test_an_adversary_who_hides_nothing(game):
    path = game(OPEN)
    assert exact(path) == 3
    assert exact(path, "--minimize") == 5
    assert exact(path, "--strategy", "Uniform") == Fraction(5, 2)
    assert {row["choice"] for row in table("solve", path)} == {"stake"}
    moves = ask("advise", path, "--at", "turn=1, total=1")["moves"]
    assert [(each["move"], each["value"][0]["exact"]) for each in moves] == [(1, "5/2"), (2, "2")]
    assert contains(ask("simulate", path, "--games", 20_000)["value"][0], 3)


def test_an_adversary_in_a_game_with_cycles(game):
    rules = "while flip(adversary('odds', [0.5, 0.75])):\n    pay(choose('take', [1, 2]))"
    assert exact(game(rules)) == 2


def test_a_rule_names_only_moves_that_are_on_offer(game):
    rules = """
        team(2)
        row, column = chance(range(3), seen_by=[0]), chance(range(3), seen_by=[1])
        lines = list(product([0, 1], repeat=3))
        across = choose("row", [x for x in lines if sum(x) % 2 == 0], by=0, seen_by=[])
        down = choose("column", [x for x in lines if sum(x) % 2 == 1], by=1, seen_by=[])
        pay(across[column] == down[row])
    """
    answer = ask("solve", game(rules))
    assert answer["value"][0]["exact"] == "8/9"
    assert "not on offer" not in " ".join(answer["team"]["explanation"])


def test_a_plan_and_the_strategies_beside_it(tmp_path):
    saved = tmp_path / "saved.plan"
    fixed = ["--strategy", "1=FirstBlack"]
    run("solve", "hats-levine", *fixed, "--save-plan", saved)
    assert "no move for player 1" in refusal("solve", "hats-levine", "--plan", saved)
    text = run("solve", "hats-levine", *fixed, "--plan", SAVED / "tables-1.plan").stdout
    assert "table for player 0" in text and "table for player 1" not in text


def test_a_random_deal_follows_its_seed():
    def dealt(deal):
        return tuple(ask("solve", "hats-pair", "--deal", deal)["team"]["walk"]["deal"])

    assert dealt("random") == dealt("random 1")
    assert len({dealt(f"random {seed}") for seed in range(20)}) == 4


def test_six_prisoners_follow_the_cycle(tmp_path):
    plan = tmp_path / "cycle.plan"
    text = run("solve", "hundred-prisoners", "--set", "n=6", "--save-plan", plan).stdout
    assert "Everyone: say the last thing that you saw, or your player number" in text
    assert exact("hundred-prisoners", "--set", "n=6", "--plan", plan) == Fraction(23, 60)


def test_a_teams_plays_are_counted_past_what_a_double_holds(game):
    rules = game("""
        team(2)
        hat = roll(2, seen_by=[1])
        pay(choose("guess", [1, 2], by=0) == hat)
        for _ in range(41):
            pay(roll(3, seen_by=[]) // 4)
    """)
    assert str(2 * 3**41) in run("solve", rules, "--json").stdout
