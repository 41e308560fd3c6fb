"""Which of a plugin's files take part when it runs."""

import re

# Markdown below the top, such as a skill, is read by Claude, and so counts as running.
_FOR_PEOPLE = re.compile(
    r"(?:tests|docs)/.*|[^/]+\.md|(?:LICEN[CS]E|NOTICE)(?:\.txt)?|(?:demo|probe)\.json|\.gitignore",
    re.DOTALL,
)


def runs(path_in_plugin: str) -> bool:
    return not _FOR_PEOPLE.fullmatch(path_in_plugin)
