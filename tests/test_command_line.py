"""Commands, output, resources and interruption."""

import os
import pty
import resource
import signal
import subprocess

import pytest

from program import PROGRAM, ROOT, ask, exact, refusal, run, table

HUGE = """
    luck = 0
    history = ()
    for turn in range(40):
        history += (roll(6),)
        luck = roll(2)
    pay(history.count(luck))
"""


def test_the_main_job():
    done = run("solve", "money-cards", "--target", 2500)
    assert "62.82%" in done.stdout and '"bet" (line' in done.stdout
    assert done.stderr == ""


def test_list_names_every_bundled_game():
    names = sorted(path.stem for path in (ROOT / "games").glob("*.game"))
    assert [game["name"] for game in ask("list")["games"]] == names
    assert all(row["description"] for row in table("list"))


def test_what_show_prints_is_a_game(game):
    text = run("show", "bold-play").stdout
    assert "#   goal = 8" in text and "#   Timid" in text
    assert exact(game(text)) == exact("bold-play")


def test_help():
    assert "simulate" in run().stdout
    assert "--target" in run("solve", "--help").stdout


def test_a_setting_may_use_the_parameters_before_it():
    assert ask("show", "risk", "--set", "defenders = attackers / 2")["settings"]["defenders"] == 5


@pytest.mark.parametrize(
    "question",
    [
        "blackjack --bounds",
        "money-cards --target 500",
        f"{ROOT}/bench/games/pig-duel.game --set goal=50",
    ],
)
def test_the_answer_does_not_depend_on_the_threads(question):
    assert ask("solve", *question.split(), "--threads", 1) == ask(
        "solve", *question.split(), "--threads", 4
    )


@pytest.mark.parametrize("saved", [b"\xef\xbb\xbf%s", b"%s\n\n\x0c\n", b"%s"])
@pytest.mark.parametrize("newline", [b"\r\n", b"\r"])
def test_files_as_editors_save_them(tmp_path, saved, newline):
    path = tmp_path / "saved.game"
    path.write_bytes(
        (saved % "dé = roll(3)  \nif dé > 1:\n\tpay(3)".encode()).replace(b"\n", newline)
    )
    assert exact(path) == 2


def test_a_file_is_replaced_only_by_a_whole_answer(tmp_path, game):
    target = tmp_path / "out" / "answer.csv"
    assert "cannot write" in refusal("solve", "bold-play", "--csv", "-o", target)
    target.parent.mkdir()
    run("solve", "bold-play", "--csv", "-o", target)
    refusal("solve", game("pay(1 / 0)"), "--csv", "-o", target)
    assert target.read_text() == run("solve", "bold-play", "--csv").stdout
    assert list(target.parent.iterdir()) == [target]


def test_a_full_disk_is_reported():
    assert "No space left" in refusal("list", "-o", "/dev/full")


@pytest.mark.parametrize("command", ["solve", "check --max-states 1e9"])
def test_the_memory_limit_blames_a_variable(game, command):
    message = run(*command.split(), game(HUGE), "--memory-limit", "60M", status=3).stderr
    assert "60 MB" in message and "are:\n  history" in message


@pytest.mark.skipif("ODDSMITH_BUILD" in os.environ, reason="sanitizers reserve vast address space")
def test_the_systems_own_limit_is_no_crash(game):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    assert "history" in run("solve", game(HUGE), "--threads", 2, status=3, preexec_fn=limit).stderr


def test_the_time_limit(game):
    assert "time limit" in run("solve", game(HUGE), "--time-limit", 0.2, status=3).stderr


def test_the_time_limit_is_kept_within_one_slow_state(game):
    path = game("n = roll(10 ** 6)\nk = 0\nwhile k < 500_000:\n    k += 1\npay(k * n)")
    assert "time limit" in run("solve", path, "--time-limit", 0.2, status=3).stderr


def test_progress_on_a_terminal_and_ctrl_c():
    ours, theirs = pty.openpty()
    command = [PROGRAM, "simulate", "risk", "--games", "1e12"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        shown = b""
        while b"games" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stdout.read()) == (130, b"")
    while b"interrupted" not in shown:
        shown += os.read(ours, 1000)
    assert b"simulating: " in shown and b"\r\x1b[Kinterrupted" in shown


def test_a_game_that_never_pays_gets_a_warning(game):
    assert "Warning: no pay()" in run("solve", game("def play():\n    pay(roll(6))")).stdout


def test_value_only():
    assert ask("solve", "bold-play", "--value-only")["strategy"] == []
    assert table("solve", "bold-play", "--value-only")[0]["exact"] == "8/125"
