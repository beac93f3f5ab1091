"""Random games that invite the reductions, with near misses that must stop them.

Each has a theme, whose statements and readings are drawn with a few from the others. {d} is a draw,
{k} a small number, {c} a test and {r} a reading.
"""

import random
import re
import string

from oracles.random_programs import templates

SET_UP = {
    "namedtuple": "from collections import namedtuple",
    "accumulate": "from itertools import accumulate",
    "Hero": "class Hero:\n    def __init__(self): self.gold, self.mark = 0, 1",
    "hero": "hero = Hero()",
    "n": "n = 0",
    "score": "score = 1",
    "scale": "scale = 1",
    "stake": "stake = roll(2)",
    "log": "log = []",
    "throws": "throws = []",
    "twin": "twin = log",
    "text": "text = ''",
    "seen": "seen = set()",
    "book": "book = {}",
    "counts": "counts = Counter()",
    "boxes": "boxes = [0] * 4",
    "urn": "urn = [0, 1, 2]",
    "last": "last = None",
    "best": "best = roll(3)",
    "hand": "hand = []",
    "cards": "cards = bag([1, 1, 2, 3, 3, 4] * 2)",
    "deck": "deck = [(rank, suit) for rank in (1, 2) for suit in 'abc']\nrandom.shuffle(deck)",
    "hats": "hats = list(range(5))\nrandom.shuffle(hats)",
    "early": "early = [roll(3) for _ in range(4)]",
    "burst": "def burst(depth):\n    die = roll(3)\n"
    "    return die + burst(depth - 1) if die == 3 and depth else die",
    "spill": "def spill(depth):\n    if flip(): return 1\n    if depth == 0: end()\n"
    "    return 2 + spill(depth - 1)",
    "twice": "def twice(depth): return 1 if depth == 0 or flip() else 2 * twice(depth - 1) + 1",
    "ours": "ours = 0",
    "theirs": "theirs = 1",
    "Side": "from enum import IntEnum\nclass Side(IntEnum): ONE = 1; TWO = 2; THREE = 3",
    "sides": "sides = [0, 0]",
    "sheet": "sheet = {'runs': 0, 'log': [], 'own': {'hp': roll(2)}, 1: 0}",
    "form": "form = sheet",
    "pair": "pair = [0] * 2",
    "bump": "def bump(entries): entries['runs'] += roll(2)",
    "tick": "def tick(): pair[0] += 1",
    "lead": "def lead(): return pair[0] - pair[-1]",
    "pack": "pack = [rank + suit for rank in 'A23' for suit in 'sh']\nrandom.shuffle(pack)",
    "card": "card = '2s'",
    "Tile": "Tile = namedtuple('Tile', 'pips side')",
    "tiles": "tiles = random.sample([Tile(pips, side) for pips in (1, 2) for side in 'ab'], 3)",
    "picks": "picks = random.choices(range(4), k=3)",
    "rows": "rows = [hats[:2], hats[2:4]]",
    "double": "double = early * 2",
    "ring": "ring = 2 * hats",
    "nest": "nest = [log] * 2",
    "shelf": "shelf = dict.fromkeys('ab', log)",
    "stack": "stack = [early] * 2",
    "links": "links = list(zip(early, picks))",
    "chain": "chain = sum([early, picks], [])",
    "back": "back = early[::-1]",
    "sift": "def sift(items):\n    for x in items:\n        if x == 1: raise KeyError\n"
    "        if x == 2: raise ValueError",
    "tried": "def tried(items):\n    try: sift(items)\n    except KeyError: return 1\n"
    "    except ValueError: return 2\n    return 0",
    "Rank": "class Rank:\n    def __init__(self, x): self.x = x\n"
    "    def __lt__(self, other): return self.x // 2 < other.x // 2\n"
    "    def __radd__(self, total): return 2 * total + self.x",
    "stock": "stock = [(rank, suit) for suit in 'xyz' for rank in (1, 2)][1:]",
    "dealt": "dealt = [(1, 'y'), (2, 'y')]",
    "seats": "seats = [None] * 3",
    "owners": "owners = {}",
    "plan": "plan = {'seats': seats}",
    "groups": "groups = [[2]]",
    "bins": "bins = {0: [], 1: []}",
    "front": "front = groups[0]",
    "note": "def note(item): log.append(item)",
    "latest": "def latest(items): return items[-1] if items else 0",
    "pairs": "def pairs(items): return sum(items.count(item) == 2 for item in set(items))",
}
THEMES = {
    "counters": (
        """
        n += 1 ; n += {d} ; n = n + 2 ; score += {d} / 2 ; score -= {d} ; score += n ; n -= 1
        score += burst(2) ; score += spill(1) ; n += twice(2) ; hero.gold += {d} ; n = 0
        score *= 2 ; n, score = score, n ; score += stake * {d} ; stake = 3 - stake ; pay({d})
        hero.gold -= hero.mark ; hero.mark = {d} ; scale /= 2 ; score += scale * {d} ; pay(scale)
        score += {d} / 3 ** n ; score = max(score, {d}) ; log.append({d}) ; require(n != 2)
        """,
        """
        n ; n ; score ; 3 * n - score / 2 ; stake * n ; n * n ; n % 2 ; n > {k} ; n == {k} ; -n
        min(n, 2) ; (n + 1) % 3 ; hero.gold ; hero.gold - n ; len(log) ; sum(log) ; n - 2 < 1
        score / (n + 9) ; burst(1) + n ; n & 1 ; 2 - n > 0 ; max(n, 2) ; n // 2 ; score >= 2.5
        """,
    ),
    "lists": (
        """
        log.append({d}) ; log.append({d}) ; log += [{d}] ; log = log + [{d}] ; note({d})
        twin.append({d}) ; log.sort() ; log = sorted(log) ; log.reverse() ; log = log[-2:]
        if log: log.pop() ; if 1 in log: log.remove(1) ; log.insert(0, {d}) ; twin = list(log)
        log = [x for x in log if x != {k}] ; log.extend([{d}, 1]) ; if log: log[0] = {d}
        text += chance('ht') ; text = chance('ht') + text ; hand.append(chance('ht'))
        book[{d}] = n ; counts[{d}] += 1 ; for x in log: score += x ; for x in log: last = x
        for x in log: counts[x] += 1 ; for x in log: hand.append('ht'[x % 2]) ; twin = log
        for x in early: score = 2 * score + (x > {d})
        for i in range(1, 4): n += early[i - 1] < {d}
        n += sum(a < b for a, b in zip(log, log[1:])) ; log = [1 if x == 2 else x for x in log]
        if log: n += log.pop(random.randrange(len(log))) ; log = [x + len(twin) for x in log]
        if log: log[random.randint(0, len(log) - 1)] += 1 ; if log: n += log[random.randrange(1)]
        if log[1:]: n += log.pop(random.randrange(len(log) - 1)) ; throws.append(({d}, roll(2)))
        if log[1:]: n += log.pop(i := random.randrange(len(log))) * log[i - 1]
        """,
        """
        len(log) ; sum(log) ; max(log, default=0) ; min(log + [2]) ; log.count({k}) ; {k} in log
        log[-2:] == [1, 2] ; latest(log) ; (log + [0])[0] ; len(set(log)) ; sorted(log + [0])[-1]
        sum(sorted(log)[-2:]) ; sum(sorted(log, reverse=True)[:2]) ; sum(log[:2]) ; len(log) > {k}
        sum(x * i for i, x in enumerate(log)) ; sum(x > 1 for x in log) ; pairs(log) ; score
        (1, 2) in throws ; throws.count((2, 1)) ; throws[-1:] == [(1, 1)]
        log == sorted(log) ; latest(twin) ; sum(twin) ; 'hh' in text ; text.endswith('ht') ; n
        text.count('h') ; len(text) ; text[-2:] == 'th' ; text.startswith('h') ; 'h' in text
        text.endswith(('t', 'hh')) ; text.startswith(('th', 'hht')) ; 'hh' in text or 'tt' in text
        ('th' in text) + len(text) ; ('ht' in text) + ('h' in text) + text.endswith('tt')
        'ht' in ''.join(hand) ; hand[-2:] == ['h', 'h'] ; hand.count('t') ; len(book) ; last or 0
        next(iter(book), 0) ; sum(book.values()) ; max(counts.values(), default=0) ; counts[{k}]
        (counts.most_common(1) + [(0, 0)])[0][0] ; chance(log + [0]) ; bool(log) ; any(log)
        """,
    ),
    "labels": (
        """
        seen.add({d}) ; seen.add({d}) ; seen.discard({d}) ; last = {d} ; n += last == {d}
        boxes[roll(4) - 1] += 1 ; boxes[random.randrange(3)] = 1 ; log.append({d}) ; seen.add(1)
        urn[random.randrange(3)] = chance(urn) ; counts[{d}] += 1 ; book[{d}] = {d}
        if cards: last = draw(cards) ; if len(cards) > 1: n += draw(cards) < draw(cards)
        if cards: best = max(best, draw(cards)) ; if deck: hand.append(deck.pop())
        log.append(chance(list(Side))) ; seen.add(chance(list(Side))) ; n += Side.ONE in log
        n += roll(3) <= roll(3) ; n += roll(3) < roll(4) ; cards.add({d}) ; boxes.reverse()
        n += sum(hat == i for i, hat in enumerate(hats)) ; if hats: last = hats.pop()
        for i in range(len(hats)): n += hats[i] == i ; if last in seen: seen.remove(last)
        """,
        """
        len(seen) ; len(seen) ; {d} in seen ; 1 in seen ; last == {d} ; bool(last) ; sum(seen) ; n
        max(boxes) ; boxes.count(0) ; boxes[0] ; all(boxes) ; sum(b > 1 for b in boxes) ; n
        len(set(urn)) ; urn[0] == urn[1] ; urn[0] ; len(set(log)) ; pairs(log) ; last in log
        max(counts.values(), default=0) ; len(set(book.values())) ; last in cards ; len(set(cards))
        len({{suit for _, suit in hand}}) ; sum(rank for rank, _ in hand) ; (1, 'a') in hand
        sum(c > best for c in cards) ; best ; min(seen, default=0) == last ; book.get(last) == last
        [c[1] for c in hand].count('b') ; sorted(log)[:1] == log[:1] ; last == True ; counts[last]
        """,
    ),
    "folds": (
        """
        log.append({d}) ; log.append({d}) ; log += [{d}, roll(2)] ; log.append(flip())
        log.append({d} + 0) ; any(seen.add(x) or x == 2 for x in log) ; n += sum(log)
        log.append(flip((1 + sum(log)) / (2 + 5 * len(log)))) ; log = [{d}] + log ; log += log[:1]
        """,
        """
        tried(log) ; len(seen) ; any(1 / (x - 2) > 0 for x in log) ; any(x > 2 for x in log)
        1 in min(({{x}} for x in log), default=[]) ; max(Rank(x) for x in [0, *log]).x ; sum(log)
        all({{0: 1, 1: 0, 2: 1}}[x] for x in log) ; (log + [0, 0, 0])[2] + sum(log) ; n
        len(log) > 1 and log[1] ; len(log) > 2 and log[2] + log.count(1) ; ([1, 2] + log)[2:] == []
        len(log) > 2 and log[2] + max(log) + log[-1] ; len(log) > 1 and ([0, 1] + log)[3]
        len(log) > 1 and sorted(log)[1] ; len(log) > 2 and log[1] + len(set(log))
        max((x == 2 or x % 2 for x in log), default=0) is True ; any((1,)[:x][0] for x in log)
        min([x > 1 or x for x in log] + [3]) is True ; any(a > 1 for a, b in [(x, 0) for x in log])
        max([(x // 2, x % 2 or None) for x in log] + [(0, 0)])[0]
        max((x > 1, x) for x in [0, *log])[1] ; sum(Rank(x) for x in log)
        """,
    ),
    "sharing": (
        """
        n += early[0] == early[1] ; n += len(set(early)) ; n += early[1] < early[3]
        n += hats[0] < hats[1] ; n += picks[0] == picks[1] ; n += len(set(log)) ; log.append({d})
        log.append({d}) ; n += double[1] == double[2] ; n += links[0][0] == links[1][0]
        """,
        """
        n + double[0] ; n + sum(double) ; n + ring[0] ; n + ring[6] ; n + stack[1][0] ; n + back[3]
        n + (nest == [[1, 2]] * 2) ; len(set(log)) + str(nest).count('1') ; n + links[0][1]
        n + (stack == [[1, 1, 2, 2]] * 2) ; len(set(log)) + ('2' in str(shelf)) ; n + chain[4]
        len(set(log)) + sum(nest[0]) ; n + (double[0] == double[5]) ; n + chain[0]
        """,
    ),
    "entries": (
        """
        sheet['runs'] += {d} ; sheet['runs'] += 1 ; sheet['log'].append({d}) ; pair[0] += {d}
        sheet['own']['hp'] -= {d} ; pair[-1] += 1 ; pair[flip()] += 1 ; bump(sheet) ; tick()
        form['runs'] *= 2 ; sheet[True] += {d} ; sheet['new'] = {d}
        pair[0], pair[1] = pair[1], {d} ; row = [{d}, n]; n += row[0] * row[1]
        last = sheet['own'] ; sheet['own'] = {{'hp': {d}}} ; sheet['log'] = sheet['log'][-1:]
        row = [{d}]; twin = twin or row; row[0] += 1; n += twin[0]
        sheet['log'] += [{d}] ; pay(lead()) ; form = dict(sheet) ; sheet[1] = sheet['runs']
        """,
        """
        sheet['runs'] ; sheet['runs'] > {k} ; len(sheet['log']) ; sum(sheet['log']) ; sheet[1]
        sheet['own']['hp'] ; form['runs'] ; pair[0] - pair[1] ; pair[0] > pair[1] ; lead() ; pair[2]
        max(pair) ; len(sheet) ; sheet['new'] ; last is not None and last['hp'] ; pair[-2] % 2 ; n
        sheet['log'][-1:] == [1] ; sheet.get('runs') ; pair == [1, 1] ; pair[0] * 2 + sheet['runs']
        """,
    ),
    "endings": (
        """
        text += chance('abc') ; text += chance('ab') ; text += chance(['a', 'ab', 'ba']) ; n += 1
        log.append({d}) ; log += [{d}, 1] ; hand.append(chance('ab')) ; log.append(flip())
        hand.append(chance(['a', 'ab', ''])) ; text = chance('ab') + text ; text = text[:-1]
        n += text.endswith('aba') ; n += log[-2:] == [1, 2] ; text = ''.join(hand) ; log = log[1:]
        if text.endswith('ab'): text += 'a' ; log.sort() ; text = text[::-1] ; text += text[-2:]
        """,
        """
        text.endswith('aba') ; text.endswith(('ab', 'bba')) ; text[-3:] == 'aab' ; 'aba' in text
        text.endswith('aa') + len(text) ; text.endswith('ab') + text.count('a') ; text[-2:] == 'b'
        (text + 'a').endswith('aba') ; ('a' + text).endswith('aab') ; text.endswith('') ; n
        ''.join(hand).endswith('aab') ; ''.join(hand[-2:]) == 'ab' ; ''.join(hand)[-3:] == 'aba'
        hand[-2:] == ['a', 'b'] ; hand[-2:] == ['ab', 'a'] ; hand[-2:] == 'ab' ; text[-1:] == ['a']
        log[-3:] == [1, 1, 2] ; log[-2:] == (1, 2) ; tuple(log)[-2:] == (1, 2) ; log[-2:] == [1, 0]
        (log[-3:] == [1, 2, 1]) + sum(log) ; (log[-3:] == [2, 1, 1]) + latest(log) ; len(log)
        (log[-2:] == [1, 1]) + len(log) ; sorted(log)[-2:] == [2, 2] ; log[-2:] != [2, 1]
        text.endswith('bab') + text.startswith('a') ; text.endswith('aab') + (text[-1:] < 'b')
        text.upper().endswith('AB') ; 'aab' in text or text.endswith('bb')
        text[:-1].endswith('ab')
        """,
    ),
    "marks": (
        """
        seats[roll(3) - 1] = {d} ; seats[flip()] = {d} + 1 ; owners[roll(2)] = {d} ; seats[2] = 0
        seats[roll(3) - 1] = {d} - 1 ; owners[{d}] = n ; n += 1 ; seats[0] = seats[1] ; seats[1] = 1
        seats[flip()] = chance([None, 2, 3, 'a', True, 2.5]) ; last = seats[0] ; seats.append({d})
        seats.reverse() ; n += seats[{k} - 1] is None ; owners[1] = owners.get(1, 0) + {d}
        n += owners.pop(1, 0) == 2 ; plan['seats'][0] = {d} ; seats[0] = chance(list(Side))
        """,
        """
        seats[0] is None ; seats.count(None) ; seats[1] == {k} ; None in seats ; {k} in seats ; n
        sum(1 for s in seats if s) ; any(seats) ; all(seats) ; seats[0] == seats[1] ; seats[0] or 0
        len([i for i in range(3) if seats[i] is None]) ; len(set(seats)) ; last == 2 ; len(owners)
        owners.get(1) == 2 ; owners.get(2, 0) ; sum(owners.values()) ; sum(owners) ; not seats[0]
        seats == [2, None, None] ; plan == {{'seats': [2, None, None]}} ; '3' in str(plan)
        seats[0] is True ; seats[1] == 2.0 ; {d} in seats ; seats[0] == Side.TWO ; last or 0
        [s is None for s in seats][1] ; [s or 0 for s in seats][1] ; (seats + [2]).index(2)
        """,
    ),
    "inner lists": (
        """
        groups[-1].append({d}) ; groups[-1].append({d}) ; groups.append([{d}]) ; front.append({d})
        bins[flip()].append({d}) ; bins[flip()].append({d}) ; groups[0].extend([{d}, 1])
        groups[-1].append(x) if (x := {d}) >= groups[-1][0] else groups.append([x])
        groups[0].reverse() ; if bins[0]: bins[0].pop() ; bins[1] = bins[0] ; bins[0].clear()
        groups[-1] += [{d}] ; groups[-1][0] = {d} ; bins[0].extend(bins[1]) ; groups.sort()
        groups.append(groups[0][:]) ; bins[1] = bins[1] + bins[0] ; n += len(groups[-1])
        """,
        """
        len(groups) ; groups[-1][0] ; groups[0][-1] ; max(len(g) for g in groups) ; sum(bins[0])
        max(map(sum, groups)) ; sum(max(g) for g in groups) ; {k} in bins[1] ; len(bins[0]) ; n
        bins[0] == bins[1] ; max(groups)[-1] ; [2, 1] in groups ; groups == [[2, 1, 3]] ; sum(front)
        bins[0][-2:] == [1, 2] ; len(set(bins[1])) ; str(bins).count('2') ; len(sum(groups, []))
        sum(x for g in groups for x in g) ; sum(x * i for i, x in enumerate(groups[0]))
        latest(bins[0]) ; len({{tuple(g) for g in groups}}) ; max(len(b) for b in bins.values())
        sum(a for a, *_ in groups) ; len(list(zip(*groups))) ; bins[0].count({k}) ; bool(bins[1])
        """,
    ),
    "deals": (
        """
        dealt = random.sample(stock, 2) ; dealt = random.sample(stock, 3) ; dealt = stock[:2]
        random.shuffle(stock); dealt = stock[:3] ; random.shuffle(stock); dealt = stock[1:3]
        random.shuffle(stock); dealt = [stock.pop(), stock[0]] ; dealt.append((3, chance('xz')))
        n += sum(rank for rank, suit in dealt) ; n += len({{suit for rank, suit in dealt}})
        for rank, suit in dealt: n = 2 * n % 5 + rank ; dealt = random.sample(dealt, len(dealt))
        """,
        """
        len({{s for r, s in dealt}}) + sorted(r for r, s in dealt)[0] ; n ; dealt[0] == stock[0]
        max(r for r, s in dealt) + (dealt[0][1] == dealt[1][1]) ; dealt[0][1] < dealt[1][1]
        sum(r for r, s in dealt) + any(s == 'x' for r, s in dealt) ; dealt[1][1] == stock[-1][1]
        sum(r for r, s in dealt) * all(s == dealt[0][1] for r, s in dealt) ; len(set(dealt))
        sum(s == t for _, s in dealt for _, t in stock[:2]) ; dealt[0][1] in 'xy' ; ord(dealt[0][1])
        len({{s for r, s in dealt}} | set('xw')) ; [s for r, s in dealt].count(chance('xyz'))
        """,
    ),
    "look-alikes": (
        """
        card = pack.pop() ; card = pack.pop() ; hand.append(pack.pop()) ; n += pack.pop() == card
        n += pack.pop()[0] == 'A' ; log.append(roll(4)) ; last = roll(5) ; n += {d} in picks
        n += picks.count({k}) ; n += any(each[1] == 's' for each in pack[:2]) ; picks.append({d})
        n += any(each.pips == 1 for each in tiles[:2]) ; n += tiles[0].side == 'a' ; n += picks[1]
        n += all(any(x < 2 for x in row) for row in rows) ; n += min(accumulate(picks)) > 0
        for row in rows: n += sum(x > 2 for x in row) ; n += max(accumulate(hats[:3])) > 4
        hand.append(pack.pop()) ; text += chance(card) ; throws.extend(pack.pop())
        """,
        """
        card[0] == 'A' ; card[0] in '23' ; card == '3h' ; card < '3' ; card in pack ; n ; n
        card[0] != 'A' and int(card[0]) ; sum(each[1] == 'h' for each in hand) ; 'As' in hand
        len({{each[0] for each in hand}}) ; len(set(hand)) ; hand.count('2h') ; len(set(picks))
        sum(x > 2 for x in log) ; log[-1:] == [1] ; [x % 2 for x in log][:2] == [1, 0] ; sum(picks)
        last is None or last > 3 ; (last or 0) % 2 ; last == 2 ; picks[0] < 2 ; 2 in picks
        sum(suit == 'h' for _, suit in hand) ; len(set(throws)) ; list(card).count('h')
        sum(x == 'A' for each in hand for x in each) ; chance(card) == 's' ; 'h' in text
        tiles[1][0] ; tiles[1] == tiles[2] ; Tile(1, 'a') in tiles ; rows[0][0] > 1 ; hats[0] == 2
        """,
    ),
    "leads": (
        """
        ours += 1 ; ours += flip() ; theirs += {d} ; theirs += flip() ; ours -= flip() ; ours = 0
        ours, theirs = ours + flip(), theirs + flip() ; ours, theirs = theirs + 1, ours + flip()
        ours, theirs = ours + 2, theirs + {d} ; sides[flip()] += 1 ; ours = max(ours, theirs) + 1
        hero.gold, hero.mark = hero.gold + {d}, hero.mark + 2 ; if flip(): ours = theirs = 0
        if ours >= 3 and ours - theirs > 1: break ; if max(ours, theirs) == 6: break
        """,
        """
        ours - theirs ; ours > theirs ; abs(ours - theirs) >= 2 ; ours >= theirs + 2 ; ours
        max(ours, theirs) > 4 and ours < theirs ; ours - 1 > theirs ; max(ours, 3) - theirs
        (ours + theirs) % 2 ; sides[0] - sides[1] ; max(sides) - min(sides) ; sum(sides) > 3
        hero.gold - hero.mark ; hero.gold < hero.mark < 9 ; theirs - ours + (ours == 5)
        """,
    ),
    "pools": (
        """
        pool = sorted(pool) ; pool.sort(reverse=True) ; pool = pool[1:] ; rest = sorted(pool)[-2:]
        rest = [x for x in pool if x > {k}] ; rest = [x for x in rest if x % 2] ; pool.append({d})
        n += sum(x >= {k} for x in pool) ; rest = [x for x in pool if x > max(rest, default=1)]
        n += len([x for x in pool if x == max(pool)]) ; rest = pool + rest ; n += max(pool)
        for x in pool[:2]: score = 2 * score + x ; pool = [x + 1 for x in pool] ; n += sum(rest)
        """,
        """
        sum(pool) ; max(pool) ; min(pool) ; sum(sorted(pool)[-2:]) ; sum(sorted(pool)[:2]) ; n
        sorted(pool)[2] ; pool[0] ; pool.count({k}) ; {k} in pool ; len(rest) ; sum(rest) ; score
        max(rest, default=0) ; len(set(pool)) ; sum(pool) - min(pool) ; sum(x * x for x in pool)
        sum(1 for x in pool if x > 2) ; sum(sorted(pool, reverse=True)[:3]) > 8 ; sum(pool[1:-1])
        sum(2 if x == 3 else x > 1 for x in pool) ; all(x > 1 for x in pool) ; chance(pool)
        """,
    ),
}
DRAWS = """
    roll(3) ; roll(3) ; roll(3) ; roll(2) ; roll(4) ; random.randrange(3) ; chance([1, 1, 2, 3])
    chance({{0: 1, 1: 2, 2: 2}})
"""
RINGS = """
    for i in range(5): n += hats[i] < hats[(i + 1) % 5]
    for i in range(len(hats)): n += hats[i] % 2 == hats[(i + 2) % len(hats)] % 2
    for i in range(4): n += early[i] == early[(i + 1) % 4]
    for i in range(5): n += hats[i] < hats[(i + 1) % 3]
    for i in range(7): n += early[i % 4] == roll(2)
    for i in range(-2, 4): n += early[(i + 5) % 4] == roll(2)
    for i in range(4): n += early[(i - 1) % 4] < early[i]
"""
POOLS = [
    "[roll(3) for _ in range(5)]",
    "[burst(1) - 1 for _ in range(5)]",
    "sorted(chance({1: 0.5, 2: 0.25, 3.5: 0.25}) for _ in range(5))",
    "sorted([roll(2) + roll(2) for _ in range(5)])",
    "[draw(cards) for _ in range(5)]",
    "roll_many(4, 14)",
]


