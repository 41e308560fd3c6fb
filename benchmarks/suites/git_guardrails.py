from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Case, source_tree
from hookkit.testing import tool_call

COMMIT = "git add -A && git commit -m \"$(cat <<'EOF'\nFix the parser\n\nIt's faster.\nEOF\n)\""
REFUSED = ("reset --hard", "checkout .", "clean -fd", "branch -D topic", "push -f", "stash drop")


def cases(bench: Bench) -> Iterator[Case]:
    repo = _edited_repository(bench, 200)
    _add_more_to_lose(bench, repo)
    for name, command, refused in [
        ("`npm test`", "npm test", False),
        ("`git log`", "git log --oneline -20", False),
        ("a commit with a heredoc", COMMIT, False),
        ("a pipeline after `cd`", "cd src && grep -rn 'VALUE' m0/*.py | sort | head -5", False),
        ("a checkout that loses nothing", "git checkout -- src/m1", False),
        *((f"refusing `git {words}`", f"git {words}", True) for words in REFUSED),
    ]:
        yield bench.hook(name, tool_call("Bash", repo, command=command), speaks=refused)


def large_cases(bench: Bench) -> Iterator[Case]:
    repo = _edited_repository(bench, 100_000)
    status = {"git status": bench.call(["git", "status"], repo)}
    for command, refused in [("git reset --hard", True), ("git clean -fd", False)]:
        event = tool_call("Bash", repo, command=command)
        yield bench.hook(f"`{command}`, 100,000 files", event, speaks=refused, against=status)
    for name, command in [
        ("a 10 MB heredoc", "cat > notes <<'EOF'\n" + "git reset --hard\n" * 600_000 + "EOF"),
        ("5,000 chained commands", " && ".join(f"git log -{n}" for n in range(5000))),
        ("3,000 nested substitutions", "echo " + "$(echo " * 3000 + "git" + ")" * 3000),
    ]:
        yield bench.hook(name, tool_call("Bash", repo, command=command), speaks=None)


def _add_more_to_lose(bench: Bench, repo: Path) -> None:
    """A branch, a stash, an untracked file, and a commit that only the remote has."""
    bench.git(repo, "switch -qc topic", "commit -qam Topic", "switch -q main")
    bench.git(repo, "remote add origin https://git.invalid/shop.git")
    bench.git(repo, "commit -q --allow-empty -m Theirs", "update-ref refs/remotes/origin/main HEAD")
    bench.git(repo, "reset -q HEAD~1", "branch -qu origin/main")
    (repo / "src/m0/f0.py").write_text("stashed\n")
    bench.git(repo, "stash -q")
    for path in ("src/m0/f0.py", "notes.txt"):
        (repo / path).write_text("nowhere else\n")


def _edited_repository(bench: Bench, files: int) -> Path:
    repo = bench.repository(f"repo-{files}", source_tree(files))
    (repo / "src/m0/f0.py").write_text("unsaved\n")
    return repo
