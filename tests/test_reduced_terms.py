"""Whatever a reduction does, advice, tables and errors stay in the user's terms."""

import re
from fractions import Fraction

import pytest

from program import ask, exact, refusal, run
from test_reductions import ADVANCE, SHEET, TURNS, UNTIL_SIX


def test_advice_counts_what_a_counter_holds(game):
    advice = ask("advise", game(TURNS), "--at", "left=2, turns=7")
    assert advice["moves"][0]["value"][0]["exact"] == "-9"


def test_a_mistake_is_told_in_the_values_as_drawn(game):
    message = refusal("solve", game(UNTIL_SIX + "pay(throws + [0, 1][roll(3)])"))
    assert "test.game:4" in message and "6" in message


def test_check_blames_the_counter_and_its_line(game):
    rules = "hand = [roll(6), roll(6)]\n" + UNTIL_SIX + "pay(throws * throws + hand[roll(2) - 1])"
    first = ask("check", game(rules), "--max-states", 500)["variables"][0]
    assert first["name"] == "throws" and "line 5" in first["obstacle"]
    assert "paid along the way" in run("check", game(UNTIL_SIX + "pay(throws)")).stdout


def test_parts_of_expressions_are_not_blamed_beside_variables(game):
    rules = game("""
        mine = [d for d in roll_many(5, 20) if d <= 14]
        theirs = [d for d in roll_many(5, 20) if d <= 12]
        top = max(theirs, default=0)
        lost = len([d for d in theirs if d > max(mine, default=0)])
        pay(len([d for d in mine if d > top]) - lost)
    """)
    blamed = run("check", rules).stdout.split("The variables that make it big:")[1]
    assert {line.split()[0] for line in blamed.strip().splitlines()} == {"theirs", "top", "mine"}


SHOWN = """
    options = [roll(3, seen_by=[]) for _ in range(2)]
    for i in range(2):
        show(options[i] + 0)
        pay(choose("roll", [0, 1]) * (options[i] - 2))
"""


def test_strategies_are_in_the_names_of_the_rules_though_draws_wait(game):
    path = game(SHOWN)
    assert "when they are read" in run("check", path, "--strategy", "Uniform").stdout
    assert exact(path, "--strategy", "Uniform") == 0
    assert ask("cheatsheet", path)["value"][0]["exact"] == "2/3"
    assert ask("solve", path, "--by", "options[i]")["value"][0]["exact"] == "2/3"
    assert "cannot know options" in refusal("solve", path, "--by", "options")


def test_a_cheat_sheet_can_name_unseen_draws_that_are_shown(game):
    path = game("""
        a = [roll(5, seen_by=[]) for _ in range(2)]
        b = [roll(5, seen_by=[]) for _ in range(2)]
        for i in range(2):
            show(a[i])
            show(b[i])
            if choose("move", ["bet", "pass"]) == "bet":
                pay(a[i] - b[i])
    """)
    assert ask("cheatsheet", path, "--rules", 2)["value"][0]["exact"] == "8/5"


def values_in(advice):
    return [Fraction(move["value"][0]["exact"]) for move in advice["moves"]]


HIDDEN_SCORE = """
    score = 0
    for turn in range(2):
        score += roll(3, seen_by=[])
        if choose("go", [0, 1]): score += 1
    pay(score)
"""
TEAM_SCORE = """
    team(2)
    hats = [flip(seen_by=[0, 1]) for i in range(2)]
    right = 0
    for i in range(2):
        right += choose("guess", [False, True], by=i, seen_by=[]) == hats[i]
    pay(right)
"""


@pytest.mark.parametrize(
    ("rules", "flags", "values"),
    [
        (HIDDEN_SCORE, ["--seen", "1"], [6, 5]),
        (f"\n    players(2){HIDDEN_SCORE}    pay(-score, to=1)", ["--seen", "1"], [6, 5]),
        (TEAM_SCORE, ["--seen", "True, True", "--player", 1], [2, 1]),
    ],
)
def test_advice_counts_a_counter_that_is_hidden(game, rules, flags, values):
    assert "paid along the way" in run("check", game(rules)).stdout
    assert values_in(ask("advise", game(rules), *flags)) == values


