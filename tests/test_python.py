"""The Python package asks what the command line does, and gives it in Python's own types."""

import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import typing
from fractions import Fraction
from pathlib import Path

import nbclient
import nbformat
import numpy
import pandas
import pytest

import oddsmith
from oddsmith import Expr, Game, Strategy, jeopardy, load
from program import ROOT, ask, run
from server import RUNAWAY

DIE = Game("""
    sides = param(6, "faces")
    die = roll(sides)
    if choose("move", ["keep", "throw"]) == "throw":
        die = roll(sides)
    pay(die)
""")
CHEAT = Strategy("while True:\n    move(D)\n", "Cheat")

ALIKE = {
    "list": oddsmith.games,
    "show pig --set goal=9": lambda: load("pig", goal=9).show(),
    "check secretary": lambda: load("secretary").check(),
    "solve bold-play --set odds=1/3 --set money=3 --strategy Timid": lambda: load(
        "bold-play", odds=Fraction(1, 3), money=9
    ).solve(strategy="Timid", set={"money": 3}),
    "solve red-black --distribution --quantile 0.1 --quantile 0.9": lambda: load(
        "red-black"
    ).distribution(quantile=[0.1, 0.9]),
    "solve hats-bugged --set n=3 --deal 2,0,1": lambda: load("hats-bugged", n=3).solve(
        deal=(2, 0, 1)
    ),
    "advise bold-play --at money=3": lambda: load("bold-play").advise({"money": 3}),
    "advise kuhn-poker --player 1 --seen 2,bet": lambda: load("kuhn-poker").advise(
        player=1, seen=[2, "bet"]
    ),
    "sweep bold-play --over money=[1,2] --over odds=[0.25,0.5]": lambda: load(
        "bold-play", money=5
    ).sweep({"money": range(1, 3), "odds": numpy.array([0.25, 0.5])}),
    "frontier secretary": lambda: load("secretary").frontier(),
    "cheatsheet bold-play --rules 2": lambda: load("bold-play").cheatsheet(2),
    "simulate risk --games 900 --seed 4": lambda: load("risk").simulate(900, seed=4),
    "equilibria golden-balls --pure": lambda: load("golden-balls").equilibria(pure=True),
    "dominance golden-balls --weak": lambda: load("golden-balls").dominance(weak=True),
    "exploit kuhn-poker --strategy 1=Uniform": lambda: load("kuhn-poker").exploit(
        strategy={1: "Uniform"}
    ),
    "match TFT Grim --noise 1/50 --payoffs 3,-1,5,1": lambda: oddsmith.match(
        "TFT", "Grim", noise=Fraction(1, 50), payoffs=(3, -1, 5, 1)
    ),
    "tournament TFT Grim Joss --no-twins": lambda: oddsmith.tournament(
        "TFT", ["Grim", "Joss"], no_twins=True
    ),
    "evolve TFT AllD --population 3": lambda: oddsmith.evolve("TFT", "AllD", population=3),
    "strategies Pavlov": lambda: oddsmith.strategies("Pavlov"),
    "chase dash straight --from=-0.5,0": lambda: oddsmith.chase(
        "dash", "straight", from_=(-0.5, 0)
    ),
    "jeopardy final 17800 800 200 --confidence 70%,_,_": lambda: jeopardy.final(
        17800, 800, 200, confidence=[0.7, None, None]
    ),
    "jeopardy final 800 200 --wagers 5,100": lambda: jeopardy.final([800, 200], wagers=[5, 100]),
    "jeopardy odds --scores=-200,400,600 --round 2 --games 500": lambda: jeopardy.odds(
        -200, 400, 600, round=2, games=500
    ),
    "jeopardy daily-double 4200 6800 --round 2 --left 3 --games 200": lambda: jeopardy.daily_double(
        4200, 6800, round=2, left=3, games=200
    ),
    "jeopardy simulate --games 20": lambda: jeopardy.simulate(games=20),
    "jeopardy rate champions-2014": lambda: jeopardy.rate("champions-2014"),
    "jeopardy tournament champions-2014 --tournaments 200": lambda: jeopardy.tournament(
        "champions-2014", tournaments=200
    ),
}


