"""The Grep tool, when it prints lines."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

from block_secret_files import searching
from block_secret_files.excerpt import Excerpt
from block_secret_files.project import SHOW, Refused

if TYPE_CHECKING:
    from block_secret_files.project import Project


def check_grep(given: dict[str, Any], project: Project) -> None:
    place = os.path.normpath(project.absolute(given.get("path") or "."))
    # The tool splits at spaces, and at commas unless there are braces.
    words = (given.get("glob") or "").split()
    globs = [glob for word in words for glob in ([word] if "{" in word else word.split(","))]
    wanted = any(glob[:1] != "!" for glob in globs)
    selects = searching.selected_by(globs, place, project) if wanted else None
    for path in [place] if project.kind(place) else searching.aimed_at(project, place, selects):
        pattern = searching.compiled(given["pattern"], flags=re.I if given.get("-i") else 0)
        shown = searching.matching(
            Excerpt.of(path, project),
            None if given.get("multiline") else pattern,
            only_matches=bool(given.get("-o")),
            with_context=any(given.get(key) for key in ("-A", "-B", "-C", "context")),
        )
        if shown.leaks:
            raise Refused(SHOW, path)
