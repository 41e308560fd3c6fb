"""Checks a value against one of the shipped JSON Schemas, and words what is wrong."""

import difflib
import json
import operator
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from hookkit.text import shorten
from hookshelf.findings import Finding, did_you_mean, error, warning
from hookshelf.validate.documents import Node

SCHEMAS = Path(__file__).with_name("schemas")
_HOOK_FIELDS = ("matcher", "if", "timeout", "async")
_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "an object",
    "string": "text",
}


def check_shape(node: Node, schema: str, part: str = "") -> Iterator[Finding]:
    """`part` names one of the schema's definitions."""
    if node.value is None:
        return
    # Plugins made from one template share much. YAML's aliases may be too large to write out.
    if node.file.suffix == ".json":
        faults = _faults_in_json(json.dumps(node.value), schema, part)
    else:
        faults = list(_validator(schema, part).iter_errors(node.value))
    for fault in faults:
        at = reduce(Node.__getitem__, fault.absolute_path, node)
        if fault.validator == "additionalProperties":
            yield from _unknown_keys(at, fault.schema)
        elif fault.validator == "required":
            yield from _missing_keys(at, fault.validator_value)
        else:
            yield _wrong_value(at, fault)


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this is a misspelling, rather than a new word."""
    spellings = {_bare(candidate): candidate for candidate in known}
    near = difflib.get_close_matches(_bare(word), spellings, n=1, cutoff=0.82)
    alike = [found for found in near if abs(len(found) - len(_bare(word))) <= 2]
    return spellings[alike[0]] if alike else None


def _bare(word: str) -> str:
    return word.lower().replace("-", "").replace("_", "").strip()


@cache
def _faults_in_json(text: str, schema: str, part: str) -> list[ValidationError]:
    return list(_validator(schema, part).iter_errors(json.loads(text)))


@cache
def _validator(schema: str, part: str) -> Draft202012Validator:
    target = f"{schema}.schema.json" + (f"#/$defs/{part}" if part else "")
    return Draft202012Validator(_resolved({"$ref": target}, ""))


def _resolved(schema: Any, file: str) -> Any:
    """With each reference replaced by its target, which jsonschema would look up at every use."""
    if isinstance(schema, list):
        return [_resolved(item, file) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" not in schema:
        return {key: _resolved(value, file) for key, value in schema.items() if key != "$defs"}
    other, _, pointer = schema["$ref"].partition("#")
    target = reduce(operator.getitem, pointer.split("/")[1:], _schema(other or file))
    return _resolved(target, other or file)


@cache
def _schema(file: str) -> Any:
    return json.loads((SCHEMAS / file).read_bytes())


def _unknown_keys(node: Node, schema: Any) -> Iterator[Finding]:
    known = schema["properties"]
    for key, member in node.members().items():
        if key in known or (_is_remark(str(key)) and not schema.get("x-closed")):
            continue
        meant = near_miss(str(key), known)
        fix = f"Did you mean `{meant}`?" if meant else f"Known here: {', '.join(known)}."
        if schema.get("x-closed"):
            problem = f"`{key}` is not a field here, so Claude Code refuses the whole file."
            yield error(member.where, "unknown-key", problem, fix)
        elif key in _HOOK_FIELDS and {"hooks", "if"} & known.keys() and node.keys:
            problem = f"`{key}` is at the wrong level, so it has no effect."
            fix = "A group has `matcher` and `hooks`. All else goes in a handler, inside `hooks`."
            yield error(member.where, "unknown-key", problem, fix)
        else:
            problem = f"`{key}` is not a known field in {_label(node)}, so it has no effect."
            yield (error if meant else warning)(member.where, "unknown-key", problem, fix)


def _is_remark(key: str) -> bool:
    """JSON has no comments, so people leave them under keys that nothing reads."""
    return key in ("description", "comment", "//") or key.startswith(("_", "$", "x-"))


def _missing_keys(node: Node, required: Any) -> Iterator[Finding]:
    for key in required:
        if key not in node:
            problem = f"`{key}` is missing from {_label(node)}, so Claude Code does not load it."
            yield error(node.where, "shape", problem, f"Add `{key}`.")


def _wrong_value(node: Node, fault: ValidationError) -> Finding:
    rule: Any = fault.validator_value
    schema: Any = fault.schema
    shown = shorten(json.dumps(fault.instance, ensure_ascii=False, default=str), 60)
    if fault.validator == "enum":
        fix = did_you_mean(str(fault.instance), rule, f"Use one of: {', '.join(rule)}.")
    elif "description" in schema:
        fix = f"Make it {schema['description']}."
    else:
        types = [rule] if isinstance(rule, str) else rule
        fix = f"Make it {' or '.join(_TYPES[name] for name in types)}."
    if "propertyNames" in fault.schema_path:
        node = node[str(fault.instance)]
    # A list of values that is marked open may have grown since.
    if schema.get("x-open") and node.text and not near_miss(node.text, rule):
        return warning(node.where, "shape", f"{shown} is no known value of {_label(node)}.", fix)
    problem = f"Claude Code does not accept {shown} as {_label(node)}."
    return error(node.where, "shape", problem, fix)


def _label(node: Node) -> str:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in node.keys)
    return f"`{path.lstrip('.')}`" if path else "this file"
