"""A full disk, a closed pipe or Ctrl-C leaves no damaged file, and no stray one."""

import os
import resource
import signal
import subprocess
import time

import pytest

from program import PROGRAM, run

OLD = "what was there before"
WRITERS = [
    "solve secretary -o out.txt",
    "solve secretary --csv -o out.csv",
    "solve secretary --html out.html",
    "solve secretary --distribution --svg out.svg",
    "solve hats-ebert --set n=3 --save-plan out.plan",
    "export secretary --to out.drn",
    "export kuhn-poker --to out.efg",
    "export kuhn-poker --to out.nfg",
    "tournament TitForTat Grudger Joss -o out.txt",
    "jeopardy rate champions-2014 --csv -o out.csv",
    "jeopardy tournament champions-2014 --tournaments 100 --html out.html",
]


def contents_of(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("question", WRITERS)
def test_a_disk_that_fills_part_of_the_way(question, tmp_path):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    name = question.split()[-1]
    (tmp_path / name).write_text(OLD)
    done = run(*question.split(), status=2, cwd=tmp_path, preexec_fn=leave_little_room)
    assert "cannot write to" in done.stderr and name in done.stderr
    assert contents_of(tmp_path) == {name: OLD}


def test_a_closed_pipe(tmp_path):
    (tmp_path / "out.html").write_text(OLD)
    command = [PROGRAM, "solve", "secretary", "--html", "out.html"]
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        command, cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")
    [(name, page)] = contents_of(tmp_path).items()
    assert name == "out.html" and (page == OLD or page.rstrip().endswith("</html>"))


def test_ctrl_c_while_a_file_is_being_written(game, tmp_path):
    rules = game("x, y = roll(900), roll(900)\npay(choose('c', [0, 1]) * (x - y))")
    tmp_path /= "written"
    tmp_path.mkdir()
    (tmp_path / "out.csv").write_text(OLD)
    command = [PROGRAM, "solve", rules, "--csv", "-o", "out.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:

        def has_begun():
            try:
                return any(path.stat().st_size for path in tmp_path.glob("*.part"))
            except FileNotFoundError:
                return False

        while process.poll() is None and not has_begun():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"interrupted\n")
    assert contents_of(tmp_path) == {"out.csv": OLD}
