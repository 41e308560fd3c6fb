"""Code on the command line or in a heredoc. It is read for plain signs only, and not parsed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Iterator

from block_secret_files.project import CHANGE, COPY, DELETE, MOVE

if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step
    from hookkit.shell import Word

_STRING = r""""(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|`[^`\n]{0,500}`"""
_STRINGS = re.compile(rf"""(?s:\"\"\".*?\"\"\"|'''.*?''')|(?m:^\s*(?:#|//).*)|({_STRING})""")
_JOINER = re.compile(r"\)?\s*[,/+]\s*")
_CALLER = re.compile(r"(\w+)\s*\((?:[^()]|\([^()]*\))*$")
_HARMLESS_CALL = re.compile(
    r"(?i)exist|isfile|is_file|stat|getsize|getmtime|chmod|access|touch|print|log|puts|^write$|"
    r"write_text|^append$|replace|includes|startswith|endswith|match|^add$|^push$|count|^sub$"
)
_METADATA_AFTER = re.compile(r"\)*\.(?:exists|is_file|stat|chmod|touch|name|resolve\(\)\))\b")
_OPENS = re.compile(
    r"(?i)(?:open|read|require|load|import|dotenv|file|contents|config|copy|cp|move|remove|unlink|"
    r"rename|replace|rm|delete|truncate|set_key|parse)\w*[( ][^\n;]{0,200}@|"
    r"@\)*\.(?:read|write|open|unlink|rename)"
)
_ALIAS = re.compile(
    r"\b(\w+)\s*=\s*[^=]*@[^\s]*|\b(\w+) (?:in|of) [^:]*@|@[^.]*\.(?:forEach|map)\(\(?(\w+)"
)
_LOADS = re.compile(r"load_dotenv|dotenv['\"]?\)?\.config|dotenv/config|loadEnvFile|Dotenv\.load")
_HARMS = (
    (CHANGE, r"""(?i)open\w*\(.{0,200}?@.{0,20}?['"](?:[wa]|r\+)[bt+]?['"]|['"]>>?['"],\s*@"""),
    (CHANGE, r"""(?i)@\)*\.(?:write_|open\(['"][wa])|(?:writefile|appendfile|file\.write|"""
             r"put_contents|truncate|set_key|writestream)\w*\((?:\w+[.(]){0,3}@"),
    (DELETE, r"(?i)@\)*\.unlink|(?:remove|unlink|rm|delete)(?:sync)?[( ](?:\w+[.(]){0,3}@"),
    (MOVE, r"(?i)@\)*\.rename|(?:rename|move|os\.replace|mv)(?:sync)?\([^)\n]{0,200}@"),
    (COPY, r"(?i)(?:copy\w*|cp|cpsync)\([^)\n]{0,200}@"),
)  # fmt: skip
_PRINT = re.compile(
    r"(?:\b(?:p?print[fr]?|print_r|puts|say|echo|var_dump|pp?|die|exit|dump)\b(?!\s*[=.])|"
    r"console\.\w+|std(?:out|err)\.(?:buffer\.)?write\w*|logg\w+\.\w+)([^;\n]{0,500})"
)
# What can be printed of a secret: its length, its keys, its digest, or whether it is there.
_SUMMARY = re.compile(
    r"\b(?:len|bool|Boolean|type|Object\.keys|sorted|list|sum|any|all)\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|"
    r"(?:[\w.]|\[[^][]*\]|\((?:[^()]|\([^()]*\))*\))+\.(?:length|size|keys\(\)|sections\(\)|hexdigest\(\))|"
    r"!+[\w.]+|\bin [\w.]+|[\w.]+\s*(?:\?(?!\?)|[!=]==?)|\bif [^,]*? else\b|typeof [\w.]+|"
    r"[\w.]+(?:\([^()]*\))? is (?:not )?None|\w+\.split\(''(?:, ?1)?\)\[0\](?: for .*)?"
)
_WHOLE_ENVIRONMENT = re.compile(
    r"(?:process\.env|\benviron|\bENV|Deno\.env)\b(?![\[{]|\.(?!items|values|copy|to))"
)
_VALUED = ("-r", "--require", "--import", "--env-file", "-W", "-X", "-I")


def interpreter(step: Step) -> Content:
    code, flags, operands = _split(step)
    is_filter = step.name in ("perl", "ruby") and bool(flags & {"n", "p", "i"})
    if is_filter:
        step.writes(operands if "i" in flags else [])
        return step.input(operands) if "p" in flags or _PRINT.search(code or "") else []
    if "m" in flags:
        return _module(step, operands)
    if code is None:
        return []
    if step.name in ("node", "bun") and "p" in flags:
        code = f"print({code.replace(';', ' ')})"
    read = step.files(operands) + (step.input() if re.search("(?i)stdin|\\(0\\b|<>", code) else [])
    loaded = [
        word.partition("=")[2] or after
        for word, after in zip(step.args, [*step.args[1:], ""])
        if word.startswith("--env-file")
    ]
    for path, marked in _opened(step, code):
        for action, sign in _HARMS:
            step.forbid(action, [path] if re.search(sign, marked) else [])
        if _LOADS.search(code):
            loaded.append(path)
        else:
            read += step.files([path])
    if not loaded and (_LOADS.search(" ".join([code, *step.args])) or step.name == "bun"):
        loaded.append(".env")
    if "dotenv_values()" in code:
        read += step.files([".env"])
    return _printed(step, code, read, loaded)


