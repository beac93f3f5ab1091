"""Random games whose loops search a list or build a new one from it, with many near misses."""

import random

DRAWS = ["roll(2)", "roll(3)", "roll(3)", "flip()", "chance([1, True, 2])", "chance([0, 1 / 2])"]

# Each leaves its finding in `n`.
SEARCHES = [
    "n += all(x != 2 for x in log)",
    "n += any(x > 1 for x in log)",
    "n += any(x is True for x in log)",
    "n += any(x == turn for x in sorted(log))",
    "n += any(x == 1 for x in log[1:])",
    "n += any(x == i for i, x in enumerate(log))",
    "n += any(x == y for x, y in zip(log, [2, 1, 1]))",
    "n += all(log.count(x) == 1 for x in log)",
    "n += any(x + y == 3 for x in log for y in log)",
    "n += all(any(x < y for y in log) for x in [1, 2])",
    "n += any(x == len(log) for x in log)",
    "n += any(counted(x) for x in log) + calls",
    "n += any((n := n + x) > 3 for x in log)",
    "n += all(1 / (x - 2) for x in log)",
    "n += any([x == 2 for x in log]) + len([x for x in log if x == 1])",
    "n += sum(1 for x in log if x == 1)",
    "n += max((1 for x in log if x == 1), default=0)",
    "n += next((x for x in log if x > 1), 0)",
    "for x in log:\n    if x == 2: n = 5",
    "for x in log:\n    if x == 1: n += 1",
    "for x in log:\n    if x == 1: pay(1)",
    "for x in log:\n    n = 0 if n else 1",
    "for x in log:\n    if x == 1: n = 1\n    if x == 2: n = 2",
    "for x in log:\n    if x == 1: n = 1\n    elif n == 1: n = 2",
    "for x in log:\n    n = x",
    "x = 0\nfor x in log: pass\nn += x",
    "for x in log:\n    if x == 2: break\nelse: n += 1",
    "require(all(x != 3 for x in log))",
]

# What is read of the list so far, as `i` goes up.
PREFIXES = [
    "log[:i].count(1) > log[:i].count(2)",
    "log[:i].count(1) % 2",
    "log[: i + 1].count(1) % 2",
    "log[: i - 1].count(2) % 2",
    "log[: i - 2].count(2) % 2",
    "log[:-i].count(1) % 2",
    "log[1:i].count(1) % 2",
    "log[:i].count(log[i]) % 2",
    "log[:i].count(log[i - 1]) % 2",
    "log[:i].count(log[0]) % 2",
    "2 in log[:i]",
    "sum(log[:i]) > i",
    "sum(log[: i + 1]) % 2",
    "sum(log[: i - 1]) % 2",
    "sum(log[: i - 2]) % 2",
    "sum(log[:-i]) % 2",
    "sum(log[1:i]) % 2",
    "sum(log[:i:2]) % 2",
    "sum(log[: 4 - i]) % 2",
    "log[i] > max(log[:i])",
    "log[i] in log[:i]",
    "log[i - 1] == max(log[:i])",
    "log[0] == max(log[:i])",
    "log[-1] in log[:i]",
    "log[:i][-1] == 1",
    "log[:i] == sorted(log[:i])",
    "len(set(log[:i])) == i",
    "any(x == 2 for x in log[:i])",
    "max(log[:i]) is True",
    "max(log[:i]) < max(log[i:])",
    "chance(log[:i]) == 1",
]
LISTS = [
    "log = [{d} for _ in range(4)]",
    "log = tuple({d} for _ in range(4))",
    "log = [1, 2, 1, 2, 3]\nrandom.shuffle(log)",
    "log = list(range(4))\nrandom.shuffle(log)",
    "log = random.sample([1, 1, 2, 2, 3], 4)",
    "log = [{d} for _ in range(4)]\nother = log",
]
WALKS = [
    "n = all({test} for i in range(1, 4))",
    "n = sum({test} for i in range(1, 4))",
    "for i in range(1, 4):\n    n = 2 * n + ({test})\n    {then}",
    "for i in range(1, 4):\n    {then}\n    n = 2 * n + ({test})",
    "for i in range(3, 0, -1):\n    {then}\n    n = 2 * n + ({test})",
    "i = 1\nwhile i < 4:\n    {then}\n    n = 2 * n + ({test})\n    i += 1",
    "for i in [1, 3, 2]:\n    {then}\n    n = 2 * n + ({test})",
    "for _ in range(2):\n    for i in range(1, 4):\n        n += ({test}) * flip()",
]
STEPS = ["pass", "n += flip()", "n += flip()", "log += type(log)([roll(2)])", "log = log[::-1]"]
STEPS += ["log = list(log)\n    log[i] = roll(2)", "if flip(): continue", "n += ({test}) * flip()"]