@pytest.mark.parametrize("words", ALIKE)
def test_it_answers_as_the_command_line_does(words):
    answer = ALIKE[words]()
    assert json.loads(answer.to_json()) == ask(*words.split())
    assert answer.to_csv() == run(*words.split(" --deal")[0].split(), "--csv").stdout
    assert len(answer.to_pandas()) > 0
    assert oddsmith.ask(words) == answer
    assert pickle.loads(pickle.dumps(answer)).data == answer.data


def offered(*words):
    return [line.split("\t")[0] for line in run("__complete", *words).stdout.splitlines()]


def keywords_of(function):
    hints = typing.get_type_hints(function)
    options = typing.get_args(hints["options"])[0].__annotations__ if "options" in hints else {}
    return {name.removesuffix("_").replace("_", "-") for name in [*hints, *options]}


def test_every_flag_has_a_typed_keyword():
    commands = [[name] for name in offered("") if name not in ("list", "serve", "jeopardy")]
    commands += [["jeopardy", name] for name in offered("jeopardy", "")]
    assert len(commands) > 20
    for words in commands:
        name = words[-1].replace("-", "_")
        home = jeopardy if len(words) == 2 else Game if hasattr(Game, name) else oddsmith
        flags = {flag[2:] for flag in offered(*words, "--")} - {
            "help",
            "json",
            "csv",
            "svg",
            "html",
            "output",
        }
        if name == "play":
            flags.remove("games")  # restart() plays another
        assert flags <= keywords_of(getattr(home, name)), words


def test_numbers_say_how_far_to_trust_them():
    assert DIE.solve().value == [Fraction(17, 4)]
    (bounded,) = DIE.set(sides=7).solve(bounds=True).value
    assert isinstance(bounded, oddsmith.Inexact) and bounded.low < Fraction(34, 7) < bounded.high
    assert pickle.loads(pickle.dumps(bounded)).low == bounded.low
    assert Game("while choose('again', [0, 1]):\n    pay(1)\n").solve().value == [math.inf]
    assert Game("pay(1 / 3 ** 10000)").solve(exact=True).value == [Fraction(1, 3**10000)]
    assert str(oddsmith.chase("zigzag", "ahead").least_gap).endswith("e-571")


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0.1, "1 / 10"),
        (1e-7, "1 / 10 ** 7"),
        (numpy.int64(-3), "-3"),
        (pandas.Series([0.1, 2], dtype="float32"), "[0.1, 2]"),
        (numpy.array([[True], [False]]), "[[True], [False]]"),
        (None, "None"),
        ('a "quoted" \u00e9\\\n', r'"a \"quoted\" ' + "\u00e9" + r'\\\n"'),
        ("60%", '"60%"'),
        ((1,), "(1,)"),
        ([True, (2, 3)], "[True, (2, 3)]"),
        ({"a": Fraction(1, 3)}, '{"a": 1 / 3}'),
        ({1, 2}, "{2, 1}"),
        (Expr("bag([1, 1])"), "bag([1, 1])"),
    ],
)
def test_python_values_reach_the_game(value, written):
    game = Game(f"approx = param(0)\npay(approx == {written})\n").set(approx=value)
    assert game.solve().value == [1]
    assert "approx" in game.solve().settings


def test_games_come_from_names_paths_and_text(game, monkeypatch):
    path = game("pay(5)", "pig")
    monkeypatch.chdir(path.parent)
    assert load("pig").show().players == 2
    loaded = load(Path("pig"))
    path.unlink()
    assert loaded.solve().value == Game("pay(5)", "pig").solve().value == [5]
    assert load("x = 2\npay(x)").text == "x = 2\npay(x)"
    assert Game(",a,b\nc,1,-1\nd,-1,1\n", "pennies.csv").solve().value == [0, 0]
    assert Game("pay(5)", "-dash").solve().to_pandas().exact[0] == 5


