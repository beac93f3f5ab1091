"""The spread of payoffs and records, totals over many plays, and head to head."""

import math
import random
import re
from fractions import Fraction

import pytest

from oracles import spreads
from oracles.brute_force import Chain, random_table, rules_for
from oracles.random_programs import sound_programs
from program import (
    EFFORT,
    ask,
    contains,
    exact_odds,
    holds,
    number_in,
    refusal,
    run,
    table,
)

ALL_IN = "shares=100,100,100,100,100,100"


def in_standard_form(match):
    """A dict's order does not count, nor do a Counter's zeros."""
    return str(
        sorted(
            item
            for item in match[2].split(", ")
            if item and not (match[1] and item.endswith(": 0"))
        )
    )


def last_recorded(leaf):
    """Of what a random program records at its end. True and 1 are one value."""
    _, found, text = leaf.recorded.rpartition("end=")
    text = text.replace("True", "1").replace("False", "0")
    return re.sub(r"(Counter\()?\{([^{}]*)\}", in_standard_form, text) if found else None


def spread(*arguments):
    return ask("solve", *arguments, "--distribution")


@pytest.mark.parametrize("batch", range(20_000, 20_000 + 4 * EFFORT))
def test_random_programs(batch, game):
    for text, tree in sound_programs(batch):
        path = game(text)
        truth = spreads.under_best_play(tree, lambda paid: paid)
        mean, variance = spreads.moments(truth)
        answer = spread(path, "--exact")
        assert exact_odds(answer) == truth, text
        assert (number_in(answer["mean"]), number_in(answer["variance"])) == (mean, variance)
        for each in answer["quantiles"]:
            level = Fraction(str(each["level"]))
            assert number_in(each["payoff"]) == spreads.quantile(truth, level), text
        endings = spreads.under_best_play(tree, lambda paid: paid, last_recorded)
        endings.pop(None, None)
        found = [
            number_in(each["chance"])
            for record in answer["records"]
            for each in record["distribution"]
            if record["name"] == "end"
        ]
        assert sorted(found) == sorted(endings.values()), text

        bounded = spread(path, "--bounds")
        is_right = contains(bounded["variance"], variance) and all(
            holds(each["chance"], truth.get(number_in(each["payoff"]), 0))
            for each in bounded["distribution"]
        )
        assert is_right or "too close to call" in "".join(bounded["warnings"]), text

        aimed = spread(path, "--exact", f"--target={mean}")
        assert exact_odds(aimed) == spreads.under_best_play(tree, mean.__le__), text


def test_a_spread_that_rests_on_a_close_call_says_so(game):
    path = game("pay(10**20 + choose('c', [0, 1]) * chance([-1, 2]))")
    assert "too close to call" in run("solve", path, "--distribution", "--bounds").stdout
    assert "too close to call" not in run("solve", path, "--distribution", "--exact").stdout


def test_equal_dicts_are_one_record_whatever_their_order(game):
    answer = spread(game("record('counts', Counter(roll(3) for _ in range(2)))"))
    chances = [number_in(each["chance"]) for each in answer["records"][0]["distribution"]]
    assert sorted(chances) == [Fraction(1, 9)] * 3 + [Fraction(2, 9)] * 3


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(3 * EFFORT))
def test_random_chains_with_cycles(batch, game):
    kinds = set()
    for seed in range(batch * 80, (batch + 1) * 80):
        squares = [moves[:1] for moves in random_table(seed)]
        chain = Chain(squares, [0] * len(squares))
        if chain.limits() != {0}:
            continue
        settled, unsettled = spreads.after_steps(chain, 120)
        for flag in ("--exact", "--bounds"):
            answer = spread(game(rules_for(squares)), flag)
            tail = answer["tail"].get("high", answer["tail"]["approx"])
            assert tail < 1e-6, seed
            listed = {number_in(each["payoff"]): each["chance"] for each in answer["distribution"]}
            for payoff in listed | settled:
                chance = listed.get(payoff, {"approx": 0})["approx"]
                assert -1e-11 - tail <= chance - settled[payoff] <= unsettled + 1e-11, seed
            assert holds(answer["mean"], chain.value()), seed
            variance = spreads.variance_of(chain)
            assert contains(answer["variance"], variance), seed
            assert answer["deviation"]["approx"] == pytest.approx(math.sqrt(variance), abs=1e-5)
            kinds.add(tail > 0)
    assert kinds == {False, True}


