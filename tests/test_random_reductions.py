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
    question = f"solve {path} --max-states 1500 --memory-limit 1G --value-only"
    try:
        written = answer_to(question, "--x-no-reductions")
        reduced = answer_to(question)
    except oddsmith.LimitError:
        return
    if "refused" in (written, reduced):
        assert reduced == "refused"
        return
    (a,), (b,) = written["value"], reduced["value"]
    for one, other in ((a, b), (b, a)):
        low, high = one.get("low", one["approx"]), other.get("high", other["approx"])
        assert low is None or high is None or low <= high + 1e-9


def check_advice(path, at="turn=0"):
    """The moves at the first choice are as far apart as they are in the rules as written."""
    reduced, written = (
        answer_to(f'advise {path} --at "{at}" --exact', flag) for flag in ("", "--x-no-reductions")
    )
    if "refused" in (reduced, written):
        return
    key = "loss" if any("leave out" in note for note in reduced["notes"]) else "value"
    if [each[key] for each in reduced["moves"]] != [each[key] for each in written["moves"]]:
        # The likeliest reading of a position depends on which variables it has.
        whole = ", ".join(f"{name}={written['position'][name]}" for name in reduced["position"])
        assert at != whole
        assert answer_to(f'advise {path} --at "{whole}"') != "refused"
        check_advice(path, whole)


def rounded(part):
    """Bounds differ in their last digits with the order of the sums."""
    if isinstance(part, dict):
        return (
            float(f"{part['approx']:.7g}")
            if "approx" in part
            else {key: rounded(part[key]) for key in part}
        )
    return [rounded(each) for each in part] if isinstance(part, list) else part


def answers_to_compare(question):
    """None if both are refused, or the rules pass a limit even with the reductions off."""
    try:
        written = answer_to(question, "--x-no-reductions --memory-limit 1G")
    except oddsmith.LimitError:
        return None
    reduced = answer_to(question)
    assert (reduced == "refused") == (written == "refused"), question
    return None if written == "refused" else (reduced, written)


def check_same(question, *keys):
    if answers := answers_to_compare(question):
        reduced, written = answers
        assert all(rounded(reduced[key]) == rounded(written[key]) for key in keys), question


def check_frontier(path):
    """Where the targets are too many for all to be tried, the answer says so."""
    if answers := answers_to_compare(f"frontier {path}"):
        ours, theirs = ([str(rounded(row)) for row in each["targets"]] for each in answers)
        is_partial = any("were tried" in note for note in answers[1]["notes"])
        assert set(ours) >= set(theirs) if is_partial else ours == theirs


def has_few_plays(path, states=60):
    checked = answer_to(f"check {path} --max-states {states} --x-no-reductions")
    return checked != "refused" and checked["states"] < states


def check_other_questions(path, text):
    at_random = "--strategy Uniform" * ("choose" in text)
    check_same(f"solve {path} --plays 2 --quantile 30% --exact {at_random}", "quantiles", "series")
    if "require" not in text:  # so few games might all be rejected
        check_same(f"simulate {path} --games 20 {at_random}", "value")
    if "choose" in text:
        check_frontier(path)
        check_same(f"cheatsheet {path} --rules 2", "optimum")
        check_same(f"exploit {path} {at_random}", "value", "best_response")
        if has_few_plays(path):
            check_same(f"dominance {path}", "rounds")
    else:
        varied = path.with_name(f"varied-{path.name}")
        varied.write_text("sides = param(3)\n" + text.replace("roll(3)", "roll(sides)"))
        check_same(f"sweep {varied} --over sides=2,3 --exact", "rows")
        check_same(f"solve {varied} --versus-set sides=2 --exact", "versus")


def check_equilibria(path):
    """Where only one is found, it is told by position, and the reduced game has fewer of those."""
    if answers := answers_to_compare(f"equilibria {path}"):
        reduced, written = answers
        ours, theirs = (
            {str(rounded(each["value"])) for each in answer["equilibria"]} for answer in answers
        )
        assert ours == theirs if reduced["complete"] == written["complete"] else ours & theirs


def check_rivals(path):
    check_same(f"solve {path} --exact", "value")
    check_same(f"solve {path} --exact --distribution --strategy Uniform", "value", "distribution")
    check_same(f"simulate {path} --games 20 --strategy Uniform", "value")
    check_same(f"exploit {path} --strategy Uniform", "value", "best_response")
    if has_few_plays(path):
        check_same(f"dominance {path}", "rounds")
    if has_few_plays(path, 16):
        check_equilibria(path)


def check_game(path, text, is_endless):
    """Says which reductions applied."""
    checked = answer_to(f"check {path} --max-states 1")
    if is_endless:
        check_endless(path)
    elif "players" in text:
        if "seen_by" not in text or has_few_plays(path, 200):  # a larger one takes minutes
            check_rivals(path)
    else:
        aims = [f"{aim} --value-only" for aim in ("--minimize", "--target 2", "--utility x*x")]
        for flags in ("", *aims, "--distribution"):
            reduced, written = both_answers(f"solve {path} --exact {flags}")
            assert reduced == written, flags
        if "choose" in text:
            check_advice(path)
        check_other_questions(path, text)
    return [] if checked == "refused" else [each["name"] for each in checked["reductions"]]


@pytest.mark.parametrize("batch", range(6 * EFFORT))
def test_random_games_have_the_same_answers(batch, game):
    applied = set()
    for seed in range(BATCH * batch, BATCH * (batch + 1)):
        text, is_endless = reducible_game(seed)
        print(text)
        applied.update(check_game(game(text), text, is_endless))
    assert applied >= {"counters", "summaries", "labels", "pools"}
