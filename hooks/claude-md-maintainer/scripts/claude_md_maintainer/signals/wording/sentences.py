"""Cuts a prompt into the sentences and clauses that the user wrote."""

from __future__ import annotations

from claude_md_maintainer.signals.wording import languages
from claude_md_maintainer.tables import fragments, whole_words

_MAX_READ = 200_000
_ENCLOSURES = (
    ("```", "```"),
    ("<pasted_content", "</pasted_content"),
    ("<system-reminder>", "</system-reminder"),
)
_CLAUSE_ENDS = fragments(
    ", |; |: | - | -- |\u2014| \u2013 |\uff0c|\u3001| so | because | and remember | = "
)
_OUTPUT_MARKS = fragments(">|[|{|}|$ |//|+ |=>|\u279c|\u276f|npm error |npm ERR! |npm warn ")
_SENTENCE_ENDS = (". ", "! ", "? ", "\u3002", "\uff01", "\uff1f")
_QUESTION_MARKS = ("?", "\uff1f", "\u061f")
_PUNCTUATION = '.,;:!?()[]*`"\u00a1\u00bf\u2026'
# Each usual form, and its other spellings. They are replaced in this order.
_SPELLINGS = {
    " ": whole_words("please|pls|plz|really|kindly|generally|usually|typically|normally|strongly"),
    " you ": whole_words("u"),
    " youre ": whole_words("ur|you are"),
    " always ": whole_words("alwyas|allways|alwasy|only ever|can you always|could you always"),
    " i mean ": whole_words("i meant"),
    " through ": whole_words("thru"),
    " dont ": whole_words(
        "do not|don t|dnt|can you not|could you not|id rather you didnt|i dont want you to|"
        "id prefer you didnt|try not to|lets not|no need to|you dont need to|you dont have to"
    ),
    " never ": whole_words("nevr|nver|dont ever|never ever|under no circumstances should you"),
    " stop ": whole_words("quit|refrain from|can you stop|could you stop"),
    " must ": whole_words(
        "have to|has to|need to|needs to|gotta|are supposed to|is supposed to|ought to"
    ),
    " you must ": whole_words("youre supposed to"),
    " you mustnt ": whole_words(
        "youre not supposed to|youre not allowed to|you must not|you should not"
    ),
}
# Pushback as a whole clause. The first are pushback whatever follows them.
_SURE_PUSHBACK = whole_words("nope|nah|nooo|ugh|argh|gah|ffs|wtf|actually")
_PUSHBACK = (
    *_SURE_PUSHBACK,
    *languages.PUSHBACK,
    *whole_words(
        "no|wrong|incorrect|stop|wait|hold on|thats wrong|this is wrong|that is wrong|correction|"
        "thats incorrect|thats not right|thats not correct|not quite|not like that|careful"
    ),
)
_OBJECTIONS = whole_words("not|wrong|thats not|thats the wrong|thats the old")
FILLERS = whole_words(
    "go ahead and|now|i want you to|id like you to|i need you to|just so you know|for the record|"
    "by the way|sorry|ok|okay|hmm|hm|oh|hey|dude|and|but|so|also|just|btw|fyi|note that|thanks|yes|"
    "yeah|well|then|make sure you|make sure to|be sure to|remember that|remember to|remember|"
    "keep in mind|again|bear in mind|i told you|ive told you|i said|as i said|like i said|already|"
    "going forward|next time|moving forward|from now on|in future|in the future|in general|"
    "in this repo|in this project|in this codebase|bitte|graag|por favor|пожалуйста"
)
_AFTER_PUSHBACK = (
    *_PUSHBACK,
    *FILLERS,
    *whole_words("use|dont|its|thats|we|always|never|not|the|i"),
)


class Sentence:
    """`clauses` are lists of words, without quotations and openings that say nothing."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_asked = text.rstrip("!").endswith(_QUESTION_MARKS)
        plain = text.lower().replace("'", "").replace("\u2019", "").lstrip("-* ")
        plain = " x ".join(plain.replace("\u201c", '"').replace("\u201d", '"').split('"')[::2])
        self._whole = _respelled(plain)
        self.words = self._whole.split()
        self.pushes_back = self._whole.startswith(_OBJECTIONS)
        for end in _CLAUSE_ENDS:
            plain = plain.replace(end, "\n")
        clauses = (self._past_opening(_respelled(clause)) for clause in plain.split("\n"))
        self.clauses = list(filter(None, clauses))

    def has(self, wanted: tuple[str, ...]) -> bool:
        return any(map(self._whole.__contains__, wanted))

    def _past_opening(self, clause: str) -> list[str]:
        while opening := next(filter(clause.startswith, _PUSHBACK + FILLERS), None):
            rest = clause[len(opening) - 1 :]
            if opening in _PUSHBACK:
                # "No tests ran" and "stop the server" push back on nothing.
                is_sure = opening in _SURE_PUSHBACK or not rest.strip()
                if not is_sure and (
                    clause.startswith(" stop the ") or not rest.startswith(_AFTER_PUSHBACK)
                ):
                    break
                self.pushes_back = True
            clause = rest
        return clause.split()


def own_words(prompt: str) -> str:
    """The prompt without code blocks, pasted text and quoted lines."""
    text = prompt[:_MAX_READ]
    for opening, closing in _ENCLOSURES:
        text = _without(text, opening, closing)
    lines = (line.strip() for line in text.splitlines())
    return "\n".join(line for line in lines if line and not _is_quoted(line))


def sentences(text: str) -> list[Sentence]:
    for end in _SENTENCE_ENDS:
        text = text.replace(end, end + "\n")
    # A rule is often joined to a task in this way.
    text = text.replace(", and ", ",\nand ").replace(", but ", ",\nbut ")
    return [Sentence(line.strip()) for line in text.split("\n") if line.strip()]


def _is_quoted(line: str) -> bool:
    """A quotation, or a tool's message such as `a.go:3:1: use b` or `[warn] avoid c`."""
    first = line.split(None, 1)[0].lower()
    has_position = any(part[:1].isdigit() for part in first.replace("(", ":").split(":")[1:])
    is_level = first.endswith(("error:", "warning:", "exception:")) or first == "warn"
    return has_position or is_level or line.startswith(_OUTPUT_MARKS)


def _respelled(text: str) -> str:
    """The words in their usual forms, each between spaces."""
    words = (word.strip(_PUNCTUATION) for word in text.split())
    text = " ".join(["", *filter(None, words), ""])
    for usual, others in _SPELLINGS.items():
        for other in others:
            text = text.replace(other, usual)
    return text


def _without(text: str, opening: str, closing: str) -> str:
    """Drops each enclosure, with the rest of the line on which it closes."""
    kept, position = [], 0
    while (start := text.find(opening, position)) >= 0:
        kept.append(text[position:start])
        end = text.find(closing, start + len(opening))
        position = text.find("\n", end) if end >= 0 else -1
        if position < 0:
            return "".join(kept)
    return "".join([*kept, text[position:]])