CHANGES = [
    "log.append({d})",
    "log += [{d}]",
    "log = [{d}] + log",
    "log = log[1:] + [{d}]",
    "log = [x if kept else {d} for x, kept in zip(log, {mask})]",
    "log = [x if kept else {d} for x, kept in zip(log, {mask})]",
    "log[:] = [x if kept else {d} for x, kept in zip(log, {mask})]",
    "log = [{d} if x == 1 else x for x in log]",
    "log = [{d} if x == 1 else log[0] for x in log]",
    "log = [x + ({d} > 1) for x in log[:2]]",
    "log = [x if {pick} else {d} for x in log[:2]]",
    "other = [x if kept else {d} for x, kept in zip(log, {mask})]",
    "other = [{d} if x == 1 else x for x in log]\nlog = other",
    "other = log",
    "other = log\nlog = [{d} if x == 1 else x for x in log]",
    "other, log = log, [x + {d} for x in other[:2]]",
    "log = list({d} if x == 1 else x for x in log)",
    "for x in log[:3]:\n    n += x * {d}",
    "for x in other:\n    n += x * flip()",
    "log.sort()",
    "log.reverse()",
]

PAYOFFS = ["n", "n", "n + len(log)", "n + len(set(log))", "n + sum(log)", "n + 3 * log[0]"]
PAYOFFS += ["n + 3 * other[0]", "n + len(other)", "n + log[-1] * other[-1]"]

COUNTED = """calls = 0
def counted(x):
    global calls
    calls += 1
    return x == 3
"""


def prefix_game(dice, draw):
    walk = dice.choice(WALKS)
    steps = [each for each in STEPS if "while" not in walk or "continue" not in each]
    then = dice.choice(steps).format(test=dice.choice(PREFIXES))
    return f"""import random
n, other = 0, [1, 2]
{dice.choice(LISTS).format(d=draw)}
{walk.format(test=dice.choice(PREFIXES), then=then)}
pay({dice.choice([*PAYOFFS, *["n"] * 8])})
"""


def loop_game(seed):
    dice = random.Random(seed)
    draw = dice.choice(DRAWS)
    if dice.random() < 0.4:
        return prefix_game(dice, draw)
    has_choices = dice.random() < 0.5

    def change(name):
        mover = f"choose('{name}', " if has_choices else "chance("
        mask = mover + "[(True, False), (False, True), (False, False)])"
        return dice.choice(CHANGES).format(d=draw, mask=mask, pick=mover + "[0, 1])")

    body = [change(name) for name in ("keep", "hold")[: dice.randint(1, 2)]]
    if dice.random() < 0.3:
        body.insert(dice.randint(0, len(body)), dice.choice(SEARCHES))
    if has_choices and dice.random() < 0.5:
        body.insert(dice.randint(0, len(body)), "if choose('go', [0, 1]): break")
    turn = "\n".join(body).replace("\n", "\n    ")
    rules = f"""n, other = 0, [1, 2]
log = [{draw} for _ in range(2)]
for turn in range(2):
    {turn}
{dice.choice([*SEARCHES, *["pass"] * 8])}
pay({dice.choice(PAYOFFS)})
"""
    return COUNTED * ("counted" in rules) + rules
