"""Every move at a position, and finding the position from some of its variables."""

import math
from fractions import Fraction

import pytest

from oracles.brute_force import UNDEFINED, all_chains, random_table, rules_for
from program import EFFORT, ROOT, ask, holds, number_in, refusal, run

DECK = [rank for rank in range(2, 15) for _ in range(4)]
TWO_ROUNDS = """
    def play(stake):
        die = roll(6)
        if choose("move", ["keep", "again"]) == "again":
            die = roll(6)
        pay(die * stake)

    play(1)
    play(10)
"""


def values(*arguments):
    moves = ask("advise", *arguments)["moves"]
    return {each["move"]: number_in(each["value"][0]) for each in moves}


@pytest.mark.parametrize("batch", range(3 * EFFORT))
def test_every_square_of_random_games(batch, game):
    reached = set()
    for seed in range(batch * 40, (batch + 1) * 40):
        squares = random_table(seed)
        chains = all_chains(squares)
        limits = {each for c in chains for at in range(len(squares)) for each in c.limits(at)}
        if UNDEFINED in limits or {math.inf, -math.inf} <= limits:
            continue
        best = {at: max(chain.value(at) for chain in chains) for at in range(len(squares))}
        path = game(rules_for(squares))
        for at, moves in enumerate(squares):
            answer = ask("advise", path, "--at", f"square={at}", "--exact")
            truth = {
                move: sum(w * (paid + best.get(to, 0)) for (to, paid), w in weights.items())
                * Fraction(1, sum(weights.values()))
                for move, weights in enumerate(moves)
            }
            found = {each["move"]: number_in(each["value"][0]) for each in answer["moves"]}
            assert found == truth, seed
            assert list(found.values()) == sorted(truth.values(), reverse=True)
            for each in answer["moves"]:
                assert (each["best"] or each["delays"]) == (
                    truth[each["move"]] == max(truth.values())
                )
            assert answer["reachable"] == any(at in chain.reach(0) for chain in chains), seed
            reached.add(answer["reachable"])
    assert reached == {False, True}


def test_the_first_choice_and_a_later_one():
    position = ["money-cards", "--at", "turn=7, bank=$1,000, card=12"]
    assert ask("advise", *position)["choice"] == "change"
    answer = ask("advise", *position, "--choice", "bet")
    assert answer["position"]["call"] == "lower"
    assert [each["move"] for each in answer["moves"]] == list(range(1000, 499, -50))
    assert number_in(answer["moves"][0]["value"][0]) == 2000 * Fraction(40, 51)
    assert number_in(answer["moves"][1]["loss"]) == 50 * Fraction(40 - 11, 51)
    assert ask("advise", "money-cards", "--at", "turn=2, bank=400, card=3")["choice"] == "call"


def last_bet(bank, card, deck):
    wins = max(sum(rank > card for rank in deck), sum(rank < card for rank in deck))
    edge = Fraction(2 * wins - len(deck), len(deck))
    return bank + edge * (bank if edge > 0 else math.ceil(bank / 100) * 50)


@pytest.mark.slow
def test_counting_cards_in_a_game_too_large_to_solve():
    gone = [2, 2, 3, 3, 4, 5, 14, 8]
    deck = list(DECK)
    for card in gone:
        deck.remove(card)
    arguments = ["money-cards", "--set", "real_deck=True", "--at"]
    answer = ask("advise", *arguments, f"turn=7, bank=5450, card=8, deck-={gone}")
    changed = sum(last_bet(5450, c, deck[:i] + deck[i + 1 :]) for i, c in enumerate(deck))
    assert answer["reachable"] is None
    assert {each["move"]: number_in(each["value"][0]) for each in answer["moves"]} == {
        True: changed / len(deck),
        False: last_bet(5450, 8, deck),
    }
    earlier = ask("advise", *arguments, f"turn=6, bank=600, card=8, deck={deck}", "--choice", "bet")
    assert (earlier["position"]["least"], earlier["position"]["call"]) == (50, "higher")
    assert "leaves out deck" in run("advise", *arguments, "turn=6, bank=600, card=8").stdout


def test_the_gain_from_playing_on():
    moves = ask("advise", "heartbeats-round")["moves"]
    assert (moves[0]["move"], round(moves[1]["loss"]["approx"], 2)) == ("play on", 408.82)


