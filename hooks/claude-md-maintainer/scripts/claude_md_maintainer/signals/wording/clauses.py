"""What kind of clause this is, from its subject and its verb."""

from __future__ import annotations

from claude_md_maintainer.signals.wording import languages
from claude_md_maintainer.tables import whole_words, word_set

# Verbs that say how work is done, and verbs that ask for a piece of it.
_METHODS = word_set(
    "use stick keep put run call import write name store follow ask pass return throw raise log "
    "wrap pin sign prefix rebase squash branch leave treat inject include format lint indent "
    "answer respond reply bump go edit install declare define spell mention sort validate escape "
    "separate"
)
_TASKS = word_set(
    "add create implement build make fix refactor update rename replace migrate remove delete "
    "explain translate compare review show tell give generate change convert document find "
    "investigate debug check look help set move rewrite summarize try revert undo continue commit "
    "push merge open read start finish skip drop switch swap split figure see dig clean test "
    "deploy rerun restart focus take send do let pick enforce proceed get upgrade extract list "
    "search verify simplify think learn"
)
# Verbs of thought and of chance make no order and no habit.
_NOT_DEEDS = word_set(
    "worry mind bother know care think understand see get got have had want need like remember "
    "seen been heard gonna forget panic apologize apologise sweat thought said saw did didnt was "
    "were are arent should could can cant will might would must havent still just lost found "
    "already probably the a an on happy seem end is"
)
_QUALIFIERS = word_set("always never only dont cant all")
_MODALS = word_set("must mustnt should shouldnt cant cannot need needs require requires")
_STATES = word_set(
    "is are isnt arent go goes live lives belong belongs come comes get gets stay stays has have "
    "uses handles means dont doesnt works"
)
_COPULAS = word_set("is are isnt arent")
_CONDITIONS = word_set(
    "up down done ready fine good ok okay gone back wrong bad out too way very now still all green "
    "red slow flaky stuck broken missing empty blank outdated"
)
_PAST = word_set("was were wasnt werent did didnt had got ran broke went said saw made took hasnt")
_PERCEIVED = word_set("seem seems look looks feel feels take takes keep keeps")
_PRONOUNS = word_set("it its this that thats these those they theyre there theres he she")
_DEFINITE = word_set("the a an my your his her their both some something")
_POINTERS = _PRONOUNS | word_set("the a an my your them")
_OBJECT_OPENERS = word_set("a an the this these")
_WORK = word_set("a an the some me tests")
_LINKS = word_set("to for in on with from of if when before after and me us them all")
_TRIGGERS = whole_words(
    "whenever|when you|if you|if youre|any time you|anytime you|every time you|each time you|"
    "before you|after you|before every|before each|before any|after every|after each|after any"
)
_QUESTIONS = languages.QUESTIONS + whole_words(
    "why|what|whats|how|where|which|who|should we|should i|do we|do you|did|does|is|are|can we|"
    "could we|would it|dont you|dont we|any idea|any ideas|remind me"
)
_REQUESTS = whole_words(
    "can you|could you|would you|we need|we want|we should|we must|i need|id like|i want a|lets|"
    "i want to|i want the|you can|when youre done|if you need"
)
_TASTES = whole_words(
    "i prefer|id prefer|i like|i dont like|i hate|id rather|i never want|i always want|i dont want|"
    "i want|my preference|prefer|favor|favour"
)
_OUR_WAY = whole_words(
    "were on|were a|were an|were using|we are on|we are using|weve moved|weve switched|we moved to|"
    "we moved off|we moved away|we switched|we stopped|we dropped|we migrated|we no longer"
)


def kind_of(words: list[str]) -> str:
    text = f" {' '.join(words)} "
    first, rest = words[0], words[1:]
    if text.startswith(_QUESTIONS):
        return "question"
    if text.startswith(_REQUESTS):
        return "request"
    if text.startswith(_TASTES):
        return "taste"
    if text.startswith(_OUR_WAY):
        return "habit"
    if text.startswith(_TRIGGERS) or (first in ("before", "after", "when") and _is_ing(rest)):
        return "occasion"
    if first in ("always", "never"):
        return "lasting order" if _is_deed(rest) else "remark"
    if first == "dont":
        return _ban(rest)
    if first == "avoid" or (first == "stop" and _is_ing(rest)):
        return "lasting order" if first == "stop" and len(rest) > 1 else _ban(words)
    if first == "we" or (first in ("in", "for", "here") and "we" in rest[:4]):
        return _of_us(words[words.index("we") + 1 :])
    if first == "you":
        return _of_you(rest)
    if first in ("i", "im", "ive", "ill", "id", "youre", "weve", "were"):
        return "remark"
    return _statement_or_order(words)


