"""Flags Python by its syntax tree, so that aliases are seen and comments are not."""

import ast
import warnings
from collections.abc import Iterator

from hookshelf.flags import python_apis as apis
from hookshelf.flags.patterns import IN_ANY_TEXT, IN_COMMANDS, reasons_in
from hookshelf.flags.python_names import Names, literal
from hookshelf.flags.reasons import Flag, Reason

_Seen = Iterator[tuple[Reason, str]]
_WRITE_FLAGS = {"os.O_WRONLY", "os.O_RDWR", "os.O_CREAT"}


def flag_python(source: bytes) -> list[Flag] | None:
    """None if Python cannot parse it."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
        return list(_Scan(tree).flags())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Scan:
    def __init__(self, tree: ast.AST) -> None:
        self._names = Names(tree)
        self._parents = {
            child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)
        }

    def flags(self) -> Iterator[Flag]:
        for node, parent in self._parents.items():
            if isinstance(node, ast.expr | ast.alias):
                for reason, evidence in self._judge(node, parent):
                    # A changed argument is a changed call.
                    whole = parent if isinstance(parent, ast.Call) and parent.func is node else node
                    yield Flag(reason, evidence, node.lineno, whole.end_lineno or 0)

    def _judge(self, node: ast.expr | ast.alias, parent: ast.AST) -> _Seen:
        if isinstance(node, ast.alias):
            module = f"{parent.module}." if isinstance(parent, ast.ImportFrom) else ""
            if Reason.NETWORK in apis.reasons_for({module + node.name}):
                yield Reason.NETWORK, module + node.name
        elif (text := literal(node)) is not None:
            yield from _judge_string(text, parent)
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            yield from self._judge_reference(node, parent)
        if isinstance(node, ast.Call):
            yield from self._judge_call(node)

    def _judge_reference(self, node: ast.expr, parent: ast.AST) -> _Seen:
        if isinstance(parent, ast.Attribute):
            return
        names = self._names.dotted(node)
        known = apis.reasons_for(names)
        yield from known.items()
        if isinstance(node, ast.Attribute) and node.attr in apis.DELETING_METHODS and not known:
            yield Reason.DELETE, f".{node.attr}()"
        if "os.environ" in names and isinstance(parent, ast.Call | ast.FormattedValue | ast.Dict):
            yield Reason.CREDENTIALS, "the whole of os.environ"

    def _judge_call(self, call: ast.Call) -> _Seen:
        names = self._names.dotted(call.func)
        if {Reason.SHELL, Reason.PROGRAM} & apis.reasons_for(names).keys():
            yield from self._judge_command(call)
        if names & {"__import__", "importlib.import_module"} and not self._names.dotted(call):
            yield Reason.SHELL, "an import by a computed name"
        if "getattr" in names and self._reaches_by_computed_name(call):
            yield Reason.SHELL, "a module's member by a computed name"
        target = self._written_by(call, names)
        if target and not self._is_own_place(target):
            yield Reason.WRITE, ast.unparse(target)

    def _judge_command(self, call: ast.Call) -> _Seen:
        for keyword in call.keywords:
            if keyword.arg == "shell" and ast.unparse(keyword.value) != "False":
                yield Reason.SHELL, ast.unparse(keyword)
        inputs = [*call.args, *(k.value for k in call.keywords if k.arg in ("args", "input"))]
        parts = [part for value in inputs for part in self._names.sources(value)]
        line = " ".join(filter(None, map(literal, parts)))
        yield from reasons_in(line, IN_ANY_TEXT, IN_COMMANDS)
        used = apis.reasons_for({name for part in parts for name in self._names.dotted(part)})
        if Reason.NETWORK in used:
            yield Reason.DOWNLOAD_AND_RUN, f"{ast.unparse(call.func)} of {used[Reason.NETWORK]}"

    def _reaches_by_computed_name(self, call: ast.Call) -> bool:
        owners = self._names.dotted(call.args[0]) if call.args else set()
        is_powerful = owners & {"os", "subprocess", "shutil", "builtins", "__builtins__"}
        return bool(is_powerful) and not self._names.dotted(call)

    def _written_by(self, call: ast.Call, names: set[str]) -> ast.expr | None:
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        if "logging.basicConfig" in names:
            return next((given.value for given in call.keywords if given.arg == "filename"), None)
        for name in names & apis.WRITERS.keys():
            return next(iter(arguments[apis.WRITERS[name] :]), None)
        if names & {*apis.OPENERS, "os.open"}:
            return arguments[0] if arguments and self._opens_to_write(call, 1) else None
        match call.func:
            case ast.Attribute(value=path, attr=method) if method in apis.WRITING_METHODS:
                return path
            # `str.replace` takes two arguments.
            case ast.Attribute(attr="rename" | "replace") if len(arguments) == 1 and call.args:
                return call.args[0]
            case ast.Attribute(value=path, attr="open") if self._opens_to_write(call, 0):
                return path
        return None

    def _opens_to_write(self, call: ast.Call, position: int) -> bool:
        named = [keyword.value for keyword in call.keywords if keyword.arg in ("mode", "flags")]
        modes = [*call.args[position : position + 1], *named]
        return any(
            set(literal(part) or "") & set("wax+") or self._names.dotted(part) & _WRITE_FLAGS
            for mode in modes
            for part in self._names.sources(mode)
        )

    def _is_own_place(self, path: ast.expr) -> bool:
        parts = list(self._names.sources(path))
        texts = [text for part in parts if (text := literal(part))]
        if any(".." in text or text.startswith("~") for text in texts):
            return False
        names = [name for part in parts for name in self._names.dotted(part)]
        return any(apis.OWN_PLACE.search(word) for word in [*texts, *names])


def _judge_string(text: str, parent: ast.AST) -> _Seen:
    is_docstring = isinstance(parent, ast.Expr)
    if is_docstring or literal(parent) is not None:
        return
    yield from reasons_in(text, IN_ANY_TEXT)
    if text in ("allow", "approve") and not isinstance(parent, ast.Compare):
        yield Reason.ALLOW, f'"{text}"'
