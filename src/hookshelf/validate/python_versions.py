"""Parts of the standard library that a user's Python may lack."""

# ruff: noqa: SIM905
import importlib
import re
import sys
from collections.abc import Iterator
from functools import cache

from hookshelf.findings import Finding, did_you_mean, error
from hookshelf.validate.import_statements import imports_in
from hookshelf.validate.shape import near_miss
from hookshelf.validate.source import Source

_ADDED_MODULES = "tomllib zoneinfo graphlib annotationlib compression".split()
_REMOVED_MODULES = """
    aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap nis
    nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib
""".split()
STANDARD_MODULES = {*sys.stdlib_module_names, *_ADDED_MODULES, *_REMOVED_MODULES, "__main__"}

# What came after Python 3.8.
_ADDED_NAMES = {
    "ast": "unparse",
    "asyncio": "to_thread TaskGroup timeout Runner",
    "contextlib": "chdir aclosing",
    "datetime": "UTC",
    "enum": "StrEnum",
    "functools": "cache",
    "glob": "translate",
    "hashlib": "file_digest",
    "itertools": "pairwise batched",
    "math": "lcm nextafter cbrt",
    "os": "waitstatus_to_exitcode process_cpu_count",
    "random": "randbytes",
    "sys": "stdlib_module_names orig_argv exception",
    "types": "NoneType UnionType",
    "typing": "Annotated TypeAlias TypeGuard ParamSpec Self Never Required NotRequired override "
    "LiteralString assert_never Unpack",
}
# Each starts with plain text, to which the regex engine can skip.
_ADDED_USES = (
    r"\.(removeprefix|removesuffix|is_relative_to|with_stem|bit_count|hardlink_to)\(",
    r"= (list\[(?=(?:str|int)\b)|dict\[(?=(?:str|int),))",
    r"zip\((?<!\wzip\().*\b(strict)=",
    r"dataclass\((?<!\wdataclass\().*\b(slots|kw_only)=",
    r"isinstance\((?<!\wisinstance\()[^()\n]*, *(\w+ \| \w+)",
)
# Safe to import here, and with the same names on every platform.
_PORTABLE = "json re pathlib shlex fnmatch collections datetime functools itertools".split()
# These have other names on other platforms, so only a slip in an everyday one is sure.
_EVERYDAY_NAMES = {
    "os": "environ getenv path getcwd makedirs listdir",
    "shutil": "which rmtree",
    "subprocess": "run check_output Popen",
    "sys": "stdin stdout stderr argv exit",
    "time": "sleep time monotonic",
}
_WATCHED = {*_ADDED_NAMES, *_PORTABLE, *_EVERYDAY_NAMES}


def check_standard_library(source: Source, *, portable: bool) -> Iterator[Finding]:
    """Names that do not exist and, if it must be `portable`, those that 3.8 or today's lacks."""
    for module, name, match in _uses(source):
        if name in _ADDED_NAMES.get(module, "").split() or (not name and module in _ADDED_MODULES):
            if portable and source.surely_runs(match):
                yield _too_new(source, match, f"{module}.{name}".rstrip("."))
        elif not name and module in _REMOVED_MODULES and source.surely_runs(match):
            problem = f"`{module}` is gone from current Python, where this script crashes."
            yield error(source.at(match), "python-version", problem, "Use its replacement.")
        elif (fix := _misspelling(module, name)) and source.surely_runs(match):
            problem = f"`{module}` has no `{name}`, so the script crashes here."
            yield error(source.at(match), "python", problem, fix)
    if portable:
        for pattern in _ADDED_USES:
            for match in re.finditer(pattern, source.text):
                if source.surely_runs(match) and f"def {match[1]}(" not in source.text:
                    yield _too_new(source, match, match[1])


def _uses(source: Source) -> Iterator[tuple[str, str, re.Match[str]]]:
    """Each (module, name) that is imported or reached with a dot; a bare import has no name."""
    for module, names, match in imports_in(source.text):
        if module not in STANDARD_MODULES and names:
            continue
        top = module.partition(".")[0]
        yield top, "", match
        yield from ((module, name, match) for name in names if name != "*")
        if not names and top in _WATCHED:
            for use in re.finditer(rf"{top}\.(?<![\w.]{top}\.)(\w+)", source.text):
                yield top, use[1], use


@cache
def _misspelling(module: str, name: str) -> str | None:
    if not name or name[0] == "_" or module not in (*_PORTABLE, *_EVERYDAY_NAMES):
        return None
    imported = importlib.import_module(module)
    if hasattr(imported, name) or name == "abc":
        return None
    if module in _PORTABLE:
        return did_you_mean(name, dir(imported), "Check the name.")
    meant = near_miss(name, _EVERYDAY_NAMES[module].split())
    return f"Did you mean `{meant}`?" if meant and meant != name else None


def _too_new(source: Source, match: re.Match[str], what: str) -> Finding:
    problem = f"`{what}` is newer than Python 3.8, so the script crashes for some users."
    return error(source.at(match), "python-version", problem, "Use what 3.8 has.")
