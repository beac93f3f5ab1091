"""Work that an executor shares out gives the very answer that one core does."""

import multiprocessing
import os
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import oddsmith
from oddsmith import Game, Strategy, jeopardy, load

FICKLE = Strategy("while True:\n    move(D if flip(0.1) else C)\n")

QUESTIONS = {
    "sweep": lambda **how: load("bold-play").sweep(
        {"odds": [0.25, 0.4, 0.6], "money": range(1, 8)}, level=0.5, **how
    ),
    "moves": lambda **how: load("bold-play").sweep({"goal": range(5, 10)}, at={"money": 3}, **how),
    "break-even": lambda **how: load("bold-play").sweep(
        {"money": range(1, 6)}, break_even={"odds": [0.1, 0.9]}, level=0.5, **how
    ),
    "simulation": lambda **how: load("secretary").simulate(20_001, seed=3, **how),
    "long simulation": lambda **how: Game("pay(roll(6) / 7)").simulate(2_500_000, **how),
    "tournament": lambda **how: oddsmith.tournament(
        "stochastic", "Downing", FICKLE, turns=30, noise=0.01, repetitions=40, **how
    ),
    "evolution": lambda **how: oddsmith.evolve("TFT", "AllD", FICKLE, generations=20, **how),
    "jeopardy": lambda **how: jeopardy.tournament("champions-2014", tournaments=700, **how),
}


@pytest.mark.slow("None", "1-", "long simulation")
@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("parts", [1, 7, None])
def test_any_sharing_gives_the_same_answer(name, parts):
    with ThreadPoolExecutor(2) as executor:
        shared = QUESTIONS[name](executor=executor, parts=parts)
    alone = QUESTIONS[name](threads=1)
    assert (shared.to_json(), str(shared)) == (alone.to_json(), str(alone))


def test_workers_need_none_of_the_files(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    for name in "ab":
        (tmp_path / "mine" / f"{name}.strategy").write_text(FICKLE.script)
    monkeypatch.chdir(tmp_path)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, os.chdir, ("/",)) as executor:
        shared = oddsmith.tournament("mine/", "TFT", executor=executor)
    assert shared == oddsmith.tournament("mine/", "TFT")


def test_a_workers_error_keeps_its_place():
    game = Game("n = param(3)\npay(1 / (roll(6) - n * 3))\n")
    with ThreadPoolExecutor(2) as executor, pytest.raises(oddsmith.InputError) as raised:
        game.sweep({"n": [2, 1]}, executor=executor)
    assert raised.value.location.line == 2 and "n=2" in str(raised.value)
    assert pickle.loads(pickle.dumps(raised.value)).moves == raised.value.moves


def test_giving_up_stops_the_parts_on_threads():
    def give_up(progress):
        if progress.unit == "parts":
            raise KeyboardInterrupt

    # Leaving the block waits for the threads, which would otherwise play for days.
    with ThreadPoolExecutor(2) as executor, pytest.raises(KeyboardInterrupt):
        load("risk").simulate(10**13, executor=executor, progress=give_up)


def test_a_worker_of_another_version_is_refused():
    class Older(ThreadPoolExecutor):
        def submit(self, work, build, *arguments):
            return super().submit(work, ("0.0.1", *build[1:]), *arguments)

    with Older() as executor, pytest.raises(oddsmith.InputError, match="another version"):
        load("risk").simulate(executor=executor)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sweep", "simulation", "tournament"])
def test_a_dask_worker_is_killed_midway(name, tmp_path):
    class Doomed:
        """Hands everything on to Dask. The first worker to come to the fourth part dies."""

        def __init__(self, executor):
            self.executor = executor
            self.submitted = 0

        def submit(self, work, *arguments):
            def die_once(*arguments):
                if not (tmp_path / "died").exists():
                    (tmp_path / "died").touch()
                    os.kill(os.getpid(), signal.SIGKILL)
                return work(*arguments)

            self.submitted += 1
            return self.executor.submit(die_once if self.submitted == 4 else work, *arguments)

    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        Client(cluster) as client,
    ):
        shared = QUESTIONS[name](executor=Doomed(client.get_executor()), parts=8)
    assert (tmp_path / "died").exists()
    assert shared.to_json() == QUESTIONS[name](threads=1).to_json()