def with_rival(rules, payoff, has_secrets):
    """Two players take turns to choose, and perhaps only the first sees the dice."""
    rules = rules.replace("'go', [0, 1]", "'go', [0, 1], by=turn % 2")
    if has_secrets:
        rules = re.sub(r"roll\((\d)\)", r"roll(\1, seen_by=[0])", rules)
    return f"players('Ann', 'Bob')\n{rules}pay({payoff}, to=1)\n"


def reducible_game(seed):
    """Gives the rules, and whether they may go on for ever."""
    dice = random.Random(seed)
    theme = dice.choice(list(THEMES))
    draw = dice.choice(templates(DRAWS))
    has_choices = theme != "pools" and dice.random() < 0.3
    is_endless = theme != "pools" and dice.random() < 0.15

    def pick(part):
        own = theme if dice.random() < 0.9 else dice.choice(["counters", "lists", "labels"])
        return fill(dice.choice(templates(THEMES[own][part])))

    def fill(template):
        fields = {
            "d": lambda: fill(draw if dice.random() < 0.85 else dice.choice(templates(DRAWS))),
            "k": lambda: str(dice.randint(1, 3)),
        }
        return "".join(
            literal + (fields[field]() if field else "")
            for literal, field, _, _ in string.Formatter().parse(template)
        )

    def reading():
        """One that reads something that the body sets, if that is soon found."""
        for _ in range(20):
            text = pick(1)
            if any(re.search(rf"\b{name}\b", text) for name in changed):
                break
        return text

    body = [pick(0) for _ in range(dice.randint(1, 3))]
    changed = [name for name in [*SET_UP, "rest"] if re.search(rf"\b{name}\b", " ".join(body))]
    changed += ["pool"] * (theme == "pools")
    if dice.random() < 0.4:
        leave = dice.choice(["break", "break", "end()", "continue", "pay(1)"])
        body.insert(dice.randint(0, len(body)), f"if {dice.choice([reading(), 'flip()'])}: {leave}")
    if has_choices:
        choice = dice.choice(
            ["if choose('go', [0, 1]): break", "if choose('go', [0, 1]): continue"]
        )
        body.insert(dice.randint(0, len(body)), choice)
    head = "while flip(0.4):" if is_endless else f"for turn in range({dice.randint(2, 3)}):"
    if theme == "leads" and not is_endless:
        head = "turn = -1\nwhile (turn := turn + 1) < 5:"
    if theme == "pools":
        head = f"pool, rest = {dice.choice(POOLS)}, []\nfor turn in range(1):"
    if head.startswith("while flip") and dice.random() < 0.3:  # read before the body has run
        head = f"while ({reading()}) != 3 and flip(0.4):"
    payoff = " + ".join(f"({reading()})" for _ in range(dice.choice([1, 1, 2])))
    rules = "\n    ".join([head, *body]) + f"\npay({payoff})\n"
    if dice.random() < 0.1:
        rules += f"record('seen', {reading()})\n"
    if has_choices and not is_endless and dice.random() < 0.4:
        rules = with_rival(rules, dice.choice([f"-({payoff})", reading()]), dice.random() < 0.4)
    if theme == "sharing" and dice.random() < 0.25:
        rules, is_endless = f"{dice.choice(templates(RINGS))}\npay(n * n)\n", False
    for name, code in reversed(SET_UP.items()):
        if re.search(rf"\b{name}\b", rules):
            rules = f"{code}\n{rules}"
    if "early" in rules and "hats" in rules:  # all three in full make millions of states
        rules = rules.replace("picks = random.choices(range(4)", "picks = random.choices(range(2)")
    return "import random\n" + rules, is_endless
