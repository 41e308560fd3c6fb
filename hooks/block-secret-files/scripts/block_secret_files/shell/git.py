"""git: staging, stashing and cleaning secret files, and printing them from history."""

from __future__ import annotations

from block_secret_files.excerpt import Excerpt
from block_secret_files.project import ARCHIVE, CHANGE, DELETE, MOVE, STAGE, file_type
from hookkit.git import output
from hookkit.secrets import kinds, names
from hookkit.shell.arguments import split_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word
    from hookkit.shell.arguments import Arguments

_NO_PATCH = (
    *("--stat", "--name-only", "--name-status", "--numstat", "--shortstat", "--summary"),
    *("--quiet", "--no-patch", "-s", "--raw"),
)
_PATCH = ("-p", "-u", "--patch", "-L", "-U", "--unified", "--word-diff")


def git(step: Step) -> Content:
    verb, args = _enter(step)
    if verb in ("add", "stage", "commit", "stash", "clean", "update-index", "rm", "mv"):
        _change_index(step, verb, args)
        return []
    if verb in ("checkout", "restore"):
        options = split_arguments(args, valued="-s --source -b -B")
        if not options.has("--staged", "-S") or options.has("--worktree", "-W"):
            step.forbid(
                CHANGE, [p for p in step.secrets(options.operands) if _was_tracked(step, p)]
            )
        return []
    if verb == "grep":
        return _grep(step, args)
    if verb == "credential" and args[:1] == ["fill"]:
        return step.files([f"{step.project.home}/.git-credentials"])
    if verb == "config":
        return step.files(split_arguments(args, valued="-f --file").values("-f", "--file"))
    if verb == "archive":
        options = split_arguments(args, valued="-o --output --add-file --format --prefix")
        step.forbid(ARCHIVE, step.secrets(options.values("--add-file")))
    return _from_history(step, verb, split_arguments(args, valued="-S -G -n -L"))


def listed_files(step: Step) -> list[str]:
    """What `git ls-files` prints, if it asks for files by name."""
    verb, args = _enter(step)
    options = split_arguments(args)
    return _ask(step, "ls-files", "-z", *args) if verb == "ls-files" and options.operands else []


def _enter(step: Step) -> tuple[str, list[Word]]:
    options = split_arguments(step.args, valued="-C -c --git-dir --work-tree", stop_at_operand=True)
    for folder in options.values("-C"):
        step.cwd = step.path(folder)
    return "".join(options.operands[:1]), options.operands[1:]


def _run(step: Step, *args: str) -> str:
    return output(step.cwd or step.project.cwd, "-c", "core.quotePath=false", *args)


def _ask(step: Step, *args: str) -> list[str]:
    return [name for name in _run(step, *args).split("\0") if name]


def _was_tracked(step: Step, path: str) -> bool:
    return bool(_run(step, "rev-list", "-1", "--all", "--", path))


def _change_index(step: Step, verb: str, args: list[Word]) -> None:
    valued = {"commit": "-m --message -F -C -c --author --date", "stash": "-m --message"}
    options = split_arguments(args, valued=valued.get(verb, "-e --exclude"))
    paths, has = options.operands, options.has
    if has("--dry-run", "-h", "--help") or (has("-n") and verb != "commit"):
        return
    if verb in ("add", "stage"):
        _add(step, options)
    elif verb == "commit" and (paths or has("-a", "--all")):
        step.forbid(STAGE, _files(step, ["-m"], paths or [":/"]))
    elif verb == "update-index" and has("--add"):
        step.forbid(STAGE, step.secrets(paths))
    elif verb == "stash" and has("-a", "--all", "-u", "--include-untracked"):
        _stash(step, options)
    elif verb == "clean" and has("-f", "--force"):
        _clean(step, options)
    elif verb == "rm" and paths and not has("--cached"):
        step.forbid(DELETE, _files(step, [], paths))
    elif verb == "mv" and paths[1:]:
        step.forbid(MOVE, [path for word in paths[:-1] for path in step.secrets_under(word)])
        step.writes(paths[-1:] if has("-f", "--force") else [])


