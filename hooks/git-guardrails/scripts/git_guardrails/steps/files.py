"""What the shell's own commands do to files, so that a later git step sees the result."""

from __future__ import annotations

import os

from git_guardrails.screen import REMOVERS
from git_guardrails.state.content import UNCHANGED, Edit, plus
from git_guardrails.state.files import Files
from git_guardrails.state.paths import absolute
from hookkit.shell.arguments import split_arguments
from hookkit.shell.writes import EDITS, REPLACES, own_writes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.world import World
    from hookkit.shell import Command, Redirect, Word

# What other programs print, they can print again.
_AUTHORS = ("echo", "printf", "cat", "tee", "sed")


def change_files(world: World, command: Command) -> None:
    files = Files(world)
    for redirect in command.redirects:
        if redirect.writes and (file := _path(redirect.cwd, redirect.target)):
            _redirect(files, command, redirect, file)
    if command.name in REMOVERS:
        _remove(files, command)
    elif command.name in ("cp", "mv", "rsync"):
        _copy(files, command)
    elif command.name == "mkdir":
        world.folders.update(_paths(command, split_arguments(command.args, valued="-m").operands))
    elif command.name == "git":
        for file in _paths(command, split_arguments(command.args).values("--output")):
            files.write(file, plus(_patch(world, command), Edit(file, is_work=False)))
    elif command.name == "tar":
        _archive(files, command)
    else:
        _write_operands(files, command)


def _path(cwd: str | None, word: Word) -> str | None:
    is_usable = word.known and word and (cwd or os.path.isabs(word)) and "\0" not in word
    return absolute(cwd or "", word) if is_usable and not word.startswith("/dev/") else None


def _paths(command: Command, words: list[Word]) -> list[str]:
    return [path for word in words if (path := _path(command.cwd, word))]


def _redirect(files: Files, command: Command, redirect: Redirect, file: str) -> None:
    world = files.world
    appends = ">>" in redirect.operator or redirect in world.opened
    world.opened.add(redirect)
    content = (files.read(file) if appends else None) or UNCHANGED
    is_copy = command.name == "cat" and command.args and command.stdin is None
    if redirect.fd == 1 and is_copy:
        content = content.union(*(files.read(p) or () for p in _paths(command, command.args)))
    elif redirect.fd == 1 and command.name == "git":
        content |= _patch(world, command)
    is_work = redirect.fd == 1 and command.name in _AUTHORS and not is_copy
    files.write(file, plus(content, Edit(file, is_work=is_work)))
    if command.name == "echo" and file.endswith(("/.gitignore", "/.git/info/exclude")):
        files.ignore(file, list(command.args))


def _patch(world: World, command: Command) -> frozenset[Edit]:
    from git_guardrails.queries import diffed_by

    return UNCHANGED.union(*diffed_by(world, command).values())


def _write_operands(files: Files, command: Command) -> None:
    is_work = not command.feeders or command.feeders[-1].name in _AUTHORS
    for write in own_writes(command):
        file = absolute("", write.path)
        old = None if write.how == REPLACES else files.read(file)
        if write.backup:
            files.write(file + write.backup, old)
        if write.how != EDITS:
            piped = _patch(files.world, command.feeders[-1]) if command.feeders else UNCHANGED
            files.write(file, plus(old, Edit(file, is_work=is_work)) | piped)
        elif old is not None:
            files.write(file, plus(old, Edit(file)))


def _remove(files: Files, command: Command) -> None:
    from git_guardrails.steps.git_folder import guard_git_folder

    words = [word for word in command.args if not word.startswith("-")]
    is_recursive = split_arguments(command.args).has("-r", "-R", "--recursive")
    for file in _paths(command, words):
        if is_recursive or not files.is_folder(file):
            guard_git_folder(files.world, file)
            for rest in files.under(file):
                files.write(file + rest, None)
            files.world.removed.add(file)


def _copy(files: Files, command: Command) -> None:
    args = split_arguments(command.args, valued="-t --target-directory --exclude")
    words = [*args.operands, *args.values("-t", "--target-directory")]
    if len(words) < 2 or args.has("--dry-run"):
        return
    # A target that we cannot name, such as "backup-$(date +%s)", still holds the copy.
    target = _path(command.cwd, words[-1]) or f"/.git/{words[-1]}"
    into_folder = files.is_folder(target) or words[-1].endswith("/") or len(words) > 2
    for word in words[:-1]:
        for source in _paths(command, [word]):
            is_contents = word.endswith("/.") or word == "."
            new = (
                f"{target}/{os.path.basename(source)}"
                if into_folder and not is_contents
                else target
            )
            _transfer(files, command, source, new, args.has("-r", "-R", "-a", "--recursive"))


def _transfer(files: Files, command: Command, old: str, new: str, is_recursive: bool) -> None:
    if files.is_folder(old):
        if not is_recursive and command.name != "mv":
            return
        files.world.folders.add(new)
    for rest, content in files.under(old).items():
        if content is not None:
            if command.name == "mv":
                files.write(old + rest, None)
            # The copy differs from whatever git has at its path, even if the original is clean.
            files.write(new + rest, plus(content, Edit(new, is_work=False)))


def _archive(files: Files, command: Command) -> None:
    words = command.args
    if words and not words[0].startswith("-"):
        words = [words[0].derive("-" + words[0]), *words[1:]]
    args = split_arguments(words, valued="-f --file -C --directory --exclude")
    name = args.value("-f", "--file")
    is_partial = args.has("-C", "--directory") or set(args.values("--exclude")) - {".git"}
    if name and args.has("-c", "--create") and not is_partial:
        contents = [
            c or () for p in _paths(command, args.operands) for c in files.under(p).values()
        ]
        files.write(_path(command.cwd, name) or f"/.git/{name}", UNCHANGED.union(*contents))
