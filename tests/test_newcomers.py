"""Games written from the manual alone, in whatever Python came first to mind."""

from fractions import Fraction

import pytest

from program import ROOT, ask, exact, run

GAMES = ROOT / "tests" / "games"

# Each value is from a script for that game alone, or is the known answer to the puzzle.
EXACT = [
    (GAMES / "plinko.game", [], "3274125/256"),
    (GAMES / "let-em-roll.game", [], "54924120625/5038848"),
    (GAMES / "blotto.game", [], "4/9"),
    (GAMES / "even-throws.game", [], "3/2"),
    ("le-her", [], "11327/22100"),
    ("shut-the-box", [], "956177159/9795520512"),
    ("mastermind", ["--minimize"], "73/27"),
    ("hundred-prisoners", [], "5/12"),
]
ROUNDED = [
    (GAMES / "ur.game", ["--set", "pieces=1"], 0.5300498395),
    (GAMES / "millionaire-ladder.game", [], 46197.27352),
    ("cant-stop", ["--minimize", "--set", "sides=2", "--set", "shortest=2"], 1.347281862),
    ("farkle", [], 446.57144),
]


@pytest.mark.parametrize(("rules", "flags", "value"), EXACT)
def test_exact_value(rules, flags, value):
    assert exact(rules, *flags) == Fraction(value)


@pytest.mark.parametrize(("rules", "flags", "value"), ROUNDED)
def test_rounded_value(rules, flags, value):
    assert ask("solve", rules, *flags)["value"][0]["approx"] == pytest.approx(value, rel=1e-8)


def test_six_prisoners_follow_the_cycle(tmp_path):
    plan = tmp_path / "cycle.plan"
    text = run("solve", "hundred-prisoners", "--set", "n=6", "--save-plan", plan).stdout
    assert "Everyone: say the last thing that you saw, or your player number" in text
    assert exact("hundred-prisoners", "--set", "n=6", "--plan", plan) == Fraction(23, 60)


def test_a_reversed_range_keeps_its_name():
    text = run("solve", GAMES / "let-em-roll.game").stdout
    assert "rolls_left" in text and "position in" not in text


def test_advice_does_not_call_a_variable_needless_that_found_the_position(game):
    path = game("die = roll(6)\nodd = die % 2\npay(choose('c', [0, 1]) * (odd - 1 / 2))")
    assert "served at most to find the position" in run("advise", path, "--at", "die=3").stdout


def test_a_position_that_is_typed_in_keeps_its_counters_and_frozensets(game):
    path = game("""
        got, up = Counter([roll(2)]), frozenset([roll(2)])
        got.update([choose("c", [1, 2])])
        up -= {1}
        pay(got[1] + got[2] + len({up}) + sum(up))
        """)
    answer = ask("advise", path, "--at", "got={1: 50}, up={1, 700}")
    assert answer["moves"][0]["value"][0]["exact"] == "752"


def test_a_bag_that_is_filled_by_chance_forgets_the_order(game):
    bagged = game("dice = bag(roll(6) for _ in range(6))\npay(dice.count(choose('c', [1, 2])))")
    assert ask("solve", bagged)["states"] < 1000


def test_a_game_that_was_cut_off_is_not_called_endless():
    text = run("solve", "cant-stop", "--minimize", "--max-states", "1000").stdout
    assert "--max-states allows" in text and "endless" not in text


def test_a_late_condition_gets_the_hint_that_helps(game):
    rules = "seen = []\nwhile 6 not in seen:\n    seen.append(roll(6))\nrequire(1 not in seen)"
    assert "as soon as" in run("solve", game(rules), "--max-states", "5000", status=3).stderr


def test_a_frontier_ends_at_the_highest_mean(game):
    path = game("if choose('c', [0, 1]):\n    pay(chance([-10**6, 10**6]) + 1 / 10**4)")
    assert "0.0001" in run("frontier", path).stdout


@pytest.mark.parametrize("name", ["chain", "pairwise", "accumulate", "cycle"])
def test_a_games_own_function_may_have_the_name_of_an_iterator(game, name):
    rules = f"""
        def {name}(items):
            return [2 * item for item in items]
        prizes = [1, roll(2)]
        for prize in {name}(prizes):
            prizes.append(prize)
        pay(sum(prizes))
    """
    assert exact(game(rules)) == Fraction(15, 2)


def test_a_recursion_through_a_generator_is_remembered(game):
    rules = """
        def moves(n):
            for k in (1, 2, 3):
                if k <= n:
                    yield n - k
        @cache
        def ways(n):
            return 1 if n == 0 else sum(ways(m) for m in moves(n))
        pay(ways(40))
    """
    assert exact(game(rules)) == 23837527729


def test_a_long_list_can_be_gone_through_in_pairs(game):
    rules = """
        squares = []
        for n in range(20_001):
            squares.append(n * n)
        pay(sum(b - a for a, b in pairwise(squares)))
    """
    assert exact(game(rules)) == 20_000**2
