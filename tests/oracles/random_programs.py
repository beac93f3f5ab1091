"""Writes random programs that end, and whose only mistakes are ones of value, not of type.

Each template's {fields} name the types of its parts: i an integer, n any number, b a condition,
s a string, l a list of integers, q any sequence of them, m a list of lists, d a dict,
t a Counter, f a frozenset. Capitals are variables of those types, x is a fresh loop variable, and
B is a block.
"""

import random
import string
from dataclasses import dataclass

from oracles import shim

BATCH = 50
VARIABLES = {
    "I": ["a", "b", "c"],
    "N": ["u"],
    "S": ["w"],
    "L": ["p", "r"],
    "M": ["grid"],
    "D": ["book"],
    "T": ["tally", "spare"],
    "F": ["ice"],
}
LEAVES = {
    "i": ["{I}", "{I}", "{I}", "0", "1", "2", "3", "-2", "7", "size"],
    "n": ["{N}", "{I}", "0.25", "1 / 3", "2 ** 62", "-(2 ** 31)", "10 ** 20 / 7"],
    "b": ["{I}", "{L}", "{I} > 1", "True"],
    "s": ["{S}", '"ab"', '"c"', '""'],
    "l": ["{L}", "{L}", "{L}", "[1, 2]", "[3, 1, 2, 1, 0, 4]", "TABLE"],
    "q": ["{L}", "(2, 0)", "range(3)"],
    "m": ["{M}"],
    "d": ["{D}"],
    "t": ["{T}"],
    "f": ["{F}"],
}
EXPRESSIONS = {
    "i": """
        ({i} + {i}) ; ({i} - {i}) ; ({i} * {i} % 11) ; ({i} // 2) ; (7 // ({i} or 3)) ; ({i} % -3)
        (-{i}) ; (~{i}) ; ({i} & {i}) ; ({i} | {i}) ; ({i} ^ {i}) ; ({i} << 2) ; ({i} >> 1)
        ({i} if {b} else {i}) ; ({i} and {i}) ; ({i} or {i}) ; (0 + ({i} <= {i})) ; abs({i})
        len({l}) ; len({s}) ; len({d}) ; sum({q}) ; min({i}, {i}) ; max({i}, {i}, {i})
        max({q}, default={i}) ; min([{i}] + {l}) ; ({l} + [5])[{i} % -1 - 1] ; {L}[0]
        (int({n}) % 9) ; (round({n}) % 9) ; (floor({n}) % 9) ; (ceil({n}) % 9) ; divmod({i}, 3)[1]
        comb(5, {i} % 7) ; {l}.count({i}) ; ({l} + [1]).index(1) ; {d}.get({i}, {i}) ; len(deck)
        sum({i} for {x} in {q}) ; sum([{x} * {i} for {x} in {q} if {b}]) ; deck.count({i})
        min(({x} + {i} for {x} in {q}), default=0) ; max([0] + {l}, key=lambda k: k % 3)
        len([{x} for {x} in {q} if {b}]) ; sum({d}.values()) ; sum({d}) ; len(set({l}))
        sum({x} * k for {x}, k in zip({q}, {q})) ; sum({x} - k for {x}, k in enumerate({q}))
        sum(len({x}) for {x} in {m}) ; len(list(combinations({l}[:4], 2))) ; ({L} or [0]).pop()
        sum(k - {x} for k, {x} in permutations({l}[:3], 2) if k > 1) ; max(*{l}, 0, {i})
        pure({i}) ; pure({i}, y={i}) ; total({l}) ; fold({i} % 4) ; grow({L}, {i})
        {t}[{i}] ; {t}.total() ; len({f}) ; next(({x} for {x} in {q} if {b}), {i}) ; lcm({i} % 5, 4)
        sum(map(pure, {q})) ; reduce(lambda k, v: (k * 3 + v) % 7, {q}, {i}) ; {s}.find({s})
    """,
    "n": """
        ({n} + {n}) ; ({n} - {i}) ; ({n} * {i}) ; ({n} / 3) ; ({i} / ({n} or 2)) ; ({n} // 0.4)
        ({n} % 1.5) ; ((2 / 3) ** ({i} % 5 - 2)) ; abs({n}) ; max({n}, {n}) ; round({n}, 1) ; {i}
    """,
    "b": """
        {i} < {i} ; {n} >= {n} ; {i} == {i} ; {n} != {i} ; {i} < {i} <= {i} ; not ({b})
        ({b}) and ({b}) ; ({b}) or ({b}) ; {i} in {q} ; {i} not in {d} ; {l} == {l} ; {l} < {l}
        {s} == {s} ; {s} in {s} ; {s} > {s} ; any({x} > {i} for {x} in {q}) ; all({q})
        all({b} for {x} in {q}) ; {d}.get({i}) is None ; {i} in deck ; {i} in {{1, {i}}}
        {t} == {t} ; {t} <= {t} ; {f} < {f} ; {f} in {{{f}, {f}}} ; {f}.isdisjoint({q})
    """,
    "s": """
        ({s} + {s})[:6] ; str({i}) ; {s}[::-1] ; ({s} if {b} else {s}) ; f'{{{I}}}!'
        '-'.join(str({x}) for {x} in {q})[:6]
    """,
    "l": """
        [{i}, {i}] ; ({l} + {l})[:7] ; ([{i}] * 2) ; {l}[1:] ; {l}[::-1] ; {l}[{i}:{i}] ; list({q})
        sorted({q}) ; sorted({l}, reverse=True) ; sorted({q}, key=lambda k: -k % 3) ; {L}.copy()
        [{i} for {x} in {q}] ; [{x} for {x} in {q} if {b}] ; ({l} if {b} else {l}) ; ({L} or {L})
        [k + {x} for k in (0, 1) for {x} in {q}][:6] ; list(reversed({l})) ; {M}[{i} % 2]
        sorted({i} for {x} in range(2)) ; sorted(set({l}) | {{{i}}}) ; same({l}) ; built({i})
        list({d}) ; list(deck) ; [*{l}[:3], {i}] ; sorted({l}, key=pure)
        list({t}.elements())[:5] ; [k for k, _ in {t}.most_common(2)] ; sorted({f}) ; deepcopy({l})
        list(filter(lambda k: k != {i}, {q})) ; list(chain({q}, {q}))[:6] ; list(accumulate({q}))
    """,
    "q": "{l} ; tuple({l}) ; range({i} % 4) ; range(3, {i} % 3, -1) ; ({i}, {i})",
    "m": """
        [{l}, {l}] ; [{l}] * 2 ; [list({l}) for {x} in range(2)] ; {M}[::-1] ; sorted({M})
        deepcopy({M})
    """,
    "d": """
        {{{i}: {i}, {i}: {i}}} ; {{{x}: {i} for {x} in {q}}} ; dict({D})
        {{k: k % 3 for k in range(10)}} ; {{**{d}, {i}: {i}}} ; dict.fromkeys({q}, {i}) ; dict({t})
    """,
    "t": "Counter({q}) ; Counter({d}) ; ({t} + {t}) ; ({t} - {t}) ; ({t} & {t}) ; {t}.copy()",
    "f": "frozenset({q}) ; ({f} | {{{i}}}) ; ({f} - {f}) ; {f}.intersection({q})",
}
LUCK = {
    "i": """
        roll(2) ; chance([{i}, {i}, 0]) ; chance({{{i}: 1, 5: 2.5}}) ; lucky({i}) ; bump()
        choose("pick", [0, 1 + {i} % 2]) ; (draw(deck) if deck else 0) ; walk({i} % 3) ; ping(2)
    """,
    "b": "flip() ; flip(0.3) ; choose('go', [False, True])",
    "l": "roll_many(2, 2) ; chance([{l}, {l}]) ; dealt()",
}
STATEMENTS = """
    {I} = {i} ; {I} = {i} ; {I} += {i} ; {I} -= {i} ; {N} = {n} ; {N} *= {i} ; {N} /= 2 ; {S} = {s}
    {L} = {l} ; {L} = {l} ; {M} = {m} ; {D} = {d} ; {I}, {I} = {i}, {i} ; {L}, {L} = {L}, {L}
    {I} = {I} = {i} ; {I}, *{L} = [{i}] + {l} ; {I}, ({I}, {I}) = {i}, divmod({i}, 3)
    pay({n}) ; pay({i}) ; pay({i}) ; record("i", {i}) ; record("l", {l}) ; record("b", bool({b}))
    if {b}: {D}[{i} % 12] = {i} ; {D}.pop({i}, 0) ; deck.add({i} % 3) ; assert {b} or {b} or {b}
    if {L}: {L}[-1] += {i} ; {l}.sort() ; {L}.reverse() ; del {L}[:1] ; {M}[{i} % 2] = {l}
    if ({I} := {i}) > 2: pay(1) ; {L}[1:2] = [{i}] ; {L}.sort(key=lambda k: -k)
    {T} = {t} ; {T}[{i} % 4] += {i} ; {T}.update({q}) ; {T}.subtract({t}) ; {T} |= {t} ; {F} = {f}
    {F} ^= {f} ; record("l", [({I} := k + 1) for k in {L}])
"""
GROWING = "{L}.append({i}) ; {L} += [{i}] ; {M}[0].insert({i}, {i}) ; {L}.extend({l}[:2])"
COMPOUND = [
    "if {b}:{B}",
    "if {b}:{B}\nelif {b}:{B}\nelse:{B}",
    "for {x} in {q}:{B}",
    "for {I} in range({i} % 3):{B}",
    "for {x} in range(2):{B}\n    if {b}: break{B}\nelse:{B}",
    "for {x}, {I} in enumerate({L}):\n    if {b}: continue{B}",
    "for {x} in reversed({L}):{B}",
    "for {x}, {I} in list({D}.items())[:2]:{B}",
    "{x} = 0\nwhile {x} < 2 and ({b}):\n    {x} += 1{B}",
    "for {x} in reversed(range({i} % 3)):{B}",
    "for {x} in (k + {i} for k in (0, 1) if {b}):{B}",
    "for {x}, {I} in zip(range(2), cycle(tuple({q}))):{B}",
    "for {x} in count(1):\n    if {x} > {i} % 3: break{B}",
    "match {i} % 3, {l}:\n    case 0 | 2, [{I}, _] if {b}: pay(1)\n    case 1, _: pay({i})",
    "if {b}:\n    record('early', a)\n    end()",
]
OPENINGS = [
    "a = roll(4)",
    "a += choose('add', range(abs(b) % 3 + 1))",
    "b = (b + roll(3)) % 4",
    "c = chance({-1: 1, 2: 2.5, a: 3})",
    "u = chance([0.5, True, 1, 10 ** 20])",
    "w = choose('word', ['ab', 'c', ''])",
    "r = roll_many(2, 3)",
    "p = list(choose('keep', list(combinations(r + [a], 2)) or [()]))",
    "pay(roll(7) > a)",
]
PRELUDE = """\
from copy import deepcopy
from functools import reduce
from itertools import accumulate, chain, count, cycle
from math import lcm
size = param(2)
TABLE = param([4, 0, 1])
a, b, c, u, w = 1, 0, 2, 0.5, "x"
p, r, book, deck = [1, 0], [2, 2, 0, 1, 3], {1: 2}, bag([1, 1, 2])
grid, tally, spare, ice = [[0], [1, 2]], Counter([1, 1, 3]), Counter(), frozenset([2])
def pure(x, y=2): return (x * y + c) % 5
def total(items): return sum(item + b for item in items)
def fold(n): return a if n <= 0 else n + fold(n - 1) % 3
def same(items): return items
def grow(items, item):
    if len(items) < 6: items.append(item)
    return len(items)
def built(n):
    items = [n]
    items.append(a)
    return items
def lucky(x):
    if flip(): return x
    pay(1)
    return x + a
def bump():
    global a
    a += 1
    return a
def dealt():
    items = [b]
    items.append(roll(2))
    return items
def walk(n):
    kept = [n]
    if n <= 0 or flip(): return n
    kept.append(walk(n - 1))
    return sum(kept)
def ping(n): return 0 if n == 0 else pong(n - 1)
def pong(n):
    if flip(1 / 3): return ping(n)
    return n + ping(n)
"""


