"""Tells cheaply whether a command has anything to do with a secret. Every command comes here."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files.project import FOLDER, file_type
from hookkit.secrets.names import DOCUMENT, kind_by_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence

    from block_secret_files.project import Project

MAX_CODE = 200_000
INTERPRETERS = ("python", "pypy", "node", "ruby", "perl", "php", "deno", "bun", "tsx", "ts-node")
# These act on the files in a folder, or pick files themselves.
_SWEEPERS = frozenset(
    "cp mv rm rsync scp tar gtar bsdtar zip 7z 7za 7zz rar ditto trash trash-put rimraf gzip diff "
    "remove-item ri del rd move-item mi move copy-item cpi copy compress-archive".split()
)
# These print or load a secret file that the command does not name, when one of the words follows.
_TRIGGERS = {
    "git": ("add", "stage", "stash", "clean", "-a", "-am", "--all", "rm", "mv", "credential"),
    "find": ("-delete",),
    "gh": ("token", "--show-token", "-t"),
    "aws": ("configure",),
    "kubectl": ("--raw", "--flatten"),
    "terraform": ("output", "show", "state"),
    "tofu": ("output", "show", "state"),
    "docker": ("config",),
    "docker-compose": ("config",),
    "gpg": ("--export-secret-keys", "--export-secret-key", "--export-secret-subkeys"),
}
SILENT = frozenset("cd echo printf mkdir chmod touch wc which true false :".split())
_CODE_SIGNS = (
    *"otenv loadEnvFile glob( tree( rmSync cpSync home HOME expanduser".split(),
    *"os.system os.popen subprocess execSync".split(),
)
_LOADERS = ("dotenv", "env-cmd", "direnv", "pipenv")
# These start no command of their own that the evaluator would follow.
_EVERYDAY = SILENT | frozenset(
    "git gh ls cat head tail grep rg sort pwd npm npx pnpm yarn node uv python python3 pip pytest "
    "ruff mypy make cargo go source . set".split()
)
_PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789 _-./:=@,+%^~;\0"


def is_plainly_harmless(text: str, project: Project) -> bool:
    """Whether the line is everyday commands with literal words, none of them suspect.

    That is most lines, and it spares them the import of the shell evaluator.
    """
    commands, cwd = _literal_commands(text), project.cwd
    if not commands or not all(words[0] in _EVERYDAY for words in commands):
        return False
    if commands[0][0] == "cd" and len(commands[0]) == 2 and ".." not in text:
        cwd = project.absolute(commands.pop(0)[1])
    hides_variables = not any(map(_may_show_variables, commands))
    for name, *args in commands:
        if name in ("source", ".", "set"):
            is_harmless = hides_variables and (name != "set" or args in (["-a"], ["+a"]))
        else:
            is_harmless = name != "cd" and not is_suspect(name, args, cwd, text, project)
        if not is_harmless:
            return False
    return file_type(cwd) == FOLDER


def _may_show_variables(words: list[str]) -> bool:
    if words[-1].startswith(INTERPRETERS) or "env" in words or "printenv" in words:
        return True
    return any(map(_gives_code, words))


def _gives_code(word: str) -> bool:
    is_short_option = word[:1] == "-" and word[1:].isalnum()
    return word in ("--eval", "--print", "eval", "-") or (is_short_option and word[-1] in "ceEpr")


def _literal_commands(text: str) -> list[list[str]]:
    """The words of each command, or nothing if the shell would do more than split and unquote."""
    if len(text) > 2000 or any(map(text.__contains__, ("$", "`", "\\", "\0", " ~", "=~"))):
        return []
    pieces = text.split("'" if "'" in text else '"')
    bare = "\0".join(pieces[::2]).replace(" 2>&1", " ").replace(" 2>/dev/null ", " ")
    bare = bare.replace("&&", ";").replace("|", ";")
    if len(pieces) % 2 == 0 or bare.lower().strip(_PLAIN):
        return []
    quoted = iter(pieces[1::2])
    return [
        ["".join(next(quoted) if c == "\0" else c for c in word) for word in part.split()]
        for part in bare.split(";")
        if part.strip()
    ]


def is_suspect(name: str, args: Sequence[str], cwd: str, text: str, project: Project) -> bool:
    if name in SILENT:
        return False
    if "::" in name:
        return True
    if name == "git" and any(":" in word and " " not in word and word[:1] != "-" for word in args):
        return True
    if any(word in _TRIGGERS.get(name, ()) for word in args) and not _adds_safely(
        args, cwd, project
    ):
        return True
    if any(word.startswith(_LOADERS) for word in (name, *args[:2])):
        return True
    if any(word.startswith(INTERPRETERS) for word in (name, *args[:4])):
        has_code = "<" in text or "|" in text or any(map(_gives_code, args))
        if has_code and (name == "bun" or _quotes_secret(text[:MAX_CODE], cwd, project)):
            return True
    if name in _SWEEPERS and any(_is_folder(word, cwd) for word in args):
        return True
    if name in ("grep", "egrep", "rg", "ag", "fd", "fdfind") and _is_aimed(args, cwd, project):
        return True
    if name in ("cat", "ls", "head") and "||" in text:
        return True
    return any(names_secret(word, cwd, project) for word in args)


def _adds_safely(args: Sequence[str], cwd: str, project: Project) -> bool:
    """Whether this is a plain `git add` that would stage no secret file."""
    specs = [word for word in args[1:] if word not in ("-A", "--all", "-u", "--")]
    if args[0] != "add" or any(word.startswith("-") for word in specs):
        return False
    from hookkit.git import output

    listed = output(cwd, "ls-files", "-zmo", "--exclude-standard", "--", *specs or [":/"])
    paths = [f"{cwd}/{name}" for name in listed.split("\0") if name]
    return not any(project.is_candidate(path) and project.kind(path) for path in paths)


def _quotes_secret(text: str, cwd: str, project: Project) -> bool:
    """Whether a string in the line's code may be a secret file, or part of its path."""
    if any(map(text.__contains__, _CODE_SIGNS)):
        return True
    pieces = {piece.rstrip("\\") for piece in text.replace("'", '"').replace("`", '"').split('"')}
    return any(
        kind_by_name(piece) not in (None, DOCUMENT) or project.kind(f"{cwd}/{piece}")
        for piece in pieces
        if len(piece) < 300 and "\n" not in piece
    )


def _is_folder(word: str, cwd: str) -> bool:
    return "*" in word or file_type(word if word.startswith("/") else f"{cwd}/{word}") == FOLDER


def _is_aimed(args: Sequence[str], cwd: str, project: Project) -> bool:
    """Whether a search picks files by name, or looks where the user's tools keep their settings."""
    options = ("--include", "-g", "--glob", "--iglob", "-x", "-X", "--exec")
    return any(w.startswith((*options, f"{project.home}/.", "../")) for w in (*args, cwd))


def names_secret(word: str, cwd: str, project: Project) -> bool:
    if len(word) > 4096 or word == "/dev/null":
        return False
    for text in spellings(word):
        path = text if text.startswith("/") else f"{cwd}/{text}"
        # A name that is not on the disk may be in git's history, or in a folder that is not known.
        if project.kind(path) or kind_by_name(text) not in (None, DOCUMENT):
            if "." in text or "/" in text or file_type(path):
                return True
        elif "\\" in text:
            return True
    return False


def spellings(word: str) -> list[str]:
    """The paths that a word may hold: itself, `--file=path`, `@path`, `file://path`."""
    found = [word] if not word.startswith("-") else []
    for mark in ("=", "@", "file://"):
        if mark in word:
            found.append(word.rpartition(mark)[2])
    return found
