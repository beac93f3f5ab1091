"""A game may have variables with the names that strategies are given."""

import pytest

from program import ask, exact

each_name = pytest.mark.parametrize("name", ["options", "options_", "player", "seen", "paid"])

# The variable holds some of the options, so taking it for all of them would raise no error.
FEWER = """
    {0} = [1, 2]
    top = roll(4) + 2
    pay(choose("stake", range(1, top + 1)) + len({0}))
"""


def test_an_underscore_gets_what_a_variable_hides(game):
    path = game(
        FEWER.format("options")
        + """
    class Both(Strategy):
        def stake(options, options_, seen_, paid_, player_):
            assert len(seen_) == 1
            return max(options_) - min(options) + paid_ + player_
    """
    )
    assert exact(path, "--strategy", "Both") == 5.5
    assert ask("solve", path, "--by", "len(seen_), paid_")["value"][0]["exact"] == "13/2"


@each_name
def test_uniform_picks_among_the_real_options(name, game):
    assert exact(game(FEWER.format(name)), "--strategy", "Uniform") == 4.75


@each_name
def test_a_sheet_and_a_chart_take_the_highest_option(name, game):
    path = game(FEWER.format(name))
    sheet = ask("cheatsheet", path, "--rules", 1)
    assert sheet["value"][0]["exact"] == "13/2"
    assert ask("solve", path, "--by", "top > 4")["value"][0]["exact"] == "13/2"


@each_name
def test_options_are_ranked(name, game):
    path = game(f"""
        {name} = [1]
        dice = roll_many(4, 4)
        face = choose("face", [1, 2, 3, 4])
        pay(dice.count(face) * len({name}))
    """)
    assert ask("cheatsheet", path, "--rules", 1)["cost"]["exact"] == "0"


@each_name
def test_a_continuous_choice_keeps_its_range(name, game):
    path = game(f"""
        {name} = [0, 0.1]
        x = uniform(0, 1, seen_by="all")
        pay({name}[0] - (choose("guess", between(0, 1)) - x) ** 2)
    """)
    assert ask("solve", path)["value"][0]["approx"] == pytest.approx(0, abs=1e-4)


@each_name
def test_a_plan_for_a_team_is_written_as_a_class(name, game):
    rules = f"""
team(3)
{name} = [0]
hats = [chance(range(3), seen_by=[q for q in range(3) if q != p]) for p in range(3)]
guesses = [choose("guess", range(3), by=p, seen_by=[]) for p in range(3)]
pay(any(guess == hat for guess, hat in zip(guesses, hats)) + {name}[0])
"""
    written = ask("solve", game(rules))["team"]["strategy"]
    assert exact(game(rules + written), "--strategy", "Plan") == 1