def templates(text):
    return [
        part.strip() for line in text.splitlines() for part in line.split(" ; ") if part.strip()
    ]


@dataclass
class Grammar:
    variables: dict
    leaves: dict
    expressions: dict
    luck: dict
    statements: str
    compound: list


PLAIN = Grammar(VARIABLES, LEAVES, EXPRESSIONS, LUCK, STATEMENTS, COMPOUND)


class Writer:
    def __init__(self, seed, grammar=PLAIN):
        self.grammar = grammar
        self.random = random.Random(seed)
        self.counters = []
        self.fresh = 0
        self.loops = 0
        self.luck = self.random.choice([0.03, 0.08, 0.15])

    def expression(self, kind, depth):
        if kind == "i" and self.counters and self.random.random() < 0.15:
            return self.random.choice(self.counters)
        if kind in self.grammar.luck and self.random.random() < self.luck:
            return self.fill(
                self.random.choice(templates(self.grammar.luck[kind])), min(depth, 1) - 1
            )
        if depth <= 0 or self.random.random() < 0.25:
            return self.fill(self.random.choice(self.grammar.leaves[kind]), 0)
        return self.fill(self.random.choice(templates(self.grammar.expressions[kind])), depth - 1)

    def fill(self, template, depth):
        self.fresh += 1
        counter = f"x{self.fresh}"
        is_loop = template.startswith(("for", "{x} = 0"))
        text = ""
        for literal, field, _, _ in string.Formatter().parse(template):
            text += literal
            if field == "x":
                text += counter
            elif field == "B":
                text += self.block(
                    depth, counter if is_loop and "{x}" in template else None, is_loop
                )
            elif field in self.grammar.variables:
                text += self.random.choice(self.grammar.variables[field])
            elif field:
                text += self.expression(field, min(depth, 2))
        return text

    def block(self, depth, counter, is_loop):
        self.counters += [counter] if counter else []
        self.loops += is_loop
        lines = "\n".join(self.statement(depth - 1) for _ in range(self.random.randint(1, 2)))
        self.loops -= is_loop
        self.counters = [name for name in self.counters if name != counter]
        return "".join("\n    " + line for line in lines.splitlines())

    def statement(self, depth):
        if depth > 1 and self.random.random() < 0.3:
            return self.fill(self.random.choice(self.grammar.compound), depth)
        # A list that grew inside a loop over itself would never let the loop end.
        choices = templates(self.grammar.statements) + ([] if self.loops else templates(GROWING))
        return self.fill(self.random.choice(choices), 2)


