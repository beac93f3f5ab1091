"""A game too large to solve gets a learnt strategy, with an honest estimate of its value."""

import json
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import oddsmith
from program import PROGRAM, ROOT, ask, exact, refusal, run

BRIEF = ("--approximate", "--effort", 0.008)
OFFERS = """
    turns = param(4)
    for turn in range(turns):
        offer = roll(10)
        record("last", offer)
        if turn == turns - 1 or choose("move", ["take", "pass"]) == "take":
            pay(offer)
            break
"""
RACE = """
    players(2)
    places, turn = [0, 0], 0
    while max(places) < 8:
        bold = choose("pace", ["safe", "bold"], by=turn) == "bold"
        places[turn] += 3 * flip() if bold else 1
        turn = 1 - turn
    win(1 - turn)
"""
GUESS = """
    coin = flip()
    secret = roll(4, seen_by=[])
    show(secret > 2)
    pay(choose("guess", [1, 2, 3, 4]) == secret)
"""
BOARD = """
    prizes = param([])
    board = [[0] * 3 for _ in range(3)]
    for turn in range(4):
        r, c = chance([(r, c) for r in range(3) for c in range(3)])
        board[r][c] += 1
        r, c = choose("cell", [(r, c) for r in range(3) for c in range(3)])
        board[r][c] += 2
        flip() and pay(1)
    pay(max(map(sum, board + list(zip(*board)))) + sum(board[r][c] for r, c in prizes))
"""
STACKS = """
    prize = param(0)
    stacks = [[] for _ in range(4)]
    for turn in range(8):
        piece = roll(2)
        stacks[choose("stack", range(4))].append(piece)
    pay(max(sum(a) * len(b) + sum(b) * len(a) for a, b in zip(stacks, stacks[1:])))
    pay(prize * sum(stacks[0]))
"""
NUISANCE = """
    code = choose("code", list(product(range(4), repeat=4)))
    pay(chance(range(1 + len(set(code)))))
    pay((sum(code) + roll(4)) % 4)
"""
VAST = """
    seen = []
    for turn in range(60):
        seen.append(roll(choose("die", [4, 6])))
    pay(sum(seen[i] * seen[-i] for i in range(60)) / 60)
"""


def covers(value, truth, widening=1):
    reach = (widening - 1) * (value["high"] - value["low"]) / 2
    return value["low"] - reach <= truth <= value["high"] + reach


def saved_plan(path, *flags):
    plan = path.with_suffix(".json")
    return plan, ask("solve", path, *BRIEF, "--save-plan", plan, *flags)


def test_a_vast_game_needs_no_flag(game):
    answer = ask("solve", game(VAST), "--effort", 0.04)
    assert (answer["guarantee"], answer["basis"]) == ("estimate", "learnt")
    assert "too large" in " ".join(answer["notes"])
    assert answer["value"][0]["approx"] > 11  # the small die gives 6.3, and the large 12.3


def test_it_is_never_called_the_best(game):
    text = " ".join(run("solve", game(OFFERS), *BRIEF).stdout.split())
    assert "with a learnt strategy" in text and "best play" not in text and "95%" in text


@pytest.mark.parametrize("aim", [[], ["--minimize"], ["--target", 9], ["--utility", "x ** 2"]])
def test_it_comes_near_the_optimum(game, aim):
    path = game(OFFERS)
    plan, answer = saved_plan(path, *aim)
    own, best = exact(path, "--plan", plan, *aim), exact(path, *aim)
    assert own == pytest.approx(best, rel=0.02)
    assert covers(answer["value"][0], own, widening=2)
    bound = answer["estimation"]["optimum_bound"]["approx"]
    assert bound <= best if aim == ["--minimize"] else bound >= best


@pytest.mark.slow
@pytest.mark.parametrize("rules", [OFFERS, RACE, GUESS])
def test_the_intervals_cover_the_exact_value_of_the_saved_strategy(game, rules):
    path = game(rules)
    plan, _ = saved_plan(path)
    truth = exact(path, "--plan", plan)
    question = f"simulate {path} --plan {plan} --effort 0.00004 --threads 1 --seed"
    values = [json.loads(oddsmith.ask(f"{question} {n}").to_json())["value"] for n in range(200)]
    assert 180 <= sum(covers(each[0], truth) for each in values) <= 198


@pytest.mark.parametrize("rules", [OFFERS, RACE, GUESS, "kuhn-poker", "pay(roll(6) * roll(6))"])
def test_a_seed_gives_the_same_answer_on_any_number_of_threads(game, rules):
    path = rules if rules == "kuhn-poker" else game(rules)
    one, three = (ask("solve", path, *BRIEF, "--threads", n) for n in (1, 3))
    assert one == three != ask("solve", path, *BRIEF, "--seed", 2)


