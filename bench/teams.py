"""Runs the team puzzles through Oddsmith, and a plain encoding of each through OR-Tools CP-SAT.

Prints a Markdown table, and fails if Oddsmith misses a known value or the two disagree.
"""

import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import team_encodings as plain
from measuring import oddsmith, print_table

PEER_SECONDS = 30

# The game with its settings, the best known value, and the encoding if it is small enough to write.
Case = tuple[str, str, Callable[[], plain.Encoding] | None]


def cases() -> Iterator[Case]:
    yield "hats-bugged n=5", "4", partial(plain.bugged, 5)
    yield "hats-bugged", "9", None
    yield "hats-in-line n=5", "211/243", partial(plain.in_line, 5, False)
    yield "hats-in-line", "58025/59049", None
    yield "hats-in-line per_guess=True n=5", "71/27", partial(plain.in_line, 5, True)
    yield "hats-in-line per_guess=True", "521/81", None
    for n, wins in {5: 25, 6: 52, 7: 112, 8: 224, 9: 450}.items():
        yield f"hats-ebert n={n}", f"{wins}/{2**n}", partial(plain.ebert, n)
    for n in (5, 6):
        yield f"hats-colours n={n}", "1", partial(plain.all_colours, n)
    for n in (5, 6):
        yield f"hats-ring n={n}", str(int(n == 6)), partial(plain.ring, n)
    for height, value in {4: "89/256", 5: "358/1024"}.items():
        yield f"hats-levine height={height}", value, partial(plain.levine, height)
    for copies, value in {2: "5/8", 3: "31/64"}.items():
        yield f"chsh copies={copies}", value, partial(plain.chsh, copies)


def ours(question: str, value: Fraction) -> list[str]:
    game, *settings = question.split()
    flags = [word for setting in settings for word in ("--set", setting)]
    run = oddsmith("solve", game, *flags, most=1)
    answer = run.answer
    assert Fraction(answer["team"]["value"]["exact"]) == value, question
    status = "proved" if answer["guarantee"] == "exact" else "found"
    return [f"{status} in {run.processor:.2f} s", f"{run.megabytes:,.0f} MB"]


def theirs(encoding: plain.Encoding, value: Fraction) -> str:
    started = time.process_time()
    found, is_proved = encoding.solve(PEER_SECONDS)
    seconds = time.process_time() - started
    assert found is None or found == value or (found < value and not is_proved)
    if is_proved:
        return f"proved in {seconds:.2f} s"
    status = "found" if found == value else "nothing" if found is None else f"only {found}"
    return f"{status} in {seconds:.0f} s"


def rows() -> Iterator[list[str]]:
    for question, known, encode in cases():
        own = ours(question, Fraction(known))
        peer = theirs(encode(), Fraction(known)) if encode else "too large to write"
        yield [f"`{question}`", known, *own, peer]


def main() -> None:
    print_table("Teams", ["Game", "Value", "Oddsmith", "Its memory", "CP-SAT"], rows())


if __name__ == "__main__":
    main()