def test_a_function_called_twice(game):
    path = game(TWO_ROUNDS)
    assert ask("advise", path, "--at", "die=2")["assumed"] == ["stake"]
    assert values(path, "--at", "die=2, stake=10") == {"again": 35, "keep": 20}
    assert values(path, "--at", "die=9, stake=10") == {"keep": 90, "again": 35}
    assert values(path, "--at", "die=2, stake=10, paid=4") == {"again": 39, "keep": 24}


def test_the_total_matters_to_a_target(game):
    arguments = [game(TWO_ROUNDS), "--target", 54, "--at"]
    assert ask("advise", *arguments, "die=5, stake=10")["warnings"][0].startswith("with paid=")
    assert values(*arguments, "die=5, stake=10, paid=3") == {"again": Fraction(1, 6), "keep": 0}
    assert values(*arguments, "die=5, stake=10, paid=4") == {"keep": 1, "again": Fraction(1, 3)}


def test_a_loop_over_a_tuple_and_a_variable_that_is_dead(game):
    path = game("""
        for prize in (5, 1, 9):
            label = "late" if prize == 9 else "early"
            bonus = roll(2)
            if choose("move", ["take", "leave"]) == "take":
                pay(prize + bonus)
                break
    """)
    assert values(path, "--at", "prize=1, bonus=2") == {"leave": Fraction(21, 2), "take": 3}
    assert values(path, "--at", "label=late, bonus=2") == {"take": 11, "leave": 0}
    assert values(path, "--at", "prize=5, bonus=20") == {"take": 25, "leave": Fraction(21, 2)}
    assert (
        "no play of the game can reach" in run("advise", path, "--at", "prize=5, bonus=20").stdout
    )
    assert "never 4" in refusal("advise", path, "--at", "prize=4, bonus=1")


def test_one_name_at_two_places(game):
    path = game("die = roll(2)\npay(die * choose('n', [1, 2]))\npay(die * choose('n', [3, 4]))\n")
    assert "on line 3, the best move is 4" in run("advise", path, "--at", "die=2").stdout
    assert values(path, "--at", "die=2", "--line", 3) == {4: 8, 3: 6}


def test_a_list_that_is_changed_later(game):
    path = game("""
        hand = [roll(2), roll(2)]
        same = hand
        which = choose("swap", [0, 1])
        hand[which] = roll(6)
        pay(sum(same))
    """)
    assert values(path, "--at", "hand=[1, 2]") == {0: Fraction(11, 2), 1: Fraction(9, 2)}
    assert values(path, "--at", "hand=(7, 2), same=[7, 2]") == {1: 10.5, 0: 5.5}


@pytest.mark.slow
def test_a_game_with_cycles_and_bounds():
    path = ROOT / "bench" / "games" / "pig-duel.game"
    arguments = [path, "--set", "goal=30", "--at", "mine=10, theirs=20, turn=8"]
    truth = values(*arguments, "--exact")
    for each in ask("advise", *arguments, "--bounds")["moves"]:
        assert holds(each["value"][0], truth[each["move"]])


def test_a_position_near_one_that_can_be_reached(game):
    path = game("""
        for level, prize in enumerate([10, 30, 70]):
            skill = chance([0.5, 0.75])
            if choose("move", ["stop", "try"]) == "stop":
                break
            pay(prize * flip(skill) - 40)
    """)
    answer = ask("advise", path, "--at", "level=2", "--at", "skill=90%")
    assert (answer["reachable"], answer["position"]["prize"]) == (False, 70)
    assert answer["moves"][0]["value"][0]["exact"] == "23"
    assert "no play reaches" in refusal("advise", path, "--at", "level=7, skill=0.5")


def test_the_first_choice_is_the_first_at_that_position(game):
    path = game("""
        for turn in range(2):
            sides = choose("die", [2, 4]) if turn == 1 else 6
            thrown = roll(sides)
            pay(choose("take", [thrown, 2]))
    """)
    assert values(path, "--at", "turn=1") == {4: Fraction(11, 4), 2: 2}
    assert ask("advise", path, "--at", "turn=1, thrown=9", "--choice", "die")["reachable"]


def test_the_first_choice_is_first_even_if_a_later_one_has_a_short_cut(game):
    path = game("""
        n = roll(2)
        if flip():
            n = roll(2) * flip() + 1
            pay(choose("first", [0, n]))
        pay(choose("second", [0, n]))
    """)
    assert ask("advise", path, "--at", "n=2")["choice"] == "first"