def test_advice_over_beliefs_says_which_counter_it_leaves_out(game):
    path = game("""
        must_finish()
        tiger, cost = flip(seen_by=[]), 0
        while choose("act", ["listen", "open"]) == "listen":
            cost += 1
            show(tiger == flip(0.85, seen_by=[]))
        pay((10 if choose("door", [False, True]) != tiger else -100) - cost)
    """)
    assert "leave out what cost has added" in run("advise", path, "--seen", "listen, True").stdout


def test_practice_shows_a_counter_and_pays_it_when_the_rules_do(game):
    path = game(HIDDEN_SCORE.replace(", seen_by=[]", ""))
    said = run("play", path, "--explore", input="3\nhint\n0\n2\n1\n").stdout
    assert "roll(3) gives 3, for score" in said
    assert "score=3, turn=0" in said and "  1  7  best\n  0  6  loses 1\n" in said
    assert re.findall(r"Paid: .*", said) == ["Paid: 6"]
    assert "leaves out what running totals" in run("play", path, "--drill", input="").stdout
    hinted = run("play", game(HIDDEN_SCORE), input="hint\n").stdout
    assert "  1  6  best\n  0  5  loses 1\n" in hinted


GO = 'if choose("go", [0, 1]) == 0: break'
HERO = "class Hero:\n    def __init__(self): self.gold = 0\nhero = Hero()\n"


def rounds(start, step, payoff):
    return f"{start}\nfor t in range(3):\n    {GO}\n    {step}\npay({payoff})\n"


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        (rounds("word = ''", "word += chance(['é', 'bb'])", "len(word)"), ["t=2, word='ébb'"]),
        (rounds(HERO, "hero.gold += roll(3)", "hero.gold"), ["t=1, hero.gold=3"]),
        (rounds("score = 100", "score += roll(3)", "score"), [""]),
        (rounds("score = 100", "score += roll(3)", "score"), ["t=0"]),
        (
            "def bonus(score):\n    return roll(score) if choose('go', [0, 1]) else 2\n"
            "score = 0\nfor t in range(3):\n    score += bonus(4)\npay(score)\n",
            ["t=2, score'=7"],
        ),
        (
            f"def turn():\n    score = 0\n    for k in range(2):\n        {GO}\n"
            "        score += roll(3)\n    return score\n"
            "score = 0\nfor t in range(2):\n    score += turn()\npay(score)\n",
            ["t=1, k=1, score=2, score'=5"],
        ),
        (
            "players(2)\nscore = 0\nfor t in range(2):\n"
            "    x, y = together('m', [[0, 1], [0, 1]])\n    score += (x == y) * roll(3)\n"
            "pay(score)\npay(-score, to=1)\n",
            ["t=1, score=3", "--player", 1],
        ),
    ],
)
def test_advice_adds_back_a_counter_by_any_name(game, rules, flags):
    path = game(rules)
    assert "paid along the way" in run("check", path).stdout
    reduced, written = (
        ask("advise", path, "--at", *flags, *more) for more in ([], ["--x-no-reductions"])
    )
    assert reduced["moves"] == written["moves"]
    assert "leave out" not in str(reduced["notes"])


def test_a_sweep_says_which_counter_it_leaves_out(game):
    path = game(rounds("score = param(100)", "score += roll(3)", "score"))
    said = run("sweep", path, "--over", "score=1,2", "--at", "t=1").stdout
    assert "leave out what score has added" in said


