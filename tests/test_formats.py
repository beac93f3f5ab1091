"""Gambit's formats and CSV tables: as people save them, broken, and as we write them."""

import importlib.util
import re
from fractions import Fraction

import pytest

from program import ROOT, ask, fractions_in, refusal, run

GAMES = ROOT / "tests" / "games"
HEAD = 'EFG 2 R "t" { "A" "B" }\n'
DILEMMA = [[3, 3], [0, 5000], [5000, 0], [1, 1]]


def cells_of(path, tmp_path):
    run("export", path, "--to", tmp_path / "out.nfg")
    lines = (tmp_path / "out.nfg").read_text().split('""\n\n')[-1].splitlines()
    return [list(map(Fraction, line.split())) for line in lines]


@pytest.mark.parametrize(
    "saved",
    [
        b',C,D\nC,"3,3","5000,0"\nD,"0,5000","1,1"\n',
        b'\xef\xbb\xbfA dilemma,,\r\n,,\r\n,C,D\r\nC,"3, 3","$5,000, $0"\r\n'
        b'D,"$0, $5,000","1, 1"\r\n,,\r\n',
        b"Ann\\Bob;C;D\nC;3,3;5000,0\nD;0,5000;1, 1",
        b"sep=;\n;C;D\nC;3,0 | 3,0;5.000,0 | 0\nD;0 | 5000;1 | 1\n",
        b",C,D\nC,(3, 3),(5000, 0)\nD,(0, 5000),(1, 1)\nSource: a note under the table\n",
        b'"3 3","5e3 0"\n"0 10000/2","1.0 1"\n',
        b",,C,D\n,C,3;3,\xa35000;0\n,D,0;5000,100%;1\n".replace(b";", b" "),
        b",C,,D,\nC,3,3,5000,0\nD,0,5000,1,1\n",
        b',,Bob,\n,,C,D\nAnn,C,"3, 3","5000, 0"\n,D,"0, 5000","1, 1"\n',
        "\tC\tD\nC\t3, 3\t5000, 0\nD\t0, 5000\t1, 1\n".encode("utf-16"),
    ],
)
def test_a_table_as_people_save_it(saved, tmp_path):
    (tmp_path / "t.csv").write_bytes(saved)
    assert cells_of(tmp_path / "t.csv", tmp_path) == DILEMMA


def test_one_number_in_a_cell_is_zero_sum(game, tmp_path):
    path = game('Kick\\Dive,1,2\n1,"$1,200",(5)\n2,−3,0.5\n', "t.csv")
    assert cells_of(path, tmp_path) == [[1200, -1200], [-3, 3], [-5, 5], [0.5, -0.5]]
    assert "which Kick wins from Dive" in run("solve", path).stdout
    assert cells_of(game(";a;b\nx;0,58;0,95\n", "t.csv"), tmp_path)[0][0] == Fraction("0.58")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "t.csv",
            ";a;b\nx;3,5;1,5\ny;2,5;0,5\n",
            ":2:3: error: it is not clear whether this cell pays 3 and 5, or 3.5 and -3.5",
        ),
        (
            "t.csv",
            ",a,b\nx,3,3,0,5\n",
            ":2:1: error: this row has 4 cells after its name, but the table has 2 columns",
        ),
        ("t.csv", ",a,b\nx,1,two\n", ":2:5: error: expected payoffs, but found 'two'"),
        (
            "t.csv",
            ',a,b\nx,"1, 2",3\n',
            ":2:10: error: this cell is not written like those before it",
        ),
        ("t.csv", ',a,b\nx,"1, 2', ":2:3: error: this quote is never closed"),
        ("t.csv", "\n", "is empty"),
        (
            "t.nfg",
            'NFG 1 R "t" { "A" "B" } { 2 1 }\n1 2\n3',
            ":3:1: error: the file ends where payoff 4 of 4",
        ),
        (
            "t.nfg",
            'NFG 1 R "t" { "A" "B" } { 1 1 }\n1 2 3',
            ":2:5: error: expected the end of the file",
        ),
        (
            "t.nfg",
            'NFG 1 R "t" { "A" "B" } { 1 1 }\n1 1/0',
            ":2:3: error: expected a payoff, but found 1/0",
        ),
        (
            "t.nfg",
            'NFG 1 R "t" { "A" } { 1 }\n{ { "" 1 } }\n2',
            ":3:1: error: expected an outcome's number from 0 to 1",
        ),
        ("t.nfg", 'NFG 1 R "t" { "A" "B" } { 999999 999999 }', "more than 20,000,000 cells"),
        ("t.nfg", HEAD, "the ending of the other format"),
        (
            "t.efg",
            HEAD + 'p "" 3 1 "" { "a" } 0',
            ":2:6: error: expected a player's number from 1 to 2",
        ),
        ("t.efg", HEAD + 'p "" 1 1 0', ":2:10: error: expected { and the moves"),
        (
            "t.efg",
            HEAD + 't "" 1 "" { 1 }',
            ":2:13: error: this outcome has 1 payoff, but the game has 2",
        ),
        (
            "t.efg",
            HEAD + 'p "" 1 1 "" { "a" } 0\np "" 1 1 "" { "a" "b" } 0',
            ":3:8: error: this information set has 2 moves here, but 1 on line 2",
        ),
        (
            "t.efg",
            HEAD + 'p "" 1 1 "" { "a" } 1 "" { 1 1 }\nt "" 1 "" { 1 2 }',
            ":3:6: error: outcome 1 has other payoffs on line 2",
        ),
        (
            "t.efg",
            HEAD + 'c "" 1 "" { "a" -1 "b" 2 } 0',
            ":2:17: error: a chance cannot be negative",
        ),
    ],
)
def test_a_malformed_file_gets_its_place_and_cause(name, text, message, game):
    assert message in refusal("solve", game(text, name))


