"""Random short games for several players, and their whole trees as CPython plays them."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

ADVERSARY = -1


def random_game(rng, players, hides=False, at_once=False, is_zero_sum=False, steps=4):
    lines = [f"players({players})", "x = 0"]

    def audience():
        if not hides or rng.random() < 0.3:
            return "None"
        return str([p for p in range(players) if rng.random() < 0.4])

    def payment(indent):
        table = [rng.randint(-2, 3) for _ in range(7)]
        for player in range(players):
            if player > 0:
                table = [-pay for pay in table] if is_zero_sum else rng.sample(table, 7)
            lines.append(f"{indent}pay({table}[x % 7], to={player})")

    for step in range(steps):
        kind = rng.choice(["chance", "choose", "choose"] + ["together"] * at_once)
        options = rng.choice(["[0, 1]", "[0, 1]", "[1, 2, 3]", "range(1 + (x % 3 > 0))"])
        if kind == "chance":
            lines.append(f"v = chance({{0: 1, 1: {rng.randint(1, 3)}}}, seen_by={audience()})")
        elif kind == "choose" or step == 0 and not at_once:
            who = rng.choice([rng.randrange(players), step % players, f"x % {players}"])
            lines.append(f'v = choose("c{step}", {options}, by={who}, seen_by={audience()})')
        else:
            lines.append(f'picks = together("c{step}", [[0, 1]] * {players})')
            lines.append("v = sum([pick * (p + 1) for p, pick in enumerate(picks)])")
        if rng.random() < 0.85:  # otherwise the move is only a signal
            lines.append(f"x = ({rng.randint(1, 3)} * x + v + {rng.randint(0, 6)}) % 21")
        if hides and rng.random() < 0.3:
            lines.append(f"show(x % 2, to={audience()})")
        if rng.random() < 0.3:
            lines.append(f"if x % 3 == {rng.randrange(3)}:")
            payment("    ")
            lines += ["    end()"] * (rng.random() < 0.5)
    payment("")
    return "\n".join(lines) + "\n"


@dataclass
class Node:
    pays: tuple = ()  # of the whole play, if it ends here
    player: int | None = None
    name: str = ""
    seen: tuple = ()
    knows: tuple = ()  # what was seen, with what was offered
    options: tuple = ()
    chances: tuple = ()
    children: list = field(default_factory=list)
    x: int = 0  # the variable that a random game keeps


class Stop(Exception):
    pass


def play(code, path):
    """The node that is reached by the options in `path`."""
    path = list(path)
    knows, seen, pays = defaultdict(list), defaultdict(list), []

    def tell(audience, what):
        for player in range(len(pays)) if audience is None else set(audience):
            knows[player].append(what)
            seen[player].append(what)

    def take(node):
        if not path:
            raise Stop(node)
        return node.options[path.pop(0)]

    def chance(weights, seen_by=None):
        shares = tuple(Fraction(weight, sum(weights.values())) for weight in weights.values())
        outcome = take(Node(options=tuple(weights), chances=shares))
        tell(seen_by, outcome)
        return outcome

    def ask(name, options, player):
        knows[player].append(("offer", name, tuple(options)))
        return take(
            Node((), player, name, tuple(seen[player]), tuple(knows[player]), tuple(options))
        )

    def choose(name, options, by=0, seen_by=None):
        pick = ask(name, options, by)
        tell(None if seen_by is None else [*seen_by, by], (name, by, pick))
        return pick

    def adversary(name, options, seen_by=None):
        pick = take(Node(player=ADVERSARY, options=tuple(options)))
        tell(seen_by, (name, None, pick))
        return pick

    def together(name, menus):
        picks = [ask(name, options, player) for player, options in enumerate(menus)]
        for player, pick in enumerate(picks):
            tell(None, (name, player, pick))
        return picks

    def pay(amount, to=0):
        pays[to] += amount

    def end():
        raise Stop(Node(tuple(pays)))

    calls = {"chance": chance, "choose": choose, "together": together, "pay": pay, "end": end}
    calls["adversary"] = adversary
    calls["players"] = calls["team"] = lambda count: pays.extend([0] * count)
    calls["show"] = lambda value, to=None: tell(to, value)
    try:
        exec(code, calls)
        end()
    except Stop as stop:
        stop.args[0].x = calls.get("x")
        return stop.args[0]


def tree_of(rules):
    code = compile(rules, "game", "exec")

    def grow(path):
        node = play(code, path)
        node.children = [grow([*path, option]) for option in range(len(node.options))]
        return node

    return grow([])


def nodes_of(node):
    yield node
    for child in node.children:
        yield from nodes_of(child)


def shares_at(node, mix_at):
    return node.chances if node.player is None else mix_at(node)


def value_of(node, mix_at):
    """`mix_at` gives the chance of each option at a choice."""
    if not node.children:
        return node.pays
    parts = zip(shares_at(node, mix_at), node.children, strict=True)
    worths = [[share * pay for pay in value_of(child, mix_at)] for share, child in parts if share]
    return tuple(map(sum, zip(*worths, strict=True)))


def best_response(root, player, mix_at):
    def onward(weighted):
        total, sets = 0, defaultdict(list)
        while weighted:
            node, weight = weighted.pop()
            if not node.children:
                total += weight * node.pays[player]
            elif node.player == player:
                sets[node.knows].append((node, weight))
            else:
                parts = zip(node.children, shares_at(node, mix_at), strict=True)
                weighted += [(child, weight * share) for child, share in parts if share]
        for members in sets.values():
            total += max(
                onward([(node.children[option], weight) for node, weight in members])
                for option in range(len(members[0][0].options))
            )
        return total

    return onward([(root, 1)])


def induction(node):
    """For a game in which nothing is hidden: the payoffs, and whether a tie changes another's."""
    if not node.children:
        return node.pays, False
    worths, warnings = zip(*map(induction, node.children), strict=True)
    if node.player is None:
        means = (
            sum(a * b for a, b in zip(node.chances, each, strict=True))
            for each in zip(*worths, strict=True)
        )
        return tuple(means), any(warnings)
    best = max(worths, key=lambda pays: pays[node.player])
    tied = {pays for pays in worths if pays[node.player] == best[node.player]}
    return best, any(warnings) or len(tied) > 1