def test_an_argument_is_not_asked_for_twice(game):
    path = game("""
        def swap(hand):
            which = choose("swap", [0, 1])
            hand[which] = roll(6)

        def play():
            hand = [roll(2), roll(2)]
            swap(hand)
            pay(sum(hand))

        play()
    """)
    answer = ask("advise", path, "--at", "hand=[9, 1]")
    assert answer["position"] == {"hand": [9, 1]}
    assert answer["moves"][0]["value"][0]["exact"] == "25/2"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["secretary", "--at", "numbr=3"], "did you mean 'number'"),
        (["secretary", "--at", "3"], "NAME=VALUE"),
        (["secretary", "--at", "number=3, number=4"], "twice"),
        (["secretary"], "depends on"),
        (["secretary", "--at", "number=[1], best_so_far=True"], "never a list"),
        (["secretary", "--at", "number=roll(6)"], "constant"),
        (["secretary", "--at", "number=3", "--choice", "mov"], "did you mean 'move'"),
        (["money-cards", "--at", "deck-=[1]"], "no 1 left"),
        (["money-cards", "--strategy", "Percent"], "leave out --strategy"),
        (["cashout"], "no choice"),
    ],
)
def test_refusals(arguments, words):
    assert words in refusal("advise", *arguments)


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


CARDS_IN_HAND = """
    from collections import namedtuple
    Card = namedtuple("Card", "rank points")
    hand, worth, pairs = [], {}, set()
    for turn in range(2):
        if choose("move", ["stay", "draw"]) == "stay":
            break
        card = Card(roll(3), 1)
        hand.append(card)
        worth[card] = card
        pairs.add((card.rank, 1))
    pay(sum(each.points + (each in pairs) for each in hand))
    pay(sum(key.rank * each.points for key, each in worth.items()))
"""


@pytest.mark.parametrize("card", ["Card(9, 100)", "(9, 100)", "[9, 100]"])
def test_a_typed_position_has_the_games_own_types_inside(card, game):
    """No play reaches it, so it is built from what was typed."""
    at = f"turn=1, hand=[{card}], worth={{(2, 5): {card}}}, pairs={{(9, 100)}}"
    answer = ask("advise", game(CARDS_IN_HAND), "--at", at)
    assert {move["move"]: number_in(move["value"][0]) for move in answer["moves"]} == {
        "stay": 301,
        "draw": 305,
    }


@pytest.mark.parametrize("card", ["7", "(9, 1, 1)", "(9, 'a')", "None"])
def test_a_part_of_a_type_that_the_game_never_has_is_refused(card, game):
    at = f"turn=1, hand=[{card}], worth={{}}, pairs=set()"
    assert "a part of hand is never" in refusal("advise", game(CARDS_IN_HAND), "--at", at)


def test_a_position_gets_its_likeliest_reading(game):
    path = game("""
        rare = flip(0.1, seen_by="all")
        die = roll(6, seen_by="all")
        pay(die if choose("c", ["keep", "swap"]) == "keep" else 5.5 if rare else 2.5)
    """)
    same, other = (ask("advise", path, "--at", f"die={die}") for die in (6, 4))
    assert same["position"] == {"rare": False, "die": 6} and same["assumed"] == ["rare"]
    assert "the same in all 2 readings" in same["notes"][-1] and not same["warnings"]
    assert other["moves"][0]["move"] == "keep"
    assert other["warnings"] == ['with rare=True, the best move is "swap" instead']


@pytest.mark.slow
def test_the_deck_follows_from_the_hand(game):
    path = game("""
        deck = bag(list(range(1, 41)) * 2)
        hand = sorted(draw(deck) for _ in range(6))
        pay(draw(deck) if choose("c", ["swap", "keep"]) == "swap" else hand[2])
    """)
    assert values(path, "--at", "hand=[1, 1, 2, 39, 40, 40]")["swap"] == Fraction(1640 - 123, 74)
    assert "more of 1" in refusal("advise", path, "--at", "hand=[1, 1, 1, 39, 40, 40]")


def test_a_bag_is_shown_by_its_counts_and_read_back(game):
    path = game("""
        cup = bag([1] * 9 + [5] * 9)
        draw(cup, seen_by="all")
        pay(draw(cup) if choose("c", [0, 1]) else 3)
    """)
    assert "cup=bag({1: 8, 5: 9})" in run("advise", path, "--at", "cup=bag({1: 8, 5: 9})").stdout


def test_a_utility_gives_each_move_a_sure_amount(game):
    path = game("pay(30 if choose('offer', ['deal', 'no deal']) == 'deal' else chance([0, 100]))")
    moves = ask("advise", path, "--utility", "sqrt(x)")["moves"]
    assert [each["certainty_equivalent"]["approx"] for each in moves] == pytest.approx([30, 25])
