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
