"""Runs OpenSpiel's C++ CFR+ on Leduc poker, and prints how soon it reaches each gap.

The gap is what the two best responses gain in all. Only the iterations are timed.
"""

import json
import sys
import time

import pyspiel


def main() -> None:
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    found = []
    seconds = 0.0
    rounds = 0
    gap = float("inf")
    for wanted in map(float, sys.argv[1:]):
        while gap > wanted:
            started = time.process_time()
            for _ in range(1 + rounds // 50):
                solver.evaluate_and_update_policy()
                rounds += 1
            seconds += time.process_time() - started
            gap = pyspiel.nash_conv(game, solver.average_policy())
        found.append({"rounds": rounds, "seconds": seconds})
    print(json.dumps(found))


if __name__ == "__main__":
    main()