def test_a_loop_that_pays_has_exact_chances_and_an_exact_tail(game):
    answer = spread(game("while flip(1 / 3):\n    pay(2)\n"))
    odds = exact_odds(answer)
    assert odds == {2 * n: Fraction(2, 3 ** (n + 1)) for n in range(len(odds))}
    assert number_in(answer["tail"]) == 1 - sum(odds.values()) > 0
    assert number_in(answer["variance"]) == 3
    assert answer["top_prize"] is None


@pytest.mark.slow
def test_a_large_loop_that_pays_nothing(game):
    rules = """
        x, y = 10, 10
        while 0 < x < 30 and 0 < y < 30:
            dx, dy = chance([(1, 0), (-1, 0), (0, 1), (0, -1)])
            x, y = x + dx, y + dy
        pay(x)
    """
    answer = spread(game(rules))
    assert holds(answer["mean"], 10)
    assert sum(each["chance"]["approx"] for each in answer["distribution"]) == pytest.approx(1)


def test_plays_that_never_end(game):
    idle = spread(game("pay(3)\nif flip():\n    while True:\n        flip()\npay(1)\n"))
    assert exact_odds(idle) == {3: Fraction(1, 2), 4: Fraction(1, 2)}
    gaining = spread(game("if flip(1 / 4):\n    while True:\n        pay(flip())\n"))
    assert number_in(gaining["tail"]) == Fraction(1, 4)
    assert gaining["mean"]["exact"] == gaining["deviation"]["exact"] == "inf"


def test_conditions_and_records(game):
    rules = """
        first, second = roll(6), roll(6)
        record("first", first)
        if first == second:
            record("kind", "double")
        record("first", first % 2 == 0)
        require(first + second >= 10)
        pay(first + second)
    """
    answer = spread(game(rules))
    assert exact_odds(answer) == {10: Fraction(1, 2), 11: Fraction(1, 3), 12: Fraction(1, 6)}
    first, kind = answer["records"]
    assert [(each["recorded"], each["chance"]["exact"]) for each in first["distribution"]] == [
        (False, "1/3"),
        (True, "2/3"),
    ]
    assert (kind["distribution"][0]["recorded"], kind["never"]["exact"]) == ("double", "2/3")
    assert table("solve", game(rules), "--distribution")[-1]["outcome"] == "(never)"


def test_a_record_made_in_a_loop(game):
    rules = "while (die := roll(6)) != 6:\n    record('last', die)\n"
    (record,) = spread(game(rules))["records"]
    assert [each["chance"]["exact"] for each in record["distribution"]] == ["1/6"] * 5
    assert (record["never"]["exact"], record["mean"]["exact"]) == ("1/6", "3")


def test_a_recorded_count_does_not_make_the_game_endless_to_solve(game):
    rules = """
        turns = 1
        while flip(choose("chance", [0.25, 0.5])):
            turns += 1
            pay(chance([-1, 3]))
        record("turns", turns)
    """
    answer = spread(game(rules))
    (record,) = answer["records"]
    assert (answer["guarantee"], answer["mean"]["exact"]) == ("exact", "1")
    assert holds(record["distribution"][2]["chance"], Fraction(1, 8))
    assert record["mean"]["approx"] == pytest.approx(2) and record["tail"]["approx"] < 1e-14


def test_another_player(game):
    path = game("players(2)\npay(1)\npay(roll(2), to=1)\n")
    assert exact_odds(spread(path)) == {1: 1}
    assert exact_odds(spread(path, "--player", 1)) == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert "no payoff for player 2" in refusal("solve", path, "--player", 2)


@pytest.mark.parametrize("seed", sorted({*range(16 * EFFORT), 55, 107}))
def test_totals_over_many_plays(seed, game):
    rng = random.Random(seed)
    is_fine = seed % 4 == 3  # the totals then need a coarser grid
    size, plays = (10**9, rng.choice([3, 50])) if is_fine else (12, rng.randint(1, 12))
    count = 3 if is_fine else 4
    weights = {Fraction(rng.randint(-size, size), rng.choice([1, 2])): 1 for _ in range(count)}
    weights = {payoff: rng.randint(1, 3) for payoff in weights}
    odds = {payoff: Fraction(weight, sum(weights.values())) for payoff, weight in weights.items()}
    listed = ", ".join(f"{payoff}: {weight}" for payoff, weight in weights.items())
    series = ask("solve", game(f"pay(chance({{{listed}}}))"), "--plays", plays)["series"]
    totals = spreads.total_of(odds, plays)
    assert number_in(series["mean"]) == spreads.moments(totals)[0]
    for each in series["quantiles"]:
        truth = spreads.quantile(totals, Fraction(str(each["level"])))
        assert contains(each["total"], truth)
        assert each["total"]["approx"] == pytest.approx(truth, abs=size * plays / 1000)
        assert is_fine or number_in(each["average"]) == truth / plays


