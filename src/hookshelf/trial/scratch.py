"""A copy of a project that holds no way back to the original's git data."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hookshelf.errors import HookshelfError
from hookshelf.host import Host

MAX_BYTES = 2 * 1024**3
MAX_FILES = 200_000


class ScratchCopy:
    """The repository around `here`, or else `here`, with its ignored files too."""

    def __init__(self, host: Host, here: Path) -> None:
        self.original = next((up for up in (here, *here.parents) if (up / ".git").exists()), here)
        self.root = host.project
        self.here = self.root / here.relative_to(self.original)
        self._host = host
        self._bytes = self._files = 0
        self._changed_links: list[Path] = []
        try:
            self._copy(self.original, self.root)
            self._hide_changed_links()
        except OSError as error:
            raise HookshelfError(f"{self.original} could not be copied: {error}.") from error

    def redirect(self, text: str) -> str:
        """Make each mention of the original's absolute path name the copy."""
        mention = rf"(?<![\w./-]){re.escape(str(self.original))}(?![\w.-])"
        return re.sub(mention, lambda _: str(self.root), text)

    def locate(self, path: Path) -> Path:
        """Return the copy's twin of `path`. One that is outside the project has none."""
        path = Path(os.path.normpath(path))
        for spelling in (path, Path(os.path.realpath(path.parent), path.name)):
            if spelling.is_relative_to(self.original):
                return self.root / spelling.relative_to(self.original)
        return path

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def _copy(self, source: Path, target: Path) -> None:
        entries = list(self._walk(source))
        target.mkdir(exist_ok=True)
        for path, mode in entries:
            twin = target / path.relative_to(source)
            # A worktree's git folder is laid over the common one, and must not follow its links.
            if twin.is_symlink() or twin.is_file():
                twin.unlink()
            if stat.S_ISDIR(mode):
                twin.mkdir(exist_ok=True)
            elif stat.S_ISLNK(mode):
                self._copy_link(path, twin)
            elif stat.S_ISREG(mode):
                shutil.copy2(path, twin)
        for path, _ in entries:
            if path.name == ".git":
                self._detach(path, target / path.relative_to(source))

    def _walk(self, source: Path) -> Iterator[tuple[Path, int]]:
        """List the tree before anything is copied, so that one too large is refused at once."""
        folders = [source]
        while folders:
            for path in folders.pop().iterdir():
                if path == self._host.root:
                    continue
                status = path.lstat()
                self._count(status.st_size)
                yield path, status.st_mode
                if stat.S_ISDIR(status.st_mode):
                    folders.append(path)

    def _count(self, size: int) -> None:
        self._bytes += size
        self._files += 1
        if self._bytes > MAX_BYTES or self._files > MAX_FILES:
            raise HookshelfError(
                f"{self.original} is too large to copy: the limit is {MAX_BYTES // 1024**3} GB "
                f"and {MAX_FILES:,} files, ignored ones included. Try it in a fresh clone."
            )

    def _copy_link(self, link: Path, twin: Path) -> None:
        """Point the twin at the copy if it can, and else at what the original points at."""
        written = link.readlink()
        twin_aim = Path(os.path.normpath(twin.parent / written))
        aim = Path(os.path.realpath(link))
        if twin_aim.is_relative_to(self.root):
            twin.symlink_to(written)
            return
        if aim.is_relative_to(self.original):
            twin.symlink_to(self.locate(aim))
        elif ".claude" in twin.relative_to(self._host.root).parts:
            twin.symlink_to(self._stand_in(aim))
        else:
            twin.symlink_to(written if written.is_absolute() else aim)
        if twin.readlink() != written:
            self._changed_links.append(twin)

    def _stand_in(self, outside: Path) -> Path:
        """Copy what a link in .claude leads to, since hooks keep files of their own there."""
        stand_in = self._host.root.joinpath("linked", ".claude", *outside.parts[1:])
        if stand_in.exists():
            return stand_in
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        if outside.is_dir():
            self._copy(outside, stand_in)
        elif outside.is_file():
            self._count(outside.stat().st_size)
            shutil.copy2(outside, stand_in)
        return stand_in

    def _hide_changed_links(self) -> None:
        """Keep git from taking our own changes for the user's unsaved work."""
        for link in self._changed_links:
            git = ["git", "-C", str(link.parent), "-c", "core.fsmonitor=false"]
            with suppress(HookshelfError):  # git does not track it
                self._host.execute(*git, "update-index", "--assume-unchanged", "--", link.name)

    def _detach(self, original: Path, twin: Path) -> None:
        """Give a linked worktree its own git folder, and forget the original's other worktrees."""
        git_folder = _git_folder(original)
        if not (git_folder / "HEAD").is_file():
            return
        copied = _git_folder(twin)
        is_pointer = twin.is_symlink() or twin.is_file()
        if is_pointer and not (self.holds(copied) and (copied / "objects").is_dir()):
            self._adopt(git_folder, twin)
        if twin.is_dir():
            shutil.rmtree(twin / "worktrees", ignore_errors=True)
            self._forget_work_tree(twin)

    def _adopt(self, git_folder: Path, twin: Path) -> None:
        twin.unlink()
        if (git_folder / "commondir").is_file():
            common = (git_folder / "commondir").read_text(encoding="utf-8").strip()
            self._copy((git_folder / common).resolve(), twin)
        self._copy(git_folder, twin)
        (twin / "commondir").unlink(missing_ok=True)

    def _forget_work_tree(self, git_folder: Path) -> None:
        for config in git_folder.glob("config*"):
            if config.is_file() and self.holds(config):
                text = config.read_bytes()
                config.write_bytes(re.sub(rb"(?im)^[ \t]*(worktree|bare)[ \t]*=.*\n?", b"", text))


def _git_folder(dot_git: Path) -> Path:
    if not dot_git.is_file():
        return dot_git.resolve()
    pointer = os.fsdecode(dot_git.read_bytes()).removeprefix("gitdir:").strip()
    return (dot_git.parent / pointer).resolve()
