"""What is left of a secret file's text after some filters, and whether a value is still in it."""

from __future__ import annotations

from block_secret_files.project import LISTED
from hookkit.secrets import kinds, names, values
from hookkit.secrets.readers import read_pairs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.project import Project

# This much of a value counts as the value.
_TELLING = 10


class Excerpt:
    """lines: None once they can no longer be followed. is_whole: no filter has chosen among them.

    secrets: the values that must not show, or None if any line is one.
    """

    def __init__(
        self, path: str, lines: list[str] | None, secrets: list[str] | None, is_whole: bool = False
    ) -> None:
        self.path = path
        self.lines = lines
        self.secrets = secrets
        self.is_whole = is_whole

    @classmethod
    def of(cls, path: str, project: Project) -> Excerpt:
        kind, text = str(project.kind(path)), kinds.read_text(path, kinds.MAX_BYTES + 1)
        if kind == names.STORE or len(text) > kinds.MAX_BYTES:
            return cls(path, None, None)
        secrets = None if kind == LISTED else _secrets(text, kinds.link_target(path), kind)
        return cls(path, text.splitlines(), secrets, is_whole=True)

    def narrowed(self, lines: list[str]) -> Excerpt:
        return Excerpt(self.path, lines, self.secrets)

    def scrambled(self) -> Excerpt:
        """After a program whose output we cannot work out."""
        return Excerpt(self.path, None, None) if self.leaks else self

    @property
    def leaks(self) -> bool:
        if self.lines is None or self.is_whole:
            return True
        if self.secrets is None:
            return bool(self.lines)
        text = "\n".join(self.lines)
        return any(value[:_TELLING] in text or value[-_TELLING:] in text for value in self.secrets)


def _secrets(text: str, path: str, kind: str) -> list[str]:
    """More than is masked: here a doubtful value costs only a refusal."""
    found = [value for _, value in values.secrets_in(text, path, kind)]
    if kind in (names.DOTENV, names.SECRETS):
        for name, value in read_pairs(text, path):
            is_doubtful = not values.is_plain_name(name) and not values.is_weak(value)
            if value and "://" not in value and (values.is_secret_name(name) or is_doubtful):
                found.append(value)
    return found
