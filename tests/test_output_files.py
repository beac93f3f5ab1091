"""An answer goes where it is sent, whole, and replaces nothing that it should not."""

import subprocess

from program import PROGRAM, refusal, run


def test_an_answer_to_standard_output_by_name_is_appended(game, tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        command = [PROGRAM, "solve", game("pay(roll(6))"), "-o", "/dev/stdout"]
        subprocess.run(command, stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n") and "7/2" in log.read_text()


def test_a_replaced_file_keeps_its_permissions(game, tmp_path):
    private = tmp_path / "private"
    private.touch(0o600)
    run("solve", game("pay(roll(6))"), "-o", private)
    assert "7/2" in private.read_text() and private.stat().st_mode & 0o777 == 0o600


def test_an_answer_never_replaces_the_plan_that_it_follows(tmp_path):
    plan = tmp_path / "plan.json"
    question = ["solve", "hats-ebert", "--set", "n=3"]
    run(*question, "--save-plan", plan)
    assert "replace the plan" in refusal(*question, "--plan", plan, "-o", plan)
    run(*question, "--plan", plan)


def test_an_answer_is_written_behind_a_link_to_a_new_file(game, tmp_path):
    (tmp_path / "first").symlink_to("second")
    (tmp_path / "second").symlink_to("answer.txt")
    question = ["solve", game("pay(roll(6))"), "-o", tmp_path / "first"]
    assert "two outputs" in refusal(*question, "--html", tmp_path / "answer.txt")
    run(*question)
    assert (tmp_path / "first").is_symlink() and "7/2" in (tmp_path / "answer.txt").read_text()


def test_links_that_go_round_are_left_alone(game, tmp_path):
    (tmp_path / "round").symlink_to("round")
    assert "symbolic links" in refusal("solve", game("pay(1)"), "-o", tmp_path / "round")
    assert (tmp_path / "round").is_symlink()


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


def test_a_failure_leaves_old_files_alone(tmp_path):
    path = tmp_path / "out.svg"
    path.write_text("old")
    refusal("sweep", "cashout", "--over", "accuracy=2,3", "--svg", path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
    assert "cannot write" in refusal("solve", "yahtzee", "--html", tmp_path / "no" / "out.html")


def test_no_output_replaces_the_game_or_another(game, tmp_path):
    path = game("pay(1)")
    for flag in ("-o", "--svg", "--html"):
        assert "the game itself" in refusal("solve", path, flag, tmp_path / "." / path.name)
    assert "both" in refusal("solve", path, "-o", tmp_path / "out", "--html", tmp_path / "out")
    assert "writes SVG" in refusal("solve", path, "--svg", tmp_path / "out.png")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["pay(1)"]
