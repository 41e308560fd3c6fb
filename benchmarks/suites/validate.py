import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Case
from hookshelf.marketplace import CATALOG, KINDS, Marketplace, bundled_root
from hookshelf.sync import apply

_CACHES = shutil.ignore_patterns("__pycache__", ".*_cache")


def cases(bench: Bench) -> Iterator[Case]:
    root = _skeleton(bench, "shelf")
    for kind in KINDS:
        shutil.copytree(bundled_root() / kind, root / kind, ignore=_CACHES)
    yield _case(bench, "this marketplace", root)


def large_cases(bench: Bench) -> Iterator[Case]:
    for count in (20, 200):
        root = _skeleton(bench, f"shelf-{count}")
        for number in range(count):
            _copy_template(root / f"hooks/hook-{number}")
        yield _case(bench, f"{count} plugins", root)


def _skeleton(bench: Bench, name: str) -> Path:
    root = bench.home / name
    (root / CATALOG).parent.mkdir(parents=True)
    catalog = {"name": "hookshelf", "owner": {"name": "Bench"}, "plugins": []}
    (root / CATALOG).write_text(json.dumps(catalog), encoding="utf-8")
    shutil.copy(bundled_root() / "README.md", root)
    return root


def _copy_template(folder: Path) -> None:
    shutil.copytree(bundled_root() / "hooks/_template", folder, ignore=_CACHES)
    package = folder.name.replace("-", "_")
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_file():
            text = path.read_text(encoding="utf-8").replace("TODO(template)", "Note")
            text = text.replace("my-new-hook", folder.name).replace("my_new_hook", package)
            path.write_text(text, encoding="utf-8")
        path.rename(path.with_name(path.name.replace("my_new_hook", package)))


def _case(bench: Bench, name: str, root: Path) -> Case:
    """A peer is started in the marketplace's folder: `--peer 'skillsaw=skillsaw lint'`."""
    marketplace = Marketplace(root)
    for plugin in marketplace.plugins() + marketplace.templates():
        apply.write(apply.plugin_changes(plugin))
    apply.write(apply.marketplace_changes(marketplace))
    peers = {peer: bench.call(argv, root) for peer, argv in bench.peers.items()}
    return Case(name, bench.call([str(bundled_root() / "scripts/validate.sh")], root), peers)