def test_things_in_memory_stand_in_for_files():
    twin = Strategy("while True:\n    move(C)\n", "Cheat")
    assert oddsmith.match(CHEAT, twin, turns=10).value == [50, 0]
    hats = load("hats-bugged", n=3)
    assert hats.solve(plan=hats.solve()).value == [2]
    assert oddsmith.match("TFT", "TFT", game=load("golden-balls"), turns=2).value[0] > 0
    assert oddsmith.match(oddsmith.match("best", "TFT"), "TFT").value == [602, 597]
    rated = jeopardy.rate("champions-2014")
    assert len(jeopardy.tournament(rated, tournaments=100).value) == 15
    assert len(jeopardy.rate(rated.to_pandas().set_index("name")).players) == 15
    box_scores = jeopardy.simulate(games=100).to_pandas()
    assert len(jeopardy.rate(box_scores).players) > 2


def test_tables_become_frames():
    odds = DIE.distribution().distribution
    assert odds.to_pandas().chance.sum() == pytest.approx(1)
    assert odds.to_pandas(exact=True).chance[0] == Fraction(1, 12)
    rows = DIE.sweep({"sides": [2, 7]}, bounds=True).rows.to_pandas()
    assert list(rows.columns) == ["sides", "value", "value_low", "value_high"]
    swept = DIE.sweep({"sides": range(7, 40)}, bounds=True)
    assert list(swept.to_pandas().low) == [
        float(line.split(",")[4]) for line in swept.to_csv().splitlines()[1:]
    ]
    assert list(DIE.solve().to_pandas().move) == ["throw"] * 3 + ["keep"] * 3
    assert oddsmith.tournament("TFT", CHEAT).scores.to_pandas().values.tolist() == [
        [600, 199],
        [204, 200],
    ]
    formula = Game('pay(choose("x", ["=SUM(A1)", "NA"]) == "NA")')
    assert list(formula.advise().to_pandas().move) == ["NA", "=SUM(A1)"]


def test_answers_draw_and_save_themselves(tmp_path):
    answer = Game('"""<b>Bold</b>"""\npay(roll(6))').distribution()
    assert "<svg" in answer._repr_html_() and "<b>" not in answer._repr_html_()
    answer.save(tmp_path / "odds.svg")
    assert (tmp_path / "odds.svg").read_text() == answer.to_svg()
    with pytest.raises(oddsmith.InputError, match="no chart"):
        DIE.solve().save(tmp_path / "odds.svg")
    assert os.listdir(tmp_path) == ["odds.svg"]
    (tmp_path / "odds.svg").chmod(0o600)
    answer.save(tmp_path / "odds.svg")
    assert (tmp_path / "odds.svg").stat().st_mode & 0o777 == 0o600
    DIE.export(tmp_path / "die.efg")
    assert load(tmp_path / "die.efg").solve().value == [Fraction(17, 4)]


def test_errors_have_a_place_and_pickle():
    with pytest.raises(oddsmith.InputError) as raised:
        Game("die = roll(6)\npay(dye)", "slip").solve()
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.location == ("slip", 2, 5, 3) and error.hint == "did you mean 'die'?"
    assert str(error).startswith("slip:2:5: ")
    with pytest.raises(oddsmith.LimitError, match="time limit"):
        Game(RUNAWAY).solve(bounds=True, time_limit=0.1)
    with pytest.raises(oddsmith.InputError, match="did you mean 'target'"):
        DIE.solve(targte=3)
    with pytest.raises(oddsmith.InputError, match="did you mean 'pig'"):
        load("pigs")


def test_games_and_questions_pickle():
    question = oddsmith.Question("solve", DIE.set(sides=2), target=2)
    game, same = pickle.loads(pickle.dumps((DIE, question)))
    assert (game, same) == (DIE, question) and len({DIE, game, question, same}) == 2
    assert same.ask().value == [Fraction(3, 4)]


def test_practice():
    walk = DIE.play(explore=True)
    assert walk.decision.is_chance and walk.decision.moves[0].chance == Fraction(1, 6)
    assert walk.move(2).move("keep").decision is None
    assert (walk.payoff, walk.scorecard.lost) == (2, 1.5)
    assert walk.undo().decision.moves[0].move == "throw"
    with pytest.raises(oddsmith.InputError, match="not an option"):
        walk.move("fold")
    assert Game('pay(choose("x", ["1", 1]) == 1)').play().move(1).payoff == 1
    assert repr(DIE.play(seed=5)) == repr(DIE.play(seed=5))