def random_program(seed):
    writer = Writer(seed)
    body = [writer.statement(3) for _ in range(writer.random.randint(3, 8))]
    names = [name for group in VARIABLES.values() for name in group] + ["deck", "TABLE"]
    kept = writer.random.sample(names, writer.random.randint(1, 5))
    ending = f"record('end', ({', '.join(kept)},))\npay(a + sum(p) - len(r))\n"
    return PRELUDE + "\n".join(body) + "\n" + ending


def wide_program(seed):
    """Has many states at each place, since it opens with luck and plays its body twice."""
    writer = Writer(seed)
    writer.loops = 1
    opening = writer.random.sample(OPENINGS, writer.random.randint(1, 3))
    body = [writer.statement(3) for _ in range(writer.random.randint(2, 4))]
    body.insert(writer.random.randint(0, len(body)), writer.random.choice(OPENINGS))
    lines = "".join(f"    {line}\n" for line in "\n".join(body).splitlines())
    ending = "pay(a + b * c + u + len(w) + sum(p) - len(r))\n"
    return PRELUDE + "\n".join(opening) + "\nfor lap in range(2):\n" + lines + ending


def small_programs(batch, write=random_program):
    found = []
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        text = write(seed)
        try:
            found.append((text, shim.game_tree(text)))
        except shim.TooBigError:
            continue
    assert len(found) > BATCH // 2
    return found


def sound_programs(batch):
    return [each for each in small_programs(batch) if "fault" not in shim.distribution(each[1])]