@pytest.mark.parametrize(
    ("rules", "setting", "turning"),
    [
        (BOARD, "prizes=[]", (True, "")),
        (BOARD, "prizes=[(0, 0)]", (False, "")),
        (BOARD, "prizes=[(0, 1)]", (True, "along")),
        (BOARD, "prizes=[(1, 0)]", (True, "across")),
        (STACKS, "prize=0", (True, "across")),
        (STACKS, "prize=1", (False, "")),
    ],
)
def test_a_board_is_turned_only_if_its_views_play_alike(game, rules, setting, turning):
    path = game(rules)
    plan = path.with_suffix(".json")
    flags = ["solve", path, "--set", setting, "--effort", 0.08]
    learnt = ask(*flags, "--approximate", "--save-plan", plan)["value"][0]
    saved = json.loads(plan.read_text())
    assert (saved["turns_boards"], saved["mirror"]) == turning
    again = ask(*flags, "--plan", plan)["value"][0]
    assert again["approx"] == pytest.approx(learnt["approx"], abs=learnt["high"] - learnt["low"])


@pytest.mark.parametrize(
    ("setting", "seat"),
    [
        ("goals=(20, 20)", "who"),
        ("goals=(20, 19)", ""),
        ("prizes=(1, 2)", ""),
        ("sides=(6, 5)", ""),
    ],
)
def test_rivals_share_what_they_learn_only_if_their_seats_are_alike(game, setting, seat):
    path = game("""
        players(2)
        goals = param((20, 20))
        prizes = param((1, 1))
        sides = param((6, 6))
        score = [0, 0]
        who = pot = 0
        while score[who] + pot < goals[who]:
            if pot > 0 and choose("move", ["roll", "hold"], by=who) == "hold":
                score[who] += pot
            elif (die := roll(sides[who])) > 1:
                pot += die
                continue
            who, pot = 1 - who, 0
        pay(prizes[who], to=who)
        pay(-prizes[who], to=1 - who)
    """)
    plan = path.with_suffix(".json")
    flags = ["solve", path, "--set", setting]
    ask(*flags, "--approximate", "--effort", 0.05, "--save-plan", plan)
    assert json.loads(plan.read_text())["seat"] == seat
    best = ask(*flags, "--bounds")["value"][0]["approx"]
    followed = ask(*flags, "--bounds", "--plan", plan, "--playouts", 0)["value"][0]["approx"]
    assert followed == pytest.approx(best, abs=0.06)


def test_it_finds_what_matters_among_many_options(game):
    path = game(NUISANCE)
    plan, _ = saved_plan(path)
    assert exact(path, "--plan", plan) == exact(path) == 3.5


def test_a_plan_of_version_1_plays_as_it_did(game):
    path = ROOT / "tests" / "plans" / "learnt-1.game"
    assert exact(path, "--plan", path.with_suffix(".plan")) == exact(path)


def test_rivals_learn_by_self_play(game):
    path = game(RACE)
    plan, answer = saved_plan(path)
    assert len(answer["estimation"]["gains"]) == 2
    gains = ask("solve", path, "--plan", plan, "--exact")["estimation"]["gains"]
    assert all(0 <= gain["approx"] < 0.05 for gain in gains)


def test_rivals_who_must_mix_come_near_an_equilibrium():
    answer = ask("solve", "kuhn-poker", "--approximate", "--effort", 0.04)
    assert answer["value"][0]["approx"] == pytest.approx(-1 / 18, abs=0.02)
    assert all(gain["approx"] < 0.06 for gain in answer["estimation"]["gains"])


def test_it_never_peeks(game):
    path = game(GUESS)
    assert exact(path, "--plan", saved_plan(path)[0]) == exact(path) == 0.5
    moves = ask("advise", path, *BRIEF, "--seen", "True, True")["moves"]
    assert moves[0]["move"] in (3, 4) and covers(moves[0]["value"][0], 0.5, widening=2)
    assert "no play was found" in refusal("advise", path, *BRIEF, "--seen", "7")


def test_it_does_not_stall(game):
    path = game("must_finish()\nwhile choose('c', ['stay', 'go']) == 'stay': pass\npay(-roll(2))")
    assert covers(ask("solve", path, *BRIEF)["value"][0], -1.5, widening=2)


def test_plays_that_are_cut_short_widen_the_interval(game):
    path = game("n = 0\nif flip():\n    while n < 300_000: n += roll(2)\nwin()")
    assert ask("solve", path, *BRIEF)["value"][0]["high"] >= 1


def test_advice_has_intervals_and_no_best_move(game):
    moves = ask("advise", game(OFFERS), *BRIEF, "--at", "turn=2, offer=8")["moves"]
    assert [(each["move"], each["favoured"], each["best"]) for each in moves] == [
        ("take", True, False),
        ("pass", False, False),
    ]
    assert covers(moves[1]["value"][0], 5.5, 2) and covers(moves[1]["loss"], 2.5, 2)


def test_a_distribution_from_plays(game):
    answer = ask("solve", game(OFFERS), *BRIEF, "--distribution", "--plays", 10, "--set", "turns=1")
    assert answer["distribution_guarantee"] == "estimate"
    assert all(covers(each["chance"], 0.1, widening=2) for each in answer["distribution"])
    assert covers(answer["variance"], 8.25, 2) and covers(answer["series"]["mean"], 55, 2)
    assert covers(answer["records"][0]["mean"], 5.5, 2)
    aimed = ask("solve", game(OFFERS), *BRIEF, "--distribution", "--target", 8)
    assert aimed["distribution"][-1]["payoff"]["exact"] == "10"


