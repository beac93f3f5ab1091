"""First drafts solve as written, with the right values and few states."""

from fractions import Fraction
from functools import cache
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
MONKEY = """
    typed = ""
    while not typed.endswith("abracadabra"):
        typed += chance("abcdefghijklmnopqrstuvwxyz")
    pay(len(typed))
"""
BOARDING = """
    seats = [None] * 100
    seats[roll(100) - 1] = 0
    for passenger in range(1, 99):
        free = [seat for seat in range(100) if seats[seat] is None]
        seats[passenger if seats[passenger] is None else chance(free)] = passenger
    pay(seats[99] is None)
"""
TRAFFIC = """
    import random
    speeds = list(range(10))
    random.shuffle(speeds)
    groups = []
    for speed in speeds:
        if groups and speed > groups[-1][0]:
            groups[-1].append(speed)
        else:
            groups.append([speed])
    pay(len(groups))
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
        ("log = []\nwhile flip(): log.append(roll(3))\npay(sum(log))", 2, "counters", 3),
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
        (MONKEY, 26**11 + 26**4 + 26, "summaries", 30),
        (BOARDING, Fraction(1, 2), "look-alikes", 20_000),
        (TRAFFIC, sum(Fraction(1, k) for k in range(1, 11)), "summaries", 20_000),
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


RED_OR_BLACK = """
    import random
    ranks = param(13)
    deck = [(rank, suit) for rank in range(ranks) for suit in "cdhs"]
    random.shuffle(deck)
    while deck and choose("move", ["stop", "draw"]) == "draw":
        pay(1 if deck.pop()[1] in "dh" else -1)
"""


@cache
def red_or_black(red, black):
    if red * black == 0:
        return red
    won, lost = 1 + red_or_black(red - 1, black), red_or_black(red, black - 1) - 1
    return max(0, Fraction(red * won + black * lost, red + black))


def test_a_large_deck_with_choices_counts_its_look_alikes_together(game):
    answer = ask("solve", game(RED_OR_BLACK), "--exact")
    assert Fraction(answer["value"][0]["exact"]) == red_or_black(26, 26)
    assert "counted together" in " ".join(answer["notes"])


def test_a_small_deck_with_choices_keeps_its_cards(game):
    answer = ask("solve", game(RED_OR_BLACK), "--exact", "--set", "ranks=2")
    assert Fraction(answer["value"][0]["exact"]) == red_or_black(4, 4)
    assert "counted together" not in " ".join(answer["notes"])


STRAIGHT = """
    import random
    deck = [(rank, suit) for rank in range(9) for suit in "cdhs"]
    {deal}
    ranks = sorted(rank for rank, suit in hand)
    is_flush = len({{suit for rank, suit in hand}}) == 1
    pay(ranks == list(range(ranks[0], ranks[0] + 5)) and not is_flush)
"""


@pytest.mark.parametrize(
    "deal",
    [
        "hand = random.sample(deck, 5)",
        "random.shuffle(deck); hand = deck[:5]",
        "random.shuffle(deck); hand = [deck.pop() for _ in range(5)]",
    ],
)
def test_a_hand_that_is_read_twice_has_no_order_and_no_named_suits(deal, game):
    answer = ask("solve", game(STRAIGHT.format(deal=deal)), "--exact")
    assert Fraction(answer["value"][0]["exact"]) == Fraction(5 * (4**5 - 4), comb(36, 5))
    assert answer["states"] < 10_000


@pytest.mark.parametrize(
    ("payoff", "value"),
    [
        ("sum(suit == 'h' for _, suit in hand)", "3/2"),
        ("sum(list(card)[1] == 'h' for card in hand)", "3/2"),
        ("sum(letter == 'h' for card in hand for letter in card)", "3/2"),
        ("sum(a == b for a, b in zip(hand[0], hand[1]))", "3/5"),
        ("chance(hand[0]) == 'h'", "1/4"),
        ("len(set(letters))", "43/10"),
    ],
)
def test_a_string_that_is_gone_through_is_no_mere_label(payoff, value, game):
    rules = f"""
        import random
        pack, hand, letters = ["As", "Ah", "2s", "2h", "3s", "3h"], [], []
        random.shuffle(pack)
        for turn in range(3):
            hand.append(pack.pop())
            {"letters.extend(hand[-1])" if "letters" in payoff else ""}
        pay({payoff})
    """
    assert exact(game(rules)) == Fraction(value)


PIG = """
    minimize()
    {finishing}
    score, turns = 0, 0
    while score < 20:
        turns += 1
        pot = 0
        while True:
            die = roll(6)
            pot = 0 if die == 1 else pot + die
            if die == 1 or {forced} choose("move", ["roll", "hold"]) == "hold":
                break
        score += pot
    pay(turns)
