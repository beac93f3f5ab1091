"""Adds objects, functions as values, iterators, exceptions and shuffles to the random programs.

The further fields are obj an instance, vec one with operators, card a frozen dataclass, purse a
changeable one, suit a member of an Enum, point a named tuple, fn a function of an integer, it an
iterator that may be endless, few one that ends, table a defaultdict and line a deque.
"""

import re

from oracles.random_programs import PLAIN, PRELUDE, Grammar, Writer

VARIABLES = {
    "L": ["p", "r", "cards"],
    "OBJ": ["hero", "foe"],
    "VEC": ["here", "there"],
    "CARD": ["top"],
    "PURSE": ["purse"],
    "SUIT": ["trump"],
    "POINT": ["spot"],
    "FN": ["rule", "ticker"],
    "IT": ["stream", "other"],
    "DEFAULT": ["seen_at"],
    "LINE": ["queue"],
}
LEAVES = {
    "obj": ["{OBJ}"],
    "vec": ["{VEC}"],
    "card": ["{CARD}", "Card(1)"],
    "purse": ["{PURSE}"],
    "suit": ["{SUIT}", "Suit.RED", "Suit.BLUE"],
    "point": ["{POINT}"],
    "fn": ["{FN}", "{FN}", "abs", "pure"],
    "it": ["{IT}"],
    "few": ["iter({L})", "islice({IT}, 2)", "{q}"],
    "table": ["{DEFAULT}"],
    "line": ["{LINE}"],
}
EXPRESSIONS = {
    "i": """
        {obj}.hp ; {obj}.hp ; {obj}.power ; {obj}.hit({i}) ; {obj}.hit(by={i}) ; len({obj}.marks)
        Creature.made ; {obj}.twice({i}) ; getattr({obj}, 'hp') ; getattr({obj}, 'rage', {i})
        getattr({obj}, 'hp' if {b} else 'power') ; Creature.hit({obj}, {i}) ; {obj}.friend.hp
        {vec}.x ; {vec}[{i} % 2] ; len({vec}) ; sum({vec}) ; abs({vec}) ; {vec}({i})
        {card}.rank ; {card}.worth() ; {purse}.coins ; len({purse}.items) ; {suit}.value
        (Level.HIGH + {i}) ; int(Level({i} % 2)) ; {point}.x ; {point}[1] ; sum({point})
        {fn}({i}) ; {fn}({i}) ; apply_all({i}, {fn}, {fn}) ; spread(*{l}[:3], **{{'z': {i}}})
        next({it}, {i}) ; next({it}, 0) ; sum({few}) ; max({few}, default=0) ; len(list({few}))
        min({few}, key={fn}, default=0) ; reduce(operator.add, {few}, 0) ; sum({few}, start={i})
        {table}[{i} % 3] ; len({table}) ; {table}.get({i}, 1) ; len({line}) ; sum({line})
        ({line} or [0])[-1] ; safely({i}, {i}) ; guarded({l}, {i}) ; depth({i} % 3) ; memo({i} % 4)
        bisect.bisect(sorted({l}), {i}) ; bisect.bisect_left(sorted({l}), {i}, key=lambda k: k)
        statistics.median_low({l} + [1]) ; statistics.mode({l} + [0]) ; min(math.inf, {i})
        max({i}, -math.inf) ; int({s}[:0] + '11', base=2) ; pow({i}, 2, mod=5) ; kind_of({obj})
        max([{obj}, {obj}], key=operator.attrgetter('hp')).hp ; len({{{vec}, {vec}}})
        Pair({i}).total
        [{vec}, {vec}].count({vec}) ; [{obj}, {OBJ}].count({obj}) ; len({{{suit}, {suit}}})
        list.count({l}, {i}) ; len({{{card}, {card}}}) ; len({{{obj}: 0, {obj}: 1}})
    """,
    "n": """
        statistics.mean(map(Fraction, {l} + [1])) ; statistics.pvariance(map(Fraction, [{i}, 1]))
    """,
    "b": """
        {obj} is {obj} ; {obj} == {obj} ; isinstance({obj}, Boss) ; hasattr({obj}, 'rage')
        {vec} == {vec} ; {vec} != {vec} ; {vec} < {vec} ; {vec} >= {vec} ; bool({vec})
        {i} in {vec}
        {card} < {card} ; {card} == {card} ; {purse} == {purse} ; {suit} is {suit} ; {L} is {L}
        {point} == ({i}, 1) ; {point} < {point} ; {i} in {few} ; any({few}) ; {i} in {table}
        {i} in {line} ; {line} == {line} ; isinstance({i} if {b} else {s}, (str, list))
        type({obj}) is Creature ; {i} < math.inf ; {vec} in [{vec}, {vec}] ; callable({fn})
    """,
    "s": """
        f'{{{I}:>3}}' ; f'{{{I} / 8:.2f}}'[-5:] ; f'{{{I}:+03d}}{{{S}!r}}'[:8] ; str(({i} % 9) / 4)
        '{{}}:{{k:^3}}'.format({i} % 9, k={s})[:7] ; ('%d%%%s' % ({i} % 9, {s}))[:7] ; str({vec})
        repr({point}) ; str({suit}) ; {suit}.name ; repr({card}) ; str([{vec}]) ; str.upper({s})
        format({i} % 9, '04b') ; type({obj}).__name__ ; ''.join(map(str, {few}))[:6]
    """,
    "l": """
        {obj}.marks ; {purse}.items ; list({few}) ; list({few}) ; sorted({few}) ; [*{few}]
        list({vec}) ; list({line}) ; list({table}) ; list(astuple({card})[:1]) ; list.copy({l})
        [k.x for k in sorted([{vec}, {vec}, {vec}])] ; [k.rank for k in sorted([{card}, {card}])]
        [k.value for k in Suit] ; [k(1) for k in [lambda v: v + {x} for {x} in range(2)]]
        sorted({l}, key=cmp_to_key(lambda k, v: v % 3 - k % 3)) ; heapq.nsmallest(2, {l})
        sorted({l}, key={fn}) ; list({point}) ; [v for _, v in reversed({D}.items())]
        [k + len(list(v)) for k, v in groupby({few})] ; list(heapq.merge(sorted({l}), [1]))[:6]
    """,
    "obj": """
        Creature({i}) ; Boss({i}, rage={i}) ; ({obj} if {b} else {obj}) ; {obj}.friend
        copy({obj}) ; deepcopy({obj}) ; {obj}.spawn() ; min([{obj}, {obj}], key=lambda k: k.hp)
    """,
    "vec": """
        Vec({i}, {i}) ; ({vec} + {vec}) ; (-{vec}) ; ({i} * {vec}) ; max({vec}, {vec})
        sum([{vec}, {vec}], Vec(0, 0)) ; copy({vec})
    """,
    "card": """
        Card({i}) ; Card(rank={i}, suit={s}) ; replace({card}, rank={i}) ; min({card}, {card})
    """,
    "purse": "Purse() ; Purse({i}, {l}) ; replace({purse}) ; deepcopy({purse})",
    "suit": "Suit({i} % 3 + 1) ; Suit['GREEN'] ; {suit}.following() ; list(Suit)[{i} % 3]",
    "point": """
        Point({i}, {i}) ; Point(y={i}, x=0) ; {point}._replace(y={i}) ; Point(*divmod({i}, 2))
    """,
    "fn": """
        (lambda k: k + {I}) ; (lambda k, v={i}: k - v) ; adder({i}) ; counter() ; {obj}.hit ; {vec}
        partial(pure, y={i}) ; partial(operator.sub, {i}) ; compose({fn}, {fn}) ; logged({fn})
        ({fn} if {b} else {fn}) ; [{fn}, {fn}][{i} % 2] ; {L}.count ; fold_twice
    """,
    "it": """
        count({i}) ; cycle({l}) ; repeat({i}) ; map({fn}, {it}) ; chain({few}, {it}) ; iter({few})
        naturals({i}) ; (k + {I} for k in {it}) ; accumulate({it}) ; islice({it}, 1, None, 2)
        (k - v for k, v in zip({it}, {it})) ; tee({it})[1] ; starmap(max, pairwise({it}))
        (k * v for k, v in enumerate({it}, start=1)) ; Countdown({i} % 3) ; echo({it})
    """,
    "few": """
        islice({it}, {i} % 4) ; map({fn}, {few}) ; filter({fn}, {few}) ; reversed({l}[:4])
        takewhile({fn}, {few}) ; dropwhile({fn}, {few}) ; filterfalse(None, {few}) ; tree({i} % 3)
        compress({few}, {it}) ; (k + v for k, v in zip_longest({few}, {few}, fillvalue=1))
        (k for k in {few} if {b}) ; Countdown({i} % 3) ; accumulate({few}, max, initial={i})
        map(sum, product({few}, (0, 1))) ; map(operator.itemgetter(0), zip({few}, {it})) ; {vec}
    """,
    "table": "defaultdict(int) ; defaultdict(lambda: {I}, {d}) ; {table}.copy()",
    "line": "deque({q}) ; deque({few}, maxlen=2) ; {line}.copy()",
}
LUCK = {
    "i": """
        {obj}.attack({obj}) ; random.getrandbits(1) ; random.choice({l} or [0]) ; rng.randint(0, 1)
        sum(random.sample(range(3), 2)) ; random.choices([0, 1, 2], [1, 0, 2])[0] ; risky({i})
        {obj}.mood ; gamble({i} % 3)
    """,
    "l": """
        random.sample({l}[:3], len({L}[:1])) ; random.choices([{i}, 1], k=2) ; shuffled({l}[:3])
        shuffled([0, 1, 1]) ; random.sample([3, 1, 2], k=2)
    """,
    "fn": """
        lucky ; (lambda k: k + roll(2)) ; chance([{fn}, {fn}]) ; partial(Creature.attack_by, {obj})
    """,
    "it": "throws() ; (roll(2) for _ in count()) ; iter(lambda: roll(2), 2)",
    "few": "wander(2) ; (flip() + k for k in {L}[:2])",
    "obj": "chance([{obj}, {obj}]) ; shuffled([{obj}, {obj}])[0] ; Creature(roll(2))",
    "vec": "shuffled([{vec}, {vec}]).pop() ; chance([{vec}, {vec}])",
    "card": "chance([{card}, {card}]) ; choose('card', [Card(0), Card(2)])",
    "suit": "chance(list(Suit)) ; choose('suit', list(Suit)[:2])",
}
STATEMENTS = """
    {OBJ} = {obj} ; {obj}.hp = {i} ; {OBJ}.hp -= {i} ; {OBJ}.power = {i} ; {OBJ}.friend = {obj}
    {OBJ}.marks = {l} ; setattr({obj}, 'hp', {i}) ; {OBJ}.rage = {i} ; {obj}.hit({i})
    {VEC} = {vec}
    {VEC} += {vec} ; {CARD} = {card} ; {PURSE} = {purse} ; {PURSE}.coins += {i} ; {SUIT} = {suit}
    {POINT} = {point} ; {I}, {I} = {point} ; {I}, {I} = {vec} ; {FN} = {fn} ; {FN} = {fn}
    {IT} = {it} ; {IT} = {it} ; next({IT}, 0) ; {DEFAULT} = {table} ; {DEFAULT}[{i} % 3] += {i}
    {LINE} = {line} ; {LINE}.rotate({i}) ; if {LINE}: {I} = {LINE}.popleft() ; Creature.made = {i}
    if len({LINE}) < 4: {LINE}.appendleft({i}) ; print({i}, {obj}.hp, f'{{{L}}}', sep='')
    if len({L}) < 4: random.shuffle({L}) ; random.seed({i})
    if len(cards) < 4: random.shuffle(cards) ; if {L}: {I} = {L}.pop() ; if {L}: {L}.pop(0)
    {I} = heapq.heappushpop({L}, {i}) ; record("s", {s}) ; if {L}: {I} = heapq.heappop({L})
    heapq.heapify({L}) ; record("p", {point}) ; {I} = {i} ; {L} = {l} ; pay({i})
"""
COMPOUND = [
    "for {x} in {few}:{B}",
    "match {l}:\n    case [1, *{L}]:  pay(1)\n    case [*_, int({I}), 0 | 4]: pay({i})",
    "for {x} in islice({it}, 2):{B}",
    "for {x}, {I} in zip(range(2), {it}):{B}",
    "try:{B}\n    a = 6 // {i}\nexcept ZeroDivisionError:{B}",
    "try:\n    b = {l}[{i}]{B}\nexcept (IndexError, KeyError):{B}\nelse:{B}",
    "try:{B}\n    c = check({i})\nexcept Bust as bust:\n    c = bust.by\nfinally:{B}",
    "try:\n    a = next({it}) + {d}[{i}]\nexcept StopIteration:{B}\nexcept LookupError:{B}",
    "for {x} in range(2):\n    try:\n        if check({i}): continue\n        break"
    "\n    except ValueError:\n        pay(1)\n    finally:\n        pay(2){B}",
    "match {card}, {point}:\n    case Card(rank=1), _: pay(1)"
    "\n    case _, Point({I}, y=1): pay({i})",
]
IMPORTS = """\
import bisect, heapq, math, operator, random, statistics
from collections import defaultdict, deque, namedtuple
from copy import copy
from dataclasses import astuple, dataclass, field, replace
from enum import Enum, IntEnum, auto
from functools import cache, cached_property, cmp_to_key, partial, total_ordering, wraps
from itertools import *
"""
# Each is written only where its name is used. None uses one that comes later.
DEFINITIONS = {
    "Creature": """
class Creature:
    made = 0
    def __init__(self, hp):
        self.hp, self.marks, self.friend = hp, [], self
        Creature.made += 1
    @property
    def power(self): return self.hp // 2
    @power.setter
    def power(self, power): self.hp = 2 * power
    @property
    def mood(self): return self.hp + roll(2)
    @staticmethod
    def twice(n): return 2 * n
    @classmethod
    def spawn(cls): return cls(1)
    def hit(self, by=1):
        self.hp -= by
        return self.hp
    def attack(self, target): return target.hit(roll(2))
    def attack_by(self, by): return self.hit(by) if flip() else 0
class Boss(Creature):
    def __init__(self, hp, rage=0):
        super().__init__(hp + 1)
        self.rage = rage
    def hit(self, by=1):
        self.rage += 1
        return super().hit(by - 1)
""",
    "Vec": """
@total_ordering
class Vec:
    def __init__(self, x, y): self.x, self.y = x % 7, y % 7
    def __add__(self, other): return Vec(self.x + other.x, self.y + other.y)
    def __neg__(self): return Vec(-self.x, -self.y)
    def __rmul__(self, k): return Vec(k * self.x, k * self.y)
    def __abs__(self): return self.x + self.y
    def __eq__(self, other): return isinstance(other, Vec) and self.x == other.x
    def __hash__(self): return hash(self.x)
    def __lt__(self, other): return self.x < other.x
    def __bool__(self): return self.x != 0
    def __len__(self): return 2
    def __getitem__(self, i): return (self.x, self.y)[i]
    def __call__(self, k): return self.x * k
    def __repr__(self): return f"<{self.x} {self.y}>"
""",
    "Card": """
@dataclass(frozen=True, order=True)
class Card:
    rank: int
    suit: str = "s"
    def worth(self): return min(self.rank, 2)
""",
    "Purse": """
@dataclass
class Purse:
    coins: int = 0
    items: list = field(default_factory=list)
    def __post_init__(self): self.coins %= 5
""",
    "Suit": """
class Suit(Enum):
    RED = auto()
    GREEN = auto()
    BLUE = auto()
    def following(self): return Suit(self.value % 3 + 1)
""",
    "Level": "class Level(IntEnum):\n    LOW = 0\n    HIGH = 1",
    "Point": "Point = namedtuple('Point', 'x y')",
    "Pair": """
class Pair:
    def __init__(self, n): self.n = n
    @cached_property
    def total(self): return self.n + a
""",
    "Countdown": """
class Countdown:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if self.n <= 0: raise StopIteration
        self.n -= 1
        return self.n
""",
    "Bust": """
class Bust(ValueError):
    def __init__(self, by):
        super().__init__("bust")
        self.by = by
""",
    "check": "def check(n):\n    if n > 1: raise Bust(n)\n    return n",
    "kind_of": """
def kind_of(thing):
    match thing:
        case Boss(rage=0): return 0
        case Creature(hp=hp) if hp > 2: return hp
    return -1
""",
    "adder": "def adder(n): return lambda k: k + n",
    "counter": """
def counter():
    total = 0
    def tick(k):
        nonlocal total
        total = (total + k) % 5
        return total
    return tick
""",
    "compose": "def compose(f, g): return lambda k: f(g(k))",
    "logged": """
def logged(f):
    calls = []
    def wrapper(*args, **named):
        calls.append(args)
        return f(*args, **named) + len(calls)
    return wrapper
""",
    "fold_twice": """
def doubled(f):
    @wraps(f)
    def wrapper(k): return 2 * f(k)
    return wrapper
@doubled
def fold_twice(k): return k % 3
""",
    "apply_all": "def apply_all(k, *fs):\n    for f in fs: k = f(k)\n    return k",
    "spread": "def spread(x=0, *rest, z, **more): return x + len(rest) - z + len(more)",
    "safely": """
def safely(n, by):
    try: return n // by
    except ZeroDivisionError: return -1
    finally: book[0] = n
""",
    "guarded": """
def guarded(items, at):
    try: found = items.index(at)
    except ValueError: return 0
    else: return found + 1
""",
    "depth": """
def depth(n):
    def down(k): return n if k == 0 else 1 + down(k - 1)
    return down(n)
""",
    "memo": "@cache\ndef memo(n): return b if n == 0 else n + memo(n - 1)",
    "risky": """
def risky(n):
    try: return check(n + roll(2))
    except Bust as bust: return -bust.by
""",
    "gamble": """
def gamble(n):
    def go(k):
        if k == 0: raise KeyError(n)
        try: return k if flip() else go(k - 1) + 1
        except KeyError:
            if k == 1: raise
            return -k
    try: return go(n)
    except KeyError: return 9
""",
    "naturals": "def naturals(n):\n    while True:\n        yield n + c\n        n += 1",
    "echo": "def echo(items):\n    yield 0\n    yield from items",
    "tree": """
def tree(n):
    if n > 0: yield from tree(n - 1)
    yield n
    if n > 1: yield from tree(n - 2)
""",
    "throws": "def throws():\n    while True: yield roll(2)",
    "wander": """
def wander(n):
    yield n
    if n > 0 and flip():
        for k in wander(n - 1): yield k + n
""",
    "shuffled": "def shuffled(items):\n    random.shuffle(items)\n    return items",
    "rng": "rng = random.Random(1)",
    "cards": "cards = [2, 0, 1]",
    "hero": "hero = Creature(3)",
    "foe": "foe = Boss(2)",
    "here": "here = Vec(1, 2)",
    "there": "there = Vec(0, 3)",
    "top": "top = Card(2, 'h')",
    "purse": "purse = Purse(1)",
    "trump": "trump = Suit.GREEN",
    "spot": "spot = Point(0, 1)",
    "rule": "rule = adder(1)",
    "ticker": "ticker = counter()",
    "stream": "stream = count()",
    "other": "other = iter([2, 0, 1])",
    "seen_at": "seen_at = defaultdict(int)",
    "queue": "queue = deque([1, 0])",
}
ENDINGS = {
    "hero": "hero.hp, hero.marks, hero.friend.hp",
    "foe": "foe.hp",
    "here": "here.x, here.y",
    "top": "top.rank",
    "purse": "purse.coins, purse.items",
    "trump": "trump.name",
    "spot": "spot",
    "ticker": "ticker(1)",
    "stream": "next(stream, None)",
    "other": "next(other, None)",
    "seen_at": "dict(seen_at)",
    "queue": "list(queue)",
    "cards": "cards[:1]",
    "book": "book",
    "p": "p",
    "b": "b, c",
}


