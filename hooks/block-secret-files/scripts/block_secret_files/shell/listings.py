"""Commands that print file names, which `xargs`, a loop or `$(...)` then hands to another."""

from __future__ import annotations

from block_secret_files.project import DELETE, FOLDER, file_type
from block_secret_files.shell.flow import Flow
from block_secret_files.shell.step import Step
from hookkit.secrets.names import file_name
from hookkit.shell.arguments import split_arguments
from hookkit.shell.find import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.project import Project
    from block_secret_files.shell.step import Content
    from hookkit.shell import Command

_KEEP_NAMES = ("sort", "uniq", "head", "tail", "cat", "tac", "tr")
_FD_EXEC = ("-x", "--exec", "-X", "--exec-batch")


def secret_names(pipeline: list[Command], project: Project) -> str | None:
    """The secret files among those that the pipeline lists, or None if it is seen to list none."""
    step = Step(pipeline[0], Flow(project, "", is_powershell=False))
    listed = _listed(step)
    for stage in pipeline[1:]:
        if listed and stage.name.endswith("grep"):
            from block_secret_files.shell.grep import Search

            grep = Search(stage.name, stage.args)
            if grep.pattern:
                listed = [n for n in listed if bool(grep.pattern.search(n)) != grep.is_inverted]
        elif stage.name == "head" and (count := "".join(stage.args).lstrip("-n")).isdigit():
            listed = listed[: int(count[:9])]
        elif stage.name == "sort" and not stage.args:
            listed.sort()
        elif stage.name not in _KEEP_NAMES:
            return None
    # `ls FOLDER` prints names without the folder.
    folders = ["", *(f"{word}/" for word in step.args[-1:] if step.name == "ls")]
    found = [name for name in listed if step.secrets(folder + name for folder in folders)]
    words = [word for stage in pipeline for word in stage.args]
    ending = "\0" if {"-print0", "-z", "-0", "-Z", "--null", "\\0"}.intersection(words) else "\n"
    return "".join(name + ending for name in found) or None


def _listed(step: Step) -> list[str]:
    if step.name == "find":
        result = search(step.command)
        return [name[:-1] for name in result.printed] if result else _find_roughly(step)
    if step.name in ("fd", "fdfind"):
        return _fd(step)
    if step.name == "git":
        from block_secret_files.shell.git import listed_files

        return listed_files(step)
    if step.name in ("grep", "rg"):
        from block_secret_files.shell.grep import Search

        grep = Search(step.name, step.args)
        places: list[str] = [*grep.places] or ["."]
        # ripgrep passes over the ignored and hidden files in a folder.
        if grep.is_grep and grep.is_recursive:
            places = [path for place in places for path in step.secrets_under(place)]
            places = [path for path in places if grep.searches(path, step)]
        content = grep.shown(step.files(places)) if grep.lists_names else []
        return [each.path for each in content if each.lines != []]
    return _ls(step)


def _ls(step: Step) -> list[str]:
    from hookkit.secrets.search import names_in

    options = split_arguments(step.args)
    operands: list[str] = [*options.operands]
    if options.has("-l"):
        return []
    folder = step.path(operands[0] if operands else ".")
    if step.name == "ls" and len(operands) < 2 and folder and file_type(folder) == FOLDER:
        return sorted(n for n in names_in(folder) if n[0] != "." or options.has("-a", "-A"))
    return operands


def _find_roughly(step: Step) -> list[str]:
    """Where the evaluator gives up: the secret files that a test of the name asks for."""
    args = [word for word in step.args if word not in ("-L", "-H", "-P")]
    count = next((at for at, word in enumerate(args) if word[:1] in "-(!"), len(args))
    tests = [
        (test, value)
        for before, test, value in zip(["", *args], args, args[1:])
        if test.endswith(("name", "path", "regex")) and before not in ("!", "-not")
    ]
    found = []
    for root in [str(word) for word in args[:count] if tests] or ["."] * bool(tests):
        for path in step.secrets_under(root, follow_links=True):
            named = root.rstrip("/") + path[len(step.path(root) or "") :]
            found += [named] * any(_passes(test, value, named) for test, value in tests)
    return found


def _passes(test: str, value: str, path: str) -> bool:
    from fnmatch import fnmatchcase

    from block_secret_files.searching import compiled

    if test.endswith("regex"):
        pattern = compiled(value, basic=True)
        return not pattern or bool(pattern.fullmatch(path))
    return fnmatchcase(file_name(path) if test.endswith("name") else path, value)


def _fd(step: Step) -> list[str]:
    """fd skips hidden and ignored files, as secret ones are, unless it is told otherwise."""
    from block_secret_files.globs import matches_any_part
    from block_secret_files.searching import compiled

    end = next((at for at, word in enumerate(step.args) if word in _FD_EXEC), len(step.args))
    options = split_arguments(step.args[:end], valued="-e --extension -t --type -d -E --exclude")
    if not options.has("-u", "-I", "--no-ignore", "--unrestricted"):
        return []
    wanted = "".join(options.operands[:1])
    roots: list[str] = [*options.operands[1:]]
    pattern, endings = compiled(wanted), tuple(options.values("-e", "--extension")) or ("",)
    return [
        path
        for root in roots or ["."]
        for path in step.secrets_under(root)
        if path.endswith(endings)
        and (file_name(path)[0] != "." or options.has("-H", "-u", "--hidden", "--unrestricted"))
        and (
            matches_any_part(wanted, file_name(path))
            if options.has("-g", "--glob")
            else not pattern or pattern.search(file_name(path))
        )
    ]


def find(step: Step) -> Content:
    """The evaluator runs `-exec` itself, when it can walk the tree."""
    args = step.args
    at = next((i for i, w in enumerate(args) if w in (*_FD_EXEC, "-exec", "-execdir")), None)
    result = search(step.command) if step.name == "find" else None
    if "-delete" in args:
        doomed = result.deleted if result else _find_roughly(step)
        files = [path for path in doomed if step.secrets([path])]
        step.forbid(DELETE, [found for path in files for found in step.secrets_under(path)])
    if at is None or result:
        return []
    end = next((i for i in range(at, len(args)) if args[i] in (";", "+")), len(args))
    template = args[at + 1 : end] if "{}" in args else [*args[at + 1 : end], args[at].derive("{}")]
    return [
        excerpt
        for path in _listed(step)
        for excerpt in step.flow.run_inside(
            [word.derive(word.replace("{}", path)) for word in template], step.cwd
        )
    ]
