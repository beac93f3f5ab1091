"""A state holds only what can still be read. The counts show when that changes."""

import pytest

from program import ask

HERO = "class Hero:\n    def __init__(self): self.lives, self.luck = 3, 0\nhero = Hero()\n"
DECK = "import random\ndeck = list('aabb')\nrandom.shuffle(deck)\n"
DICE = "for _ in range(10):\n    die = roll(6)\n"


@pytest.mark.parametrize(
    ("rules", "states"),
    [
        (DICE + "    pay(die)", 10),
        ("count = 0\n" + DICE + "    count += die * 2", 10),
        ("count = 0\n" + DICE + "    if die > 3:\n        count += 1\nrecord('n', count)", 10),
        ("log = []\n" + DICE + "    log.append(die)", 10),
        ("pay(sum(roll(6) for _ in range(10)) ** 2)", 235),
        ("pay(sum([roll(6) for _ in range(10)]) ** 2)", 235),
        ("pay(max(roll(6) for _ in range(10)))", 55),
        ("pay(sorted(roll(3) for _ in range(5))[2])", 1),
        ("pay(sum(roll_many(10, 6)))", 1),
        ("deck = bag('aabb')\nwhile deck:\n    pay(draw(deck) == 'a')", 8),
        ("def turn():\n    pay(1)\n    if flip():\n        turn()\nturn()", 1),
        ("def turn():\n    return 1 if flip() else turn()\npay(turn())", 1),
        ("log = ''\n" + DICE + "    log += str(die)\n    print(log, sorted(log))", 10),
        (HERO + DICE + "    hero.luck += die\n    pay(hero.lives)", 10),
        (HERO + DICE + "    hero.luck = die\n    pay(hero.luck)", 10),
        (HERO + DICE + "    hero.lives += die > 3\npay(hero.lives**2)", 55),
        ("def dice():\n    while True: yield roll(6)\npay(next(n for n in dice() if n > 4))", 1),
        (DECK + "while deck:\n    pay(deck.pop() == 'a')", 8),
        (DECK + "for card in deck:\n    pay(card == 'a')", 8),
        (DECK + "pay(sorted(deck)[0] == 'a')", 0),
        ("import random\npay(sum(random.choices(range(1, 7), k=10)))", 235),
    ],
)
def test_count(game, rules, states):
    assert ask("solve", game(rules))["states"] == states


def test_check_names_the_variables_that_make_a_game_big():
    answer = ask("check", "cashout")
    assert answer["complete"] and answer["states"] == ask("solve", "cashout")["states"]
    assert [variable["name"] for variable in answer["variables"]] == ["left", "streak"]


def test_a_bag_that_is_filled_by_chance_forgets_the_order(game):
    bagged = game("dice = bag(roll(6) for _ in range(6))\npay(dice.count(choose('c', [1, 2])))")
    assert ask("solve", bagged)["states"] < 1000
