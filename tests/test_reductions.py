"""First drafts solve as written, and the answers stay in the user's terms."""

import re
from fractions import Fraction
from itertools import permutations, product
from math import comb, factorial, perm, prod

import pytest

from program import ask, contains, exact, exact_odds, refusal, run

UNTIL_SIX = "throws = 1\nwhile roll(6) != 6:\n    throws += 1\n"
FLIPS = "flips = ''\nwhile not flips.endswith('hth'):\n    flips += chance('ht')\n"
BIRTHDAYS = "days = [roll(365) for _ in range(23)]\npay(len(set(days)) < 23)"
COUPONS = "seen, n = set(), 0\nwhile len(seen) < 20:\n    seen.add(roll(20))\n    n += 1\npay(n)"
BURST = "def burst():\n    die = roll(6)\n    return die + burst() if die == 6 else die\n"
DECK = "import random\ndeck = [r + s for r in 'A23456789TJQK' for s in 'cdhs']\n"
DECK += "random.shuffle(deck)\n"
DEUCE = """
    a = b = 0
    while max(a, b) < 4 or abs(a - b) < 2:
        if flip(3 / 5): a += 1
        else: b += 1
    pay(a > b)
"""
HATS = """
    import random
    hats = list(range(20))
    random.shuffle(hats)
    pay(not any(hat == i for i, hat in enumerate(hats)))
"""
STREAK = """
    log = []
    for turn in range(30):
        log.append(flip(choose("p", [1 / 4, 1 / 2])))
        pay(log[-2:] == [True, False])
"""
TURNS = """
    left, turns = 4, 0
    while left > 0:
        left -= flip() * 2 if choose("pace", ["fast", "slow"]) == "fast" else flip(3 / 4)
        turns += 1
    pay(-turns)
"""


@pytest.mark.parametrize(
    ("rules", "value", "reduction", "most_states"),
    [
        (UNTIL_SIX + "pay(throws)", 6, "counters", 2),
        (UNTIL_SIX + "pay(10 - throws / 4)", Fraction(17, 2), "counters", 2),
        (UNTIL_SIX + "pay(throws > 3)", Fraction(125, 216), "saturation", 5),
        (UNTIL_SIX + "pay(throws % 2)", Fraction(6, 11), "saturation", 5),
        ("prize = 1\nwhile flip():\n    prize /= 2\npay(prize)", Fraction(2, 3), "discounting", 9),
        (BURST + "pay(burst())", Fraction(21, 5), "counters", 2),
        (FLIPS + "pay(len(flips))", 10, "summaries", 20),
        (BIRTHDAYS, 1 - Fraction(perm(365, 23), 365**23), "labels", 10_000),
        (COUPONS, sum(Fraction(20, k) for k in range(1, 21)), "labels", 25),
        (HATS, sum(Fraction((-1) ** k, factorial(k)) for k in range(21)), "labels", 30_000),
        (DEUCE, Fraction(29889, 40625), "leads", 40),
        (
            DECK + "pay(not any(card[0] == 'A' for card in deck[:13]))",
            Fraction(comb(48, 13), comb(52, 13)),
            "look-alikes",
            100,
        ),
        (
            "dice = [roll(20) for _ in range(30)]\npay(max(dice))",
            sum(1 - Fraction(k, 20) ** 30 for k in range(20)),
            None,
            1000,
        ),
        (
            "dice = [roll(6) for _ in range(20)]\npay(all(dice[i] > i % 2 for i in range(20)))",
            prod([Fraction(5, 6)] * 10),
            None,
            100,
        ),
        (
            "pay((6, 6) in [(roll(6), roll(6)) for _ in range(24)])",
            1 - Fraction(35, 36) ** 24,
            "summaries",
            500,
        ),
        (TURNS, -4, "counters", 20),
        (
            "pay('hh' in ''.join(chance('ht') for _ in range(80)))",
            1 - Fraction(61305790721611591, 2**80),  # the 82nd Fibonacci number
            "summaries",
            500,
        ),
    ],
)
def test_a_first_draft_is_small(game, rules, value, reduction, most_states):
    checked = ask("check", game(rules))
    assert checked["complete"] and checked["states"] <= most_states
    assert reduction in [None, *(each["name"] for each in checked["reductions"])]
    assert exact(game(rules)) == value