def test_other_threads_run_while_the_engine_works():
    """Progress is reported by the calling thread, which could not happen if the GIL were held."""
    threads = []

    def watch(progress):
        threads.append(threading.current_thread())
        if progress.done > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        Game(RUNAWAY).solve(progress=watch)
    assert set(threads) == {threading.current_thread()}


def test_ctrl_c_stops_the_work_and_python_goes_on():
    script = f"""
import signal, oddsmith
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    oddsmith.Game({RUNAWAY!r}).solve(progress=lambda now: print(flush=True))
except KeyboardInterrupt:
    print(oddsmith.Game("pay(roll(6))").solve().value[0])
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as python:
        python.stdout.readline()
        python.send_signal(signal.SIGINT)
        assert python.stdout.read().strip() == "7/2"
    assert python.returncode == 0


def test_python_may_exit_while_a_daemon_thread_is_asking():
    script = """
import threading, oddsmith
asked = threading.Semaphore(0)
def ask():
    while True:
        oddsmith.load("kuhn-poker").solve()
        asked.release()
for _ in range(4):
    threading.Thread(target=ask, daemon=True).start()
asked.acquire()
"""
    for _ in range(5):
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oddsmith.evolve({"TFT": 9, "AllD": 1}), "not a dict"),
        (lambda: oddsmith.match("TFT", "AllD", payoffs={3, 0, 5, 1}), "not a set"),
        (lambda: DIE.set(sides=pandas.DataFrame([[5, 6]])), "cannot take a DataFrame"),
        (lambda: DIE.set(sides=math.inf), "finite"),
        (lambda: DIE.advise(executor=object()), "take an executor"),
        (lambda: DIE.simulate(parts=4), "needs an executor"),
        (lambda: DIE.solve(sides=4), "for set, over or at"),
        (lambda: DIE.solve(utility=math.log), "as text"),
        (lambda: DIE.distribution(player=True), "not 'true'"),
        (lambda: jeopardy.final(3, 2, 1, names=["Smith, J", "B"]), "comma"),
        (lambda: Strategy("", "TFT 1/3"), "slash"),
        (lambda: Game(Path("die.game")), "load"),
    ],
)
def test_what_would_be_misread_is_refused(call, message):
    with pytest.raises((TypeError, oddsmith.InputError), match=message):
        call()


def test_fractions_among_a_games_own_values_are_numbers():
    coin = Game("p = param(0)\npay(chance([1 / 3, 1]) * flip(p))")
    swept = coin.sweep({"p": [0, Fraction(1, 6), 0.1 + 0.2]})
    assert swept.rows[1].settings.p == Fraction(1, 6)
    assert coin.set(**swept.greatest.settings).solve().value == swept.greatest.value
    for frame in (swept.rows.to_pandas(), swept.to_pandas()):
        assert list(frame.p) == [0, 1 / 6, 0.1 + 0.2]
    assert list(coin.set(p=1).distribution().to_pandas().outcome) == [1 / 3, 1]


def test_every_key_can_be_reached():
    assert DIE.check().variables[0].values == 6
    assert DIE.solve().strategy[0].rules[0].when.die.from_ == "1"
    assert len(DIE.distribution().distribution[:2].to_pandas()) == 2


def test_a_table_does_not_write_the_plan_again(tmp_path):
    answer = load("hats-pair").solve(save_plan=tmp_path / "plan.json")
    (tmp_path / "plan.json").unlink()
    assert len(answer.to_pandas()) == 4 and not os.listdir(tmp_path)


@pytest.mark.slow
def test_the_example_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "money-cards.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert "3,854.27415" in shown and "<svg" in shown


def test_nothing_inexact_prints_as_exact():
    assert str(oddsmith.load("st-petersburg").solve().value[0]) == "at least 4095.0"
    assert str(oddsmith.Game("pay(roll(1))\n").simulate().value[0]).startswith("about 1")


def test_a_keyword_overrules_the_games_aim():
    assert oddsmith.load("mastermind").solve(maximize=True).value == [Fraction(125, 27)]


def test_moves_that_look_like_numbers_stay_text():
    frame = oddsmith.Game('pay(len(choose("n", ["+1", "-1", "007"])))\n').advise().to_pandas()
    assert list(frame["move"]) == ["007", "+1", "-1"]
    assert list(frame["value"]) == [3, 2, 2]