"""


def test_an_endless_count_with_choices_is_capped(game):
    capped = game(PIG.format(finishing="must_finish()", forced=""))
    finite = game(PIG.format(finishing="", forced="score + pot >= 20 or"), "finite.game")
    answer = ask("solve", capped, "--exact")
    assert answer["value"] == ask("solve", finite, "--exact")["value"]
    assert "pot is shown as 21" in " ".join(answer["notes"])
    assert ask("advise", capped, "--at", "score=0, pot=30")["moves"][0]["move"] == "hold"


def test_stalling_that_dodges_an_endless_count_is_refused(game):
    message = refusal("solve", game(PIG.format(finishing="", forced="")))
    assert "must_finish()" in message
    assert "play that never ends is paid 0" in message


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


SHEET = "sheet = {'pos': 0, 'own': {'turns': 0}, 'log': []}\n"
ADVANCE = "while sheet['pos'] < 3:\n    sheet['pos'] += flip()\n"


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (SHEET + ADVANCE + "    sheet['own']['turns'] += 1\npay(sheet['own']['turns'])", 6),
        (SHEET + ADVANCE + "    sheet['log'].append(roll(3))\npay(sum(sheet['log']))", 12),
        ("n = [0] * 2\nwhile n[0] < 3:\n    n[0] += flip()\n    n[-1] += 1\npay(n[1])", 6),
        (
            f"{SHEET}def turn(own):\n    own['turns'] += roll(3)\n"
            f"{ADVANCE}    turn(sheet['own'])\npay(sheet['own']['turns'])",
            12,
        ),
    ],
)
def test_entries_at_fixed_keys_are_reduced_as_variables(game, rules, value):
    assert exact(game(rules)) == value


def test_an_entry_that_another_name_keeps_is_not_made_again(game):
    rules = "for turn in range(2):\n    row = [roll(2)]\n    if turn == 0: first = row\n"
    assert exact(game(rules + "    row[0] += 10 * turn\npay(first[0] + flip())")) == 2


MEMBERS = """
import random
from enum import Enum, IntEnum
class Whole(IntEnum): A = 1; B = 2
class Other(IntEnum): A = 1; C = 3
class Text(str, Enum): A = 'a'; B = 'b'
"""


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        ("pay(1 in [chance(list(Whole)) for _ in range(2)])", Fraction(3, 4)),
        ("pay(Whole.A in [roll(2) for _ in range(2)])", Fraction(3, 4)),
        ("pay(Other.A in [chance(list(Whole)) for _ in range(2)])", Fraction(3, 4)),
        ("pay((1, 0) in [(chance(list(Whole)), 0) for _ in range(2)])", Fraction(3, 4)),
        ("pay([chance(list(Whole)) for _ in range(2)].count(1))", 1),
        ("pay('a' in [chance(list(Text)) for _ in range(2)])", Fraction(3, 4)),
        ("deck = [Whole.A, 1, Whole.B]\nrandom.shuffle(deck)\npay(len(set(deck)))", 2),
        ("pay(chance(list(Text)) == 'a')", Fraction(1, 2)),
        ("pay(chance(list(Text)) in ['a'])", Fraction(1, 2)),
        ("pay(random.choices([Text.A, 'a'])[0] == 'a')", 1),
        ("pay(max(set([chance([Whole.A, 1]) for _ in range(3)])) is Whole.A)", Fraction(1, 2)),
        ("pay(abs(chance([Whole.A, Whole.B, 3])))", 2),
    ],
)
def test_a_member_that_equals_a_plain_value_is_no_mere_label(game, rules, value):
    assert exact(game(MEMBERS + rules)) == value


ROLLS = "rolls = []\nwhile 6 not in rolls:\n    rolls.append(roll(6))\n"
VOTES = "import random\nvotes = ['A'] * 60 + ['B'] * 40\nrandom.shuffle(votes)\n"
WALK = "steps = [chance([-1, 1]) for _ in range(40)]\n"


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (ROLLS + "require(all(r % 2 == 0 for r in rolls))\npay(len(rolls))", Fraction(3, 2)),
        (ROLLS + "pay(any(r < 3 for r in rolls))", Fraction(2, 3)),
        (ROLLS + "low = 0\nfor r in rolls:\n    if r < 4: low = 1\npay(low)", Fraction(3, 4)),
    ],
)
def test_a_loop_that_only_searches_cannot_count(game, rules, value):
    assert exact(game(rules), "--max-states", 100_000) == value


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (
            VOTES + "pay(all(votes[:i].count('A') > votes[:i].count('B') for i in range(1, 101)))",
            Fraction(1, 5),
        ),
        (
            WALK + "pay(all(2 * steps[:i].count(1) >= i for i in range(1, 41)))",
            Fraction(comb(40, 20), 2**40),
        ),
    ],
)
def test_what_has_been_read_so_far_loses_its_order(game, rules, value):
    assert exact(game(rules), "--max-states", 100_000) == value


def test_dice_that_are_thrown_again_are_forgotten(game):
    path = game("""
        dice = [roll(6) for _ in range(4)]
        keep = choose("keep", list(product([True, False], repeat=4)))
        dice = [die if kept else roll(6) for die, kept in zip(dice, keep)]
        pay(sum(dice) + (dice[0] == 7))
    """)
    answer = ask("solve", path, "--value-only")
    assert answer["value"][0]["exact"] == "17" and answer["states"] < 20_000