def _add(step: Step, options: Arguments) -> None:
    if not options.operands and not options.has("-A", "--all", "-u", "--update"):
        return
    flags = ["-m"] if options.has("-u", "--update") else ["-m", "-o"]
    if not options.has("-f", "--force"):
        written = (step.flow.written.get(f"{each}/.gitignore", "") for each in step.project.folders)
        new_rules = " ".join(written).split()
        flags += ["--exclude-standard", *(f"--exclude={rule}" for rule in new_rules)]
    step.forbid(STAGE, _files(step, flags, options.operands or [":/"]))


def _stash(step: Step, options: Arguments) -> None:
    words: list[str] = [*options.operands]
    action = words.pop(0) if words and options.separator != 0 else "push"
    ignoring = [] if options.has("-a", "--all") else ["--exclude-standard"]
    if action in ("push", "save"):
        specs = words if action == "push" and words else [":/"]
        step.forbid(MOVE, _files(step, ["-o", *ignoring], specs))


def _clean(step: Step, options: Arguments) -> None:
    flags = [flag for flag in ("-d", "-x", "-X") if options.has(flag)]
    flags += [f"--exclude={pattern}" for pattern in options.values("-e", "--exclude")]
    for line in _run(step, "clean", "-n", *flags, "--", *options.operands).splitlines():
        step.forbid(DELETE, step.secrets_under(line.partition("Would remove ")[2]))


def _files(step: Step, flags: list[str], specs: list[Word] | list[str]) -> list[str]:
    """The secret files that `git ls-files` lists. Only a telling name is worth opening."""
    listed = _ask(step, "ls-files", "-z", *flags, "--", *specs)
    return [
        path
        for name in listed
        if name in specs or step.project.is_candidate(step.path(name) or name)
        if "node_modules/" not in name and not name.endswith("/")
        for path in step.secrets_under(name)
    ]


def _grep(step: Step, args: list[Word]) -> Content:
    from block_secret_files.shell.grep import Search

    search = Search("grep", args)
    if search.is_quiet or search.options.has("--name-only"):
        return []
    paths = step.secrets(search.places)
    anywhere = search.options.has("--no-index", "--no-exclude-standard")
    return search.shown(step.files(p for p in paths if anywhere or _was_tracked(step, p)))


def _from_history(step: Step, verb: str, options: Arguments) -> Content:
    if verb == "show" or (verb == "cat-file" and not options.has("-e", "-t", "-s")):
        for word in options.operands:
            path = word.partition(":")[2]
            if word.known and path and _is_secret_blob(step, word, path):
                return [Excerpt(step.path(path) or path, None, None)]
    prints = verb in ("diff", "show", "blame", "annotate", "format-patch")
    if not ((verb == "log" and options.has(*_PATCH)) or (prints and not options.has(*_NO_PATCH))):
        return []
    if options.has("--no-index"):
        return step.files(options.operands)
    words = [*options.operands, *(value.rpartition(":")[2] for value in options.values("-L"))]
    paths = [path for path in map(step.path, words) if path and _is_secret_name(step, path)]
    return [Excerpt(path, None, None) for path in paths if _was_tracked(step, path)]


def _is_secret_name(step: Step, path: str) -> bool:
    if file_type(path, follow_links=False):
        return bool(step.project.kind(path))
    return kinds.is_secret_file(path) and not step.project.exempts(path)


def _is_secret_blob(step: Step, name: str, path: str) -> bool:
    place = f"{step.project.top}/{path}"
    kind = names.kind_by_name(path)
    if step.project.exempts(place) or not (kind or step.project.kind(place)):
        return False
    text = _run(step, "cat-file", "blob", name)
    return bool(text and (step.project.lists(place) or kinds.kind_by_form(kind, text, path)))
