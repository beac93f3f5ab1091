"""Limits on memory and time, and Ctrl-C, stop the work with a clear message."""

import os
import pty
import re
import resource
import signal
import subprocess

import pytest

from program import PROGRAM, run

HUGE = """
    luck = 0
    history = ()
    for turn in range(40):
        history += (roll(6),)
        luck = roll(2)
    pay(history.index(luck) if luck in history[::2] else history[luck * 9])
"""


@pytest.mark.parametrize("command", ["solve --bounds", "check --max-states 1e9"])
def test_the_memory_limit_blames_a_variable(game, command):
    message = run(*command.split(), game(HUGE), "--memory-limit", "60M", status=3).stderr
    assert "60 MB" in message and "are:\n  history" in message


@pytest.mark.slow
@pytest.mark.skipif("ODDSMITH_BUILD" in os.environ, reason="sanitizers reserve vast address space")
def test_the_systems_own_limit_is_no_crash(game):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    assert (
        "history"
        in run("solve", game(HUGE), "--bounds", "--threads", 2, status=3, preexec_fn=limit).stderr
    )


def test_the_time_limit(game):
    assert (
        "time limit" in run("solve", game(HUGE), "--bounds", "--time-limit", 0.2, status=3).stderr
    )


def test_the_time_limit_is_kept_within_one_slow_state(game):
    path = game("n = roll(10 ** 6)\nk = 0\nwhile k < 500_000:\n    k += 1\npay(k * n)")
    assert "time limit" in run("solve", path, "--bounds", "--time-limit", 0.2, status=3).stderr


def test_progress_on_a_terminal_and_ctrl_c():
    ours, theirs = pty.openpty()
    command = [PROGRAM, "simulate", "risk", "--games", "1e12"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        shown = b""
        while not re.search(rb"[1-9][\d,]* games", shown):
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130 and b"stopped after" in process.stdout.read()
    while b"interrupted" not in shown:
        shown += os.read(ours, 1000)
    assert b"simulating: " in shown and b"\r\x1b[Kinterrupted" in shown
