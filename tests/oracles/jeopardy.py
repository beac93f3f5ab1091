"""Final Jeopardy! by trying every case."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from statistics import NormalDist


@dataclass
class Final:
    scores: list
    pattern: list
    aim: str = "win"
    ties: str = "tiebreaker"
    carried: tuple = (0, 0, 0)
    cutoff: tuple = (9, 4)

    def flags(self):
        flags = [*self.scores, "--pattern", listed(self.pattern), "--aim", self.aim]
        flags += ["--carried", listed(self.carried)] if self.aim == "total" else []
        flags += ["--cutoff", listed(self.cutoff)] if self.aim == "wild-card" else []
        return [*flags, "--ties", self.ties]

    def payoff(self, me, ends):
        """Every order of finishing that the rules allow is as likely as any other."""
        best = max(ends)
        is_first = ends[me] == best > 0
        keys = [
            (end, 0 if end == best > 0 else score)
            for end, score in zip(ends, self.scores, strict=True)
        ]
        orders = [
            order
            for order in permutations(range(3))
            if keys[order[0]] >= keys[order[1]] >= keys[order[2]]
        ]
        places = [0] if is_first and self.ties == "shared" else [o.index(me) for o in orders]
        if self.aim == "points":
            return Fraction(sum((3, 1, 0)[place] for place in places), len(places))
        won = Fraction(places.count(0), len(places)) if is_first else 0
        if self.aim == "wild-card":
            return won + (1 - won) * NormalDist(*self.cutoff).cdf(ends[me])
        return won

    def worth(self, me, wagers):
        ranked = sorted(range(3), key=lambda player: -self.scores[player])
        total = 0
        for weight, signs in zip(self.pattern, product((1, -1), repeat=3), strict=True):
            ends = [
                max(self.carried[i], 0)
                + max(self.scores[i], 0)
                + signs[ranked.index(i)] * wagers[i]
                for i in range(3)
            ]
            total += weight * self.payoff(me, ends)
        return total / Fraction(sum(self.pattern))

    def curve(self, me, mixes):
        """Each mix is a dict from wagers to chances."""
        others = [i for i in range(3) if i != me]
        curve = []
        for wager in range(max(self.scores[me], 0) + 1):
            total = 0
            for picks in product(*(mixes[i].items() for i in others)):
                wagers = {me: wager, others[0]: picks[0][0], others[1]: picks[1][0]}
                total += picks[0][1] * picks[1][1] * self.worth(me, wagers)
            curve.append(total)
        return curve


def listed(items):
    return ",".join(map(str, items))


def random_final(random, top=12):
    aim = random.choice(["win", "win", "total", "points", "wild-card"])
    return Final(
        [random.randint(-1, top) for _ in range(3)],
        [random.randint(1, 9), *(random.randint(0, 9) for _ in range(7))],
        aim,
        random.choice(["tiebreaker", "shared"]),
        tuple(random.randint(-2, 8) if aim == "total" else 0 for _ in range(3)),
    )


def mixes_in(answer):
    mixes = []
    for player in answer["players"]:
        mix = {}
        for part in player["assumed"]:
            wagers = range(part["from"], part["to"] + 1)
            for wager in wagers:
                mix[wager] = mix.get(wager, 0) + Fraction(part["chance"]["exact"]) / len(wagers)
        mixes.append(mix)
    return mixes
