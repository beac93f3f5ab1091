"""Random short games for a team, and their best plans, found by trying them all."""

from fractions import Fraction
from itertools import accumulate

from oracles.rivals import ADVERSARY


def random_game(rng, has_adversary=False, has_chance=True):
    players = rng.choice([1, 2, 2, 3] if has_adversary else [2, 2, 3])
    lines = [f"team({players})", "x = 0"]

    def audience(share):
        return [p for p in range(players) if rng.random() < share]

    def payment(indent):
        amounts = rng.choice([[0, 1], [0, 0, 1, 2, 5], [-3, -1, 0, 2]])
        lines.append(f"{indent}pay({[rng.choice(amounts) for _ in range(11)]}[x % 11])")

    deals = ["chance"] * has_chance + ["adversary"] * has_adversary
    kinds = [*deals, rng.choice(deals), "choose", "choose"]
    kinds += rng.sample([*deals, "choose", "choose", "together"], rng.randint(0, 2))
    if rng.random() < 0.4:
        rng.shuffle(kinds)
    for step, kind in enumerate(kinds):
        options = rng.choice(["[0, 1]", "[0, 1]", "[2, 0, 1]", "range(1 + (x % 3 > 0))"])
        if kind == "chance":
            weights = {value: rng.randint(1, 3) for value in range(rng.choice([2, 2, 3]))}
            lines.append(f"v = chance({weights}, seen_by={audience(0.45)})")
        elif kind == "adversary":
            lines.append(f'v = adversary("a", {options}, seen_by={audience(0.45)})')
        elif kind == "choose":
            who = rng.choice([step % players, step % players, f"x % {players}"])
            name = rng.choice(["c", f"c{step}"])
            lines.append(f'v = choose("{name}", {options}, by={who}, seen_by={audience(0.5)})')
        else:
            lines.append(f'picks = together("t", [[0, 1]] * {players})')
            lines.append("v = sum([pick * (p + 1) for p, pick in enumerate(picks)])")
        if rng.random() < 0.85:  # otherwise the move is only a signal
            lines.append(f"x = ({rng.randint(2, 5)} * x + v + {rng.randint(0, 6)}) % 33")
        if rng.random() < 0.25:
            shown = rng.choice(["x % 2", "x % 2", "(x % 2, v)"])
            lines.append(f"show({shown}, to={audience(0.5)})")
        if rng.random() < 0.25:
            lines.append(f"if x % 3 == {rng.randrange(3)}:")
            payment("    ")
            lines += ["    end()"] * (rng.random() < 0.5)
    payment("")
    return "\n".join(lines) + "\n"


class Unplanned(Exception):
    """Play has got to a choice for which the plan has no move yet."""


def value_of(node, option_at, score=Fraction):
    if not node.children:
        return score(node.pays[0])
    if node.player not in (None, ADVERSARY):
        return value_of(node.children[option_at(node)], option_at, score)
    values = [value_of(child, option_at, score) for child in node.children]
    if node.player == ADVERSARY:
        return min(values)
    return sum(chance * value for chance, value in zip(node.chances, values, strict=True))


def values_of_plans(root, score, plan):
    """Of every way to finish a plan, as far as play gets to."""

    def option_at(node):
        if (node.player, node.knows) not in plan:
            raise Unplanned(node)
        return plan[node.player, node.knows]

    try:
        yield value_of(root, option_at, score)
    except Unplanned as unplanned:
        node = unplanned.args[0]
        for option in range(len(node.options)):
            yield from values_of_plans(root, score, {**plan, (node.player, node.knows): option})


def plays_of(node, option_at):
    if not node.children:
        yield node.pays[0]
    for option, child in enumerate(node.children):
        if node.player in (None, ADVERSARY) or option == option_at(node):
            yield from plays_of(child, option_at)


def choices_reached(node, option_at):
    is_choice = node.player not in (None, ADVERSARY)
    if is_choice:
        yield node
    for option, child in enumerate(node.children):
        if not is_choice or option == option_at(node):
            yield from choices_reached(child, option_at)


def best_in_line(purse, colours):
    """For even colours in a line, with `purse[k - 1]` for k right guesses and none wrong."""
    best = Fraction(0)
    # Those who know their hats can stop guessing wherever the purse is largest.
    for amount in reversed(list(accumulate(purse, max))):
        best += max(0, amount - best) / Fraction(colours)
    return best
