"""The questions that the checks ask of git."""

import io
import os
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hookshelf.errors import HookshelfError

SYMLINK = "120000"
SUBMODULE = "160000"
EXECUTABLE = "100755"
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A file in a commit."""

    mode: str
    oid: str
    size: int = field(compare=False)


class Git:
    """Paths are relative to `root`, which may lie below the top of the repository."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._blobs: dict[str, bytes] = {}

    def commit(self, revision: str) -> str | None:
        return self._answer(
            "rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}"
        )

    def merge_base(self, one: str, other: str) -> str | None:
        return self._answer("merge-base", one, other)

    def is_shallow(self) -> bool:
        return self._answer("rev-parse", "--is-shallow-repository") == "true"

    def has_uncommitted_work(self) -> bool:
        return bool(self._run("--no-optional-locks", "status", "--porcelain", "-unormal", "."))

    def files(self, commit: str) -> dict[str, Entry]:
        files = {}
        for record in self._records("ls-tree", "-r", "-l", "-z", commit):
            details, _, path = record.partition("\t")
            mode, _, oid, size = details.split()
            files[path] = Entry(mode, oid, 0 if mode == SUBMODULE else int(size))
        return files

    def renames(self, old: str, new: str) -> dict[str, str]:
        """The earlier path of each file that was moved."""
        options = ["-r", "-z", "-M", "--relative", "--name-status", "--diff-filter=R"]
        fields = self._records("diff-tree", *options, old, new)
        return dict(zip(fields[2::3], fields[1::3], strict=True))

    def added_lines(self, old: Entry, new: Entry) -> set[int]:
        options = ["--text", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-cr-at-eol"]
        patch = self._run("diff", *options, "-U0", "--inter-hunk-context=0", old.oid, new.oid)
        hunks = ((int(start), int(count or 1)) for start, count in _HUNK.findall(patch))
        return {line for start, count in hunks for line in range(start, start + count)}

    def content(self, entry: Entry) -> bytes:
        self.load([entry])
        return self._blobs.get(entry.oid, b"")

    def load(self, entries: Iterable[Entry]) -> None:
        """Read many files with one process."""
        wanted = {entry.oid for entry in entries if entry.mode != SUBMODULE}
        if missing := [oid for oid in wanted if oid not in self._blobs]:
            stream = io.BytesIO(self._run("cat-file", "--batch", stdin="\n".join([*missing, ""])))
            for oid in missing:
                size = int(stream.readline().split()[-1])
                self._blobs[oid] = stream.read(size + 1)[:-1]

    def _records(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._run(*arguments)).split("\0")[:-1]

    def _answer(self, *arguments: str) -> str | None:
        """For the commands that say no with exit status 1."""
        return self._run(*arguments, fine=(0, 1)).decode().strip() or None

    def _run(self, *arguments: str, stdin: str = "", fine: tuple[int, ...] = (0,)) -> bytes:
        try:
            done = subprocess.run(
                ["git", *arguments], cwd=self.root, input=stdin.encode(), capture_output=True
            )
        except OSError as error:
            raise HookshelfError(f"git cannot start: {error.strerror}. Install git.") from None
        if done.returncode not in fine:
            cause = done.stderr.decode(errors="replace").strip()
            raise HookshelfError(f"git cannot read the history of {self.root}: {cause}")
        return done.stdout
