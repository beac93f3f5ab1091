"""A fold may take its items in another order only if nothing can tell. CPython is the oracle."""

import random
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import permutations, product

import pytest

from program import EFFORT, ask, exact, refusal, run

THROWS = list(product([1, 2, 3], repeat=3))
HANDS = list(permutations([1, 2, 3, 3], 3))
DECKS = list(permutations([1, 2, 3, 3]))
SHUFFLE = "items = [1, 2, 3, 3]\nrandom.shuffle(items)\n"
# Each with its equally likely results.
DRAWINGS = [
    ("items = [roll(3) for _ in range(3)]", THROWS),
    ("items = []\nwhile len(items) < 3: items.append(roll(3))\npay(0 * roll(2))", THROWS),
    ("items = random.choices([1, 2, 3], k=3)", THROWS),
    ("deck = bag([1, 2, 3, 3])\nitems = [draw(deck) for _ in range(3)]", HANDS),
    (SHUFFLE + "items = items[:3]", HANDS),
    (SHUFFLE, DECKS),
    (SHUFFLE + "require(items[0] == 3)", [deck for deck in DECKS if deck[0] == 3]),
    (SHUFFLE + "require(items[1] == 1)", [deck for deck in DECKS if deck[1] == 1]),
    # Written in the place of `items`.
    ("random.sample([1, 3, 2, 3], 3)", HANDS),
    ("random.sample([3, 3, 3, 2], 3)", list(permutations([3, 3, 3, 2], 3))),
]

SIFT = """
def sift(items):
    for item in items:
        if item == 1: raise KeyError
        if item == 2: raise ValueError
try: result = sift(items) or 0
except KeyError: result = 10
except ValueError: result = 100
"""
RANK = """
class Rank:
    def __init__(self, item): self.item = item
    def __lt__(self, other): return self.item // 2 < other.item // 2
    def __radd__(self, total): return 2 * total + self.item
"""
CAUGHT = "try: result = {}\nexcept ZeroDivisionError: result = 10"
# What the items 1, 2 and 3 may stand for.
MEANINGS = [
    "1, True, 0",
    "False, 0, -1",
    "(1, 0), (True, 0), (0, 5)",
    "(True, 1), (False, 0), (True, 0)",
    "(1, 'a'), (1, 2), (2, 0)",
    "(1, None), (1, 2), (0, 0)",
    "(1, 2), (1,), (2, 1)",
    "(1, 2), None, (2, 1)",
    "(1, 2), (1, 2, 3), (2, 1)",
    "'ab', 'a', 'ba'",
    "'ab', '', 'ba'",
    "'ab', 5, (1, 2)",
    "[1], [True], [0]",
    "Pair(1, 2), (1, 2), Pair(0, 1)",
    "Pair(1, 2), Pair(True, 2), Pair(0, 1)",
    "2, 0, 1",
]
# `@` is what an item stands for.
FOLDS = [
    "max(@ for x in items)",
    "min([@ for x in items])",
    "max(list(@ for x in items))",
    "max(y for y in (@ for x in items))",
    "max((y,) for y in tuple(@ for x in items))",
    "sorted(@ for x in items)",
    "sorted(repr(y) for y in set(@ for x in items))",
    "sorted(repr(y) for y in {@ for x in items})",
    "sorted(repr(y) for y in Counter([@ for x in items]))",
    "any(@[1] == 1 or x == 3 for x in items)",
    "any(@[-2] != 7 for x in items)",
    "all(a != b for a, b in (@ for x in items))",
    "any(b != 2 for a, b in (@ for x in items))",
    "any(len(@) == 2 for x in items)",
    "any('a' in @ for x in items)",
    "any(2 // @ > 1 for x in items)",
    "all(max(@) == 1 for x in items)",
    "sum(1 // @ for x in items)",
]
LOOKUPS = [
    ("", "meanings[x - 1]"),
    ("def meaning(x): return meanings[x - 1]", "meaning(x)"),
    ("", "({1} if x == 1 else {2} if x == 2 else {3})"),
]
USES = [
    "result = {}",
    "try: result = {}\nexcept TypeError: result = 'type'\nexcept Exception: result = 'other'",
    "def inner(): return {}\ndef outer(): return inner()\nuse = outer\n"
    "try: result = use()\nexcept TypeError: result = 'type'\nexcept Exception: result = 'other'",
]
IMPORTS = "import random\nfrom collections import Counter, namedtuple\n"
PAIR = "Pair = namedtuple('Pair', 'a b')\n"


def check(game, drawing, orders, reading):
    """The mean of `result`, or a mistake if Python meets one in any order."""
    is_in_place = drawing.startswith("random.")
    rules = reading.replace("in items", f"in {drawing}") if is_in_place else f"{drawing}\n{reading}"
    path = game(f"{IMPORTS}{rules}\npay(result)")
    results = []
    for items in orders:
        names = {"items": list(items), "Counter": Counter, "namedtuple": namedtuple}
        try:
            exec(reading, names)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            assert "error" in refusal("solve", path), rules
            return
        results.append(names["result"])
    assert exact(path) == Fraction(sum(results), len(results)), rules


