"""Random programs in which a generator and its caller share lists, and may change them."""

import random

IN_GENERATOR = [
    "yield n",
    "yield len(given) + len(table) + scale",
    "yield tuple(given)",
    "yield [n]",
    "yield own",
    "yield given",
    "yield len(own)",
    "yield from table[:2]",
    "yield from [scale for scale in given]",
    "own.append(n)",
    "given.append(n)",
    "given.append(n); yield n; given.pop()",
    "table.append(n)",
    "given = [n]",
    "yield first_of()",
    "yield next(iter(book))",
    "yield str(scale)",
    "if n > 1: return",
    "if n: yield from numbers(given, n - 1)",
    "if n: yield from list(numbers(own, n - 1))",
]
IN_LOOP = [
    "pass",
    "mine.append(1)",
    "table[0] += 1",
    "scale += 1",
    "other.append(len(mine))",
    "other.append(len(table))",
    "change(mine)",
    "if item == [] or item == [1]: change(item)",
    "if len(other) > 2: break",
    "if len(other) < 2 and flip(): continue",
    "mine = [7]",
    "spare[0] += 1",
    "book[1] = book.pop(1)",
    "scale = True",
]
USES = [
    "for item in numbers(mine, roll(2)):",
    "for item in list(numbers(mine, roll(2))):",
    "for _, item in enumerate(numbers(mine, 1)):",
    "for item in (each for each in numbers(mine, 1)):",
    "for item in [0 in numbers(mine, 1), any(numbers(mine, 1))]:",
    "for item in list(zip(range(1), numbers(mine, 2))):",
    "for item in zip(range(roll(2) - 1), numbers(mine, 2)):",
    "for item in chain(numbers(mine, 1), table[:1]):",
    "for item in chain(each + scale for each in range(2)):",
    "for item, _ in zip(chain(mine, table), range(4)):",
    "for item, _ in zip(cycle([mine]), chain.from_iterable([table, mine])):",
    "for item, _ in zip(pairwise(table + mine), accumulate(table)):",
    "mine.extend(numbers(mine, 1))\nfor item in [1]:",
    "table += numbers(mine, 0)\nfor item in [1]:",
    "for item, _ in zip(passed_on(mine), range(3)):",
]


def generator_program(seed):
    dice = random.Random(seed)
    return "\n".join(
        [
            "from copy import deepcopy",
            "from itertools import accumulate, chain, cycle, pairwise",
            "table, scale, mine, other, spare, book = [1, 2], 1, [0], [], [3], {1: 0, 2: 0}",
            "def first_of(items=spare):\n    return items[0]",
            "def change(items):\n    items.append(2)\nchange([])",
            "def numbers(given, n):\n    own = []",
            *("    " + line for line in dice.choices(IN_GENERATOR, k=dice.randint(1, 3))),
            "    yield len(own)",
            "def passed_on(items):\n    return ((each, scale) for each in numbers(items, 1))",
            dice.choice(USES),
            "    other.append(deepcopy(item))",
            *("    " + line for line in dice.choices(IN_LOOP, k=dice.randint(1, 2))),
            "record('all', (table, scale, mine, other))\n",
        ]
    )
