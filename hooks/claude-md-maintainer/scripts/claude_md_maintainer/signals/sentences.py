"""Cuts a prompt into the sentences and clauses that the user wrote."""

from __future__ import annotations

from claude_md_maintainer.signals import phrases

_MAX_READ = 200_000
_ENCLOSURES = (
    ("```", "```"),
    ("<pasted_content", "</pasted_content"),
    ("<system-reminder>", "</system-reminder"),
)
_CLAUSE_ENDS = (", ", "; ", ": ", " - ", "\u2014", " \u2013 ", "\uff0c", "\u3001")
_SENTENCE_ENDS = (". ", "! ", "? ", "\u3002", "\uff01", "\uff1f")
_QUESTION_MARKS = ("?", "\uff1f", "\u061f")
_PUNCTUATION = '.,;:!?()[]*`"\u00a1\u00bf\u2026'


class Sentence:
    """`clauses` are in lower case between spaces, without quotations and empty openings.

    `opening` is the phrase with which it pushes back on what Claude did, if it does.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        plain = text.lower().replace("'", "").replace("\u2019", "").lstrip("-* ")
        plain = " x ".join(plain.replace("\u201c", '"').replace("\u201d", '"').split('"')[::2])
        for polite, order in phrases.POLITE.items():
            plain = plain.replace(polite, order)
        for end in _CLAUSE_ENDS:
            plain = plain.replace(end, "\n")
        clauses = [_spaced(clause) for clause in plain.split("\n")]
        self._whole = _spaced(plain)
        self.opening = ""
        self.clauses = [rest for clause in clauses if (rest := self._past_opening(clause)).strip()]
        self.words = "".join(self.clauses).split()
        self.is_question = text.rstrip("!").endswith(_QUESTION_MARKS) or (
            self.opens_with(phrases.QUESTIONS) and not self.has(phrases.STANDING)
        )

    def has(self, wanted: tuple[str, ...]) -> bool:
        return any(map(self._whole.__contains__, wanted))

    def opens_with(self, wanted: tuple[str, ...]) -> bool:
        return bool(self.clauses) and self.clauses[0].startswith(wanted)

    def _past_opening(self, clause: str) -> str:
        while True:
            opening = next(filter(clause.startswith, phrases.PUSHBACK + phrases.FILLERS), None)
            if opening is None:
                return clause
            rest = clause[len(opening) - 1 :]
            if opening in phrases.PUSHBACK:
                # "No tests ran" and "stop the server" push back on nothing.
                if opening not in phrases.SURE_PUSHBACK and not _may_follow_pushback(rest):
                    return clause
                self.opening = opening
            clause = rest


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
    return [Sentence(line.strip()) for line in text.split("\n") if line.strip()]


def _is_quoted(line: str) -> bool:
    """A quotation, or a tool's message such as `a.go:3:1: use b` or `[warn] avoid c`."""
    first = line.split(None, 1)[0].lower()
    has_position = any(part[:1].isdigit() for part in first.replace("(", ":").split(":")[1:])
    is_level = first.endswith(("error:", "warning:", "exception:")) or first == "warn"
    return has_position or is_level or line.startswith((">", "[", "$ ", "//", "+ "))


def _spaced(text: str) -> str:
    words = (word.strip(_PUNCTUATION) for word in text.split())
    return f" {' '.join(filter(None, words))} ".replace("  ", " ")


def _may_follow_pushback(rest: str) -> bool:
    openings = (*phrases.PUSHBACK, *phrases.FILLERS, *phrases.USE_ELSEWHERE, *phrases.OUR_WAY)
    return not rest.strip() or rest.startswith(
        (*openings, " use ", " dont ", " its ", " we ", " always ", " never ")
    )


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
