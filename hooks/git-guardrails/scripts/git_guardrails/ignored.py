"""Tells ignored files that a build or a tool makes again from those that nothing can."""

# ruff: noqa: SIM905
from __future__ import annotations

import os

from git_guardrails.state.paths import parents
from git_guardrails.state.status import untracked_entry
from hookkit import files
from hookkit.wildcards import ignore_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from git_guardrails.state.worktree import WorkTree

_FOLDERS = frozenset(
    "node_modules bower_components jspm_packages vendor deps pods carthage elm-stuff "
    "build _build builds dist dist-newstyle out output target bin obj debug release deriveddata "
    "generated gen site _site htmlcov coverage storybook-static test-results playwright-report "
    "__pycache__ __pypackages__ __generated__ venv cache logs cmakefiles zig-out zig-cache "
    ".venv .tox .nox .eggs .hypothesis .ipynb_checkpoints .pytype .pyre .gradle .cxx .build "
    ".next .nuxt .output .svelte-kit .astro .angular .expo .docusaurus .turbo .vite .nx .yarn "
    ".pnpm-store .nyc_output .terraform .serverless .dart_tool .stack-work .bundle .direnv".split()
)
_FOLDER_ENDINGS = (".egg-info", ".dist-info", ".dsym", "_cache", "-cache", ".cache", "-build")
_FOLDER_STARTS = ("cmake-build-", "bazel-", "build-", "build_", "dist-")
_FOLDER_SIGNS = ("pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt")
_NAMES = frozenset(
    ".ds_store thumbs.db desktop.ini .coverage coverage.xml coverage.out lcov.info junit.xml "
    "package-lock.json pnpm-lock.yaml next-env.d.ts compile_commands.json cmakecache.txt tags "
    "config.status _version.py nohup.out a.out".split()
)
_ENDINGS = tuple(
    ".o .obj .a .lib .so .dylib .dll .exe .pdb .ko .lo .la .d .gch .pch .gcda .gcno .rlib .wasm "
    ".class .jar .war .pyc .pyo .pyd .whl .egg .gem .beam .elc .hi .mo .map .min.js .min.css "
    ".tsbuildinfo .log .pid .lock .tmp .swp .swo .prof .aux .toc .bbl .blg .fls .fdb_latexmk "
    ".synctex.gz .pb.go _pb2.py cache".split()
)
_SOURCES = {
    ".js": (".ts", ".tsx", ".coffee"),
    ".ts": (".tsx",),
    ".css": (".scss", ".sass", ".less"),
    ".pdf": (".tex",),
    ".html": (".md", ".rst"),
    ".c": (".pyx", ".y"),
}
_EXECUTABLE_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_MAX_LISTED_FILES = 5000


def is_disposable(tree: WorkTree, path: str, user_rules: list[str]) -> bool:
    if ignore_verdict(user_rules, path):
        return True
    if path.endswith("/"):
        return _is_output(f"{tree.top}/{path[:-1]}")
    if _is_built(f"{tree.top}/{path}"):
        return True
    # A folder with the name of an output says nothing unless it is ignored too: think of bin/.env.
    outputs = [name for name in parents(path) if _is_output(f"{tree.top}/{name}")]
    return any(tree.is_ignored(f"{name}/any") for name in outputs)


def _is_output(folder: str) -> bool:
    name = os.path.basename(folder).lower()
    if name in _FOLDERS or name.endswith(_FOLDER_ENDINGS) or name.startswith(_FOLDER_STARTS):
        return True
    return any(os.path.exists(f"{folder}/{sign}") for sign in _FOLDER_SIGNS)


def _is_built(file: str) -> bool:
    name = os.path.basename(file).lower()
    if name in _NAMES or name.endswith(_ENDINGS) or ".log." in name or os.path.islink(file):
        return True
    stem, ending = os.path.splitext(file)
    sources = [stem + source for source in _SOURCES.get(ending, ())]
    if name.endswith(".d.ts"):
        sources.append(file[:-5] + ".ts")
    if any(map(os.path.exists, sources)):
        return True
    try:
        return files.read_start(file, 4) in _EXECUTABLE_STARTS
    except OSError:
        return False


def list_ignored_folders(tree: WorkTree) -> None:
    """Replace each ignored folder that may hold work by its files, so that each is judged."""
    for path, entry in tree.where("ignored").items():
        if (
            path.endswith("/")
            and entry.work is not None
            and not _is_output(tree.top + "/" + path[:-1])
        ):
            found = _files_under(tree.top, path)
            if found is not None and found != [path]:
                del tree.entries[path]
                for file in found:
                    tree.entries.setdefault(file, untracked_entry(tree.top, file, True))


def _files_under(top: str, start: str) -> list[str] | None:
    """None if there are too many to judge one by one."""
    found: list[str] = []
    pending = [start]
    while pending and len(found) <= _MAX_LISTED_FILES:
        path = pending.pop()
        folder = f"{top}/{path[:-1]}"
        if _is_output(folder) or os.path.exists(f"{folder}/.git") or not os.access(folder, os.R_OK):
            found.append(path)
            continue
        with os.scandir(folder) as children:
            for child in children:
                if child.is_dir(follow_symlinks=False):
                    pending.append(f"{path}{child.name}/")
                else:
                    found.append(path + child.name)
    return found if len(found) <= _MAX_LISTED_FILES else None