def test_a_counter_keeps_its_distribution_and_targets(game):
    path = game(UNTIL_SIX + "pay(throws)")
    assert exact(path, "--target", 3) == Fraction(25, 36)
    path = game("n = 0\nfor _ in range(3):\n    n += flip()\npay(2 * n)")
    odds = exact_odds(ask("solve", path, "--distribution", "--exact"))
    assert odds == {2 * k: Fraction(comb(3, k), 8) for k in range(4)}


def test_a_play_that_never_ends_is_not_paid_its_counter(game):
    path = game("n = 0\nif flip():\n    while roll(2):\n        n += 1\npay(n + 1)")
    assert contains(ask("solve", path, "--max-states", 500)["value"][0], Fraction(1, 2))


def test_a_history_with_choices_keeps_its_end(game):
    answer = ask("solve", game(STREAK))
    assert answer["states"] < 500 and "last 2 of log" in " ".join(answer["notes"])
    advice = ask("advise", game(STREAK), "--at", "turn=29, log=[False, False, True]")
    assert [move["value"][0]["approx"] for move in advice["moves"]] == [0.75, 0.5]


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


SEARCH = """
    secret = chance(range(12), seen_by=[])
    for turn in range(3):
        guess = choose("guess", range(12))
        if guess == secret:
            win()
        show(guess < secret)
"""


def test_a_secret_is_found_over_beliefs_and_played(game):
    assert exact(game(SEARCH)) == Fraction(7, 12)
    value = ask("simulate", game(SEARCH), "--games", 20_000, "--seed", 1)["value"][0]
    assert abs(value["approx"] - 7 / 12) < 0.02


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


UNSEEN = "n = param(3)\nsides = 3\nprice = [roll(sides, seen_by=[]) for _ in range(n)]\n"
COST = "cost = [flip(seen_by=[]) for _ in range(n)]\n"
CALL = """
    die = roll(3)
    show(die == {0})
    if choose("call", ["higher", "stop"]) == "stop":
        break
    pay({0} - die)
"""


@pytest.mark.parametrize(
    ("rules", "is_late"),
    [
        ("for digit in price:" + CALL.format("digit"), True),
        ("for i, digit in enumerate(price):" + CALL.format("digit + i"), True),
        ("for i, digit in zip([0, 1], price):" + CALL.format("digit - i"), True),
        ("for i in range(n):" + CALL.format("price[i]"), True),
        ("for i in range(len(price)):" + CALL.format("price[i] + i"), True),
        (COST + "for i in range(len(cost)):" + CALL.format("price[i] * cost[i]"), True),
        (COST + "for i, (a, b) in enumerate(zip(price, cost)):" + CALL.format("a - b"), True),
        (COST + "cost.pop()\nfor i in range(len(cost)):" + CALL.format("price[i]"), False),
        ("try: 1 / 0\nexcept ZeroDivisionError: pass\nfor d in price:" + CALL.format("d"), False),
        ("for i in range(2):" + CALL.format("price[i]"), False),
        ("for i in range(n):" + CALL.format("price[i - 1]"), False),
        ("for i in range(n):\n    i = 0" + CALL.format("price[i]"), False),
        ("for i in range(n):\n    price[i] += 1" + CALL.format("price[i]"), False),
        ("for i in range(n):" + CALL.format("max(price[i] for i in range(2))"), False),
        ("for digit in price:" + CALL.format("digit") + "pay(price[0])", False),
        ("sides = 2\nfor digit in price:" + CALL.format("digit"), False),
        ("for _ in range(2):\n  for digit in price:" + CALL.format("digit"), False),
        ("guess = adversary('guess', [1, 2, 3])\nfor d in price:\n    pay(d != guess)", False),
    ],
)
def test_unseen_draws_wait_for_the_one_loop_that_reads_them(game, rules, is_late):
    path = game(UNSEEN + rules)
    assert ("made when they are read" in run("check", path).stdout) == is_late
    value = exact(path)
    played = ask("simulate", path, "--games", 20_000)["value"][0]
    # Twice the interval, since one in twenty of those misses.
    assert abs(played["approx"] - value) <= played["high"] - played["low"]
    assert value == exact(path, "--x-no-reductions")


