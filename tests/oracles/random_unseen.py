"""Random games with lists of draws that nobody sees, and near misses that must not be put off.

In a template, A and B are the lists, and X and Y are what a loop reads from them.
"""

import random
import re

from oracles.random_programs import templates

DRAWS = """
    roll(sides, seen_by=[]) ; roll(2, seen_by=[]) ; flip(seen_by=[]) ; flip(1 / 3, seen_by=())
    chance([0, 0, sides], seen_by=[]) ; chance({1: 1, 2: 3}, seen_by=[]) ; roll(2, seen_by=[])
    roll(sides, seen_by=[]) ; roll(2, seen_by=[0]) ; roll(_ + 1, seen_by=[]) ; roll(2)
    roll(2 + score, seen_by=[]) ; chance(faces, seen_by=[])
"""
LENGTHS = "n ; n ; n ; n ; n ; 2 ; 1, 3 ; 1 ; 0 ; n + score ; len(faces)"
# The head of a loop, and then X and Y.
LOOPS = """
    for x in A: x, 1 ; for i, x in enumerate(A): x, i ; for x, y in zip(A, B): x, y
    for y, x in zip([1, 2, 0], A): x, y ; for i, (x, y) in enumerate(zip(A, B), 1): x * i, y
    for i in range(n): A[i], i ; for i in range(n): A[i], B[i] ; for i in range(len(A)): A[i], B[i]
    for i in range(len(A)): A[i], A[i] ; for i in range(len(B)): A[i], 1
    for x, y in zip(A, A): x, y ; for x, x in zip(A, B): x, 1 ; for pair in zip(A, B): pair[0], 1
    for x, y in zip(A, B, strict=True): x, y ; for x, y, z in zip(*[[1, 2], [2, 0]], A): z, y
    for i in range(n): A[i - 1], B[i] ; for i in range(2): A[i], 0 ; for x in reversed(A): x, 1
    for i in range(len(A)): A[i], B[0] ; for x in A[1:]: x, 2 ; for i, x in enumerate(A): x, B[i]
"""
STATEMENTS = """
    show(X == roll(2)) ; show(X > Y) ; show(X) ; score += X ; score += X * Y ; pay(X - Y)
    if X == 1: break ; if Y: continue ; if X > 1: end() ; require(X != 2) ; record('last', X)
    kept.append(X) ; kept.append(lambda: X) ; score += sum(X for _ in range(2)) ; show(score)
    for _ in range(2): score += X ; pay(1 / (X + Y - 3)) ; score += half(X)
"""
CHOICES = """
    if choose('go', [0, 1]): break ; pay((choose('go', [0, 1, 2]) == X) - 1 / 3)
    score += choose('go', [0, 1]) * (2 * X - 3) ; if choose('roll', [0, 1]): pay(X - Y)
"""
MEDDLING = """
    sides = 2 ; n = 1 ; faces.append(5) ; score += 1 ; if A: A.pop() ; if len(A) < 3: A.append(1)
    B = B[:1] ; A.reverse() ; twin = A ; pay(len(A)) ; pay(sum(B)) ; if A: A[0] = 2 ; i = 0 ; grow()
    show(A) ; pay(peek()) ; if flip(): end() ; show(roll(2)) ; pay(choose('go', [0, 1]) * roll(2))
"""
SET_UP = {
    "half": "def half(x): return x / 2",
    "grow": "def grow():\n    global sides\n    sides += 1",
    "peek": "def peek(): return sum(A[:1])",
}
NAMES = [("price", "cost"), ("price", "cost"), ("options", "seen"), ("paid", "player")]


def indented(lines):
    return [f"    {line}" for line in lines]


def unseen_game(seed):
    dice = random.Random(seed)

    def pick(text):
        return dice.choice(templates(text))

    def meddling():
        return [pick(MEDDLING)] * (dice.random() < 0.15)

    head, reads = pick(LOOPS).rsplit(": ", 1)
    x, y = reads.split(", ")
    body = [pick(STATEMENTS) for _ in range(dice.randint(1, 2))] + meddling()
    if dice.random() < 0.75:
        body.insert(dice.randint(1, len(body)), pick(CHOICES))
    loop = [f"{head}:", *indented(body)] + ["else:", f"    {pick(MEDDLING)}"] * (
        dice.random() < 0.1
    )
    if dice.random() < 0.1:
        loop = [dice.choice(["for again in range(2):", "if flip():"]), *indented(loop)]
    lines = [*meddling(), *loop, *meddling()]
    lines = [re.sub(r"\bY\b", f"({y})", re.sub(r"\bX\b", f"({x})", line)) for line in lines]
    for name in "BA":
        if name == "A" or any(re.search(r"\bB\b", line) for line in lines):
            lines.insert(0, f"{name} = [{pick(DRAWS)} for _ in range({pick(LENGTHS)})]")
    lines = ["score, kept = 0, []", *lines]
    lines.append("pay(score + sum(each() if callable(each) else each for each in kept[:1]))")
    if dice.random() < 0.25:
        lines = ["def play():", *indented(lines), "play()"]
    rules = "\n".join(["n = param(2)", "sides = 3", "faces = [1, 2]", *lines, ""])
    if "choose" in rules and dice.random() < 0.2:
        rules = "players(2)\n" + re.sub(r"(choose\('\w+', \[[^]]*\])", r"\1, by=flip()", rules)
        rules = rules.replace("by=flip()", "by=int(flip())").replace("pay(score", "gain(score")
        rules = "def gain(x):\n    pay(x)\n    pay(-x, to=1)\n" + rules
    rules = "".join(f"{code}\n" for name, code in SET_UP.items() if f"{name}(" in rules) + rules
    first, second = dice.choice(NAMES)
    return re.sub(r"\bB\b", second, re.sub(r"\bA\b", first, rules))
