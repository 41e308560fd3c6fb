"""What the names in a Python module stand for."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator

_IMPORTERS = {"__import__", "importlib.import_module"}
# Bounds the work on assignments that feed each other.
_MAX_STEPS = 50


class Names:
    """Scopes are not told apart: a name stands for all that the file ever binds to it."""

    def __init__(self, tree: ast.AST) -> None:
        self._imports: dict[str, set[str]] = defaultdict(set)
        self._aliases: dict[str, set[str]] = defaultdict(set)
        self._starred: set[str] = set()
        self._values: dict[str, list[ast.expr]] = defaultdict(list)
        bindings = []
        for node in ast.walk(tree):
            self._note_import(node)
            bindings += _bindings(node)
        for name, value in sorted(bindings, key=lambda binding: binding[1].lineno):
            self._values[name].append(value)
            if len(self._aliases[name]) < _MAX_STEPS:
                self._aliases[name] |= self.dotted(value)

    def dotted(self, node: ast.AST) -> set[str]:
        """The full names that an expression may mean, such as `os.system` for `run`.

        A name that is neither imported nor built in gets a dot before it: `.self.data`.
        """
        match node:
            case ast.Name(id=name):
                return self._meanings(name)
            case ast.Attribute(value=owner, attr=attribute):
                return self._member(owner, attribute)
            case ast.Subscript(value=table, slice=key) if "sys.modules" in self.dotted(table):
                return {literal(key) or ""}
            case ast.NamedExpr(value=value):
                return self.dotted(value)
            case ast.Call(func=function, args=[first, *rest]):
                called = self.dotted(function)
                if called & _IMPORTERS and (module := literal(first)):
                    return {module}
                if "getattr" in called and rest and (member := literal(rest[0])):
                    return self._member(first, member)
        return set()

    def sources(self, node: ast.AST) -> Iterator[ast.AST]:
        """The parts of an expression, and of what was assigned to the names in it."""
        pending, seen = [node], set()
        for _ in range(_MAX_STEPS):
            if not pending:
                return
            for part in ast.walk(pending.pop()):
                yield part
                if (name := _bound_name(part)) and name not in seen:
                    seen.add(name)
                    pending += self._values.get(name, [])

    def _meanings(self, name: str) -> set[str]:
        own = name if name == "__builtins__" or hasattr(builtins, name) else f".{name}"
        unimported = {own, *(f"{module}.{name}" for module in self._starred)}
        return (self._imports.get(name) or unimported) | self._aliases.get(name, set())

    def _member(self, owner: ast.AST, attribute: str) -> set[str]:
        names = (f"{name}.{attribute}" for name in self.dotted(owner))
        return {name.removeprefix("builtins.").removeprefix("__builtins__.") for name in names}

    def _note_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                self._imports[alias.asname or top].add(alias.name if alias.asname else top)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            for alias in node.names:
                if alias.name == "*":
                    self._starred.add(module)
                else:
                    full = f"{module}.{alias.name}".removeprefix("builtins.")
                    self._imports[alias.asname or alias.name].add(full)


def literal(node: ast.AST) -> str | None:
    """The text of a string, also of one that is added up from pieces."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Constant(value=bytes(data)):
            return data.decode("latin-1")
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            end = literal(right)
            start = None if end is None else literal(left)
            return None if start is None else f"{start}{end}"
    return None


def _bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id="self"), attr=attribute):
            return f"self.{attribute}"
    return None


def _bindings(node: ast.AST) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            pairs = zip(map(_bound_name, targets), values, strict=False)
            return [(name, value) for name, value in pairs if name]
        case ast.Assign(targets=targets, value=value):
            return [(name, value) for target in targets if (name := _bound_name(target))]
        case (
            ast.AnnAssign(target=target, value=ast.expr() as value)
            | ast.NamedExpr(target=target, value=value)
            | ast.withitem(optional_vars=ast.expr() as target, context_expr=value)
        ) if name := _bound_name(target):
            return [(name, value)]
    return []
