"""Matches paths against the patterns of .gitignore, ripgrep, grep and the archivers."""

from __future__ import annotations

from hookkit.wildcards import ignore_verdict, matches


def matches_rule(pattern: str, path: str, root: str) -> bool:
    """As .gitignore in `root` would, in any letter case: a folder stands for all that it holds."""
    prefix = root.replace("\\", "/").rstrip("/").lower() + "/" if root else ""
    path = path.replace("\\", "/").lower()
    if not path.startswith(prefix):
        return False
    return bool(ignore_verdict([pattern.lower()], path[len(prefix) :].strip("/")))


def matches_any_part(pattern: str, path: str) -> bool:
    """As tar's and grep's exclusions do: any run of the path's names, and `*` matches a slash."""
    bare = pattern.strip("/")
    forms = (bare, f"*/{bare}", f"{bare}/*", f"*/{bare}/*")
    return any(matches(form, path) for form in forms)


def alternatives(pattern: str) -> list[str]:
    """`*.{a,b}` as `*.a` and `*.b`."""
    done: list[str] = []
    pending = [pattern]
    while pending and len(done) < 1000:
        head, closed, tail = pending.pop().partition("}")
        before, opened, choices = head.rpartition("{")
        if opened and closed:
            pending += [before + choice + tail for choice in choices.split(",")]
        else:
            done.append(head + closed + tail)
    return done
