"""Runs `oddsmith serve`, and talks to it."""

import http.client
import json
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from program import PROGRAM

# It has far more states than any limit allows.
RUNAWAY = """
seen = []
for turn in range(60):
    seen.append(roll(6))
pay(sum(seen[i] * seen[-i] for i in range(60)))
"""


def eventually(condition):
    """Waits for something that must happen. The patience is only so that a failure ends."""
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


class Server:
    def __init__(self, process):
        self.process = process
        self.address = re.search(r"http\S+", process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)", self.address)[1])

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {"Content-Type": "application/json", **named})
        return connection.getresponse()

    def start(self, *words, files=None, **more):
        request = {"words": words, "files": files or {}, **more}
        return self.send("POST", "/internal/ask", json.dumps(request))

    def ask(self, *words, files=None):
        return last_event(self.start(*words, files=files))

    def workers(self):
        parent = f"PPid:\t{self.process.pid}\n"
        return [
            int(each.parent.name)
            for each in Path("/proc").glob("[0-9]*/status")
            if parent in text_of(each)
        ]


def text_of(path):
    try:
        return path.read_text()
    except OSError:
        return ""


def next_event(response, kind):
    while line := response.readline():
        if line.strip() and kind in (event := json.loads(line)):
            return event[kind]
    raise AssertionError(f"there was no {kind}")


def last_event(response):
    assert response.status == 200
    return json.loads(response.read().strip().splitlines()[-1])


@contextmanager
def serving(*flags, **options):
    command = [PROGRAM, "serve", "--port=0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield Server(process)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(60)
