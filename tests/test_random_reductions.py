"""The reductions change no answer to any question about a random game."""

import json

import pytest

import oddsmith
from oracles.random_reducible import reducible_game
from program import EFFORT

BATCH = 100
ANSWER_KEYS = ("value", "distribution", "records", "acceptance")


def answer_to(question, *flags):
    try:
        return json.loads(oddsmith.ask(" ".join([question, *flags])).to_json())
    except oddsmith.InputError:
        return "refused"


def both_answers(question):
    found = [answer_to(question, flag) for flag in ("", "--x-no-reductions")]
    return [
        each if each == "refused" else {key: each.get(key) for key in ANSWER_KEYS} for each in found
    ]


def check_endless(path):
    try:
        written = answer_to(f"solve {path} --max-states 1500 --value-only --x-no-reductions")
        reduced = answer_to(f"solve {path} --max-states 1500 --value-only")
    except oddsmith.LimitError:
        return
    if "refused" in (written, reduced):
        assert reduced == "refused"
        return
    (a,), (b,) = written["value"], reduced["value"]
    for one, other in ((a, b), (b, a)):
        low, high = one.get("low", one["approx"]), other.get("high", other["approx"])
        assert low is None or high is None or low <= high + 1e-9


def check_advice(path):
    """The moves at the first choice are as far apart as they are in the rules as written."""
    reduced, written = (
        answer_to(f"advise {path} --at turn=0 --exact", flag) for flag in ("", "--x-no-reductions")
    )
    if "refused" not in (reduced, written):
        key = "loss" if any("leave out" in note for note in reduced["notes"]) else "value"
        assert [each[key] for each in reduced["moves"]] == [each[key] for each in written["moves"]]


def check_game(path, text, is_endless):
    """Says which reductions applied."""
    checked = answer_to(f"check {path} --max-states 1")
    if is_endless:
        check_endless(path)
    else:
        for flags in ("", "--minimize", "--target 2", "--utility x*x", "--distribution"):
            reduced, written = both_answers(f"solve {path} --exact {flags}")
            assert reduced == written, flags
        if "choose" in text:
            check_advice(path)
    return [] if checked == "refused" else [each["name"] for each in checked["reductions"]]


@pytest.mark.parametrize("batch", range(6 * EFFORT))
def test_random_games_have_the_same_answers(batch, game):
    applied = set()
    for seed in range(BATCH * batch, BATCH * (batch + 1)):
        text, is_endless = reducible_game(seed)
        print(text)
        applied.update(check_game(game(text), text, is_endless))
    assert applied >= {"counters", "summaries", "labels", "pools"}
