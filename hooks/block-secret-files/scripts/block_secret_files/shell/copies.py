"""Programs that copy, move and archive files and folders."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Iterator, Sequence

from block_secret_files.globs import matches_any_part
from block_secret_files.project import ARCHIVE, CHANGE, COPY, DELETE, MOVE
from hookkit.secrets.kinds import read_text
from hookkit.shell.arguments import split_arguments

if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_TARGET = "-t --target-directory -S --suffix"
_VALUED = {
    "install": f"{_TARGET} -m --mode -o --owner -g --group",
    "rsync": "-e --rsh --exclude --exclude-from --include -f --filter --chmod --chown",
    "scp": "-i -F -o -P -J -c -l -S",
}
_TAR_VALUED = "-f --file -C --directory -T --files-from -X --exclude-from --exclude -I -b"


def copy(step: Step) -> Content:
    name = step.name
    options = split_arguments(step.args, valued=_VALUED.get(name, _TARGET))
    sources, target = options.operands, options.value("-t", "--target-directory")
    if name == "rsync" and (options.has("-n", "--dry-run", "--list-only") or len(sources) < 2):
        return []
    if not target:
        sources, target = sources[:-1], sources[-1] if sources else None
    if not sources or not target:
        return []
    is_link = name == "ln" and options.has("-s", "--symbolic")
    for source in sources:
        if not _spares_target(step, options, source, target):
            step.forbid(CHANGE, _overwritten(step, options, source, target))
        elif step.secrets([target]):
            continue
        if not is_link:
            step.forbid(MOVE if name == "mv" else COPY, _taken(step, options, source))
    return []


def _taken(step: Step, options: Arguments, source: Word) -> Iterator[str]:
    is_deep = step.name in ("mv", "ditto") or options.has(
        "-r", "-R", "-a", "--recursive", "--archive"
    )
    if not is_deep and not step.secrets([source]):
        return
    keeps_links = step.name != "scp" and (is_deep or options.has("-P", "-d"))
    follows = not keeps_links or options.has("-L", "--dereference", "--copy-links")
    excluded = _exclusions(step, options) if step.name == "rsync" else []
    for path in step.secrets_under(source, follows):
        if not _is_excluded(step, source, path, excluded):
            yield path


def _spares_target(step: Step, options: Arguments, source: Word, target: Word) -> bool:
    if step.name == "ln":
        return not options.has("-f", "--force")
    # With no terminal to answer on, `-i` takes no for an answer.
    declines = step.name in ("cp", "mv") and options.has("-n", "-i", "--interactive")
    if declines or options.has("--no-clobber", "--ignore-existing"):
        return True
    if options.value("--update") in ("none", "none-fail"):
        return True
    try:
        times = [os.path.getmtime(step.path(word) or "") for word in (source, target)]
    except OSError:
        return False
    return options.has("-u", "--update") and times[0] <= times[1]


def _overwritten(step: Step, options: Arguments, source: Word, target: Word) -> Iterator[str]:
    origin, place = step.path(source), step.path(target)
    if not (origin and place and os.path.isdir(place)):
        yield from step.secrets([target])
        return
    is_contents = source.endswith("/.") or (step.name == "rsync" and source.endswith("/"))
    if not is_contents and not options.has("-T") and source != ".":
        place = f"{place}/{os.path.basename(origin)}"
    prunes = any(name.startswith("--delete") for name, _ in options.options)
    for path in step.secrets_under(place, follow_links=True):
        is_spared = _is_excluded(step, target, path, _exclusions(step, options))
        if not is_spared and (path == place or os.path.exists(origin + path[len(place) :])):
            yield path
        elif prunes and not is_spared:
            step.forbid(DELETE, [path])


def _exclusions(step: Step, options: Arguments) -> list[str]:
    lists: list[str] = [*options.values("--exclude-from", "-X")]
    rules = options.values("--filter")
    if options.has("--exclude-vcs-ignores") or any(".gitignore" in rule for rule in rules):
        lists.append(".gitignore")
    listed = [line for word in lists for line in read_text(step.path(word) or "").splitlines()]
    filtered = [rule[2:] for rule in rules if rule.startswith("- ")]
    return [rule for rule in [*options.values("--exclude"), *listed, *filtered] if rule.strip()]


def _as_named(step: Step, operand: str, path: str) -> str:
    """The path as a program that was given the operand spells it."""
    return operand.rstrip("/") + path[len(step.path(operand) or path) :]


def _is_excluded(step: Step, operand: str, path: str, patterns: Sequence[str]) -> bool:
    return any(matches_any_part(pattern, _as_named(step, operand, path)) for pattern in patterns)


def tar(step: Step) -> Content:
    args = step.args
    if args and not args[0].startswith("-"):
        args = _with_dashes(args)
    options = split_arguments(args, valued=_TAR_VALUED)
    if not options.has("-c", "--create", "-r", "--append", "-u", "--update"):
        return []
    step.writes(options.values("-f", "--file"))
    rules = _exclusions(step, options)
    members: list[str] = [*options.operands, *_listed_members(step, options)]
    for folder in options.values("-C", "--directory"):
        step.cwd = step.path(folder)
    for member in members:
        # An exclusion applies only to the names that follow it.
        place = next((at for at, word in enumerate(args) if word is member), len(args))
        early = split_arguments(args[:place], valued=_TAR_VALUED).values("--exclude")
        excluded = [r for r in rules if r in early or r not in options.values("--exclude")]
        found = step.secrets_under(member, options.has("-h", "--dereference"))
        step.forbid(ARCHIVE, (p for p in found if not _is_excluded(step, member, p, excluded)))
    return []


def _with_dashes(args: list[Word]) -> list[Word]:
    """`tar czf out.tgz`: the letters come first, and their values follow in the same order."""
    rest, result = args[1:], []
    for letter in args[0]:
        result.append(args[0].derive(f"-{letter}"))
        if letter in "fCTXb" and rest:
            result.append(rest.pop(0))
    return result + rest


def _listed_members(step: Step, options: Arguments) -> list[str]:
    lists = options.values("-T", "--files-from")
    texts = [_piped_names(step) if w == "-" else read_text(step.path(w) or "") for w in lists]
    return [line for text in texts for line in text.replace("\0", "\n").splitlines()]


def _piped_names(step: Step) -> str:
    from block_secret_files.shell.listings import secret_names

    upstream = step.command.upstream
    return (secret_names(upstream, step.project) or "") if upstream else ""


def zip_files(step: Step) -> Content:
    lists: dict[str, list[str]] = {"": [], "-x": [], "-i": []}
    flags, current = "", ""
    for word in step.args:
        option, _, value = word.replace("--exclude", "-x").replace("--include", "-i").partition("=")
        if option in lists and word:
            current = option
            lists[current] += [value] if value else []
        elif word.startswith("-") and word != "-":
            flags, current = flags + ("r" if word == "--recurse-paths" else word.strip("-")[:4]), ""
        else:
            lists[current].append(word)
    if "d" in flags:
        return []
    for member in lists[""][1:] + (_piped_names(step).splitlines() if "@" in flags else []):
        found = (
            step.secrets_under(member, "y" not in flags) if "r" in flags else step.secrets([member])
        )
        for path in found:
            name = _as_named(step, member, path)
            is_wanted = not lists["-i"] or _zip_matches(name, lists["-i"])
            step.forbid(ARCHIVE, [path] * (is_wanted and not _zip_matches(name, lists["-x"])))
    return []


def _zip_matches(name: str, patterns: list[str]) -> bool:
    """zip matches the whole name, without a leading `./`."""
    return any(fnmatchcase(os.path.normpath(name), os.path.normpath(each)) for each in patterns)
