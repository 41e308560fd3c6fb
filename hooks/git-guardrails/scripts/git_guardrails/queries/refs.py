"""Questions about branches and commits: from the model, or else from git if that is safe."""

from __future__ import annotations

from git_guardrails.call import Refused
from git_guardrails.state.config import short_name
from git_guardrails.state.revisions import ref_of
from git_guardrails.state.worktree import UNKNOWN_BRANCH
from hookkit.wildcards import matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call
    from hookkit.shell import Word

_FILTERS = "--merged --no-merged --contains --no-contains --points-at"
_WALK = "-n -1 --max-count --reverse --first-parent --no-merges --max-parents --grep --all"
# The options with which each subcommand writes nothing and starts no other program.
_SAFE = {
    "branch": f"-v -vv -r -a --all --list --format --sort --no-color {_FILTERS}",
    "config": "--get",
    "describe": "--tags --abbrev --always",
    "for-each-ref": f"--format --sort --count {_FILTERS}",
    "grep": "-l --name-only --files-with-matches -i -E -F -w -z --",
    "log": f"--oneline --format --pretty {_WALK}",
    "ls-tree": "-r --name-only",
    "merge-base": "",
    "remote": "",
    "rev-list": f"--count {_WALK}",
    "worktree": "--porcelain",
}
_NO_SIGNATURES = (
    "-c",
    "log.showSignature=",
    "-c",
    "format.pretty=medium",
    "-c",
    "branch.sort=refname",
)
_NO_MODIFIERS = str.maketrans("", "", "+- ")
_NAME_FORMATS = ("%(refname:short)", "%(refname:lstrip=2)", "%(refname:strip=2)")


def from_git(call: Call) -> str | None:
    tree, words = call.tree, call.args
    if tree.head != tree.head_on_disk or not tree.git_dir or not _is_safe(call.name, words):
        return None
    if call.repo.has_stale_upstreams and any(w in ("-v", "-vv") or ":track" in w for w in words):
        return None
    return call.world.gits.at(call.cwd).run(*_NO_SIGNATURES, call.name, *words)[1]


def _is_safe(name: str, words: list[Word]) -> bool:
    options = {word.partition("=")[0] for word in words if word.startswith("-")}
    if name not in _SAFE or not options <= set(_SAFE[name].split()):
        return False
    if any("signature" in word or "%G" in word.translate(_NO_MODIFIERS) for word in words):
        return False
    if name == "log":  # A format without a placeholder is the name of one in the config.
        return all("%" in word for word in words if word.startswith(("--format", "--pretty")))
    if name == "grep":
        return not options.isdisjoint(("-l", "--name-only", "--files-with-matches"))
    if name == "branch":  # Any other operand would be a branch to create.
        return all(word.startswith(("-", "%")) for word in words) or "--list" in words
    actions = {"config": ["--get"], "remote": ["", "get-url"], "worktree": ["list"]}
    return name not in actions or "".join(words[:1]) in actions[name]


def _current(call: Call, full: bool = False) -> str | None:
    name = call.tree.branch or ""
    return None if name == UNKNOWN_BRANCH else name if full else short_name(name)


def branch(call: Call) -> str | None:
    if call.args == ["--show-current"]:
        name = _current(call)
        return name and name + "\n"
    args = call.parse("--format --merged --no-merged --sort")
    layout = args.value("--format")
    is_plain = args.has_only("--format --merged --no-merged --list -l --no-color")
    if not is_plain or layout not in (None, *_NAME_FORMATS):
        return from_git(call)
    if args.operands and not args.options:
        return None
    refs = call.repo.refs
    shown = [
        ref
        for ref in sorted(call.repo.branches())
        if not args.operands or any(matches(word, short_name(ref)) for word in args.operands)
    ]
    for option, value in args.options:
        if option.endswith("merged"):
            merged = call.history.tips_under(call.commit(value))
            shown = [ref for ref in shown if (refs[ref] in merged) == (option == "--merged")]
    marks = {} if layout else {ref: "* " if ref == call.tree.branch else "  " for ref in shown}
    return "".join(f"{marks.get(ref, '')}{short_name(ref)}\n" for ref in shown)


def tag(call: Call) -> str | None:
    args = call.parse()
    if not args.has_only("-l --list") or (args.operands and not args.options):
        return None
    names = sorted(short_name(ref) for ref in call.repo.refs if ref.startswith("refs/tags/"))
    patterns: list[str] = [*args.operands] or ["*"]
    return "".join(f"{name}\n" for name in names if any(matches(p, name) for p in patterns))


def symbolic_ref(call: Call) -> str | None:
    args = call.parse()
    if len(args.operands) != 1 or args.has("-d", "--delete"):
        return None
    name = args.operands[0]
    ref = _current(call, full=True) if name == "HEAD" else call.repo.full_name(name) or ""
    return ref and (short_name(ref) if args.has("--short") else ref) + "\n"


def rev_parse(call: Call) -> str | None:
    args, tree = call.parse(), call.tree
    folders = {
        "--show-toplevel": tree.top,
        "--git-dir": tree.git_dir,
        "--absolute-git-dir": tree.git_dir,
        "--git-common-dir": call.repo.folder,
        "--show-prefix": call.prefix and call.prefix + "/",
        "--show-cdup": "../" * len(call.prefix.split("/")) if call.prefix else "",
        "--is-inside-work-tree": "true",
    }
    modes = "--abbrev-ref --symbolic-full-name --short --verify -q --quiet"
    if not args.has_only(" ".join([modes, *folders])):
        return None
    lines = [folders[name] for name, _ in args.options if name in folders]
    for word in args.operands:
        if not args.has("--abbrev-ref", "--symbolic-full-name"):
            lines.append(call.commit(word))
            continue
        ref = ref_of(tree, word) or (word if word == "HEAD" else None)
        if ref is None:
            raise Refused
        if ref == UNKNOWN_BRANCH:
            return None
        lines.append(short_name(ref) if args.has("--abbrev-ref") else ref)
    return "".join(line + "\n" for line in lines)


def stash(call: Call) -> str | None:
    from git_guardrails.steps.stash import plan_stash, tracked_changes

    if call.args[:1] == ["create"]:
        files = tracked_changes(call.tree)
        return plan_stash(call.tree, files) + "\n" if any(files) else ""
    layouts = {"": "{0}: {1}\n", "--format=%gd": "{0}\n", "--pretty=%gd": "{0}\n"}
    layout = layouts.get(" ".join(call.args[1:])) if call.args[:1] == ["list"] else None
    stashes = enumerate(call.repo.stashes)
    return layout and "".join(layout.format(f"stash@{{{n}}}", s.subject) for n, s in stashes)
