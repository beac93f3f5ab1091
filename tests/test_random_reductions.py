"""The reductions change no answer to any question about a random game."""

import json
import random
import re
import shlex

import pytest

import oddsmith
from oracles.random_loops import loop_game
from oracles.random_reducible import reducible_game
from oracles.random_unseen import unseen_game
from program import EFFORT

BATCH = 100
ANSWER_KEYS = ("value", "distribution", "records", "acceptance")
MAY_MERGE = r"shuffle|sample|[-+]="
SIGHTS = ("", "0", "1", "True", "2, False")


def answer_to(question, *flags):
    try:
        return json.loads(oddsmith.ask(" ".join([question, *flags])).to_json())
    except oddsmith.InputError:
        return "refused"


def check_exactly(path, flags):
    question = f"solve {path} --exact {flags}"
    try:
        written = answer_to(question, "--x-no-reductions --memory-limit 1G")
    except oddsmith.LimitError:
        return
    reduced = answer_to(question)
    if "refused" in (reduced, written):
        # A play that has reached its target may be left before its mistake.
        assert reduced == written or ("target" in flags and has_mistake(path)), flags
    else:
        assert all(reduced.get(key) == written.get(key) for key in ANSWER_KEYS), flags


def variant(path, text):
    varied = path.with_name(f"varied-{path.name}")
    varied.write_text(text)
    return varied


def check_endless(path, flags=""):
    question = f"solve {path} --max-states 1500 --memory-limit 1G --value-only {flags}"
    try:
        written = answer_to(question, "--x-no-reductions")
        reduced = answer_to(question)
    except oddsmith.LimitError:
        return
    if "refused" in (written, reduced):
        assert reduced == "refused" or flags  # the long run needs an end to the states
        return
    (a,), (b,) = written["value"], reduced["value"]
    for one, other in ((a, b), (b, a)):
        low, high = one.get("low", one["approx"]), other.get("high", other["approx"])
        assert low is None or high is None or low <= high + 1e-9


def check_advice(path, at="turn=0", flags=""):
    """The moves at the first choice are as far apart as they are in the rules as written."""
    reduced, written = (
        answer_to(f"advise {path} --at {shlex.quote(at)} --exact", flag)
        for flag in (flags, "--x-no-reductions")
    )
    if "refused" in (reduced, written):
        return
    key = "loss" if any("leave out" in note for note in reduced["notes"]) else "value"
    if [each[key] for each in reduced["moves"]] != [each[key] for each in written["moves"]]:
        # The likeliest reading of a position depends on which variables it has.
        given = [f"{name}={written['position'][name]}" for name in reduced["position"]]
        whole = ", ".join(each for each in given if "?" not in each)
        assert at != whole
        assert answer_to(f"advise {path} --at {shlex.quote(whole)}") != "refused"
        check_advice(path, whole, flags)


