"""Writes a draft into a marketplace, and lists it there."""

import shutil

from hookshelf.errors import HookshelfError
from hookshelf.marketplace import Marketplace, Plugin
from hookshelf.new.draft import Draft
from hookshelf.sync import apply


def create(draft: Draft, marketplace: Marketplace) -> Plugin:
    plugin = Plugin(marketplace.root / draft.kind / draft.name)
    try:
        apply.write({plugin.folder / path: data for path, data in draft.contents().items()})
        apply.write(apply.plugin_changes(plugin))
        apply.write(apply.listing_changes(plugin, marketplace))
    except (OSError, UnicodeError) as error:
        shutil.rmtree(plugin.folder, ignore_errors=True)
        raise HookshelfError(f"{draft.name} was not made: {error}.") from None
    return plugin
