"""Times the questions about Jeopardy!, and prints a Markdown table."""

import json
import statistics
import subprocess
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "oddsmith"
RUNS = 5

# Each with its target.
COMMANDS = {
    "final 17800 12800 8000": "50 ms",
    "final 60000 45000 30000": "50 ms",
    "final 17800 12800 8000 --rivals equilibrium": "",
    "final 8200 7000 6800 --rivals equilibrium": "",
    "odds 5200 3400 1000 --round 2": "",
    "daily-double 2600 2800 0 --round 1 --left 20": "2 s",
    "daily-double 4200 6800 3000 --round 2 --left 22": "2 s",
    "daily-double 10600 11600 2800 --round 2 --left 0": "2 s",
    "daily-double 10600 11600 2800 --round 2 --left 4 --aim wild-card": "2 s",
    "tournament champions-2014": "10 s",
}


def measure(command: str) -> tuple[float, str]:
    seconds = []
    for _ in range(RUNS):
        started = time.perf_counter()
        output = subprocess.check_output([PROGRAM, "jeopardy", *command.split(), "--json"])
        seconds.append(time.perf_counter() - started)
    answer = json.loads(output)
    note = ""
    if "standard_error" in answer:
        note = f"standard errors up to {100 * answer['standard_error']:.2f} points"
    if "regret" in answer:
        note = f"a regret of {100 * answer['regret']:.2g} points"
    if "tournaments" in answer:
        note = f"{answer['tournaments']:,} tournaments"
    return statistics.median(seconds), note


def main() -> None:
    print("| `oddsmith jeopardy` | Time | Target | With |\n|---|---|---|---|")
    for command, target in COMMANDS.items():
        seconds, note = measure(command)
        shown = f"{1000 * seconds:.0f} ms" if seconds < 0.5 else f"{seconds:.1f} s"
        print(f"| `{command}` | {shown} | {target} | {note} |", flush=True)


if __name__ == "__main__":
    main()
