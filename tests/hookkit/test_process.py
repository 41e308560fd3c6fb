import os
import sys
import time

import pytest

from hookkit import process
from hookkit.deadline import Deadline, OutOfTime


def python(code):
    return [sys.executable, "-I", "-S", "-c", f"import os, sys, time\n{code}"]


def test_passes_more_than_a_pipe_holds_in_each_direction():
    data = b"0123456789" * 100_000
    echo = "sys.stderr.write('e' * 10**6); sys.stdout.buffer.write(sys.stdin.buffer.read()); 1 / 0"
    done = process.run(python(echo), stdin=data)
    assert (done.status, done.stdout) == (1, data)
    assert done.stderr.startswith(b"e" * 10**6)


def test_a_program_may_ignore_its_input():
    assert process.run(python("pass"), stdin=b"x" * 10**6).status == 0


def test_runs_in_a_folder_and_leaves_ours_alone(tmp_path):
    before = os.getcwd()
    env = {**os.environ, "WORD": "a;b"}
    done = process.run(python("print(os.getcwd(), os.environ['WORD'])"), cwd=str(tmp_path), env=env)
    assert done.stdout.decode().strip() == f"{tmp_path} a;b"
    assert os.getcwd() == before


@pytest.mark.parametrize("start", ["", "os.close(1); os.close(2);"])
def test_a_program_that_hangs_is_ended(start):
    with pytest.raises(TimeoutError):
        process.run(python(f"{start}time.sleep(600)"), timeout=0.2)


def test_a_program_in_the_working_folder_is_not_found(tmp_path, monkeypatch):
    (tmp_path / "planted").write_text("#!/bin/sh\n")
    (tmp_path / "planted").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    with pytest.raises(FileNotFoundError, match="planted is not on PATH"):
        process.run(["planted"])


def spin():
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(("outer", "inner", "inner_passed"), [(600, 0.05, True), (0.3, 600, False)])
def test_nested_deadlines_know_which_one_passed(outer, inner, inner_passed):
    deadline = Deadline(inner)
    with pytest.raises(OutOfTime), Deadline(outer), deadline:
        spin()
    assert deadline.passed is inner_passed


def test_the_outer_deadline_outlives_an_inner_one():
    def work():
        with Deadline(600):
            pass
        spin()

    with pytest.raises(OutOfTime), Deadline(0.3):
        work()