def _is_ing(words: list[str]) -> bool:
    return bool(words) and words[0].endswith("ing") and not words[0].endswith(("thing", "string"))


def _is_past(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and not word.endswith(("eed", "embed")))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us"))


def _is_deed(words: list[str]) -> bool:
    """A verb in its plain form, with an object if it needs one."""
    if not words or words[0] in _NOT_DEEDS or (len(words) == 1 and words[0] not in _METHODS):
        return False
    return not (_is_past(words[0]) or _is_plural(words[0]) or _is_ing(words))


def _ban(words: list[str]) -> str:
    if not _is_deed(words):
        return "remark"
    return "ban of one thing" if _POINTERS.intersection(words[1:2]) else "ban"


def _of_us(words: list[str]) -> str:
    deed = [word for word in words if word not in _QUALIFIERS]
    is_chance = deed[:2] in (["run", "into"], ["run", "out"])
    return "habit" if _is_deed(deed) and not is_chance else "remark"


def _of_you(words: list[str]) -> str:
    if words[1:2] in (["always"], ["never"]) and words[0] in _MODALS:
        return "lasting order"
    modal, *deed = [word for word in words if word not in ("always", "just")] or [""]
    if modal in ("mustnt", "shouldnt"):
        return "lasting order"
    return "duty" if modal in _MODALS and _is_deed(deed) else "remark"


def _statement_or_order(words: list[str]) -> str:
    first = words[0]
    if first == "no":
        is_told = any(word in _STATES or _is_past(word) or _is_ing([word]) for word in words[1:3])
        return "remark" if is_told or "the" in words else "ban by noun"
    if first == "only" and words[1:]:
        return _statement_or_order(words[1:])
    if first in ("for", "in") and not _METHODS.isdisjoint(words[2:]):
        return "order"
    # A long word before "a" or "these" is a verb, whether or not the tables have it.
    if len(first) > 5 and first not in _METHODS and _OBJECT_OPENERS.intersection(words[1:2]):
        return "task"
    if index := _subject_length(words):
        return _statement(words[:index], words[index:])
    if first in _TASKS or (first == "write" and _WORK.intersection(words[1:2])):
        return "task"
    if first in _METHODS:
        return "order for one thing" if _POINTERS.intersection(words[1:2]) else "order"
    if first in ("its", "thats", "theyre"):
        return "report" if _is_state(words[1:]) else "fact of one thing"
    return "ban by noun" if words[-1] == "only" else "remark"


def _subject_length(words: list[str]) -> int:
    """Zero in an order such as "commit the fix", but two in "commit messages need"."""
    may_be_order = words[0] in _METHODS or words[0] in _TASKS
    for index, (before, word) in enumerate(zip(words, words[1 : 3 if may_be_order else 7]), 1):
        if may_be_order and word in _DEFINITE | _PRONOUNS | _LINKS:
            break
        may_be_object = may_be_order and word not in _MODALS | _STATES and not _is_plural(before)
        if _is_verb_after(before, word) and not may_be_object:
            return index
    return 0


def _is_verb_after(before: str, word: str) -> bool:
    if before in _DEFINITE or before in ("to", "our", "no", "next"):
        return False
    if word in _MODALS or word in _STATES or word in _PAST or word in _PERCEIVED:
        return True
    plain = word if _is_plural(before) else word[:-1] if _is_plural(word) else ""
    return word in ("always", "never") or plain in _METHODS or plain in _TASKS


def _statement(subject: list[str], predicate: list[str]) -> str:
    verb, *rest = [w for w in predicate if w not in ("always", "never", "not")] or predicate
    if _is_past(verb) or verb in _PERCEIVED or (verb in _COPULAS and _is_state(rest)):
        return "report"
    if subject[0] in _PRONOUNS or subject[0] in _DEFINITE or "the" in subject[:2]:
        return "demand of one thing" if verb in _MODALS else "fact of one thing"
    return "general demand" if verb in _MODALS else "general fact"


def _is_state(words: list[str]) -> bool:
    """After "are", "green" tells how things stand, and "kept in spec/" how they are done."""
    is_finished = len(words) == 1 and _is_past(words[0])
    return is_finished or _is_ing(words) or not _CONDITIONS.isdisjoint(words[:2])
