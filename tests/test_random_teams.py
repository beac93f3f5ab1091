"""Random games for a team, against every plan in their whole trees as CPython plays them."""

import random
import re
from fractions import Fraction
from itertools import islice
from math import log

import pytest

from oracles import rivals, teams
from program import EFFORT, ask, exact_odds, number_in, run, table

MOST_PLANS = 600
KINDS = {
    "chance": {},
    "adversary": {"has_adversary": True, "has_chance": False},
    "both": {"has_adversary": True},
}


def small_game(seed, kind, score=Fraction):
    """One whose plans can all be tried, and are not all alike."""
    for attempt in range(1000):
        rules = teams.random_game(random.Random(f"{seed} {attempt}"), **KINDS[kind])
        root = rivals.tree_of(rules)
        values = list(islice(teams.values_of_plans(root, score, {}), MOST_PLANS + 1))
        if 8 < len(values) <= MOST_PLANS and min(values) < max(values):
            return rules, root, max(values)
    raise AssertionError("no such game came up")


def mean_of(answer):
    return sum(payoff * chance for payoff, chance in exact_odds(answer).items())


def seen_text(node):
    def text(seen):
        if not isinstance(seen, tuple) or len(seen) != 3:
            return str(seen)
        name, chooser, pick = seen
        return f"{name}={pick}" if chooser is None else f"{name}[{chooser}]={pick}"

    return ", ".join(map(text, node.seen))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", sorted({*range(30 * EFFORT), 88, 154}))
def test_the_best_plan(seed, kind, game, tmp_path):
    rules, root, best = small_game(seed, kind)
    path, saved = game(rules), tmp_path / "saved.plan"
    if not ask("check", path)["kind"]["hidden"]:
        assert number_in(ask("solve", path, "--exact")["value"][0]) == best
        return
    answer = ask("solve", path, "--save-plan", saved)
    assert answer["guarantee"] == "exact"
    assert number_in(answer["value"][0]) == best
    assert ask("solve", path, "--plan", saved)["value"] == answer["value"]
    assert mean_of(ask("solve", path, "--plan", saved, "--distribution", "--exact")) == best

    team = answer["team"]
    if all("rule" in part for part in team["plan"]["parts"]):
        with_class = game(rules + team["strategy"], "with_class.game")
        assert ask("solve", with_class, "--strategy", "Plan", "--exact")["value"] == answer["value"]

    rows = table("solve", path)
    moves = {(int(row["player"]), row["choice"], row["seen"]): int(row["move"]) for row in rows}
    if len(moves) == len(rows):  # otherwise only what was offered tells two rows apart

        def option_at(node):
            return node.options.index(moves[node.player, node.name, seen_text(node)])

        plays = list(teams.plays_of(root, option_at))
        assert teams.value_of(root, option_at) == best
        assert number_in(team["worst"]["value"]) == min(plays)
        assert (team["worst"]["plays"], team["plays"]) == (plays.count(min(plays)), len(plays))

    for worst in team["worst"]["deals"][:2]:
        deal = ", ".join(map(str, worst["deal"]))
        walk = ask("solve", path, "--plan", saved, "--deal", deal)["team"]["walk"]
        assert walk["payoff"] == team["worst"]["value"]
        assert [scene["move"] for scene in walk["moves"]] == worst["moves"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(100, 100 + 5 * EFFORT))
def test_other_aims(seed, kind, game):
    rules, _, best = small_game(seed, kind, lambda pay: Fraction(pay >= 1))
    assert number_in(ask("solve", game(rules), "--target", 1)["value"][0]) == best

    rules, _, best = small_game(seed, kind, lambda pay: -Fraction(pay))
    assert number_in(ask("solve", game(rules), "--minimize")["value"][0]) == -best

    rules, _, best = small_game(seed, kind, lambda pay: log(pay + 40))
    value = ask("solve", game(rules), "--utility", "log(x + 40)")["value"][0]
    assert value["low"] - 1e-12 <= best <= value["high"] + 1e-12 < value["low"] + 1e-9


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(300, 300 + 12 * EFFORT))
def test_planning_around_one_fixed_player(seed, kind, game):
    rules, root, _ = small_game(seed, kind)
    choices = [node for node in rivals.nodes_of(root) if node.name]
    fixed = choices[-1].player
    methods = "".join(
        f"    def {name}(seen, options):\n        return options[len(seen) % len(options)]\n"
        for name in sorted(set(re.findall(r'(?:choose|together)\("(\w+)"', rules)))
    )
    plan = {(fixed, n.knows): len(n.seen) % len(n.options) for n in choices if n.player == fixed}
    flags = [game(rules + "class Own(Strategy):\n" + methods), "--strategy", f"{fixed}=Own"]
    flags += ["--deal", "worst"] * ("team" in ask("solve", *flags))
    best = max(teams.values_of_plans(root, Fraction, plan))
    assert number_in(ask("solve", *flags, "--exact")["value"][0]) == best
    assert mean_of(ask("solve", *flags, "--exact", "--distribution")) == best


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(200, 200 + 8 * EFFORT))
def test_a_strategy_is_refused_just_when_it_peeks(seed, kind, game):
    rules, root, _ = small_game(seed, kind)
    choices = [node for node in rivals.nodes_of(root) if node.name]
    methods = "".join(
        f"    def {name}(x, options):\n        return options[x // 8 % len(options)]\n"
        for name in sorted({node.name for node in choices})
    )
    path = game(rules + "class Own(Strategy):\n" + methods)

    def option_at(node):
        return node.x // 8 % len(node.options)

    moves = {}
    for node in teams.choices_reached(root, option_at):
        moves.setdefault((node.player, node.knows), set()).add(option_at(node))
    done = run("solve", path, "--strategy", "Own", "--exact", "--json", status=None)
    if any(len(options) > 1 for options in moves.values()):
        assert done.returncode == 2 and "cannot know" in done.stderr
    else:
        answer = ask("solve", path, "--strategy", "Own", "--exact")
        assert number_in(answer["value"][0]) == teams.value_of(root, option_at)