def _split(step: Step) -> tuple[str | None, set[str], list[Word]]:
    """The code, the letters of the options, and the words that follow."""
    code_letters = {"pyt": "c", "pyp": "c", "php": "r", "per": "eE", "rub": "e"}
    letters = code_letters.get(step.name[:3], "ep")
    code, flags, words = None, set(), iter(step.args)
    operands: list[Word] = []
    for word in words:
        cluster = "" if word[:2] in ("--", "-M") else word[1:].partition(".")[0]
        if operands or (word[:1] != "-" and word != "eval"):
            operands.append(word)
        elif word in ("--eval", "--print", "eval") or (cluster and cluster[-1] in letters):
            flags |= {"p"} if word == "--print" else set(cluster)
            code = next(words, None)
            code = next(words, None) if code == "-e" else code
        elif word in _VALUED:
            next(words, None)
        else:
            flags |= set(cluster[:1] if cluster[:1] in "FIr" else cluster)
    if code is None and "m" not in flags:
        return _script(step, operands), flags, operands
    return code, flags, operands


def _script(step: Step, operands: list[Word]) -> str | None:
    if operands and "-" not in step.args:
        return step.flow.scripts.get(step.path(operands[0]) or "")
    echoed = [each for each in step.command.feeders if each.name in ("echo", "printf", "cat")]
    texts = [each.stdin or " ".join(each.args) for each in echoed]
    return step.command.stdin or "\n".join(texts) or step.flow.scripts.get("-")


def _module(step: Step, operands: list[Word]) -> Content:
    name, rest = "".join(operands[:1]), [word for word in operands[1:] if word[:1] != "-"]
    if name in ("json.tool", "json", "base64", "zipfile", "tarfile", "gzip"):
        return [excerpt.scrambled() for excerpt in step.input(rest)]
    return step.flow.run_inside(operands, step.cwd) if name == "dotenv" else []


def _opened(step: Step, code: str) -> Iterator[tuple[str, str]]:
    """Each secret file that the code opens, and the code with `@` wherever it means that file."""
    literals = [match for match in _STRINGS.finditer(code) if match[1]][:2000]
    for first, last, text in _paths(code, literals):
        before = code[max(first - 300, 0) : first].rpartition("\n")[2]
        caller = _CALLER.search(before)
        if (caller and _HARMLESS_CALL.search(caller[1])) or _METADATA_AFTER.match(code, last):
            continue
        is_second = bool(caller) and re.search(r"(?i)(?:write|append)file\w*\([^()]*,\s*$", before)
        for path in () if is_second else step.secrets(_places(step, text, before)):
            marked = _with_aliases(
                f"{code[:first].replace('@', '')}@{code[last:].replace('@', '')}"
            )
            if _OPENS.search(re.sub(_STRING, "", marked)) or text.startswith("cat "):
                yield path, marked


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
    text = re.sub(r"^(?:cat |[<>]+ ?)", "", text)
    bare = re.sub(r"^(?:~|\$?\{[^}]*\}|\$\w+(?:\{\w+\})?)?/", "", text)
    if text.startswith("~") or re.search(r"(?i)home", before[-60:] + text[: -len(bare) or None]):
        return [f"{home}/{bare}", text]
    return (
        [text, bare] if bare != text and (text[0] != "/" or before.rstrip()[-1:] == "+") else [text]
    )


def _printed(step: Step, code: str, read: Content, loaded: list[str]) -> Content:
    variables = step.flow.variables.copy()
    variables.load(step.files(loaded), export=True)
    given = variables.environment(step)
    carried = step.carried([*step.args, *([step.command.stdin] if step.command.stdin else [])])
    shown = [_without_summaries(match[1], given) for match in _PRINT.finditer(code)]
    shown = [text for text in shown if re.search(r"[A-Za-z_$]", text)]
    if not shown:
        stores = re.search(r"(?i)write|dump\(", code)
        step.forbid(COPY, [each.path for each in read if stores and each.leaks])
        return []
    rest = _without_summaries(code, given)
    is_whole = _WHOLE_ENVIRONMENT.search(rest)
    named = [name for name in given if is_whole or re.search(rf"\b{re.escape(name)}\b", rest)]
    content = read + carried + [excerpt for name in named for excerpt in given[name]]
    return [excerpt.scrambled() for excerpt in content]


def _without_summaries(code: str, names: dict[str, Content]) -> str:
    """The code without plain text, and without the expressions that give no value away."""

    def kept(match: re.Match[str]) -> str:
        text = match[0]
        is_key = text[1:-1] in names and not code.startswith(" in ", match.end())
        return text[1:-1] if is_key else " ".join(re.findall(r"\{[^{}]*\}|\$\w+", text)) or "''"

    return _SUMMARY.sub("", re.sub(r"\bf(?=['\"])", "", re.sub(_STRING, kept, code[:20_000])))
