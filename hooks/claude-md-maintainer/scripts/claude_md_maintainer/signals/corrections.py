"""Whether the user's words correct Claude in a way that holds beyond the task in hand."""

from __future__ import annotations

from claude_md_maintainer.signals import phrases
from claude_md_maintainer.signals.sentences import Sentence, own_words, sentences

# A longer message is a specification or a pasted document, whose rules are about its own subject.
MAX_PROMPT = 1500
_SHORT = 300


def correction_in(prompt: str) -> str:
    """The correction in the user's words: all of a short prompt, or the sentences that count."""
    text = own_words(prompt)
    if not text or len(text) > MAX_PROMPT:
        return ""
    parts = sentences(text)
    pushback = any(part.pushes_back for part in parts[:2]) or (
        len(parts) > 1 and parts[0].has((" why did you ", " why are you ", " why do you "))
    )
    asks_for_work = not pushback and any(_is_task(part) or _is_report(part) for part in parts)
    found = [part.text for part in parts if _corrects(part, pushback, asks_for_work)]
    return text if found and len(text) <= _SHORT else " ".join(found)


def reason_in(reason: str) -> str:
    """A reason for rejecting a call corrects Claude, unless it only asks or puts the call off."""
    text = own_words(reason)[:MAX_PROMPT]
    says_something = any(
        not part.is_question and not part.has(phrases.PASSING) and not _is_vague(part.words)
        for part in sentences(text)
    )
    return text if says_something else ""


def _corrects(sentence: Sentence, pushback: bool, asks_for_work: bool) -> bool:
    if sentence.is_question or sentence.has(phrases.PASSING) or _is_vague(sentence.words):
        return False
    if not sentence.text.isascii() and _corrects_without_spaces(sentence.text):
        return True
    if sentence.has(phrases.STANDING):
        return True
    if _is_task(sentence) and not pushback:
        return False
    if any(_is_rule(clause, asks_for_work) for clause in sentence.clauses):
        return True
    if asks_for_work or _is_report(sentence):
        return False
    return _states_our_way(sentence) or (pushback and _says_how(sentence))


def _is_task(sentence: Sentence) -> bool:
    return sentence.opens_with(phrases.TASKS)


def _is_report(sentence: Sentence) -> bool:
    return sentence.has(phrases.SYMPTOMS) and not sentence.has(phrases.STANDING)


def _is_vague(words: list[str]) -> bool:
    return all(word in phrases.VAGUE or word in ("dont", "use") for word in words)


def _is_rule(clause: str, asks_for_work: bool) -> bool:
    """An order that opens with "always", "don't", "stop …ing" or the like."""
    words = clause.split()
    if clause.startswith(phrases.ALWAYS_OR_NEVER):
        return _is_order(words[1:])
    # Beside a task, a prohibition mostly sets that task's bounds.
    if asks_for_work:
        return False
    if clause.startswith(phrases.PROHIBITIONS):
        return _is_order(words[2:] if words[0] == "do" else words[1:])
    if words[0] in ("stop", "quit"):
        return len(words) > 2 and words[1].endswith("ing") and not _is_vague(words[2:])
    return clause.startswith(phrases.STANDING_OPENINGS) and len(words) > 1


def _is_order(words: list[str]) -> bool:
    if not words or words[0] in phrases.NOT_RULES or _is_vague(words[1:]):
        return False
    verb = words[0]
    return not verb.endswith(("ed", "ing", "ns", "ws", "ts", "ls", "ks", "ds", "hes", "ses"))


def _states_our_way(sentence: Sentence) -> bool:
    if sentence.has(phrases.OUR_WAY) or sentence.has(phrases.OBLIGATIONS):
        return True
    is_absolute = sentence.has(phrases.ALWAYS_OR_NEVER)
    if sentence.has(phrases.HERE) and (is_absolute or _names_a_tool(sentence)):
        return True
    if is_absolute and any(clause.startswith(" never ") for clause in sentence.clauses[1:]):
        return sentence.has((" always ",))
    if sentence.opens_with((" its ", " it is ", " not ")) and _names_a_tool(sentence):
        return sentence.has((" not ",)) and len(sentence.clauses) > 1
    return _orders_use(sentence) and sentence.has(phrases.CONTRAST)


def _orders_use(sentence: Sentence) -> bool:
    """In English an order opens with its verb. Elsewhere the verb may stand anywhere."""
    opens = any(clause.startswith(" use ") for clause in sentence.clauses)
    return opens or sentence.has(phrases.USE_ELSEWHERE)


def _says_how(sentence: Sentence) -> bool:
    if _orders_use(sentence) or sentence.has(phrases.FACTS):
        return True
    instructs = any(clause.startswith(phrases.INSTRUCTIONS) for clause in sentence.clauses)
    contrasts = sentence.has((" instead ", " rather than ")) or any(
        clause.startswith(" not ") for clause in sentence.clauses[1:]
    )
    return (instructs or contrasts) and _names_a_tool(sentence)


def _names_a_tool(sentence: Sentence) -> bool:
    """A known tool, a path, an option or anything in backticks."""
    tools = " ".join(phrases.RIVALS).split()
    return "`" in sentence.text or any(
        word in tools or word.startswith("--") or "/" in word or "_" in word
        for word in sentence.words
    )


def _corrects_without_spaces(text: str) -> bool:
    if any(sign in text for sign in phrases.UNSPACED_SYMPTOMS):
        return False
    if text.startswith(phrases.UNSPACED_PUSHBACK) and any(u in text for u in phrases.UNSPACED_USE):
        return True
    return any(rule in text for rule in phrases.UNSPACED_RULES) or _weighs_rivals(text)


def _weighs_rivals(text: str) -> bool:
    words = set("".join(c if c.isascii() and c.isalpha() else " " for c in text.lower()).split())
    has_other_letters = any(char.isalpha() and not char.isascii() for char in text)
    return has_other_letters and any(len(words & set(row.split())) == 2 for row in phrases.RIVALS)
