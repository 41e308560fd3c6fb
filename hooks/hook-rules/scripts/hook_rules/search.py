"""Tests conditions in full, with a time limit on each regular expression."""

from __future__ import annotations

from hookkit.deadline import Deadline, OutOfTime
from hookkit.literals import may_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Sequence

    from hook_rules.model import Condition
    from hook_rules.runs import Spelling
    from hook_rules.subject import Subject

_SECONDS = 0.4
_FEWEST_SECONDS = 0.02
_CHARACTERS_A_SECOND = 10_000_000


class Undecided(Exception):
    """A condition could not be judged. The message gives its line, the cause and the fix."""


class Searcher:
    def __init__(self, subject: Subject, texts_of: Callable[[str], list[str]]) -> None:
        self._subject = subject
        self._texts_of = texts_of
        self._runs: list[list[Spelling]] | None = None
        self._patience = 1.0

    def all_hold(self, conditions: list[Condition], may_occur: Callable[[Condition], bool]) -> bool:
        """Raises Undecided only if that condition is all that is left to decide."""
        on_run = [condition for condition in conditions if condition["field"] == "run"]
        others = [condition for condition in conditions if condition["field"] != "run"]
        undecided = None
        for condition in sorted(others + on_run[:1], key=lambda c: c["field"] == "transcript"):
            try:
                if condition["field"] == "run":
                    holds = self._some_command_meets(on_run)
                else:
                    holds = self._is_found(condition, may_occur) != condition["negated"]
                if not holds:
                    return False
            except Undecided as reason:
                undecided = reason
        if undecided:
            raise undecided
        return True

    def _is_found(self, condition: Condition, may_occur: Callable[[Condition], bool]) -> bool:
        if condition["field"] == "transcript" and condition["test"] == "contains":
            return _occurs(condition, self._subject.transcript(condition["patterns"]))
        if not may_occur(condition):
            return False
        texts = self._texts_of(condition["field"])
        size = sum(map(len, texts))
        if condition["field"] or self._subject.kind != "file":
            return self._in_time(condition, size, lambda: any(_occurs(condition, t) for t in texts))
        from hook_rules.regexes import found_in_change

        patterns, path = condition["patterns"], "".join(self._texts_of("file_path")[-1:])
        return self._in_time(
            condition, size, lambda: any(found_in_change(p, path, texts[0]) for p in patterns)
        )

    def _some_command_meets(self, conditions: list[Condition]) -> bool:
        from hook_rules.runs import runs_of
        from hookkit.shell import TooComplex

        if self._runs is None:
            try:
                self._runs = runs_of(self._subject.event)
            except TooComplex as limit:
                line = conditions[0]["line"]
                raise Undecided(f"{line}: `run` cannot follow this command: {limit}.") from None
        wanted = [condition["literals"] for condition in conditions if not condition["negated"]]
        runs = [
            run
            for run in self._runs
            if all(any(may_match(required, text) for text, _ in run) for required in wanted)
        ]
        if not runs:
            return False
        size = sum(len(text) + 200 for run in runs for text, _ in run)
        return self._in_time(conditions[0], size, lambda: any(_meets(r, conditions) for r in runs))

    def _in_time(self, condition: Condition, size: int, test: Callable[[], bool]) -> bool:
        if condition["test"] == "regex_match":
            from hook_rules.regexes import for_search

            for pattern in condition["patterns"]:
                for_search(pattern)  # Compiling takes none of the search's time.
        seconds = max(self._patience * (_SECONDS + size / _CHARACTERS_A_SECOND), _FEWEST_SECONDS)
        deadline = Deadline(seconds)
        try:
            with deadline:
                return test()
        except OutOfTime:
            if not deadline.passed:
                raise
        # Halving keeps many runaway patterns from adding up to a hang.
        self._patience /= 2
        raise Undecided(
            f"{condition['line']}: the pattern took too long and was cut off. "
            "Avoid nested repeats such as `(a+)+`, and several `.*` in a row."
        )


def _meets(run: list[Spelling], conditions: list[Condition]) -> bool:
    """All hold for this one command, and not by words that it only mentions."""
    wanted = [condition for condition in conditions if not condition["negated"]]
    return all(any(_occurs(c, text) for text, _ in run) != c["negated"] for c in conditions) and (
        not wanted or any(_occurs(c, text, mentions) for c in wanted for text, mentions in run)
    )


def _occurs(condition: Condition, text: str, mentions: Sequence[range] = ()) -> bool:
    """Whether the text passes the test, by a match that starts in none of `mentions`."""
    for pattern in condition["patterns"]:
        start = _find(condition["test"], pattern, text, 0)
        for mention in mentions:
            if start in mention:
                start = _find(condition["test"], pattern, text, mention.stop)
        if start >= 0:
            return True
    return False


def _find(test: str, pattern: str, text: str, position: int) -> int:
    if test == "regex_match":
        from hook_rules.regexes import for_search

        match = for_search(pattern).search(text, position)
        return match.start() if match else -1
    if test == "contains":
        return text.find(pattern, position)
    if test == "ends_with":
        return len(text) - len(pattern) if text.endswith(pattern, position) else -1
    return 0 if (text == pattern if test == "equals" else text.startswith(pattern)) else -1