def dominance_rounds(root, is_weak):
    """By information set and by mean payoff. Each round is a sorted list of what it removes."""
    sets = {(node.player, node.knows): node for node in nodes_of(root) if node.player is not None}
    left = {key: list(range(len(node.options))) for key, node in sets.items()}

    def outcome(node, picks, key):
        """The payoff of the set's player, and whether play may go through the set."""
        if not node.children:
            return node.pays[key[0]], False
        if node.player is not None:
            pay, passes = outcome(node.children[picks[node.player, node.knows]], picks, key)
            return pay, passes or (node.player, node.knows) == key
        parts = [outcome(child, picks, key) for child in node.children]
        return sum(a * b[0] for a, b in zip(node.chances, parts, strict=True)), any(
            b[1] for b in parts
        )

    def dominates(key, better, worse):
        gains = []
        for chosen in product(*{**left, key: [worse]}.values()):
            picks = dict(zip(left, chosen, strict=True))
            pay, passes = outcome(root, picks, key)
            gains += [outcome(root, {**picks, key: better}, key)[0] - pay] * passes
        return bool(gains) and (min(gains) > 0 or (is_weak and min(gains) == 0 < max(gains)))

    rounds = []
    while removed := [
        (key, worse)
        for key, own in left.items()
        for worse in own
        if any(dominates(key, better, worse) for better in own if better != worse)
    ]:
        rounds.append(
            sorted((key[0], sets[key].name, sets[key].options[worse]) for key, worse in removed)
        )
        for key, worse in removed:
            left[key].remove(worse)
    return rounds
