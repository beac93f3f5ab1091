"""One player from whom something is hidden, Cassandra's files, and require() with choices."""

import itertools
import random
from fractions import Fraction

import pytest

from oracles.processes import Process, normalised
from program import EFFORT, ROOT, ask, contains, exact, holds, number_in, refusal, run

LOOP = """
s = chance([0, 1], seen_by=[])
while True:
    a = choose("a", [0, 1])
    pay(PAYS[s][a])
    if not flip({discount}):
        break
    s = chance(MOVES[s][a], seen_by=[])
    sight = chance(SIGHTS[s][a])
"""
TIGER = (ROOT / "tests" / "games" / "tiger.pomdp").read_text()
TIGER_VALUE = Fraction("19.371368374890")


def middle(answer):
    return answer["value"][0]["approx"]


@pytest.mark.parametrize("seed", range(24 * EFFORT))
def test_bounds_hold_the_value_over_all_histories(game, seed, tmp_path):
    process = Process(random.Random(seed), 3, 2)
    discount, steps = Fraction(1, 5), 6
    path = game(process.tables() + LOOP.format(discount=discount))
    near = process.hidden_value([Fraction(1, 2)] * 2 + [0], steps, discount)
    tail = float(9 * discount**steps / (1 - discount))
    answer = ask("solve", path)
    assert answer["guarantee"] in ("exact", "bounds")
    assert middle(answer) == pytest.approx(near, abs=tail)
    run("export", path, "--to", tmp_path / "x.pomdp")
    assert middle(ask("solve", tmp_path / "x.pomdp")) == pytest.approx(middle(answer), abs=1e-7)


@pytest.mark.parametrize("seed", range(16 * EFFORT))
def test_a_limited_game_is_exact(game, seed):
    process = Process(random.Random(seed), 3, 2)
    loop = LOOP.format(discount=1).replace("while True:", "for _ in range(6):")
    # The needless draws make the tree too large to be solved as it is.
    loop += "    if roll(9, seen_by=[]) == 10:\n        break\n"
    truth = process.hidden_value([Fraction(1, 2)] * 2 + [0], 6, 1)
    assert exact(game(process.tables() + loop)) == truth


def test_the_strategy_goes_by_the_belief():
    answer = ask("solve", "tiger")
    assert middle(answer) == pytest.approx(TIGER_VALUE, abs=1e-7)
    moves = {
        Fraction(each["belief"][0]["likeliest"][0]["chance"]["exact"]): each["moves"][0]["move"][:4]
        for each in answer["mixes"]
    }
    assert moves == {Fraction(1, 2): "list", Fraction(17, 20): "list", Fraction(289, 298): "open"}


def test_advice_and_plays_follow_it():
    advice = ask("advise", "tiger", "--seen", "listen, left, listen, left")
    assert advice["moves"][0]["move"] == "open right"
    assert "left 97%" in " ".join(advice["notes"])
    assert contains(ask("simulate", "tiger", "--games", 20000)["value"][0], TIGER_VALUE)


def test_a_secret_can_simply_be_hidden(game):
    path = game("""
        secret = roll(15, seen_by=[])
        while True:
            guess = choose("guess", range(1, 16))
            pay(1)
            if guess == secret:
                break
            show(guess < secret)
    """)
    assert exact(path, "--minimize") == Fraction(1 + 2 * 2 + 3 * 4 + 4 * 8, 15)


@pytest.mark.parametrize("change", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_cassandras_format_is_read(tmp_path, change):
    (tmp_path / "tiger.POMDP").write_bytes(change(TIGER).encode())
    assert middle(ask("solve", tmp_path / "tiger.POMDP")) == pytest.approx(TIGER_VALUE, abs=1e-7)


@pytest.mark.parametrize(
    "start", ["start: 1 0", "start: tiger-left", "start: 0", "start exclude: tiger-right"]
)
def test_each_way_to_give_the_start(tmp_path, start):
    (tmp_path / "x.pomdp").write_text(TIGER.replace("T: listen", start + "\nT: listen"))
    truth = 10 + 0.95 * TIGER_VALUE
    assert middle(ask("solve", tmp_path / "x.pomdp")) == pytest.approx(truth, abs=1e-7)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.85 0.15", "0.85 0.25", "total 1.1"),
        ("R: listen", "R: lisen", "one of the actions"),
        ("-100 -100\n", "-100", "the file ends"),
        ("states: tiger-left tiger-right", "states: 1000000000", "from 1 to 100,000"),
        ("T: listen\nidentity", "", "total 0"),
    ],
)
def test_mistakes_in_a_file_are_placed(tmp_path, old, new, cause):
    (tmp_path / "x.pomdp").write_text(TIGER.replace(old, new))
    message = refusal("solve", tmp_path / "x.pomdp")
    assert cause in message
    assert "x.pomdp:" in message


@pytest.mark.parametrize("seed", range(24 * EFFORT))
def test_a_condition_after_choices_is_aimed_at(game, seed):
    process = Process(random.Random(seed), 3, 2)
    path = game(
        process.tables() + "s = 0\nfor _ in range(3):\n    a = choose('a', [0, 1])\n"
        "    pay(PAYS[s][a])\n    s = chance(MOVES[s][a])\nrequire(s != 1)"
    )

    def prospects(s, steps, paid):
        """For every strategy: the chance of acceptance, and that times the mean."""
        if steps == 0:
            return {(1, paid) if s != 1 else (0, 0)}
        found = set()
        for a in range(2):
            odds = normalised(process.moves[s][a])
            for each in itertools.product(
                *(prospects(t, steps - 1, paid + process.pays[s][a]) for t in odds)
            ):
                found.add(
                    tuple(
                        sum(p * x[i] for p, x in zip(odds.values(), each, strict=True))
                        for i in range(2)
                    )
                )
        return found

    means = [total / mass for mass, total in prospects(0, 3, 0) if mass]
    if not means:
        assert "require()" in refusal("solve", path)
        return
    assert exact(path) == max(means)
    assert exact(path, "--minimize") == min(means)


def test_a_condition_before_the_choices_changes_the_odds(game):
    path = game("""
        a, b = roll(6, seen_by=[]), roll(6, seen_by=[])
        require(max(a, b) == 6)
        pay(choose("guess", range(2, 13)) == a + b)
    """)
    answer = ask("solve", path)
    assert number_in(answer["value"][0]) == Fraction(2, 11)
    assert holds(answer["acceptance"], Fraction(11, 36))
    assert holds(ask("advise", path)["moves"][0]["value"][0], Fraction(2, 11))


def test_too_many_options_still_give_a_play_and_its_value(game):
    path = game("""
        secret = roll(63, seen_by=[])
        while True:
            guess = choose("guess", range(1, 64))
            pay(1)
            if guess == secret:
                break
            show(guess < secret)
    """)
    value = ask("solve", path, "--minimize", "--effort", 0.0001)["value"][0]
    assert value["low"] < 2
    assert value["high"] == pytest.approx(sum(k * 2 ** (k - 1) for k in range(1, 7)) / 63)


def test_a_summary_that_recalls_is_valued_by_playing(game):
    path = game("""
        odds = [chance([1 / 4, 3 / 4], seen_by=[]) for machine in range(2)]
        for pull in range(20):
            pay(flip(odds[choose("machine", [0, 1])]))
    """)
    text = run("solve", path).stdout
    assert "exactly 3302382695513/274877906944" in text
    assert "seen[" in text and "It is worth about" in text
