"""The server answers as the command line does, trusts only its own page, and outlives any game."""

import json
import os
import signal
import socket
from pathlib import Path

import pytest

from program import ask, refusal, run
from server import RUNAWAY, eventually, last_event, next_event, serving, text_of

RUN_AWAY = {"files": {"vast.game": RUNAWAY}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "secrets").mkdir()
    for name in ("secret.game", "secret.csv", "secret.json", "secrets/secret.strategy"):
        (folder / name).write_text("swordfish(\n")
    with serving(cwd=folder) as running:
        running.folder = folder
        yield running


@pytest.mark.parametrize(
    "words",
    [
        "list",
        "solve secretary --distribution",
        "sweep bold-play --over money=range(1,8)",
        "equilibria golden-balls",
        "match best TitForTat --noise 1%",
        "jeopardy final 17800 12800 8000",
        "chase rim radius",
    ],
)
def test_it_answers_as_the_command_line_does(server, words):
    answer = server.ask(*words.split())["answer"]
    assert answer["data"] == ask(*words.split())
    assert answer["csv"] == run(*words.split(), "--csv").stdout


def test_a_whole_strategy_is_listed_only_when_asked_for(server):
    assert server.ask("solve", "secretary")["answer"]["csv"] is None
    listed = server.ask("solve", "secretary", "--csv")["answer"]["csv"]
    assert listed == run("solve", "secretary", "--csv").stdout


def test_an_error_has_its_place(server):
    error = server.ask("solve", "a.game", files={"a.game": "die = roll(6)\npay(dye)\n"})["error"]
    assert error["location"] == {"file": "a.game", "line": 2, "column": 5, "length": 3}


def test_it_listens_on_loopback_alone(server):
    def listeners(table):
        rows = [line.split() for line in text_of(Path(table)).splitlines()[1:]]
        return [row[1] for row in rows if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"]

    assert listeners("/proc/net/tcp") + listeners("/proc/net/tcp6") == [
        f"0100007F:{server.port:04X}"
    ]


def test_the_page_may_load_nothing_from_elsewhere(server):
    response = server.send("GET", "/")
    assert "default-src 'none'; script-src 'self';" in response.headers["Content-Security-Policy"]
    assert b"<title>Oddsmith" in response.read()
    assert b"@codemirror/view" in server.send("GET", "/licences.txt").read()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "stranger.example"}, 403),
        ({"Host": "localhost.stranger.example"}, 403),
        ({"Host": "localhost:80@stranger.example"}, 403),
        ({"Origin": "http://stranger.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content_Type": "text/plain"}, 415),
        ({"Content_Encoding": "gzip"}, 415),
        ({"Transfer_Encoding": "chunked"}, 411),
        ({"Content_Length": str(9 << 20)}, 413),
        ({"Range": "bytes=5-"}, 400),
    ],
)
def test_who_may_ask(server, headers, status):
    body = None if status in (411, 413) else '{"words": ["--version"]}'
    assert server.send("POST", "/internal/ask", body, **headers).status == status


def test_the_body_of_a_refused_request_is_not_taken_for_another(server):
    inner = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    outer = b"POST /internal/ask HTTP/1.1\r\nHost: stranger.example\r\nContent-Length: %d\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(outer % len(inner) + inner)
        assert connection.makefile("rb").read().count(b"HTTP/1.1 ") == 1


@pytest.mark.parametrize(
    "path", ["/secret.game", "/../secret.game", "/%2e%2e/secret.game", "/" + "a" * 8000]
)
def test_only_the_page_is_served(server, path):
    assert server.send("GET", path).status == 404


@pytest.mark.parametrize(
    "words",
    [
        "show secret.game",
        "show secret",
        "show {}/secret.game",
        "solve hats-pair --plan secret.json",
        "match TFT secrets/secret.strategy",
        "match TFT TFT --game secret.csv",
        "tournament TFT secrets",
        "jeopardy rate secret.csv",
        "jeopardy final 1 2 --model secret.csv",
        "jeopardy tournament champions-2014 --format secret.csv",
        "jeopardy tournament champions-2014 --results secret.csv",
        "jeopardy tournament champions-2014 --ratings secret.csv",
    ],
)
def test_it_reads_no_file_and_does_not_say_which_exist(server, words):
    error = server.ask(*words.format(server.folder).split())["error"]
    assert error["message"].startswith("there is no ")
    assert "secret" not in error["hint"] and "swordfish" not in json.dumps(error)


