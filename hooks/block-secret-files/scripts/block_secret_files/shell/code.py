"""Code on the command line or in a heredoc. It is read for plain signs only, and not parsed."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from block_secret_files.project import COPY
from block_secret_files.shell.code_files import STRING, files_read
from block_secret_files.shell.screen import MAX_CODE
from hookkit.shell import Word

if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step

_STARTS_PROGRAM = re.compile(
    rf"(?:os\.system|os\.popen|subprocess\.\w+|execSync)\(\s*(?:(\[[^][]*\])|({STRING}))"
)
_LOADS = re.compile(r"load_dotenv|dotenv['\"]?\)?\.config|dotenv/config|loadEnvFile|Dotenv\.load")
_PRINT = re.compile(
    r"(?:\b(?:p?print[fr]?|print_r|puts|say|echo|var_dump|pp?|die|exit|dump)\b(?!\s*[=.])|"
    r"pipe(?=\()|console\.\w+|std(?:out|err)\.(?:buffer\.)?write\w*|logg\w+\.\w+)([^;\n]{0,500})"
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
    code = code[:MAX_CODE]
    if step.name in ("node", "bun") and "p" in flags:
        code = f"print({code.replace(';', ' ')})"
    read = step.files(operands) + (step.input() if re.search("(?i)stdin|\\(0\\b|<>", code) else [])
    loaded = step.values_of("--env-file", "--env-file-if-exists")
    opened = list(files_read(step, code))
    if _LOADS.search(code):
        loaded += opened
    else:
        read += step.files(opened)
    if not loaded and (_LOADS.search(" ".join([code, *step.args])) or step.name == "bun"):
        loaded.append(".env")
    if "dotenv_values()" in code:
        read += step.files([".env"])
    return _printed(step, code, read, loaded) + _shelled_out(step, code)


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
        return step.flow.written.get(step.path(operands[0]) or "")
    echoed = [each for each in step.command.feeders if each.name in ("echo", "printf", "cat")]
    texts = [each.stdin or " ".join(each.args) for each in echoed]
    return step.command.stdin or "\n".join(texts) or step.flow.written.get("-")


def _module(step: Step, operands: list[Word]) -> Content:
    name, rest = "".join(operands[:1]), [word for word in operands[1:] if word[:1] != "-"]
    if name in ("json.tool", "json", "base64", "zipfile", "tarfile", "gzip"):
        return [excerpt.scrambled() for excerpt in step.input(rest)]
    return step.flow.run_inside(operands, step.cwd) if name == "dotenv" else []


def _shelled_out(step: Step, code: str) -> Content:
    """What the commands print that the code starts."""
    content: Content = []
    for listed, text in _STARTS_PROGRAM.findall(code)[:50]:
        words = [each[1:-1] for each in re.findall(STRING, listed)] or ["sh", "-c", text[1:-1]]
        content += step.flow.run_inside([Word(word) for word in words], step.cwd)
    return content


def _printed(step: Step, code: str, read: Content, loaded: list[str]) -> Content:
    variables = step.flow.variables.copy()
    variables.load(step.files(loaded), export=True)
    given = variables.environment(step)
    carried = step.carried([*step.args, *([step.command.stdin] if step.command.stdin else [])])
    if not (read or carried or given):
        return []
    shown = [_without_summaries(match[1], given) for match in _PRINT.finditer(code)]
    shown = [text for text in shown if re.search(r"[A-Za-z_$<]", text)]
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

    return _SUMMARY.sub("", re.sub(r"\bf(?=['\"])", "", re.sub(STRING, kept, code[:5000])))