@pytest.mark.parametrize("name", ["inner_outcome.efg", "segment.nfg"])
def test_every_cut_is_noticed(name, tmp_path):
    whole = (GAMES / name).read_text().rstrip()
    for length in range(len(whole)):
        (tmp_path / name).write_text(whole[:length])
        assert re.search(r":\d+:\d+: error: ", refusal("check", tmp_path / name))


def test_the_freedoms_of_the_format(tmp_path):
    text = '\ufeffEFG 2 D "a \\"title\\"\non two lines" { "" "" }\n'
    text += 'c "" 1 "" { "a" .5, "b" 5e-1 "c" 0 } 0\n'
    text += 'p "" 1 1 "" { "only" } 0\nt "" 1 "" { 1/3, -1E1, }\nt "" 1\nt "" 2 "" { 9 9 }'
    (tmp_path / "T.EFG").write_bytes(text.replace("\n", "\r\n").encode())
    assert fractions_in(ask("solve", tmp_path / "T.EFG")["value"]) == [Fraction(1, 3), -10]


def test_imperfect_recall_is_named(game):
    driver = 'EFG 2 R "" { "Driver" }\np "" 1 1 "" { "on" "off" } 0\np "" 1 1 0\n'
    driver += 't "" 1 "" { 1 }\nt "" 2 "" { 4 }\nt "" 0\n'
    path = game(driver, "driver.efg")
    assert not ask("check", path)["tree"]["perfect_recall"]
    for command in ("solve", "equilibria", "dominance", "advise", "simulate", "play"):
        assert "imperfect recall" in refusal(command, path)


def test_a_deep_tree_needs_no_stack(game):
    nodes = "".join(f'p "" 1 {i} "" {{ "on" }} 1 "" {{ 1 -1 }}\n' for i in range(1, 50_001))
    assert (
        ask("solve", game(HEAD + nodes + 't "" 0', "deep.efg"), "--value-only")["value"][0]["exact"]
        == "50000"
    )


def test_advice_in_a_file_names_the_set():
    moves = ask("advise", GAMES / "kuhn.efg", "--choice", "1a:r")["moves"]
    assert [move["chance"]["exact"] for move in moves] == ["2/3", "1/3"]
    assert ask("advise", GAMES / "gift.efg", "--player", 1)["moves"][0]["move"] == "punish"


def test_labels_stay_text(game, tmp_path):
    path = game(',<b>x</b>,y\n=1+1,"1, 1","0, 0"\nz,"0, 0","1, 1"\n', "t.csv")
    assert ",'=1+1," in run("equilibria", path, "--csv", "--html", tmp_path / "page.html").stdout
    assert "<b>" not in (tmp_path / "page.html").read_text()


EXPORTS = [
    ["kuhn-poker"],
    ["goofspiel", "--set", "cards=2"],
    ["littlewood", "--set", "top=4"],
    ["finchley-central", "--set", "turns=4"],
    ["lucky-pierre", "--set", "top=3"],
    [GAMES / "labels.efg"],
]


@pytest.mark.parametrize("ending", ["efg", "nfg"])
@pytest.mark.parametrize("arguments", EXPORTS)
def test_what_we_write_has_the_same_equilibria(arguments, ending, tmp_path):
    run("export", *arguments, "--to", tmp_path / f"out.{ending}")
    before, after = (
        ask("equilibria", *each)["equilibria"] for each in (arguments, [tmp_path / f"out.{ending}"])
    )
    assert {str(each["value"]) for each in before} == {str(each["value"]) for each in after}
    assert len(before) == len(after)


@pytest.mark.skipif(not importlib.util.find_spec("pygambit"), reason="pygambit is not installed")
@pytest.mark.parametrize("ending", ["efg", "nfg"])
def test_pygambit_reads_what_we_write(ending, game, tmp_path):
    import pygambit

    awkward = game(r"""
        "A \"title\" in café \\"
        players("Zoë", " Zoë")
        a, b = together("n", [["é", "a  b", "a b", 'q"', "\\", "", 1, "1"], [(1, 2), None]])
        pay((a == "é") + (b is None) / 3)
        pay(-(a == "é") - (b is None) / 3, to=1)
    """)
    for arguments in [*EXPORTS, [awkward]]:
        path = tmp_path / f"out.{ending}"
        run("export", *arguments, "--to", path)
        read = getattr(pygambit, f"read_{ending}")(str(path))
        ours = ask("equilibria", *arguments, "--pure")["equilibria"]
        assert len(pygambit.nash.enumpure_solve(read).equilibria) == len(ours)
        if len(read.players) == 2 and read.is_const_sum:
            theirs = pygambit.nash.lp_solve(read, rational=True).equilibria[0]
            assert (
                theirs.payoff(next(iter(read.players)))
                == fractions_in(ask("solve", *arguments)["value"])[0]
            )
