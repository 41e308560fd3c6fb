"""What a file holds, described as the edits that set it apart from the commit under it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Optional

    # None means that the file is absent.
    Content = Optional[frozenset["Edit"]]
    Changes = dict[str, Content]


class Edit:
    """One piece of uncommitted content. It is lost when nothing holds it any more.

    path: where it first was, from the top of its work tree.
    file: the file on disk that holds it now.
    blob: its object id, if that is known.
    source: a commit that holds it.
    """

    __slots__ = ("blob", "file", "is_work", "path", "source")

    def __init__(
        self, path: str, *, file: str = "", blob: str = "", source: str = "", is_work: bool = True
    ) -> None:
        self.path = path
        self.file = file
        self.blob = blob
        self.source = source
        self.is_work = is_work


UNCHANGED: frozenset[Edit] = frozenset()
# What `git add --intent-to-add` puts in the index.
PROMISED = frozenset([Edit("", is_work=False)])


def plus(content: Content, edit: Edit) -> frozenset[Edit]:
    return (content or UNCHANGED) | {edit}


def edits_in(*changes: Changes) -> set[Edit]:
    return {edit for each in changes for content in each.values() for edit in content or ()}


class Entry:
    """One path in HEAD, the index and the work tree. A folder that git does not enter ends in /.

    stages: the blobs of an unresolved conflict.
    """

    __slots__ = ("ignored", "in_head", "index", "stages", "work")

    def __init__(
        self,
        in_head: bool,
        index: Content,
        work: Content,
        *,
        ignored: bool = False,
        stages: tuple[str, ...] = (),
    ) -> None:
        self.in_head = in_head
        self.index = index
        self.work = work
        self.ignored = ignored
        self.stages = stages

    @property
    def head(self) -> Content:
        return UNCHANGED if self.in_head else None

    @property
    def tracked(self) -> bool:
        return self.in_head or self.index is not None

    @property
    def staged(self) -> bool:
        return self.index != self.head or bool(self.stages)

    @property
    def unstaged(self) -> bool:
        return self.index is not None and (self.work != self.index or bool(self.stages))

    @property
    def changed(self) -> bool:
        return self.staged or self.unstaged

    @property
    def untracked(self) -> bool:
        """Whether it is on disk but not in the index. It may be ignored, too."""
        return self.index is None and self.work is not None

    @property
    def blocks_stash(self) -> bool:
        return bool(self.stages) or self.index == PROMISED

    @property
    def edits(self) -> frozenset[Edit]:
        return (self.index or UNCHANGED) | (self.work or UNCHANGED)
