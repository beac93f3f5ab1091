"""Times the questions about Jeopardy!, and prints a Markdown table."""

from measuring import duration, oddsmith, print_table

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


def row(command: str, target: str) -> list[str]:
    run = oddsmith("jeopardy", *command.split(), most=5, weigh=False)
    answer = run.answer
    note = ""
    if "standard_error" in answer:
        note = f"standard errors up to {100 * answer['standard_error']:.2f} points"
    if "regret" in answer:
        note = f"a regret of {100 * answer['regret']:.2g} points"
    if "tournaments" in answer:
        note = f"{answer['tournaments']:,} tournaments"
    return [f"`{command}`", duration(run.seconds), target, note]


def main() -> None:
    heads = ["`oddsmith jeopardy`", "Time", "Target", "With"]
    print_table("Jeopardy!", heads, (row(*each) for each in COMMANDS.items()))


if __name__ == "__main__":
    main()
