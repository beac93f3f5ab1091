"""Answers one question with Icepool, and prints the answer and its processor time as JSON.

Usage: run_icepool.py sum|risk|best|keep|opposed
"""

import json
import sys
import time
from typing import Any

import icepool


def hundred_dice() -> Any:
    return 100 @ icepool.d6


def best_three() -> Any:
    return icepool.d10.highest(10, 3)


def keep_five() -> Any:
    return icepool.d10.explode(depth=2).highest(10, 5)


class Opposed(icepool.MultisetEvaluator):  # type: ignore[misc]
    """From the highest face down, a side's dice count until the other side has shown one."""

    def initial_state(self, order: Any, *_: Any) -> tuple[int, bool, bool]:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, False, False

    def next_state(self, state: Any, _order: Any, face: int, mine: int, theirs: int) -> Any:
        net, is_mine_shown, is_theirs_shown = state
        mine, theirs = mine * (face <= 14), theirs * (face <= 12)
        is_mine_shown, is_theirs_shown = is_mine_shown or mine > 0, is_theirs_shown or theirs > 0
        net += mine * (not is_theirs_shown) - theirs * (not is_mine_shown)
        return net, is_mine_shown, is_theirs_shown

    def final_outcome(self, final_state: Any, *_: Any) -> int:
        return int(final_state[0])


def opposed_pools() -> Any:
    return Opposed().evaluate(icepool.d20.pool(5), icepool.d20.pool(5))


def risk() -> Any:
    """The losses in a round are found once for each number of dice."""

    def losses(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
        won = [ours > theirs for ours, theirs in zip(attack[::-1], defence[::-1], strict=False)]
        return won.count(False), won.count(True)

    rounds = {
        (ours, theirs): icepool.map(losses, icepool.d6.pool(ours), icepool.d6.pool(theirs))
        for ours in (1, 2, 3)
        for theirs in (1, 2)
    }

    def fight(attackers: int, defenders: int) -> Any:
        if attackers == 0 or defenders == 0:
            return attackers, defenders
        return rounds[min(3, attackers), min(2, defenders)].map(
            lambda ours, theirs: (attackers - ours, defenders - theirs), star=True
        )

    ends = icepool.Die([(30, 30)]).map(fight, star=True, repeat="inf")
    return ends.map(lambda attackers, _: attackers > 0, star=True)


def main(question: str) -> None:
    started = time.process_time()
    questions = {"sum": hundred_dice, "risk": risk, "best": best_three}
    die = (questions | {"keep": keep_five, "opposed": opposed_pools})[question]()
    chances = {str(outcome): str(die.probability(outcome)) for outcome in die}
    seconds = time.process_time() - started
    print(json.dumps({"answer": chances.get("True", chances), "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
