"""Tells cheaply whether a command has anything to do with a secret. Every command comes here."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files import NAME
from block_secret_files.project import FOLDER, file_type
from hookkit.secrets.names import DOCUMENT, kind_by_name
from hookkit.shell import TooComplex, commands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.project import Project
    from block_secret_files.shell.flow import Flow
    from hookkit.payloads import PreToolUse
    from hookkit.replies import Reply
    from hookkit.shell import Command, Word

MAX_CODE = 200_000
INTERPRETERS = ("python", "pypy", "node", "ruby", "perl", "php", "deno", "bun", "tsx", "ts-node")
LISTERS = frozenset("ls find fd fdfind grep rg git realpath readlink".split())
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
_SILENT = frozenset("cd echo printf mkdir chmod touch wc which true false :".split())
_INLINE = ("-c", "-e", "-p", "-r", "--eval", "--print", "eval", "-", "-pe", "-ne", "-le", "-E")
_CODE_SIGNS = (
    *"otenv loadEnvFile glob( tree( rmSync cpSync home HOME expanduser".split(),
    *"os.system os.popen subprocess execSync".split(),
)
_LOADERS = ("dotenv", "env-cmd", "direnv", "pipenv")


def check_command_line(event: PreToolUse, project: Project) -> Reply | None:
    """Raises Refused, or returns a question if the line is too large to follow."""

    def output_of(pipeline: list[Command]) -> str | None:
        if pipeline[0].name not in LISTERS:
            return None
        from block_secret_files.shell.listings import secret_names

        return secret_names(pipeline, project)

    text = str(event["tool_input"].get("command"))
    flow: Flow | None = None
    earlier: list[Command] = []
    try:
        for command in commands_of(event, output_of=output_of):
            earlier.append(command)
            if flow is None and _is_suspect(command, project, text):
                from block_secret_files.shell.flow import Flow

                flow = Flow(project, text, event["tool_name"] == "PowerShell")
            while flow and earlier:
                flow.follow(earlier.pop(0))
    except TooComplex as limit:
        from hookkit.replies import ask

        return ask(f"{NAME} cannot check this command: {limit}. Split it into smaller ones.")
    return None


def _is_suspect(command: Command, project: Project, text: str) -> bool:
    name, args = command.name.lower(), command.args
    files = [each.target for each in command.redirects if each.reads or each.writes]
    if any(_names_secret(word, command, project) for word in files):
        return True
    if {"xargs", "find"}.intersection(command.wrappers) and not all(w.known for w in args):
        return True
    if name in _SILENT:
        return False
    if any(word in _TRIGGERS.get(name, ()) for word in args) or "::" in name:
        return True
    if any(word.startswith(_LOADERS) for word in command.words[:3]):
        return True
    if any(word.startswith(INTERPRETERS) for word in (name, *args[:4])):
        has_code = "<<" in text or command.feeders or any(word in _INLINE for word in args)
        if has_code and _quotes_secret(text[:MAX_CODE], command, project):
            return True
    if name in _SWEEPERS and any(_is_folder(word, command) for word in args):
        return True
    if name in ("grep", "egrep", "rg", "ag", "fd", "fdfind") and _is_aimed(command, project):
        return True
    if name in ("cat", "ls", "head") and "||" in text:
        return True
    return any(_names_secret(word, command, project) for word in args)


def _quotes_secret(text: str, command: Command, project: Project) -> bool:
    """Whether a string in the line's code may be a secret file, or part of its path."""
    if command.name == "bun" or any(map(text.__contains__, _CODE_SIGNS)):
        return True
    pieces = {piece.rstrip("\\") for piece in text.replace("'", '"').replace("`", '"').split('"')}
    return any(
        kind_by_name(piece) not in (None, DOCUMENT) or project.kind(f"{command.cwd}/{piece}")
        for piece in pieces
        if len(piece) < 300 and "\n" not in piece
    )


def _is_folder(word: Word, command: Command) -> bool:
    path = word if word.startswith("/") else f"{command.cwd}/{word}"
    return "*" in word or file_type(path) == FOLDER


def _is_aimed(command: Command, project: Project) -> bool:
    """Whether a search picks files by name, or looks where the user's tools keep their settings."""
    options = ("--include", "-g", "--glob", "--iglob", "-x", "-X", "--exec")
    places = (*command.words, str(command.cwd))
    return any(w.startswith((*options, f"{project.home}/.", "../")) for w in places)


def _names_secret(word: Word, command: Command, project: Project) -> bool:
    if len(word) > 4096 or word == "/dev/null":
        return False
    if not word.known and word.variables:
        return True
    for text in spellings(word):
        path = text if text.startswith("/") else f"{command.cwd}/{text}"
        # A name that is not on the disk may be in git's history, or in a folder that is not known.
        if project.kind(path) or kind_by_name(text) not in (None, DOCUMENT):
            if "." in text or "/" in text or file_type(path):
                return True
        elif "\\" in text or (command.name == "git" and ":" in word and " " not in word):
            return True
    return False


def spellings(word: str) -> list[str]:
    """The paths that a word may hold: itself, `--file=path`, `@path`, `file://path`."""
    found = [word] if not word.startswith("-") else []
    for mark in ("=", "@", "file://"):
        if mark in word:
            found.append(word.rpartition(mark)[2])
    return found
