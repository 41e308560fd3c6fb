import subprocess
import sys
from pathlib import Path

from hookshelf.host import bash, edit, read, write


def prepare(host, real_tool, roots):
    host.install("project-checks", {"trusted_roots": roots})
    host.write("ruff.toml", '[lint]\nselect = ["F"]\n')
    host.write("src/old.py", "a=1\nb=2\n")
    host.sh(f"git init; git add .; mkdir -p .venv/bin; ln -s '{real_tool('ruff')}' .venv/bin")


def test_a_turn_of_edits(host, real_tool):
    prepare(host, real_tool, f"/elsewhere,{host.project}")
    record = host.run(
        "Change things",
        write("new.py", "import os\nimport sys\nx=1\n"),
        edit("new.py", "x = 1", "x = os.sep"),
        read("src/old.py"),
        edit("src/old.py", "b=2", "b=nowhere"),
        bash("cd src && sed -i s/a=1/a=5/ old.py"),
        bash("echo y=1 > late.py; false"),
    )
    assert [result.is_error for result in record.results] == [False] * 5 + [True]
    assert (host.project / "src/old.py").read_text() == "a = 5\nb = nowhere\n"
    assert (host.project / "src/late.py").read_text() == "y = 1\n"
    told = "\n".join(record.context)
    assert told.count("Undefined name `nowhere`") == 1
    assert told.count("imported but unused") == 1
    script = Path(__file__).parents[1] / "scripts/run.py"
    argv = [sys.executable, script, "--dry-run", host.project / "new.py"]
    shown = subprocess.run(argv, env={"HOME": str(host.home)}, capture_output=True, text=True)
    assert "because of ruff.toml" in shown.stdout
    assert record.sent("`sys` imported but unused")
    assert not record.hook_errors


def test_elsewhere_it_only_says_how_to_trust_the_folder(host, real_tool):
    prepare(host, real_tool, "/elsewhere")
    record = host.run("Add files", write("a.py", "x=1\n"), write("b.py", "x=1\n"))
    assert (host.project / "a.py").read_text() == "x=1\n"
    assert sum("trusted_roots" in message for message in record.messages) == 1
