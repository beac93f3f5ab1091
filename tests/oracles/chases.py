"""Moves pursuers in many small steps of floating point, along a runner's known path.

Points are complex numbers.
"""

import cmath
import math

STEP = 2e-4


def towards(point, target, reach):
    distance = abs(target - point)
    return target if distance <= reach else point + (target - point) * reach / distance


class Lion:
    def __init__(self, kind, at, speed, reach):
        self.kind, self.at, self.speed, self.reach = kind, at, speed, reach
        self.is_level = at == 0

    def move(self, runner, aim, heading, time):
        reach = self.speed * time
        if self.kind != "radius":
            self.at = towards(self.at, aim if self.kind == "ahead" else runner, reach)
        elif self.is_level:
            seen = self.at / (runner / abs(runner))
            out = seen.real + math.sqrt(max(reach**2 - seen.imag**2, 0))
            self.at = runner * min(out / abs(runner), self.reach if heading else 1)
        else:
            self.at = towards(self.at, 0, reach)
            self.is_level = self.at == 0


class Porter:
    def __init__(self, kind, is_round, degrees, speed):
        self.kind, self.is_round, self.speed = kind, is_round, speed
        self.way_round = 2 * math.pi if is_round else 8
        self.place = degrees / 360 * self.way_round
        self.side = math.floor((degrees + 45) / 90)

    @property
    def at(self):
        if self.is_round:
            return cmath.exp(1j * self.place)
        side = math.floor((self.place + 1) / 2)
        return complex(1, self.place - 2 * side) * 1j**side

    def place_of(self, point):
        if self.is_round:
            return cmath.phase(point)
        side = max(range(4), key=lambda each: (point / 1j**each).real)
        return 2 * side + (point / 1j**side).imag

    def exit_of(self, runner, heading):
        if self.is_round:
            along = (runner / heading).real
            return runner + heading * (math.sqrt(max(along**2 + 1 - abs(runner) ** 2, 0)) - along)
        pairs = (runner.real, heading.real), (runner.imag, heading.imag)
        return runner + heading * min((math.copysign(1, v) - x) / v for x, v in pairs if v)

    def move(self, runner, aim, heading, time):
        if self.kind == "chase" and not heading:
            target = self.place
        elif self.kind == "chase":
            target = self.place_of(self.exit_of(runner, heading))
        elif self.is_round:
            target = self.place_of(runner)
        else:
            target = 2 * self.side + (runner / 1j**self.side).imag
        lag = math.remainder(target - self.place, self.way_round)
        self.place += max(-self.speed * time, min(self.speed * time, lag))


def follow(bodies, start, end, aim, duration, turn=None):
    """One leg, which is an arc if it has a turn. Gives the least gap on it."""
    count = math.ceil(duration / STEP)
    heading = (end - start) / (abs(end - start) or 1)
    least = math.inf
    for i in range(1, count + 1):
        share = i / count
        runner = start * cmath.exp(1j * turn * share) if turn else start + (end - start) * share
        for body in bodies:
            body.move(runner, aim, heading, duration / count)
            least = min(least, abs(runner - body.at))
    return least
