"""The secret files that a piece of code opens, from the string literals in it."""

from __future__ import annotations

import glob
import re
from itertools import islice
from typing import TYPE_CHECKING, Iterator

from block_secret_files.project import CHANGE, COPY, DELETE, MOVE

if TYPE_CHECKING:
    from block_secret_files.shell.step import Step

_MAX_OPENINGS = 20
STRING = r""""(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|`[^`\n]{0,500}`"""
_STRINGS = re.compile(rf"""(?s:\"\"\".*?\"\"\"|'''.*?''')|(?m:^\s*(?:#|//).*)|({STRING})""")
_JOINER = re.compile(r"\)?\s*[,/+]\s*")
_CALLER = re.compile(r"((?:File\.|Bun\.)?\w+)\s*\((?:[^()]|\([^()]*\))*$")
_HARMLESS_CALL = re.compile(
    r"(?i)exist|isfile|is_file|stat|getsize|getmtime|chmod|access|touch|print|log|puts|^write$|"
    r"write_text|^append$|replace|includes|startswith|endswith|match|^add$|^push$|count|^sub$"
)
_METADATA_AFTER = re.compile(r"\)*\.(?:exists|is_file|stat|chmod|touch|name|resolve\(\)\))\b")
_OPENS = re.compile(
    r"(?i)(?:open|read|require|load|import|dotenv|file(?:\.write)?|contents|config|copy|cp|"
    r"move|unlink|rename|replace|rm|delete|truncate|set_key|parse)\w*[( ][^\n;]{0,200}@|"
    r"@\)*\.(?:read|write|open|unlink|rename)"
)
_ALIAS = re.compile(
    r"\b(\w+)\s*=\s*[^=]*@[^\s]*|\b(\w+) (?:in|of) [^:]*@|@[^.]*\.(?:forEach|map)\(\(?(\w+)"
)
_HARMS = (
    (CHANGE, r"""(?i)open\w*\(.{0,200}?@.{0,20}?['"](?:[wa]|r\+)[bt+]?['"]|['"]>>?['"],\s*@"""),
    (CHANGE, r"""(?i)@\)*\.(?:write_|open\(['"][wa])|(?:writefile|appendfile|file\.write|"""
             r"put_contents|truncate|set_key|writestream)\w*\((?:\w+[.(]){0,3}@"),
    (DELETE, r"(?i)@\)*\.unlink|(?:remove|unlink|rm|delete)(?:sync|tree)?[( ](?:\w+[.(]){0,3}@"),
    (MOVE, r"(?i)@\)*\.rename|(?:rename|move|os\.replace|mv)(?:sync)?\([^)\n]{0,200}@"),
    (COPY, r"(?i)(?:copy\w*|cp|cpsync)\([^)\n]{0,200}@"),
)  # fmt: skip


def files_read(step: Step, code: str) -> Iterator[str]:
    """Raises Refused for a file that the code changes, deletes, moves or copies."""
    for path, marked in islice(_opened(step, code), _MAX_OPENINGS):
        for action, sign in _HARMS:
            step.forbid(action, [path] if re.search(sign, marked) else [])
        yield path


def _opened(step: Step, code: str) -> Iterator[tuple[str, str]]:
    """Each secret file that the code opens, and the code with `@` wherever it means that file."""
    literals = [match for match in _STRINGS.finditer(code) if match[1]][:2000]
    for first, last, text in _paths(code, literals):
        before = code[max(first - 300, 0) : first].rpartition("\n")[2]
        caller = _CALLER.search(before)
        if (caller and _HARMLESS_CALL.search(caller[1])) or _METADATA_AFTER.match(code, last):
            continue
        is_second = bool(caller) and re.search(r"(?i)(?:write|append)file\w*\([^()]*,\s*$", before)
        places = [] if is_second else _places(step, text, before)
        for path in _secrets_at(step, places, caller[1] if caller else ""):
            marked = _with_aliases(
                f"{code[:first].replace('@', '')}@{code[last:].replace('@', '')}"
            )
            if _OPENS.search(re.sub(STRING, "", marked)):
                yield path, marked


def _secrets_at(step: Step, places: list[str], function: str) -> list[str]:
    if "glob" in function:
        places = [path for place in places for path in glob.glob(step.path(place) or "")]
    if function in ("rmtree", "copytree", "rmSync", "cpSync"):
        return [path for place in places for path in step.secrets_under(place)]
    return step.secrets(places)


def _with_aliases(marked: str) -> str:
    """Marks the variables that are given the path, too."""
    for _ in range(3):
        for line in [line[:500] for line in re.split("[\n;]", marked) if "@" in line][:20]:
            alias = _ALIAS.search(line)
            if alias and not re.search(r"(?i)open|read|require|load", alias[0]):
                name = alias[1] or alias[2] or alias[3]
                marked = re.sub(rf"(?<![\w'\".]){name}\b(?!\s*=|\s+(?:in|of) )", "@", marked)
    return marked


def _paths(code: str, literals: list[re.Match[str]]) -> Iterator[tuple[int, int, str]]:
    """Each literal, and each run of them that a path could be joined from."""
    for index, match in enumerate(literals):
        text, first = match[1][1:-1], match.start()
        yield first, match.end(), text
        for earlier in reversed(literals[max(index - 4, 0) : index]):
            if not _JOINER.fullmatch(code, earlier.end(), first):
                break
            text, first = f"{earlier[1][1:-1]}/{text}", earlier.start()
            yield first, match.end(), text


def _places(step: Step, text: str, before: str) -> list[str]:
    home = step.project.home
    text = re.sub(r"^[<>]+ ?", "", text)
    bare = re.sub(r"^(?:~|\$?\{[^}]*\}|\$\w+(?:\{\w+\})?)?/", "", text)
    if text.startswith("~") or re.search(r"(?i)home", before[-60:] + text[: -len(bare) or None]):
        return [f"{home}/{bare}", text]
    return (
        [text, bare] if bare != text and (text[0] != "/" or before.rstrip()[-1:] == "+") else [text]
    )