def joined(plain, more):
    """Mixes two tables of templates. The new ones count twice."""
    return plain | {kind: f"{plain.get(kind, '')}\n{text}\n{text}" for kind, text in more.items()}


OBJECTS = Grammar(
    PLAIN.variables | VARIABLES,
    PLAIN.leaves | LEAVES,
    joined(PLAIN.expressions, EXPRESSIONS),
    joined(PLAIN.luck, LUCK),
    PLAIN.statements + 2 * STATEMENTS,
    PLAIN.compound + 2 * COMPOUND,
)


def definitions_for(text):
    found = ""
    for name, definition in reversed(DEFINITIONS.items()):
        if re.search(
            r"\b(Creature|Boss)\b" if name == "Creature" else rf"\b{name}\b", found + text
        ):
            found = definition.strip() + "\n" + found
    return found


def object_program(seed):
    writer = Writer(seed, OBJECTS)
    body = "\n".join(writer.statement(3) for _ in range(writer.random.randint(3, 7)))
    kept = [
        shown
        for name, shown in ENDINGS.items()
        if re.search(rf"\b{name}\b", body) and writer.random.random() < 0.6
    ]
    body += f"\nrecord('end', ({', '.join(['a', *kept])},))\npay(a - len(r))\n"
    return IMPORTS + PRELUDE + definitions_for(body) + body
