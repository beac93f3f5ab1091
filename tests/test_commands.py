"""What comes from the table of commands and options, and how each front end words a hint."""

import ast
import graphlib
import re

import pytest

from program import ROOT, ask, run

COMMANDS = ask("__describe")["commands"]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_and_completion_list_each_option(name):
    flags = {f"--{each['name']}" for each in COMMANDS[name]["options"] if not each["operand"]}
    listed = re.findall(
        r"^  (?:-\w,)?(--[\w-]+)", run(*name.split(), "--help").stdout, re.MULTILINE
    )
    offered = run("__complete", *name.split(), "--").stdout.splitlines()
    assert set(listed) == {line.split("\t")[0] for line in offered} == flags | {"--help"}


def test_every_option_that_is_named_or_read_is_declared():
    declared = {each["name"] for command in COMMANDS.values() for each in command["options"]}
    internal = {"help", "worker", "x-batches", "x-no-batches"}
    internal |= {"x-no-counters", "x-no-reductions", "x-merge"}
    use = re.compile(r'(?:OPTION|(?:arguments|asked)\.(?:has|text|all|count|settings))\(\s*"(.*?)"')
    used = {name for path in ROOT.glob("src/**/*.?pp") for name in use.findall(path.read_text())}
    assert len(used) > 80
    assert used - internal <= declared


def test_the_engine_spells_no_flag():
    folders = ["support", "number", "rules", "game", "graph", "solve", "study"]
    spelt = [
        f"{path.name}: {line.strip()}"
        for folder in folders
        for path in ROOT.glob(f"src/{folder}/**/*.?pp")
        for line in path.read_text().splitlines()
        if re.search(r'"[^"]*--[a-z]', line.partition("//")[0])
    ]
    assert spelt == []


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_a_note_names_its_flag_in_every_format(form):
    done = run("jeopardy", "odds", "5000", "3000", "--round", "2", "--left", "5", *form)
    assert "(--doubles-left)" in done.stdout + done.stderr
    assert not re.search(r"[\x1c-\x1f]|\\u001[c-f]", done.stdout + done.stderr)


@pytest.mark.parametrize("typed", ["1,000", "1_000", "1e3", "$1,000", "2000/2", "1000.0"])
def test_a_number_reads_alike_wherever_it_is_typed(typed, tmp_path):
    (tmp_path / "a.game").write_text("prize = param(1)\npay(prize)\n")
    (tmp_path / "a.csv").write_text(f',left\nup,"{typed}"\n')
    assert ask("simulate", tmp_path / "a.game", "--games", typed)["games"] == 1000
    assert (
        ask("solve", tmp_path / "a.game", "--set", f"prize={typed}")["value"][0]["exact"] == "1000"
    )
    assert ask("solve", tmp_path / "a.csv")["value"][0]["exact"] == "1000"
    assert ask("jeopardy", "final", "3000", typed)["players"][1]["score"] == 1000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_reads_alike_in_each_encoding(encoding, tmp_path):
    (tmp_path / "a.game").write_bytes('"""Café, £5"""\r\npay(1)\r\n'.encode(encoding))
    assert ask("show", tmp_path / "a.game")["description"] == "Café, £5"


def test_the_python_package_has_no_circular_imports():
    imports = {
        path.stem: {
            name
            for node in ast.walk(ast.parse(path.read_text()))
            if isinstance(node, ast.ImportFrom) and node.level == 1
            for name in ([node.module] if node.module else [each.name for each in node.names])
        }
        for path in ROOT.glob("python/oddsmith/*.py")
    }
    imports["_commands"] = {"_options", "_answer"}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 10


def test_the_code_in_the_architecture_page_is_real():
    def squeezed(text):
        return "".join(text.split())

    source = squeezed("".join(path.read_text() for path in ROOT.glob("src/**/*.?pp")))
    page = (ROOT / "docs" / "architecture.md").read_text()
    excerpts = re.findall(r"```cpp\n(.*?)```", page, re.DOTALL)
    assert len(excerpts) == 3
    assert all(squeezed(excerpt) in source for excerpt in excerpts)


@pytest.mark.parametrize("page", ["architecture", "methods"])
def test_the_files_that_the_docs_name_exist(page):
    folders = "|".join(path.name for path in (ROOT / "src").iterdir())
    named = re.findall(rf"`((?:{folders})/[\w/.]*)`", (ROOT / "docs" / f"{page}.md").read_text())
    assert len(named) > 30
    assert [name for name in named if not any(ROOT.glob(f"src/{name}*"))] == []
