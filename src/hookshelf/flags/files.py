"""Decides how each changed file is read, and keeps the flags that the change brought."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from hookshelf.flags.patterns import flag_text
from hookshelf.flags.python import flag_python
from hookshelf.flags.reach import flag_reach
from hookshelf.flags.reasons import Flag, Reason
from hookshelf.flags.unicode import flag_unicode, suspect_in
from hookshelf.marketplace import KINDS
from hookshelf.pull_request.changes import PullRequest
from hookshelf.pull_request.git import EXECUTABLE, SUBMODULE, SYMLINK, Entry
from hookshelf.pull_request.roles import runs
from hookshelf.sync.vendor import VENDORED

MAX_BYTES = 1_000_000
_CHECK_FOLDERS = (".github/", ".ci/", "scripts/", "src/hookshelf/")
# ruff, git and pytest obey these in any folder.
_CHECK_FILES = {
    *("conftest.py", "pyproject.toml", "pytest.ini", "mypy.ini", "setup.cfg"),
    *("ruff.toml", ".ruff.toml", ".gitattributes", "CODEOWNERS"),
}
_USUAL_IN_TESTS = (Reason.PROGRAM, Reason.WRITE, Reason.ALLOW)
_SCRIPTS = {".py", ".sh", ".bash", ".zsh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".bat", ".cmd"}


def flag_file(path: str, request: PullRequest) -> Iterator[Flag]:
    entry = request.after.files.get(path)
    is_check = path.startswith(_CHECK_FOLDERS) or PurePosixPath(path).name in _CHECK_FILES
    if is_check or (entry is None and _is_test(path)):
        yield Flag(Reason.CHECKS, "changed" if entry else "deleted")
    if entry is None or request.is_true_copy(path):
        return
    if f"/{VENDORED}/" in path:
        yield Flag(Reason.VENDOR, "edited copy")
    if character := suspect_in(path):
        yield Flag(Reason.HIDDEN_UNICODE, f"{character} in the file's name")
    if entry.mode in (SYMLINK, SUBMODULE):
        yield Flag(Reason.LINK, request.after.text(path) or "a submodule")
    elif entry.size > MAX_BYTES:
        yield Flag(Reason.UNREADABLE, f"{entry.size:,} bytes, and so not searched")
    else:
        usual = _USUAL_IN_TESTS if _is_test(path) and not _is_live(path) else ()
        yield from (
            flag for flag in _flag_content(path, entry, request) if flag.reason not in usual
        )


def _flag_content(path: str, entry: Entry, request: PullRequest) -> Iterator[Flag]:
    content = request.git.content(entry)
    if b"\0" in content:
        yield Flag(Reason.UNREADABLE, f"a binary file of {entry.size:,} bytes")
        return
    old = _earlier_version(path, request)
    old_content = request.git.content(old) if old else b""
    if path.endswith(".json") and _is_live(path):
        yield from flag_reach(old_content, content)
    flags = _scan(path, entry, content)
    if not (old and flags):
        yield from flags
        return
    added = request.git.added_lines(old, entry)
    # A changed import can give a line that has not changed a new meaning.
    known = {(flag.reason, flag.evidence) for flag in _scan(path, old, old_content)}
    for flag in flags:
        if (flag.reason, flag.evidence) not in known or not added.isdisjoint(flag.lines):
            yield flag


def _earlier_version(path: str, request: PullRequest) -> Entry | None:
    """A file that moves from the tests into the plugin is new to users."""
    source = path if path in request.before.files else request.renames.get(path, path)
    old = request.before.files.get(source)
    same_role = _is_live(source) == _is_live(path)
    same_kind = PurePosixPath(source).suffix == PurePosixPath(path).suffix
    readable = old and old.mode not in (SYMLINK, SUBMODULE) and old.size <= MAX_BYTES
    return old if readable and same_role and same_kind else None


def _scan(path: str, entry: Entry, content: bytes) -> list[Flag]:
    text = content.decode("utf-8-sig", "replace")
    suffix = PurePosixPath(path).suffix.lower()
    flags = list(flag_unicode(text))
    shebang = text.partition("\n")[0] if text.startswith("#!") else ""
    if suffix == ".py" or "python" in shebang:
        if (found := flag_python(content)) is not None:
            return flags + found
        flags.append(Flag(Reason.UNREADABLE, "not valid Python, so searched as text"))
    if _is_live(path) or suffix in _SCRIPTS or shebang or entry.mode == EXECUTABLE:
        flags += flag_text(text, has_comments=suffix != ".md")
    return flags


def _is_live(path: str) -> bool:
    """Whether Claude Code may read or run the file, on the machine of a user or of a reviewer."""
    kind, _, inner = (*path.split("/", 2), "", "")[:3]
    if kind in KINDS and inner:
        return runs(inner)
    return runs(path) and not path.startswith(_CHECK_FOLDERS) and path not in _CHECK_FILES


def _is_test(path: str) -> bool:
    return "tests" in PurePosixPath(path).parts[:-1]
