"""The files of the model by absolute path, inside a work tree or not."""

from __future__ import annotations

import os

from git_guardrails.ignored import list_ignored_folders
from git_guardrails.state.content import Edit, plus
from git_guardrails.state.paths import inside
from hookkit.wildcards import ignore_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.content import Content
    from git_guardrails.state.worktree import WorkTree
    from git_guardrails.state.world import World


class Files:
    def __init__(self, world: World) -> None:
        self.world = world

    def _locate(self, file: str, folder: str = "") -> tuple[WorkTree | None, str]:
        """The work tree at the file's folder, or at the one given, and the file's path in it."""
        folder = folder or os.path.dirname(file.rstrip("/"))
        tree = None if "/.git/" in file else self.world.tree_at(folder)
        if tree and tree.top and inside(file, tree.top):
            return tree, file[len(tree.top) + 1 :]
        return None, file

    def read(self, file: str) -> Content:
        tree, path = self._locate(file)
        if tree:
            return tree.entry(path).work
        if file not in self.world.outside and os.path.isfile(file):
            self.world.outside[file] = plus(None, Edit(os.path.basename(file), file=file))
        return self.world.outside.get(file)

    def write(self, file: str, content: Content) -> None:
        tree, path = self._locate(file)
        self.world.wrote_files = True
        if tree is None:
            self.world.outside[file] = content
            return
        before, released = tree.entry(path), tree.released
        tree.released = {}  # Only git's steps answer for what they overwrite.
        tree.write(path, content)
        tree.released = released
        if content is not None and not before.tracked and before.work is None:
            tree.entry(path).ignored = tree.is_ignored(path)

    def is_folder(self, file: str) -> bool:
        return file in self.world.folders or (os.path.isdir(file) and not os.path.islink(file))

    def under(self, file: str) -> dict[str, Content]:
        """The file itself as "", or what is known of the folder's files by the rest of the path."""
        if not self.is_folder(file):
            return {"": self.read(file)}
        tree = self._locate(file)[0] or self._locate(file, file)[0]
        if tree is None:
            known = self.world.outside
        else:
            list_ignored_folders(tree)
            known = {f"{tree.top}/{name}": entry.work for name, entry in tree.entries.items()}
        return {name[len(file) :]: known[name] for name in known if name.startswith(f"{file}/")}

    def ignore(self, rules_file: str, rules: list[str]) -> None:
        folder = rules_file.rpartition("/.git")[0]
        tree, prefix = self._locate(f"{folder}/", folder)
        for path, entry in tree.new_files().items() if tree else ():
            entry.ignored = path.startswith(prefix) and bool(
                ignore_verdict(rules, path[len(prefix) :])
            )
