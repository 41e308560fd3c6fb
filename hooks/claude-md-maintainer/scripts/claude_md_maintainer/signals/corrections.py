"""Whether the user's words correct Claude in a way that holds beyond the task in hand."""

from __future__ import annotations

from claude_md_maintainer.signals import phrases
from claude_md_maintainer.signals.sentences import Sentence, own_words, sentences

# A longer message is a specification or a pasted document, whose rules are about its own subject.
MAX_PROMPT = 1500
_SHORT = 300
_CODE_MARKS = ("--", "/", "_")


def correction_in(prompt: str) -> str:
    """The correction in the user's words: all of a short prompt, or the sentences that count."""
    text = prompt and own_words(prompt)
    if not text or len(text) > MAX_PROMPT:
        return ""
    parts = sentences(text)
    pushback = any(part.opening for part in parts[:2]) or parts[0].has(phrases.REPROACHES)
    is_focused = len(text) <= _SHORT and (pushback or not any(map(_moves_on, parts)))
    found = [part.text for part in parts if _corrects(part, pushback, is_focused)]
    return text if found and len(text) <= _SHORT else " ".join(found)


def reason_in(reason: str) -> str:
    """A reason for rejecting a call corrects Claude, unless it only asks or puts the call off."""
    text = own_words(reason)[:MAX_PROMPT]
    says_something = any(
        not part.is_question and not part.has(phrases.PASSING) and not _is_vague(part.words)
        for part in sentences(text)
    )
    return text if says_something else ""


def _corrects(sentence: Sentence, pushback: bool, is_focused: bool) -> bool:
    """Beside a task or a report, most rules only bound that task. So there they must say more."""
    if sentence.is_question:
        return False
    if sentence.has(phrases.STANDING):
        return True
    if sentence.has(phrases.PASSING) or _is_vague(sentence.words):
        return False
    if _is_task(sentence) and not pushback:
        return False
    if any(map(_is_lasting_order, sentence.clauses[:3])):
        return True
    if not is_focused:
        return False
    if not sentence.text.isascii() and _corrects_without_spaces(sentence.text):
        return True
    if any(map(_is_rule, sentence.clauses[:3])):
        return True
    if _is_report(sentence):
        return False
    return _states_our_way(sentence) or (pushback and _says_how(sentence))


def _moves_on(sentence: Sentence) -> bool:
    return sentence.is_question or _is_task(sentence) or _is_report(sentence)


def _is_task(sentence: Sentence) -> bool:
    return sentence.opens_with(phrases.TASKS) or sentence.has(phrases.REQUESTS)


def _is_report(sentence: Sentence) -> bool:
    ends_in_not = "".join(sentence.words[-1:]) in phrases.LAST_WORD_NEGATIONS
    return (ends_in_not or sentence.has(phrases.SYMPTOMS)) and not sentence.has(phrases.STANDING)


def _is_vague(words: list[str]) -> bool:
    return all(word in phrases.VAGUE or word in ("dont", "use") for word in words)


def _is_lasting_order(clause: str) -> bool:
    """With "always" or "never", even "it" stands for a whole kind of thing."""
    words = [word for word in clause.split() if word not in ("it", "them")]
    return clause.startswith(phrases.ALWAYS_OR_NEVER) and _is_order(words[1:])


def _is_rule(clause: str) -> bool:
    """An order that opens with "don't", "stop …ing", "prefer" or the like."""
    words = clause.split()
    if clause.startswith(phrases.PROHIBITIONS):
        return _is_order(words[2:] if words[0] == "do" else words[1:])
    if words[0] in ("stop", "quit"):
        return len(words) > 2 and words[1].endswith("ing") and _has_object(words[2:])
    if words[0] == "no" and "in" in words[2:4]:
        return "the" not in words and _has_craft(words[1:])
    if words[0] == "avoid":
        return "by" not in words and _has_object(words[1:])
    return clause.startswith(phrases.STANDING_OPENINGS) and len(words) > 1


def _is_order(words: list[str]) -> bool:
    if not words or words[0] in phrases.NOT_RULES or not _has_object(words[1:]):
        return False
    is_inflected = words[0].endswith(
        ("ed", "ing", "ns", "ws", "ts", "ls", "ks", "ds", "hes", "ses")
    )
    return not is_inflected or words[0] in ("embed", "seed", "bring", "ping")


def _has_object(words: list[str]) -> bool:
    return not _is_vague(words) and words[0] not in (*phrases.POINTERS, "and")