def test_advice_inside_a_recursion_says_what_it_leaves_out(game):
    path = game("""
        def spin(left):
            if left == 0 or choose("go", [0, 1]) == 0: return 0
            return roll(3) + spin(left - 1)
        pay(spin(3))
    """)
    assert "leave out what a running total" in run("advise", path, "--at", "left=1").stdout


def test_practice_shows_a_list_in_the_order_drawn(game):
    path = game(rounds("won = []", "won.append(roll(6))", "len(set(won))"))
    assert "has no order" in run("check", path).stdout
    assert "won=[5, 3]" in run("play", path, "--explore", input="1\n5\n1\n3\n").stdout


DISCARD = """
    hand = [roll(4), roll(4)]
    choose("ready", ["yes"])
    hand.append(roll(4))
    hand.pop(choose("discard", [0, 1, 2]))
    hand.append(roll(4))
    pay(max(hand) * min(hand))
"""
LAST_TWO = """
    cost = param(0)
    log = [1]
    for t in range(4):
        log.append(roll(3))
        if choose("move", ["go", "stop"]) == "stop":
            pay(log[-1] * log[-2] - cost)
            end()
"""
NAMESAKES = """
    def side_game():
        score = 0
        for t in range(2):
            if choose("go", [0, 1]) == 0: break
            score += roll(3)
        return score
    score = roll(4)
    pay(side_game())
    pay(10 * (score >= 3))
"""
LATE_COUNTER = """
    score, bonus = roll(4), roll(2)
    if choose("first", ["safe", "bold"]) == "bold":
        pay(bonus if score >= 1 else -5)
    for t in range(2):
        if choose("go", [0, 1]) == 0: break
        score += roll(3)
    pay(score)
"""


@pytest.mark.parametrize(
    ("rules", "at"),
    [
        (DISCARD, "hand=[4, 1, 3]"),
        (LAST_TWO, "log=[1, 3, 1, 1, 2]"),
        (NAMESAKES, "t=1, score=2, score'=4"),
        (NAMESAKES, "t=1, score=2, score'=7"),
        (LATE_COUNTER, "bonus=2"),
    ],
)
def test_a_position_is_read_as_the_rules_have_it(game, rules, at):
    path = game(rules)
    assert ask("check", path)["reductions"]
    reduced, written = (
        ask("advise", path, "--at", at, *more) for more in ([], ["--x-no-reductions"])
    )
    for key in ("moves", "position", "assumed", "reachable", "warnings"):
        assert reduced[key] == written[key], key


def test_a_sweep_says_that_it_guessed_at_a_position(game):
    answer = ask("sweep", game(LAST_TWO), "--over", "cost=0,1", "--at", "t=1")
    assert "leaves out log, so its likeliest reading" in str(answer["notes"])
    assert 'the best move is "stop" instead' in answer["warnings"][0]


def test_a_table_names_a_list_that_it_holds_sorted_or_cut(game):
    def headings(rules):
        (table,) = ask("solve", game(rules))["strategy"]
        return {name for rule in table["rules"] for name in rule["when"]}

    assert headings(LAST_TWO) == {"t", "log[-1]", "log[-2]"}
    assert headings("""
        hand = [roll(4), roll(4)]
        if choose("move", ["keep", "redo"]) == "redo":
            hand = [roll(4), roll(4)]
        pay(max(hand) * 2 - min(hand))
    """) == {"sorted(hand)[0]", "sorted(hand)[1]"}


def test_check_blames_what_lies_deeper_than_its_search(game):
    rules = game("""
        big, log = roll(1000), ""
        for _ in range(20):
            log += chance("12")
        pay(big * int(log) % 7)
    """)
    assert ask("check", rules, "--max-states", 20_000)["variables"][0]["name"] == "log"


def test_check_lists_no_look_alikes_where_there_are_none(game):
    rules = "import random\nx = random.choices(range(10), k=3)\n"
    rules += "pay(int(''.join(map(str, x))) % 7 == 0)"
    assert ask("check", game(rules))["reductions"] == []


