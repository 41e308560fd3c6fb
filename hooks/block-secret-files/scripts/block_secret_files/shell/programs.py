"""What each program does with a secret. One that is not listed is taken to consume it unseen."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files.project import ARCHIVE, COPY, DELETE, FILE, file_type
from block_secret_files.shell.screen import INTERPRETERS
from block_secret_files.shell.variables import BUILTINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Iterator

    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word

# These print lines as they are, so that a later filter can still be followed.
_LINE_PRINTERS = frozenset(
    "cat tac head tail sort uniq shuf less more most bat batcat ccat pv zcat zless".split()
) | {""}
_PRINTERS = frozenset(
    "nl pr fold fmt expand unexpand rev paste join column col colrm comm tr od xxd hexdump hd "
    "hexyl strings base64 base32 basenc uuencode iconv look diff sdiff diff3 colordiff wdiff delta "
    "difft vimdiff json_pp json_reformat gron fx jless xmllint plutil tomlq dasel mlr csvlook "
    "csvcut pygmentize highlight glow batdiff ptx tsort m4 view".split()
)
_EDITORS = frozenset("vi vim nvim ex ed nano pico emacs dos2unix unix2dos truncate patch".split())
_REMOVERS = frozenset("rm unlink shred srm trash trash-put rimraf".split())
_PACKERS = frozenset(
    "gzip bzip2 xz zstd lz4 brotli compress pigz split csplit cpio pax jar rar 7z 7za 7zz".split()
)
_CLIPBOARDS = frozenset("pbcopy xclip xsel wl-copy clip nc ncat netcat mail sendmail".split())
_METADATA = frozenset(
    "ls stat file du wc touch chmod chown chgrp test [ realpath readlink basename dirname cksum "
    "sum md5 md5sum shasum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum lsattr getfacl "
    "tree cd mkdir unzip".split()
)
OUTPUT_OPTIONS = frozenset(
    "-o -O -out -keyout --out --output --outfile --out-file --output-file --output-document".split()
)
# The module and the function for each program that needs more thought.
_HANDLERS = {
    **dict.fromkeys("grep egrep fgrep zgrep ggrep rg ag ack".split(), "grep.grep"),
    **dict.fromkeys("sed gsed".split(), "filters.sed"),
    **dict.fromkeys("awk gawk mawk nawk".split(), "filters.awk"),
    **dict.fromkeys("jq yq gojq jaq".split(), "filters.jq"),
    "cut": "filters.cut",
    **dict.fromkeys("cp mv install ln rsync scp ditto".split(), "copies.copy"),
    **dict.fromkeys("tar gtar bsdtar".split(), "copies.tar"),
    "zip": "copies.zip_files",
    **dict.fromkeys("find fd fdfind".split(), "listings.find"),
    "git": "git.git",
    **dict.fromkeys("curl wget http https xh".split(), "clients.transfer"),
    "openssl": "clients.openssl",
    "ssh-keygen": "clients.ssh_keygen",
    **dict.fromkeys(
        "gh aws gcloud gsutil kubectl terraform tofu gpg docker docker-compose podman ssh "
        "sqlite3".split(),
        "clients.client",
    ),
    **dict.fromkeys(
        "npx bunx pnpm yarn npm uv uvx poetry pipenv pdm bundle conda dotenv dotenv-cli dotenvx "
        "env-cmd direnv".split(),
        "clients.runner",
    ),
}


def output_of(step: Step) -> Content:
    """The secret text that the command prints. Raises Refused if it harms or spreads a file."""
    name = step.name
    if step.flow.is_powershell and (content := _handler("powershell.cmdlet")(step)) is not None:
        return content
    if step.command.words and (as_program := step.carried(step.command.words[:1])):
        return as_program
    if name in _METADATA:
        _foresee(step)
        return []
    if name in BUILTINS:
        return step.flow.variables.run_builtin(step)
    if name in _HANDLERS:
        return _handler(_HANDLERS[name])(step)
    if name.startswith(INTERPRETERS):
        return _handler("code.interpreter")(step)
    step.writes(step.values_of(*OUTPUT_OPTIONS))
    return _simple(step, [word for word in step.args if word == "-" or word[:1] != "-"])


def _handler(name: str) -> Callable[[Step], Content]:
    module, _, function = name.partition(".")
    loaded = __import__(f"{__package__}.{module}", fromlist=[function])
    found: Callable[[Step], Content] = getattr(loaded, function)
    return found


def _simple(step: Step, operands: list[Word]) -> Content:
    name = step.name
    if name in ("echo", "printf", "yes") and step.args[:1] != ["-v"]:
        return [excerpt.scrambled() for excerpt in step.carried(step.args)]
    if name in ("tee", "sponge"):
        step.writes(operands)
        stored = [word for word in operands if word != "/dev/null"]
        step.forbid(COPY, [each.path for each in step.input() if stored and each.leaks])
        return step.input()
    if name in _LINE_PRINTERS or name in _PRINTERS:
        return _printer(step, operands)
    if name == "dd":
        step.writes(word[3:] for word in operands if word.startswith("of="))
        return step.input([word[3:] for word in operands if word.startswith("if=")])
    if name == "cmp":
        return step.input(operands) if {"-b", "-l", "-bl", "-lb"} & {*step.args} else []
    if name == "envsubst":
        return step.input() + _substituted(step)
    if name.endswith("sh") and any(w[:2] != "--" and w[:1] == "-" and "x" in w for w in step.args):
        return step.files(operands[:1])
    if name in _EDITORS:
        step.writes(operands)
    elif name in _REMOVERS:
        _remove(step, operands)
    elif name in _PACKERS and operands[:1] not in (["l"], ["t"], ["x"], ["e"]):
        step.forbid(ARCHIVE, [path for word in operands for path in step.secrets_under(word)])
        return step.input(operands)
    elif name in _CLIPBOARDS:
        step.forbid(COPY, [each.path for each in step.input() + step.files(operands) if each.leaks])
    return []


def _printer(step: Step, operands: list[Word]) -> Content:
    name = step.name
    _foresee(step)
    # The last byte tells whether the last line is ended.
    if name == "tail" and (step.args[:1] == ["-c1"] or step.args[:2] == ["-c", "1"]):
        return []
    if name == "diff":
        if {"-q", "--brief", "-rq", "-qr", "-qs", "-sq"} & {*step.args}:
            return []
        if any(word[:2] != "--" and word[:1] == "-" and "r" in word for word in step.args):
            return step.files(_compared(step, operands))
    # A word that is no file is an option's value, or `tr`'s set of characters.
    files = [word for word in operands if word == "-" or not word.known or _exists(step, word)]
    content = step.input([] if name == "tr" else files) + step.carried(operands)
    return content if name in _LINE_PRINTERS else [excerpt.scrambled() for excerpt in content]


def _compared(step: Step, folders: list[Word]) -> Iterator[str]:
    """`diff -r` prints a file that is on one side only if it is given `-N`."""
    prints_new = any(word[:1] == "-" and "N" in word for word in step.args)
    for one, other in zip(folders[-2:], folders[-2:][::-1]):
        for path in step.secrets_under(one, follow_links=True):
            if prints_new or _exists(step, other + path[len(step.path(one) or "") :]):
                yield path


def _exists(step: Step, word: str) -> bool:
    path = step.path(word)
    return path is None or word.startswith("/dev/fd/") or bool(file_type(path))


def _remove(step: Step, operands: list[Word]) -> None:
    flags = "".join(word for word in step.args if word[:1] == "-" and word[:2] != "--").lower()
    is_deep = step.name not in ("rm", "unlink") or "r" in flags or "--recursive" in step.args
    for word in operands:
        if is_deep or step.secrets([word]):
            step.forbid(DELETE, step.secrets_under(word, follow_links=step.name == "shred"))


def _substituted(step: Step) -> Content:
    from hookkit.secrets.kinds import read_text

    templates = [step.path(each.target) for each in step.command.redirects if each.reads]
    texts = [read_text(path) for path in templates if path] + [step.flow.text]
    used = "\n".join(texts).replace("${", "$")
    given = step.flow.variables.environment(step)
    return [excerpt for name in given if f"${name}" in used for excerpt in given[name]]


def _foresee(step: Step) -> None:
    """`ls .env || cp .env.example .env` copies nothing when the file is there."""
    words = [word for word in step.args if word[:1] != "-" and word not in ("!", "]")]
    paths = [step.path(word) for word in words]
    if not paths or not all(path and file_type(path) == FILE for path in paths):
        return
    if step.name in ("ls", "stat", "cat", "head"):
        step.command.succeeds = True
    elif step.name in ("test", "[") and {"-f", "-e", "-r"} & {*step.args} and len(paths) == 1:
        step.command.succeeds = "!" not in step.args