@pytest.mark.parametrize(("drawing", "orders"), [DRAWINGS[0], DRAWINGS[5]])
@pytest.mark.parametrize(
    "reading",
    [
        SIFT,
        CAUGHT.format("any(1 / (x - 2) > 0 for x in items)"),
        "def test(): return any(1 / (x - 2) > 0 for x in items)\n" + CAUGHT.format("test()"),
        "seen = set()\nany(seen.add(x) or x == 2 for x in items)\nresult = len(seen)",
        "result = 1 in min({x} for x in items)",
        "def wrap(x): return {x}\nresult = 1 in min(wrap(x) for x in items)",
        RANK + "result = max(Rank(x) for x in items).item",
        RANK + "result = sum(Rank(x) for x in items)",
        "result = max(x % 2 == 0 or x % 2 for x in items) is True",
        "best = -1\nfor x in items: best = max(best, x == 2 or x % 2)\nresult = best is True",
        "seen = set()\nfor x in items: seen.add(x == 2 or 1)\nresult = min(seen) is True",
        "result = any({1: True, 2: False}[x] for x in items)",
        "rows = [[], [], []]\nmax(rows[x - 1] for x in items).append(1)\nresult = len(rows[0])",
    ],
)
def test_a_fold_that_can_tell_the_order_keeps_it(game, drawing, orders, reading):
    check(game, drawing, orders, reading)


def random_fold(seed):
    pick = random.Random(seed).choice
    meanings = pick(MEANINGS)
    definition, lookup = pick(LOOKUPS)
    parts = map(repr, eval(meanings, {"Pair": namedtuple("Pair", "a b")}))
    fold = pick(FOLDS).replace("@", lookup.format(None, *parts))
    use = pick(USES).format(fold)
    told = "result = sum(i * ord(c) for i, c in enumerate(repr(result)))"
    return *pick(DRAWINGS), f"{PAIR}meanings = {meanings}\n{definition}\n{use}\n{told}"


@pytest.mark.parametrize("batch", range(8 * EFFORT))
def test_random_folds(game, batch):
    for seed in range(50 * batch, 50 * batch + 50):
        check(game, *random_fold(seed))


def test_a_mistake_in_any_is_not_hidden_by_another_order(game):
    rules = "items = [roll(3) for _ in range(3)]\nrequire(1 in items)\n"
    rules += "pay(any({1: True, 2: False}[x] for x in items))"
    assert "there is no key 3" in refusal("solve", game(rules))


@pytest.mark.parametrize(
    "reading",
    [
        "any(WORTH[card[0]] > 20 for card in deck)",
        "max((suit == 'h', WORTH[rank]) for rank, suit in deck)",
        "max(WORTH[card[0]] > 3 for card in deck)",
        "len({frozenset(card) for card in deck})",
        "len([card for card in deck if WORTH[card[0]] > 1])",
        "sum(WORTH[rank] for rank, _ in deck)",
    ],
)
def test_a_fold_that_cannot_tell_the_order_leaves_a_deck_face_down(game, reading):
    rules = "WORTH = {rank: i for i, rank in enumerate('A23456789TJQK')}\n"
    rules += "deck = [(rank, suit) for rank in WORTH for suit in 'ch']\nrandom.shuffle(deck)\n"
    rules += f"try: seen = {reading}\nexcept KeyError: seen = None\n"
    rules += "pay((choose('suit', 'ch') == deck[0][1]) * (seen is not None))"
    assert exact(game(IMPORTS + rules)) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("cards", "reading"),
    [
        ("(rank, suit)", "any(card[1] == 'h' and card[0] == 1 for card in hand)"),
        ("(rank, suit)", "all(rank != 2 or suit == 'c' for rank, suit in hand)"),
        ("rank", "max((card % 2 == 1, card) for card in hand) == (True, 3)"),
        ("(rank, suit)", "max(hand) == (3, 'h')"),
        ("str(rank) + suit", "any(card[0] == '1' and card[-1] == 'h' for card in hand)"),
    ],
)
def test_a_hand_that_is_safely_taken_apart_has_no_order(game, cards, reading):
    rules = f"deck = [{cards} for rank in range(4) for suit in 'ch']\nhand = []\n"
    rules += "while choose('more', [True, False]) and len(hand) < 5: hand.append(chance(deck))\n"
    path = game(rules + f"pay({reading} if hand else 0)")
    assert "summaries" in [each["name"] for each in ask("check", path)["reductions"]]


def test_a_rehearsal_prints_nothing(game):
    rules = "def test(x):\n    print('testing', x)\n    return {1: 0, 2: 0, 3: 0}[x]\n"
    rules += SHUFFLE + "found = any(test(x) for x in items)\npay(found + choose('n', [0, 1]))"
    assert run("play", game(IMPORTS + rules), input="1\n", status=None).stdout.count("testing") == 4


@pytest.mark.parametrize("fold", ["sorted(sets)", "max(sets)"])
def test_no_handler_catches_the_refusal_to_rank_sets(game, fold):
    rules = f"sets = [{{roll(2)}}, {{3}}]\ntry: pay(len({fold}))\nexcept TypeError: pay(9)"
    assert "sets and Counters cannot be put in order" in refusal("solve", game(rules))


@pytest.mark.parametrize(
    ("cards", "reading"),
    [
        ("list(Enum)", "len(set(deck))"),
        ("list(IntEnum)", "sum(card for card in deck)"),
        ("[Pair(1, 2), Pair(2, 2)]", "len([card for card in deck if card.a > 1])"),
    ],
)
def test_a_deck_of_instances_stays_face_down(game, cards, reading):
    rules = "import enum\nclass Enum(enum.Enum): A = 1; B = 2\n"
    rules += f"class IntEnum(enum.IntEnum): A = 1; B = 2\n{PAIR}deck = {cards}\nfirst = deck[0]\n"
    rules += f"random.shuffle(deck)\nseen = {reading}\n"
    rules += "pay((choose('guess', [False, True]) == (deck[0] == first)) * (seen > 0))"
    assert exact(game(IMPORTS + rules)) == Fraction(1, 2)
