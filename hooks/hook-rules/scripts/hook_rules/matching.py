"""Decides whether a rule fires. Most are ruled out before `re` or the shell reader is imported."""

from __future__ import annotations

from hook_rules.subject import covers, main_field
from hookkit import literals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hook_rules.model import Condition, Rule
    from hook_rules.search import Searcher
    from hook_rules.subject import Subject

# With any of these, a command can run words that its text does not spell out.
_EXPANSIONS = ("$", "`", "\\", "*", "?", "[", "{", "~", "find", "xargs", "printf")


class Matcher:
    """`undecided` lists the rules that could not be judged, each with the reason."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._texts: dict[str, list[str]] = {}
        self._folded: dict[str, str] = {}
        self._searcher: Searcher | None = None
        self.undecided: list[tuple[Rule, str]] = []

    def fires(self, rule: Rule) -> bool:
        if not self._covers(rule):
            return False
        conditions = rule["conditions"]
        if self._subject.kind == "other":
            conditions = [condition.copy() for condition in conditions]
            for condition in conditions:
                condition["field"] = condition["field"] or main_field(rule, "other")
        if not all(map(self._may_hold, conditions)):
            return False
        from hook_rules.search import Searcher, Undecided

        self._searcher = self._searcher or Searcher(self._subject, self._field)
        try:
            return self._searcher.all_hold(conditions, self._may_occur)
        except Undecided as reason:
            self.undecided.append((rule, str(reason)))
            return False

    def _covers(self, rule: Rule) -> bool:
        return covers(rule, self._subject.kind) and (
            not rule["tools"]
            or any(
                tool.startswith(name[:-1]) if name.endswith("*") else tool == name
                for tool in self._field("tool_name")
                for name in rule["tools"]
            )
        )

    def _may_hold(self, condition: Condition) -> bool:
        if condition["field"] == "run":
            return self._subject.kind == "bash" and (
                condition["negated"] or self._may_run(condition["literals"])
            )
        if condition["field"] == "transcript":
            return True  # It is large, so it is read only once the other conditions hold.
        return bool(self._field(condition["field"])) and (
            condition["negated"] or self._may_occur(condition)
        )

    def _may_occur(self, condition: Condition) -> bool:
        return literals.any_in(condition["literals"], self._folded_field(condition["field"]))

    def _may_run(self, required: list[str]) -> bool:
        if "run" not in self._folded:
            command = self._folded_field("command")
            plain = not any(sign in command for sign in _EXPANSIONS)
            self._folded["run"] = command.replace('"', "").replace("'", "") if plain else ""
        spelled = self._folded["run"]
        return not spelled or any(
            all(word in spelled for word in literal.split()) for literal in required
        )

    def _field(self, field: str) -> list[str]:
        if field not in self._texts:
            self._texts[field] = self._subject.texts(field)
        return self._texts[field]

    def _folded_field(self, field: str) -> str:
        if field not in self._folded:
            path = self._field("file_path") if not field and self._subject.kind == "file" else []
            self._folded[field] = literals.fold("\n".join(self._field(field) + path))
        return self._folded[field]