def rounded(part):
    """Bounds differ in their last digits with the order of the sums."""
    if isinstance(part, dict):
        return (
            float(f"{round(part['approx'], 12):.7g}")
            if part.get("approx") is not None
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


def has_unseen_draws(text):
    return "seen_by=[]" in text or "seen_by=()" in text


def check_simulation(path, strategy):
    """The same seed plays the same games, unless unseen draws are made in another order."""
    if not has_unseen_draws(path.read_text()):
        check_same(f"simulate {path} --games 20 {strategy}", "value")
    elif (exact := answer_to(f"solve {path} --exact {strategy}")) != "refused":
        played = answer_to(f"simulate {path} --games 2000 {strategy}")
        for mean, estimate in zip(exact["value"], played["value"], strict=True):
            # Far wider than the interval, which so many games would sometimes miss.
            slack = 2 * (estimate["high"] - estimate["low"]) + 0.02
            assert abs(mean["approx"] - estimate["approx"]) <= slack


def check_dominance(path):
    """Within a round, the order is that in which the positions were found."""
    if answers := answers_to_compare(f"dominance {path}"):
        ours, theirs = (
            [sorted(map(str, removals)) for removals in rounded(each["rounds"])] for each in answers
        )
        assert ours == theirs


def values_of(moves):
    return {str(each["move"]): rounded(each["value"]) for each in moves}


def check_practice(path, text):
    """A person is told the same at each choice, and advice asked for there agrees with it."""
    try:
        written = oddsmith.load(path).play(seed=1, x_no_reductions=True, memory_limit="1G")
    except (oddsmith.InputError, oddsmith.LimitError):
        return
    if "learnt" in str(written):
        return
    reduced = oddsmith.load(path).play(seed=1)
    dice = random.Random(text)
    while (theirs := written._turn["decision"]) and (ours := reduced._turn["decision"]):
        if ours["seen"] != theirs["seen"]:
            assert has_unseen_draws(text)
            return
        assert values_of(ours["moves"]) == values_of(theirs["moves"])
        if "seen_by" in text:
            seen = theirs["situation"].removeprefix("You have seen ")
            flag = f"--seen {shlex.quote(seen)} --player 0"
        else:
            assert reduced.payoff == written.payoff
            assert numbers_in(ours["position"]) == numbers_in(theirs["position"])
            flag = f"--at {shlex.quote(theirs['situation'])} --choice {theirs['choice']}"
        advice = answer_to(f"advise {path} {flag} --exact")
        if "seen_by" in text and "players" in text:  # practice may take another equilibrium
            check_same(f"advise {path} {flag} --exact", "moves")
        elif advice == "refused":
            assert answer_to(f"advise {path} {flag} --exact --x-no-reductions") == "refused", flag
        elif not re.search("leave out|likeliest", str(advice["notes"])):
            own = [each | {"value": each["value"][0]} for each in advice["moves"]]
            assert values_of(own) == values_of(theirs["moves"]), flag
        move = dice.choice(theirs["options"])
        try:
            written.move(move)
        except oddsmith.LimitError:  # the two games together have passed its memory
            return
        reduced.move(move)
    assert written.decision == reduced.decision or has_unseen_draws(text)


def numbers_in(position):
    return {name: value for name, value in position.items() if isinstance(value, int | float)}


def check_team(path, text):
    """The plan that is found with the reductions is followed without them."""
    team = variant(path, re.sub(r"players\(.*\)", "team(2)", re.sub(r".*to=1\)\n", "", text)))
    plan = path.with_name("plan.json")
    check_same(f"solve {team} --exact", "value")
    if answer_to(f"solve {team} --save-plan {plan}") != "refused":
        check_same(f"solve {team} --plan {plan} --distribution", "value", "distribution")
        for seen in SIGHTS:
            check_same(f'advise {team} --plan {plan} --player 1 --seen "{seen}"', "moves")


def check_other_questions(path, text):
    at_random = "--strategy Uniform" * ("choose" in text)
    check_same(f"solve {path} --plays 2 --quantile 30% --exact {at_random}", "quantiles", "series")
    if "require" not in text:  # so few games might all be rejected
        check_simulation(path, at_random)
    if "choose" in text:
        # A draw that waits in a loop with no turns still counts as hidden, and so has no frontier.
        if "seen_by" not in text or (has_few_plays(path) and "range(0)" not in text):
            check_frontier(path)
        if "seen_by" not in text:
            check_same(f"solve {path} --by turn", "optimum")
        check_practice(path, text)
        check_same(f"cheatsheet {path} --rules 2", "optimum")
        check_same(f"exploit {path} {at_random}", "value", "best_response")
        if has_few_plays(path):
            check_dominance(path)
    else:
        varied = variant(path, "size = param(3)\n" + text.replace("roll(3)", "roll(size)"))
        check_same(f"sweep {varied} --over size=2,3 --exact", "rows")
        check_same(f"solve {varied} --versus-set size=2 --exact", "versus")
        if "flip()" in text and has_few_plays(path):
            varied = variant(path, "p = param(1 / 2)\n" + text.replace("flip()", "flip(p)"))
            check_same(f"solve {varied} --formula p", "formula")


def check_equilibria(path):
    """Where only one is found, it is told by position, and the reduced game has fewer of those."""
    if answers := answers_to_compare(f"equilibria {path}"):
        reduced, written = answers
        ours, theirs = (
            {str(rounded(each["value"])) for each in answer["equilibria"]} for answer in answers
        )
        assert ours == theirs if reduced["complete"] == written["complete"] else ours & theirs


def check_rivals(path, text):
    check_same(f"solve {path} --exact", "value")
    if re.search(MAY_MERGE, text):
        check_same(f"solve {path} --exact --x-merge", "value")
    check_same(f"solve {path} --exact --distribution --strategy Uniform", "value", "distribution")
    check_simulation(path, "--strategy Uniform")
    check_same(f"exploit {path} --strategy Uniform", "value", "best_response")
    if has_few_plays(path):
        check_dominance(path)
    if has_few_plays(path, 16):
        check_equilibria(path)
    check_practice(path, text)
    if "seen_by" in text:
        check_team(path, text)


def has_mistake(path):
    return answer_to(f"solve {path} --value-only") == "refused"


def check_game(path, text, is_endless):
    """Says which reductions applied."""
    checked = answer_to(f"check {path} --max-states 1")
    if is_endless:
        check_endless(path)
        for_ever = re.sub(r"while .*flip\(0.4\):", "while True:", text).replace(
            "\npay(", "\n    pay("
        )
        check_endless(variant(path, for_ever), "--long-run --bounds")
    elif "players" in text:
        if "seen_by" not in text or has_few_plays(path, 200):  # a larger one takes minutes
            check_rivals(path, text)
    else:
        aims = [f"{aim} --value-only" for aim in ("--minimize", "--target 2", "--utility x*x")]
        for flags in ("", *aims, "--distribution"):
            check_exactly(path, flags)
        if "choose" in text:
            check_advice(path)
        if "choose" in text and re.search(MAY_MERGE, text):
            for flags in ("--value-only", "--target 2 --value-only", "--distribution"):
                check_exactly(path, f"{flags} --x-merge")
            check_advice(path, flags="--x-merge")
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


@pytest.mark.parametrize("batch", range(EFFORT))
def test_loops_may_forget_what_they_cannot_tell(batch, game):
    applied = set()
    for seed in range(BATCH * batch, BATCH * (batch + 1)):
        text = loop_game(seed)
        print(text)
        applied.update(check_game(game(text), text, is_endless=False))
    assert "summaries" in applied


def check_what_the_player_is_told(path, text):
    for seen in SIGHTS:
        check_same(f'advise {path} --seen "{seen}" --exact', "moves")
    name = re.search(r"(\w+) = \[\w+\(.* for _ in", text)[1]
    if "players" not in text and answers_to_compare(f"cheatsheet {path} --rules 3"):
        saved = path.with_name(f"saved-{path.name}")
        sheet = answer_to(f"cheatsheet {path} --rules 3 --exact --save-game {saved}")
        followed = answer_to(f"solve {saved} --strategy CheatSheet --exact --x-no-reductions")
        assert rounded(followed["value"][0]) == rounded(sheet["value"][0])
        for by in (name, f"{name}[i]", f"len({name})"):
            check_same(f"solve {path} --by {by}", "value")
    if "def play" not in text and "choose" not in text:
        check_same(f'solve {path} --call "score + sum({name})" --exact', "value")


@pytest.mark.parametrize("batch", range(EFFORT))
def test_unseen_draws_may_wait(batch, game):
    waited = 0
    for seed in range(BATCH * batch, BATCH * (batch + 1)):
        text = unseen_game(seed)
        print(text)
        path = game(text)
        waited += "late draws" in check_game(path, text, is_endless=False)
        check_what_the_player_is_told(path, text)
    assert waited >= BATCH / 10
