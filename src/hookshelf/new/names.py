"""Which names a new plugin may have."""

import keyword
import re
import sys

from hookshelf.errors import HookshelfError
from hookshelf.marketplace import KINDS, Marketplace, holds_files

MAX_LENGTH = 48
_KEBAB_CASE = r"[a-z0-9]+(?:-[a-z0-9]+)*"
# `claude plugin validate` rejects some names with these words, and warns of the others.
_RESERVED = r"(?:^|-)(claude|anthropics?)(?:-|$)|^(cc-plugin)-"
_TEMPLATE_NAMES = ("my-new-hook", "my-new-monitor")
_MODULES_IN_USE = ("hookkit", "hookshelf", "run", "pytest", "tests", "scripts", "benchmarks")


def check_name(name: str, marketplace: Marketplace) -> None:
    if not re.fullmatch(_KEBAB_CASE, name) or len(name) > MAX_LENGTH:
        near = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:MAX_LENGTH].strip("-")
        raise HookshelfError(
            f"{name!r} cannot be a plugin's name. Use up to {MAX_LENGTH} lower-case letters, "
            f"digits and hyphens, such as {near or 'lock-guard'}."
        )
    if reserved := re.search(_RESERVED, name):
        raise HookshelfError(
            f'Claude Code reserves names with "{reserved[1] or reserved[2]}" for plugins by '
            "Anthropic. Name the plugin for what it does."
        )
    if holder := _holder(name, marketplace):
        raise HookshelfError(f"The name {name} is taken by {holder}. Choose another.")


def package_name(name: str) -> str:
    """A name that can be imported, and that hides no other module once it is first on the path."""
    package = name.replace("-", "_")
    hides_another = package in sys.stdlib_module_names or package in _MODULES_IN_USE
    importable = package.isidentifier() and not keyword.iskeyword(package)
    return package if importable and not hides_another else f"plugin_{package}"


def _holder(name: str, marketplace: Marketplace) -> str | None:
    folders = [f"{kind}/{name}" for kind in KINDS if holds_files(marketplace.root / kind / name)]
    if folders:
        return folders[0]
    if any(entry["name"].lower() == name for entry in marketplace.entries):
        return "an entry of the catalog"
    if name in marketplace.catalog.get("renames", {}):
        return 'a former plugin (see "renames" in the catalog)'
    return "a template" if name in _TEMPLATE_NAMES else None