@pytest.mark.parametrize(
    "words",
    [
        "list -o made.txt",
        "solve secretary --html made.html",
        "solve hats-pair --save-plan made.json",
        "export kuhn-poker --to made.efg",
        "match best TFT --save made.strategy",
        "chase rim radius --svg made.svg",
        "jeopardy final 1 2 --svg made.svg",
    ],
)
def test_it_writes_no_file(server, words):
    assert server.ask(*words.split())["error"]["message"] == "no file can be written from here"
    assert not list(server.folder.glob("made*"))


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        '{"words": 3}',
        '{"words": ["serve"]}',
        '{"words": ["play", "secretary"]}',
        "[" * 100_000,
    ],
    ids=range(6),
)
def test_a_malformed_request_is_refused(server, body):
    assert last_event(server.send("POST", "/internal/ask", body))["error"]["kind"] == "input"


def test_practice_keeps_its_game_between_moves(server):
    rules = {"a.game": 'pay(choose("prize", [1, 5]) + choose("bonus", [0, 2]))\n'}
    with server.start("play", "a.game", files=rules, seed=1, moves=[]) as response:
        route = "/internal/jobs/" + response.headers["Oddsmith-Job"]
        assert next_event(response, "turn")["decision"]["labels"] == ["1", "5"]
        for moves, payoff, lost in [([0, 1], "3", 4), ([1, 1], "7", 0)]:
            assert server.send("POST", route, json.dumps({"seed": 1, "moves": moves})).status == 204
            turn = next_event(response, "turn")
            assert (turn["payoff"]["exact"], turn["scorecard"]["lost"]) == (payoff, lost)
    eventually(lambda: server.send("POST", route, '{"seed": 1, "moves": []}').status == 404)


def test_a_runaway_game_blocks_nobody_and_stops_when_its_asker_leaves():
    with serving("--jobs=2") as server:
        with server.start("solve", "vast.game", **RUN_AWAY) as first:
            assert next_event(first, "progress")["stage"]
            assert server.ask("solve", "the-chase")["answer"]["data"]["guarantee"] == "exact"
            eventually(lambda: len(server.workers()) == 1)
            with server.start("solve", "vast.game", **RUN_AWAY):
                assert server.start("list").status == 503
                assert server.send("GET", "/").status == 200
        eventually(lambda: not server.workers())
        assert "answer" in server.ask("list")


@pytest.mark.parametrize(
    ("limit", "raised", "message"),
    [
        ("--time-limit=0.3", "--time-limit=999", "the time limit of 0.3 s"),
        ("--memory-limit=40M", "--memory-limit=9G", "the memory limit of 40 MB"),
    ],
)
def test_a_request_cannot_raise_the_limits(limit, raised, message):
    with serving(limit) as server:
        reply = server.ask("solve", "vast.game", "--bounds", raised, **RUN_AWAY)
        assert message in reply["error"]["message"]
        assert "answer" in server.ask("show", "pig")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("blow", "message"), [(signal.SIGKILL, "without an answer"), (signal.SIGSTOP, "time limit")]
)
def test_a_worker_that_dies_or_hangs_is_reported(blow, message):
    rules = {"a.game": 'pay(choose("prize", [1, 5]))\n'}
    with serving("--time-limit=2") as server:
        response = server.start("play", "a.game", files=rules, seed=1, moves=[])
        next_event(response, "turn")
        os.kill(*server.workers(), blow)
        assert message in last_event(response)["error"]["message"]
        eventually(lambda: not server.workers())


@pytest.mark.parametrize(("blow", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_server(blow, status):
    with serving() as server, server.start("solve", "vast.game", **RUN_AWAY) as response:
        next_event(response, "progress")
        (worker,) = server.workers()
        server.process.send_signal(blow)
        assert server.process.wait(60) == status
        eventually(lambda: not text_of(Path(f"/proc/{worker}/cmdline")))


def test_a_port_in_use_is_refused(server):
    assert f"cannot listen on port {server.port}" in refusal("serve", "--port", server.port)