OFFERS = "offers = [roll(4, seen_by=[]) for _ in range(3)]\nfor i in range(len(offers)):\n"
TAKE_OFFER = "    if choose('take', [False, True]):\n        pay({})\n        end()\n"


def test_draws_that_wait_keep_the_names_of_the_rules(game):
    path = game(
        OFFERS + "    offer = offers[i]\n    show(offer)\n" + TAKE_OFFER.format("offers[i]")
    )
    assert "made when they are read" in run("check", path).stdout
    assert {each["name"] for each in ask("check", path)["variables"]} == {"i", "offers[i]"}
    assert "as good as best play" in run("cheatsheet", path).stdout
    assert ", for offers" in run("play", path, "--seed", 1, input="True\n").stdout


def test_a_mistake_is_traced_with_unseen_draws_in_their_order(game):
    path = game(OFFERS + TAKE_OFFER.format("1 / (offers[i] + i - 6)"))
    assert re.search(r"offers=\[1, 1, 4\], i=2", refusal("solve", path))


def test_the_trace_of_a_large_game_names_the_part_of_a_history_that_it_shows(game):
    rules = game("""
        log, run = [0, 0], 0
        for turn in range(22):
            log.append(roll(6))
            run = run + 1 if log[-1] == 6 else 0
            if run == 14:
                pay(1 / (log[-2] - 6))
            if choose("move", ["go", "stop"]) == "stop":
                break
        pay(log[-1])
    """)
    assert "(log[-2:]=[6, 6], run=13" in refusal("solve", rules)


def test_a_deal_is_in_the_order_of_the_rules(game):
    rules = game("""
        team(2)
        hats = [chance(["red", "blue"], seen_by=[]) for _ in range(2)]
        coins = [chance(["red", "blue"], seen_by=[]) for _ in range(2)]
        for i, (hat, coin) in enumerate(zip(hats, coins)):
            show(coin, to=[i])
            pay(choose("guess", ["red", "blue"], by=i, seen_by=[i]) == hat)
    """)
    assert "sees red" not in run("solve", rules, "--deal", "red, red, blue, blue").stdout


def test_options_tell_apart_what_was_seen_alike(game):
    path = game(
        OFFERS + "    if got := choose('take', [0, offers[i]]):\n        pay(got)\n        end()"
    )
    moves = {each["at"]: each["moves"][0]["move"] for each in ask("solve", path)["mixes"]}
    assert moves["options=[0, 3]"] == 0
    seen = "options=[0, 1], take=0, options=[0, 3]"
    assert moves[seen] == 3
    assert seen in refusal("advise", path, "--seen", "0, options=[0, 3]")
    assert ask("advise", path, "--seen", seen)["moves"][0]["move"] == 3


HERO = """
    class Hero:
        def __init__(self, total): self.total = total
    hero = Hero(0)
    def add(x): hero.total += x
    def get(): return hero.total
"""
CLOSURES = """
    def make():
        total = 0
        def add(x):
            nonlocal total
            total += x
        def get(): return total
        return add, get
    add, get = make()
"""
ADDING = """
    for turn in range(3):
        if choose("move", ["go", "stop"]) == "stop":
            break
        add(roll(3) - 1)
    pay(get() ** 2)
"""


@pytest.mark.parametrize(("holder", "hint"), [(HERO, "write hero.total"), (CLOSURES, "inside add")])
def test_a_field_is_not_passed_over_when_it_is_given_alone(game, holder, hint):
    assert hint in refusal("advise", game(holder + ADDING), "--at", "turn=1, total=2")


def test_check_blames_an_entry_and_its_line(game):
    rules = SHEET + ADVANCE + "    sheet['own']['turns'] += 1\npay(sheet['own']['turns'] ** 2)"
    said = run("check", game(rules), "--max-states", 1000).stdout
    assert re.search(r'sheet\["own"\]\["turns"\] .* line 5 needs its whole value', said), said
