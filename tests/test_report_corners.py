"""Unusual numbers, names and destinations in answers."""

import re
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from program import PROGRAM, ask, refusal, run

ENDLESS = """
    n = 0
    while True:
        n += 1
        if flip(1 / 7):
            pay(1)
            end()
        if flip(1 / 10):
            end()
        if n * n % 1000003 == 5:
            pay(1)
"""


@pytest.mark.parametrize("states", range(15, 25))
def test_bounds_on_a_chance_are_rounded_outwards(game, states):
    question = ["solve", game(ENDLESS), "--distribution", "--max-states", states]
    rows = re.findall(r"^ +\d  between (\S+)% and (\S+)%", run(*question).stdout, re.MULTILINE)
    for (low, high), each in zip(rows, ask(*question)["distribution"], strict=True):
        assert Fraction(low) / 100 <= each["chance"]["low"]
        assert each["chance"]["high"] <= Fraction(high) / 100


@pytest.mark.parametrize("states", range(15, 25))
def test_this_or_more_is_no_less_likely_than_this(game, states):
    shown = run("solve", game(ENDLESS), "--distribution", "--max-states", states).stdout
    this, more = re.search(r"\n +1  between (\S+)% and \S+ +between (\S+)%", shown).groups()
    assert float(more) >= float(this) > 0


def test_only_a_certainty_is_a_hundred_percent(game):
    text = run("solve", game("pay(0 if flip(0.9999999) else 1)"), "--distribution").stdout
    assert re.search(r"Chance of nothing +>99.9999%", text)


def test_a_readable_number_has_no_exponent(game):
    assert "deviation is about 999.8." in run("simulate", game("pay(1999.6 * flip(0.5))")).stdout
    text = run("solve", game("pay(123456789 + 3**-700)"), "--distribution").stdout
    assert re.search(r"Mean +123,456,789\n", text)


@pytest.mark.parametrize("flag", ["--repetitions", "--runs", "--population"])
def test_a_count_below_its_least_is_refused(flag):
    assert "from 2 up" in refusal("evolve", "TitForTat", "Defector", "--moran", flag, 1)


def test_rated_buzzers_need_ratings():
    assert "--ratings" in refusal("jeopardy", "odds", "--rated-buzzers")


def test_an_answer_to_standard_output_by_name_is_appended(game, tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        command = [PROGRAM, "solve", game("pay(roll(6))"), "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n") and "7/2" in log.read_text()


def test_a_replaced_file_keeps_its_permissions(game, tmp_path):
    private = tmp_path / "private"
    private.touch(0o600)
    run("solve", game("pay(roll(6))"), "-o", private)
    assert "7/2" in private.read_text() and private.stat().st_mode & 0o777 == 0o600


def test_an_answer_never_replaces_the_plan_that_it_follows(tmp_path):
    plan = tmp_path / "plan.json"
    question = ["solve", "hats-ebert", "--set", "n=3"]
    run(*question, "--save-plan", plan)
    assert "replace the plan" in refusal(*question, "--plan", plan, "-o", plan)
    run(*question, "--plan", plan)


def test_a_distribution_as_csv_keeps_its_warnings(game):
    done = run("solve", game(ENDLESS), "--distribution", "--max-states", 20, "--csv")
    assert "only part of the game" in done.stderr


def test_the_smallest_payoffs_can_be_charted(game, tmp_path):
    chart = tmp_path / "chart.svg"
    run("solve", game("pay((2 * flip(0.5) - 1) * 2**-1074)"), "--svg", chart)
    assert "nan" not in chart.read_text()


def test_a_long_name_in_a_grid_keeps_its_number(game, tmp_path):
    chart = tmp_path / "chart.svg"
    own = game("while True:\n    move(C)", "AVeryLongNameForMyOwnStrategy.strategy")
    run("tournament", own, "Defector", "--svg", chart)
    assert "AVeryLongNameForMy...  2" in ElementTree.parse(chart).getroot().itertext()


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_a_strategy_with_long_values_fits_the_page(game, flags):
    path = game("""
        words = [["north", "south"][roll(2) - 1] + " by the long road"] * 5
        die = roll(3)
        move = choose("move", ["stay", "go"])
        pay(die * len(words) if (move == "go") == (words[0] < "o" or die > 2) else 0)
    """)
    text = run("solve", path, *flags).stdout
    assert max(map(len, text.splitlines())) <= 100
    assert '  where words = ["north by' in text and '  where words = ["south by' in text


def test_an_answer_is_written_behind_a_link_to_a_new_file(game, tmp_path):
    (tmp_path / "first").symlink_to("second")
    (tmp_path / "second").symlink_to("answer.txt")
    question = ["solve", game("pay(roll(6))"), "-o", tmp_path / "first"]
    assert "two outputs" in refusal(*question, "--html", tmp_path / "answer.txt")
    run(*question)
    assert (tmp_path / "first").is_symlink() and "7/2" in (tmp_path / "answer.txt").read_text()


def test_links_that_go_round_are_left_alone(game, tmp_path):
    (tmp_path / "round").symlink_to("round")
    assert "symbolic links" in refusal("solve", game("pay(1)"), "-o", tmp_path / "round")
    assert (tmp_path / "round").is_symlink()


def test_a_threshold_as_csv_keeps_its_warnings(game):
    stage = game("""
        players(2)
        moves = together("move", [["grab", "share"]] * 2)
        for p in range(2):
            pay((moves[p] == "grab") + 3 * (moves[1 - p] == "share"), to=p)
    """)
    done = run("match", "TitForTat", "TitForTat", "--game", stage, "--threshold", "--csv")
    assert "warning: C stands for grab" in done.stderr


def test_a_teams_plays_are_counted_past_what_a_double_holds(game):
    rules = game("""
        team(2)
        hat = roll(2, seen_by=[1])
        pay(choose("guess", [1, 2], by=0) == hat)
        for _ in range(41):
            pay(roll(3, seen_by=[]) // 4)
    """)
    assert str(2 * 3**41) in run("solve", rules, "--json").stdout


def test_dominance_at_more_choices_than_are_merged(game):
    rules = game("""
        players(2)
        card = roll(450)
        for p in range(2):
            pay(choose("c", [0, card], by=p, seen_by=[p]), to=p)
    """)
    assert len(re.findall(r"\b450\b.*\b450\b", run("dominance", rules, "--all").stdout)) >= 2
