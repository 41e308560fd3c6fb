"""Commands that rewrite all history, or remove the means to recover lost commits."""

from __future__ import annotations

import os

from git_guardrails.call import Refused
from git_guardrails.losses import numbered, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.call import Call

_NEVER = ("never", "false")
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
# git's own defaults, in days.
_PRUNE, _REFLOG, _UNREACHABLE = 14, 90, 30
_GC_SETTINGS = {
    "gc.pruneExpire": _PRUNE,
    "gc.reflogExpire": _REFLOG,
    "gc.reflogExpireUnreachable": _UNREACHABLE,
}


def filter_branch(call: Call) -> None:
    harmless = ("-h", "--help", "--version", "--dry-run", "--analyze")
    if call.repo.is_new or any(word in harmless for word in call.args):
        return
    if call.name == "filter-branch" and call.tree.where("changed"):
        raise Refused
    top = call.tree.top or call.tree.git_dir
    copy = numbered(f"{top}-rewritten", os.path.exists)
    clone = quote(["git", "clone", "--no-local", top, copy])
    call.stop(
        "rewrite the history of this repository",
        f"{clone} && {quote(['git', '-C', copy, call.name, *call.args])}",
        "Rewrite a fresh clone, which the user can then check",
    )


filter_repo = filter_branch


def reflog(call: Call) -> None:
    args = call.parse(optional="--expire --expire-unreachable", flags="--dry-run --all")
    action, names = "".join(args.operands[:1]), args.operands[1:]
    if action not in ("expire", "delete", "drop") or args.has("-n", "--dry-run"):
        return
    limits = [args.value("--expire"), args.value("--expire-unreachable")]
    if (names or args.has("--all")) and not all(limit in _NEVER for limit in limits):
        _stop(call, "erase reflog entries, by which lost commits and stashes are found again")


def prune(call: Call) -> None:
    args = call.parse("--expire", flags="--dry-run")
    if not args.has("-n", "--dry-run") and args.value("--expire") not in _NEVER:
        _stop(call, "delete unreachable objects, from which lost work can still be recovered")


def gc(call: Call) -> None:
    args = call.parse(optional="--prune", flags="--aggressive --auto --no-prune")
    # The user's own settings are theirs to choose, so only those of this command line count.
    given = {key.lower(): call.config.get(key, "never") for key in call.config.changed}
    if args.has("--no-prune") or args.value("--prune"):
        given["gc.pruneexpire"] = args.value("--prune") or "never"
    if any(_is_sooner(given.get(key.lower(), "never"), days) for key, days in _GC_SETTINGS.items()):
        _stop(call, "delete recent unreachable objects, from which lost work can be recovered")


def _is_sooner(limit: str, days: int) -> bool:
    number, unit, *_ = [*limit.replace(".", " ").split(), "", ""]
    given = int(number) * _UNIT_DAYS.get(unit.rstrip("s"), 0) if number.isdecimal() else 0
    return limit not in _NEVER and given < days


def _stop(call: Call, what: str) -> None:
    if not call.repo.is_new:
        call.stop(what, call.git("gc"), "This frees space and keeps recent work recoverable")