def test_the_other_questions_take_a_learnt_strategy(game):
    path = game(OFFERS)
    best = exact(path)
    assert covers(ask("simulate", path, *BRIEF, "--games", 2000)["value"][0], best, widening=2)
    rows = ask("sweep", path, *BRIEF, "--over", "turns=2,4")["rows"]
    assert [row["value"][0]["approx"] for row in rows] == pytest.approx([6.75, best], rel=0.02)
    sheet = ask("cheatsheet", path, "--approximate", "--effort", 0.04, "--rules", 2)
    assert sheet["value"][0]["approx"] == pytest.approx(best, rel=0.03)
    played = run("play", path, *BRIEF, "--seed", 1, input="pass\n" * 3).stdout
    assert "The learnt strategy" in played and "Best move" not in played


def test_learning_goes_on_from_a_saved_plan(game):
    path = game(OFFERS)
    plan, first = saved_plan(path)
    games = first["estimation"]["learnt_from"]
    assert ask("solve", path, *BRIEF, "--plan", plan)["estimation"]["learnt_from"] == games
    resumed = ask("solve", path, *BRIEF, "--plan", plan, "--resume")
    assert resumed["estimation"]["learnt_from"] > games
    assert "--plan" in refusal("solve", path, "--resume")


@pytest.mark.parametrize(
    ("damage", "words"),
    [({"version": 2}, "version 2"), ({"dense": [1]}, "dense"), ({"rows": ["z" * 528]}, "rows[0]")],
)
def test_a_damaged_plan_is_refused(game, damage, words):
    path = game(OFFERS)
    plan, _ = saved_plan(path)
    plan.write_text(json.dumps(json.loads(plan.read_text()) | damage))
    assert words in refusal("solve", path, "--plan", plan)


def test_an_executor_gives_the_same_estimate(game):
    offers = oddsmith.load(game(OFFERS))
    brief = {"approximate": True, "effort": 0.008}
    with ThreadPoolExecutor(2) as executor:
        for question in (offers.solve, offers.simulate):
            assert question(**brief, executor=executor).to_json() == question(**brief).to_json()


def test_a_time_limit_keeps_the_games_so_far():
    answer = ask("simulate", "risk", "--games", "1e12", "--time-limit", 1)
    assert 0 < answer["games"] < 1e12 and "stopped after" in answer["warnings"][0]


def test_one_failing_row_does_not_lose_the_others():
    answer = ask("sweep", "cashout", "--over", "accuracy=0.5,1.5,0.9")
    assert ["failure" in row for row in answer["rows"]] == [False, True, False]
    assert answer["greatest"]["settings"]["accuracy"] == 0.9
    assert "accuracy=1.5" in answer["warnings"][0]


@pytest.mark.slow
def test_ctrl_c_gives_the_strategy_so_far(game):
    command = [PROGRAM, "solve", game(VAST), "--approximate", "--effort", "1000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        process.send_signal(signal.SIGINT)
        assert json.load(process.stdout)["basis"] == "learnt" and process.wait() == 130


def test_an_interruption_in_python_carries_the_strategy_so_far(game):
    def interrupt(progress):
        if progress.stage.startswith("learning") and progress.done > 20:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        oddsmith.load(game(VAST)).solve(approximate=True, effort=1000, progress=interrupt)
    assert json.loads(caught.value.answer.to_json())["basis"] == "learnt"


def test_an_endless_game_stops_once_its_bounds_do(game):
    answer = ask("solve", game("x = 1\nwhile x > 0:\n    x += 1 if flip(2 / 3) else -1\nwin()"))
    value = answer["value"][0]
    assert 0.5 - 1e-9 < value["low"] == value["approx"] <= 0.5 and value["high"] == 1
    assert covers(answer["estimation"]["beside_bounds"], 0.5, widening=2)


def test_a_limit_too_short_for_one_play_still_gives_an_answer(game):
    path = game("""
        x = 0
        for turn in range(100):
            x = (x * 6 + roll(6)) % 10**15
            for step in range(40_000):
                x = (x * 3 + step) % 10**15
        pay(x % 7)
    """)
    answer = ask("solve", path, "--threads", 1, "--time-limit", 0.3)
    assert answer["guarantee"] == "estimate"
    assert answer["estimation"]["games"] > 0


def test_overtime_is_not_reported_as_the_limit(game):
    path = game("""
        x = 0
        for turn in range(10**6):
            x = (x * 6 + roll(6)) % 10**15
            for step in range(40_000):
                x = (x * 3 + step) % 10**15
        pay(x % 7)
    """)
    done = run("solve", path, "--threads", 1, "--time-limit", 0.3, status=3)
    assert "the time limit of 0.3 s ran out" in done.stderr