def test_a_median_that_is_met_exactly(game):
    quantiles = ask("solve", game("pay(roll(6))"), "--plays", 3)["series"]["quantiles"]
    assert quantiles[3]["total"]["exact"] == "10"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plays", "average"),
    [(1, "2"), (2, "3"), (4, "9/2"), (32, "121/16"), (100, "46/5"), (1024, "403/32")],
)
def test_the_median_average_of_st_petersburg(plays, average):
    series = ask("solve", "st-petersburg", "--set", "bank=2**60", "--plays", plays)["series"]
    assert (series["quantiles"][3]["level"], series["quantiles"][3]["average"]["exact"]) == (
        0.5,
        average,
    )


def test_st_petersburg_without_a_limit():
    answer = ask("solve", "st-petersburg", "--max-states", 200, "--plays", 100)
    assert answer["series"]["quantiles"][3]["average"]["exact"] == "46/5"
    assert answer["deviation"]["high"] is None and answer["top_prize"] is None


@pytest.mark.slow
def test_all_0_against_all_100():
    arguments = ["money-cards", "--strategy", "Percent", "--set", "shares=0,0,0,0,0,0"]
    versus = ask("solve", *arguments, "--versus-set", ALL_IN)["versus"]
    assert round(versus["ahead"]["approx"], 6) == 0.634448
    assert sum(number_in(versus[key]) for key in ("ahead", "level", "behind")) == 1


@pytest.mark.slow
def test_the_top_prizes():
    assert spread("money-cards", "--strategy", "Percent")["top_prize"]["payoff"]["exact"] == "28800"
    assert "32,000" in run("solve", "money-cards", "--set", "top_up=400", "--distribution").stdout


def test_lower_is_ahead_when_minimising(game):
    path = game("""
        pay(roll(choose("sides", [1, 4])))
        class High(Strategy):
            def sides():
                return 4
    """)
    versus = ask("solve", path, "--minimize", "--versus", "High")["versus"]
    assert (versus["ahead"]["exact"], versus["behind"]["exact"]) == ("3/4", "0")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--quantile", "1"], "between 0 and 1"),
        (["--plays", "0"], "from 1 up"),
        (["--plays", "1e9"], "100,000 plays"),
        (["--versus", "Nobody"], "no strategy 'Nobody'"),
        (["--versus-set", "nothing=1"], "no parameter 'nothing'"),
    ],
)
def test_refusals(flags, words):
    assert words in refusal("solve", "bold-play", *flags)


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


def test_a_distribution_as_csv_keeps_its_warnings(game):
    done = run("solve", game(ENDLESS), "--distribution", "--max-states", 20, "--csv")
    assert "only part of the game" in done.stderr


@pytest.mark.parametrize("prize", [2**12000, -(2**12000)], ids=["gain", "loss"])
def test_a_series_with_one_enormous_payoff(game, prize):
    rules = game(f"pay(chance([0, 1, {'-' * (prize < 0)}2**12000]))")
    quantiles = ask("solve", rules, "--plays", 2)["series"]["quantiles"]
    totals = sorted(a + b for a in (0, 1, prize) for b in (0, 1, prize))
    for each in quantiles:
        assert contains(each["total"], totals[math.ceil(9 * each["level"]) - 1])


def test_a_spread_says_when_close_calls_were_not_looked_for(game):
    rules = game("pay(10**20 + choose('c', [0, 1]) * chance([-1, 2]))")
    question = ["solve", rules, "--distribution", "--value-only"]
    assert "too close to call" in ask(*question, "--bounds")["warnings"][0]
    assert ask(*question, "--exact")["warnings"] == []


@pytest.mark.slow
def test_more_recorded_dicts_than_can_be_listed(game):
    rules = game("big = (0,) * 1_000_000\nrecord('both', {'die': roll(60), 'big': big})")
    assert "record a number" in run("solve", rules, "--distribution", "--bounds", status=3).stderr


def test_a_spread_says_when_a_tied_move_could_change_it(tmp_path):
    game = tmp_path / "tie.game"
    game.write_text('pay(1 if choose("move", ["safe", "bold"]) == "safe" else chance([0, 2]))\n')
    assert any("Where moves tie" in note for note in ask("solve", game, "--distribution")["notes"])