def _states_our_way(sentence: Sentence) -> bool:
    if any(clause.startswith(phrases.OUR_WAY) for clause in sentence.clauses):
        return True
    if sentence.has(phrases.OUR_WAY_ANYWHERE):
        return True
    if sentence.has((" always ",)) and sentence.has((" never ",)):
        return True
    if _is_personal(sentence):
        return False
    if sentence.has(phrases.HERE):
        return True
    if _orders_use(sentence):
        is_for_a_kind = "for" in sentence.words[-3:] and sentence.words[-1].endswith("s")
        return is_for_a_kind or sentence.has(phrases.CONTRAST + phrases.SCOPES)
    if sentence.opens_with((" its ", " it ", " not ")) and _names_a_tool(sentence):
        offers_another = sentence.opens_with((" not ",)) and len(sentence.clauses) > 1
        return offers_another or _contrasts(sentence) or sentence.has(phrases.NORMS)
    return _is_about_the_craft(sentence) and (
        sentence.has(phrases.OBLIGATIONS)
        or any(map(_tells_a_habit, sentence.clauses[:2]))
        or (any(map(_is_general, sentence.clauses[:2])) and _prescribes(sentence))
    )


def _is_personal(sentence: Sentence) -> bool:
    """What users say of themselves is mostly about the task in hand."""
    return not {"i", "im", "ive", "my"}.isdisjoint(sentence.words)


def _is_general(clause: str) -> bool:
    """It speaks of a whole kind, as in "every table" and "tests", and not of "the test"."""
    words = clause.split()
    if words[0] in phrases.QUANTIFIERS:
        return True
    if not phrases.PARTICULAR.isdisjoint(words[:2]):
        return False
    return any(word in phrases.CRAFT or word.endswith("s") for word in words[:3])


def _prescribes(sentence: Sentence) -> bool:
    """It says what has to be, where things go, how they are done, or which of two is right."""
    marks = phrases.NORMS + phrases.FACTS + phrases.SCOPES
    needs = sentence.has((" need ", " needs ")) and _is_general(sentence.clauses[0])
    return needs or sentence.has(marks) or _contrasts(sentence) or _is_passive(sentence.words)


def _contrasts(sentence: Sentence) -> bool:
    """As in "tabs, not spaces". After a verb such as "is", "not" only denies."""
    words = sentence.words
    return sentence.has((" instead ", " rather than ")) or any(
        word == "not" and before not in phrases.AUXILIARIES and not after.endswith("ing")
        for before, word, after in zip(words, words[1:], words[2:])
    )


def _is_passive(words: list[str]) -> bool:
    """As in "are loaded by" and "are always kept in"."""
    words = [word for word in words if word not in ("always", "only", "ever")]
    return any(
        verb in ("is", "are", "get", "gets")
        and (done.endswith("ed") or done in phrases.PARTICIPLES)
        and link in ("by", "from", "in", "as", "with", "through", "via", "under")
        for verb, done, link in zip(words, words[1:], words[2:])
    )


def _orders_use(sentence: Sentence) -> bool:
    """In English an order opens with its verb. Elsewhere the verb may stand anywhere."""
    opens = any(clause.startswith(" use ") for clause in sentence.clauses)
    return opens or sentence.has(phrases.USE_ELSEWHERE)


def _says_how(sentence: Sentence) -> bool:
    """Whether what follows a pushback says how things are done."""
    if _orders_use(sentence):
        return sentence.words[-1] not in ("one", "ones")
    if sentence.has(phrases.FACTS + phrases.DUTIES) or _is_passive(sentence.words):
        return True
    if any(map(_tells_a_habit, sentence.clauses[:2])):
        return True
    if sentence.has((" told you ", " i said ")):
        return sentence.clauses[-1].startswith((" no ", " to use "))
    # The rest of a sentence in another language may be beyond the tables, but a tool's name is not.
    is_elsewhere = sentence.opening in phrases.PUSHBACK_ELSEWHERE
    names_the_way = sentence.has((" with ", " via ", " through ", " its ")) or (
        len(sentence.clauses[0].split()) == 1
    )
    if (is_elsewhere or names_the_way) and _names_a_tool(sentence):
        return True
    if is_elsewhere and sentence.has(phrases.ALWAYS_OR_NEVER):
        return True
    instructs = any(clause.startswith(phrases.INSTRUCTIONS) for clause in sentence.clauses)
    return (instructs or _prescribes(sentence)) and _is_about_the_craft(sentence)


def _tells_a_habit(clause: str) -> bool:
    """As in "we indent with tabs" and "we don't force-push"."""
    words = [word for word in clause.split() if word not in ("dont", "do", "not")]
    if len(words) < 3 or words[0] != "we" or words[1] in phrases.NO_HABITS:
        return False
    return not words[1].endswith("ed") and _has_object(words[2:])


def _names_a_tool(sentence: Sentence) -> bool:
    tools = phrases.TOOLS.union(" ".join(phrases.RIVALS).split())
    return "`" in sentence.text or any(word.partition("-")[0] in tools for word in sentence.words)


def _is_about_the_craft(sentence: Sentence) -> bool:
    """It speaks of tools, code or paths, and so not just of the product's behaviour."""
    return _names_a_tool(sentence) or _has_craft(sentence.words)


def _has_craft(words: list[str]) -> bool:
    return any(
        {word, word.rstrip("s")} & phrases.CRAFT or any(map(word.__contains__, _CODE_MARKS))
        for word in words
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
