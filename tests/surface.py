"""All that a release promises to keep. Run as a script, this pins the build as a new release."""

import inspect
import json
import re
import shutil
import sys
import typing
from pathlib import Path

from program import BUILD, ROOT, ask, run

RELEASES = ROOT / "tests" / "releases"

# Their keys are the user's own names.
FREE_FORM = {"settings", "position", "when", "plan"}

PLANNED = ["hats-ebert", "hats-in-line", "hats-levine", "hats-purse", "hundred-prisoners"]

# These keep the larger games quick.
FLAGS = {
    "cant-stop": "--minimize --set sides=2",
    "hats-bugged": "--set n=5",
    "hats-in-line": "--set n=5",
    "hats-unbugged": "--set n=5",
    "mastermind": "--minimize",
    "mastermind-full": "--set pegs=2 --set colours=3",
    "pig": "--set goal=20",
    "ur": "--set pieces=1",
}
ONLY_PLAYED = {"cant-stop-full", "deal-with-banker", "press-your-luck"}


def questions():
    return (RELEASES / "questions.txt").read_text().splitlines()


def keys_in(data, path=""):
    if isinstance(data, list):
        return set().union(*(keys_in(item, path + "[]") for item in data))
    if not isinstance(data, dict):
        return set()
    found = {f"{path}.{key}" for key in data}
    inner = (keys_in(item, f"{path}.{key}") for key, item in data.items() if key not in FREE_FORM)
    return found.union(*inner)


def shape_of(question):
    words = question.split()
    table = run(*words, "--csv", status=None)
    columns = table.stdout.partition("\n")[0] if table.returncode == 0 else None
    return {"keys": sorted(keys_in(ask(*words))), "columns": columns}


def flags_from(*command):
    """Of a command, and of those under it."""
    own, _, under = run(*command, "--help").stdout.partition("\nSubcommands:")
    listed = re.findall(r"^  (-\S+)", own, re.MULTILINE)
    found = {" ".join(command): sorted(",".join(listed).split(","))}
    for name in re.findall(r"^  ([a-z][\w-]*) ", under.partition("\n\n")[0], re.MULTILINE):
        found |= flags_from(*command, name)
    return found


def parameters_of(function):
    positional, keywords = [], []
    for each in inspect.signature(function).parameters.values():
        if each.kind == each.VAR_KEYWORD and typing.get_origin(each.annotation) is typing.Unpack:
            keywords += [each.name, *typing.get_args(each.annotation)[0].__annotations__]
        elif each.kind in (each.VAR_KEYWORD, each.KEYWORD_ONLY):
            keywords.append(each.name)
        else:
            positional.append(each.name)
    return {"positional": positional, "keywords": sorted(keywords)}


def python_calls():
    import oddsmith  # noqa: PLC0415

    things = {name: getattr(oddsmith, name) for name in oddsmith.__all__}
    things |= {f"jeopardy.{n}": getattr(oddsmith.jeopardy, n) for n in oddsmith.jeopardy.__all__}
    for name, kind in list(things.items()):
        bases = kind.__mro__ if inspect.isclass(kind) else ()
        own = [base for base in reversed(bases) if base.__module__.startswith("oddsmith")]
        members = {key: member for base in own for key, member in vars(base).items()}
        things |= {
            f"{name}.{key}": member
            for key, member in members.items()
            if key == "__init__" or not key.startswith("_")
        }
    return {
        name: parameters_of(thing) if inspect.isfunction(thing) else {}
        for name, thing in sorted(things.items())
    }


def value_in(folder, question):
    return json.loads(run(*question.split(), "--json", cwd=folder).stdout)["value"]


def store_files(folder):
    """Returns questions that read them. Their paths start from the folder."""
    for name in ("games", "strategies", "data"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(ROOT / "tests" / "language", folder / "language")
    shutil.copy(RELEASES / "caller.cpp", folder)
    (folder / "plans").mkdir()

    def stored(pattern):
        return sorted(path.relative_to(folder) for path in folder.glob(pattern))

    asked = [
        f"simulate {path} --strategy Uniform --games 300"
        if path.stem in ONLY_PLAYED
        else f"solve {path} --value-only {FLAGS.get(path.stem, '')}"
        for path in stored("games/*.game")
    ]
    asked += [f"solve {path} --value-only" for path in stored("language/*.game")]
    asked += [f"match {path} Joss --turns 12" for path in stored("strategies/*/*.strategy")]
    for name in PLANNED:
        rules = f"games/{name}.game {FLAGS.get(name, '')}"
        run("solve", *rules.split(), "--save-plan", f"plans/{name}.plan", cwd=folder)
        asked.append(f"solve {rules} --plan plans/{name}.plan")
    return [question.strip() for question in asked]


def pin(folder):
    pinned = {
        "values": {question: value_in(folder, question) for question in store_files(folder)},
        "answers": {question: shape_of(question) for question in questions()},
        "flags": flags_from(),
        "python": python_calls(),
    }
    for name, entries in pinned.items():
        lines = (f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items())
        Path(folder, f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    sys.path.insert(0, str(BUILD / "python"))
    pin(RELEASES / run("--version").stdout.split()[-1])