def test_a_long_list_of_unseen_draws(game):
    path = game(UNSEEN + "for digit in price:" + CALL.format("digit"))
    assert ask("check", path, "--set", "n=30")["states"] < 1000


def test_a_call_may_read_unseen_draws_again(game):
    path = game(UNSEEN + "total = 0\nfor digit in price:\n    total += digit\n")
    assert exact(path, "--call", "total + sum(price)") == 12
    assert "when they are read" in run("check", path, "--call", "total").stdout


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


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("twice = dice * 2\npay((dice[0] == dice[1]) + twice[0])", Fraction(11, 3)),
        ("twice = 2 * dice\npay((dice[0] == dice[1]) + 6 / twice[0])", Fraction(157, 60)),
        ("both = [dice] * 2\npay(len(set(dice)) + (both == [[6, 6, 6]] * 2))", Fraction(547, 216)),
        (
            "log = []\nboth = [log] * 2\nfor _ in range(3): log.append(roll(6) + 0)\n"
            "pay(len(set(log)) + (both == [[6, 6, 6]] * 2))",
            Fraction(547, 216),
        ),
    ],
)
def test_labels_are_not_swapped_in_draws_that_another_list_shares(game, rules, value):
    assert exact(game("dice = [roll(6) for _ in range(3)]\n" + rules)) == value


def test_a_list_that_is_read_before_it_grows_is_summarised(game):
    rules = "got = []\nwhile len(set(got)) < 6:\n    got.append(roll(6))\npay(len(got))"
    assert exact(game(rules)) == Fraction(147, 10)


def test_payments_that_cancel_are_still_payments(game):
    rules = "n = 0\nwhile flip(): n += roll(2)\npay(n)\nflip()\npay(-n)"
    result = run("solve", game(rules))
    assert "no pay()" not in result.stdout + result.stderr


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


@pytest.mark.parametrize("size", ["20", "len(people)"])
def test_a_ring_keeps_only_its_first_seat_and_those_to_come(game, size):
    rules = game(f"""
        import random
        people = [couple for couple in range(10) for _ in range(2)]
        random.shuffle(people)
        together = 0
        for seat in range({size}):
            together += people[seat] == people[(seat + 1) % {size}]
        pay(together == 0)
    """)
    ways = sum((-2) ** k * comb(10, k) * factorial(19 - k) for k in range(11))
    assert exact(rules, "--memory-limit", "200M") == Fraction(ways, factorial(19))


def test_a_list_keeps_only_the_positions_that_are_read(game):
    rules = game("""
        shots = [True, False]
        while len(shots) < 100:
            shots.append(flip(sum(shots) / len(shots)))
        require(shots[98])
        pay(shots[99])
    """)
    assert exact(rules, "--memory-limit", "200M") == Fraction(2, 3)


def test_a_walk_on_a_torus_is_as_long_as_that_of_its_gap(game):
    step = "chance({-1: 1, 0: 4, 1: 1})"
    both = (
        f"a, b = 0, 15\nwhile a != b:\n    a, b = (a + {step}) % 30, (b + {step}) % 30\n    pay(1)"
    )
    gap = f"gap = 15\nwhile gap:\n    gap = (gap + {step} - {step}) % 30\n    pay(1)"
    assert exact(game(both)) == exact(game(gap))
