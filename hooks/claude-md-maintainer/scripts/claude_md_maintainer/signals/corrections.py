"""Whether the user's words correct Claude in a way that holds beyond the task in hand.

No single word tells: "never" also opens a bug report. So each sentence is scored by its kinds of
clause, its cues and the prompt around it.
"""

from __future__ import annotations

from claude_md_maintainer.signals.wording.clauses import kind_of
from claude_md_maintainer.signals.wording.cues import cues_in
from claude_md_maintainer.signals.wording.sentences import Sentence, own_words, sentences
from claude_md_maintainer.tables import fragments

# A longer message is a specification or a pasted document, whose rules are about its own subject.
MAX_PROMPT = 1500
_SHORT = 300

_ENOUGH = 8
# Fitted to the tuning cases. A sign is a kind from `clauses`, a cue from `cues`, or is made below.
_SIGNS_BY_POINTS = {
    10: "lasting order|standing",
    9: "repeated",
    7: "ban|habit|taste",
    6: "aside|norm|occasion|place",
    5: "announced|ban of one thing|duty|foreign rule|routine|tool|whole project",
    4: "general demand|kind of thing",
    3: "always|ban by noun|craft|fact of one thing|general order|order for one thing|pushback",
    2: "again|beside a rule|contrast|corrected tool|corrected use|every|general fact|here|"
    "only|order|ours",
    1: "demand of one thing|use",
    -2: "definite|number|pointing",
    -3: "beside a symptom|personal",
    -4: "formless|long|report|request",
    -5: "long prompt|product|this",
    -6: "beside a task|hearsay|vague",
    -7: "asked|doubt|symptom",
    -9: "task",
    -10: "question",
    -11: "passing",
}
_POINTS = {sign: points for points, row in _SIGNS_BY_POINTS.items() for sign in fragments(row)}
# A sentence with none of these has no shape of a rule, whatever it speaks of.
_FORMS = fragments(
    "lasting order|general order|ban|ban of one thing|ban by noun|habit|duty|taste|occasion|"
    "general demand|demand of one thing|general fact|standing|norm|repeated|place|always|contrast|"
    "whole project|routine|foreign rule|aside|corrected tool|corrected use"
)
_PAIRS = {
    "general order": {"order", "kind of thing"},
    "corrected tool": {"pushback", "tool"},
    "corrected use": {"pushback", "order", "use"},
}
_NEIGHBOURS = {
    "beside a task": {"task", "request", "question", "asked"},
    "beside a symptom": {"symptom", "passing"},
    "beside a rule": {"habit", "lasting order", "norm", "ban", "repeated"},
}


def correction_in(prompt: str) -> str:
    """The correction in the user's words: all of a short prompt, or the sentences that count."""
    text = prompt and own_words(prompt)
    if not text or len(text) > MAX_PROMPT:
        return ""
    found = [
        sentence.text
        for sentence, signs in _signs(text)
        if sentence.text.lower().startswith("from now on")
        or sum(_POINTS.get(sign, 0) for sign in signs) >= _ENOUGH
    ]
    return text if found and len(text) <= _SHORT else " ".join(found)


def reason_in(reason: str) -> str:
    """A reason for rejecting a call corrects Claude, unless it only asks or puts the call off."""
    text = own_words(reason)[:MAX_PROMPT]
    idle = {"asked", "question", "passing", "doubt", "vague"}
    return text if any(idle.isdisjoint(signs) for _, signs in _signs(text)) else ""


def _signs(text: str) -> list[tuple[Sentence, set[str]]]:
    parts = sentences(text)
    pushback = any(part.pushes_back for part in parts[:2])
    own = [_own_signs(part, pushback) for part in parts]
    found = []
    for part, signs in zip(parts, own):
        others = {sign for other in own if other is not signs for sign in other}
        around = {name for name, causes in _NEIGHBOURS.items() if others & causes}
        if len(text) > _SHORT:
            around.add("long prompt")
        # Beside a task, most rules only bound that task, unless they say otherwise.
        found.append((part, signs if "standing" in signs else signs | around))
    return found


def _own_signs(sentence: Sentence, pushback: bool) -> set[str]:
    kinds = [kind_of(clause) for clause in sentence.clauses]
    # A task that follows a rule is its remedy.
    signs = cues_in(sentence).union(kinds[:1], (kind for kind in kinds if kind != "task"))
    if signs & {"lasting order", "ban", "standing", "taste"}:
        # What goes wrong is then the rule's reason, and no report.
        signs -= {"symptom", "report"}
    if pushback:
        signs.add("pushback")
    signs |= {name for name, pair in _PAIRS.items() if pair <= signs}
    return signs | {"formless"} if signs.isdisjoint(_FORMS) else signs
