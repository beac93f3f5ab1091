"""The mean payoff for each round, and the shares of rounds."""

import random
from fractions import Fraction

import pytest

from oracles.processes import Process, gain
from program import EFFORT, ask, contains, holds, number_in, refusal, run, table

LOOP = """
s = 0
while True:
    a = choose("a", range(len(PAYS[s])))
    record("s", s)
    pay(PAYS[s][a])
    s = chance(MOVES[s][a])
"""


def shares_in(answer):
    return {each["recorded"]: each["chance"] for each in answer["records"][0]["distribution"]}


@pytest.mark.parametrize("seed", range(40 * EFFORT))
def test_gain_is_that_of_the_best_policy(game, seed):
    rng = random.Random(seed)
    process = Process(rng, rng.randint(2, 5), 2)
    path = game(process.tables() + LOOP)
    gains = [process.gain_of(policy) for policy in process.policies()]
    assert number_in(ask("solve", path, "--long-run")["value"][0]) == max(gains)
    assert holds(ask("solve", path, "--long-run", "--minimize", "--bounds")["value"][0], min(gains))
    policy = [0] * process.states
    for row in table("solve", path, "--long-run"):
        policy[int(row.get("s") or 0)] = int(row["move"])
    assert process.gain_of(policy) == max(gains)


@pytest.mark.parametrize("seed", range(20 * EFFORT))
def test_shares_are_the_limiting_distribution(game, seed):
    rng = random.Random(seed)
    process = Process(rng, rng.randint(2, 7), 1)
    chain = process.chain([0] * process.states)
    truth = {s: gain(chain, [s == t for t in range(len(chain))]) for s in range(len(chain))}
    shares = shares_in(ask("solve", game(process.tables() + LOOP), "--long-run"))
    assert {s: number_in(x) for s, x in shares.items()} == {s: x for s, x in truth.items() if x}


@pytest.mark.parametrize("seed", range(8 * EFFORT))
def test_storm_agrees(game, seed, tmp_path):
    stormpy = pytest.importorskip("stormpy")
    # Storm does not settle on a gain below zero.
    loop = LOOP.replace("pay(", "pay(6 + ")
    path = game(Process(random.Random(seed), 12, 3).tables() + loop)
    aim = ["--minimize"] * (seed % 2)
    said = run("export", path, "--long-run", *aim, "--to", tmp_path / "x.drn").stdout
    wanted = stormpy.parse_properties(said.split("its value is ")[1])[0]
    model = stormpy.build_model_from_drn[float](str(tmp_path / "x.drn"))
    own = ask("solve", path, "--long-run", *aim)["value"][0]["approx"]
    found = float(str(stormpy.model_checking(model, wanted)[0]).split()[0])
    assert found == pytest.approx(own, rel=1e-4, abs=1e-5)


def test_rounds_of_unequal_length_count_alike(game):
    path = game("""
        while True:
            if choose("way", ["quick", "slow"]) == "quick":
                pay(3)
            else:
                while roll(6) < 6:
                    pay(1)
    """)
    assert holds(ask("solve", path, "--long-run")["value"][0], 5)


def test_a_round_that_records_nothing_has_no_share(game):
    path = game("while True:\n    if roll(6) == 6:\n        record('six', True)\n        pay(1)")
    answer = ask("solve", path, "--long-run")
    assert holds(shares_in(answer)[True], Fraction(1, 6))
    assert holds(answer["records"][0]["never"], Fraction(5, 6))


def test_plain_solve_gives_it_too():
    plain, own = ask("solve", "machine-repair"), ask("solve", "machine-repair", "--long-run")
    assert plain["value"][0]["exact"] == "inf"
    assert plain["long_run"] == own["value"]
    assert plain["strategy"] == own["strategy"]


def test_a_game_with_no_total_still_has_a_long_run(game):
    answer = ask("solve", game("while True:\n    pay(1 if flip() else -1)"))
    assert answer["value"][0]["approx"] is None
    assert holds(answer["long_run"][0], 0)


def test_endless_states_get_an_estimate(game):
    path = game("""
        queue = 0
        while True:
            queue = queue + 1 if flip(1 / 4) else max(0, queue - 1)
            record("is empty", queue == 0)
            pay(queue)
    """)
    answer = ask("solve", path, "--long-run", "--max-states", 1000)
    assert answer["guarantee"] == "estimate"
    assert contains(answer["value"][0], Fraction(1, 2))
    assert shares_in(answer)[True]["approx"] == pytest.approx(2 / 3, abs=0.01)


def test_a_sweep_can_follow_it():
    rows = ask("sweep", "machine-repair", "--long-run", "--over", "cost=[0, 1000]")["rows"]
    assert [number_in(row["value"][0]) for row in rows] == [10, 0]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("pay(roll(6))", "has no loop"),
        ("while True:\n    x = flip(seen_by=[])\n    pay(choose('x', [0, 1]) == x)", "hidden"),
        ("while True:\n    pay(1)\n    require(flip())", "require()"),
    ],
)
def test_refusals_name_the_cause(game, rules, cause):
    assert cause in refusal("solve", game(rules), "--long-run")


def test_a_list_that_grows_for_ever_is_refused(game):
    path = game("""
        log = twin = [1]
        while True:
            log.append(roll(6))
            pay(twin[len(log) // 2])
    """)
    assert (
        "keeps growing" in run("solve", path, "--long-run", "--max-states", 2000, status=3).stderr
    )
