"""Options under `pluginConfigs` that never reach their plugin."""

from collections.abc import Iterator

from hookshelf.doctor.installs import Install
from hookshelf.doctor.settings import Settings
from hookshelf.findings import Finding, error, warning
from hookshelf.validate.shape import near_miss


def check_options(install: Install, settings: Settings) -> Iterator[Finding]:
    declared = install.folder.options
    for key, option in settings.options(install.id).items():
        if key not in declared:
            problem = f"{install.id} has no option `{key}`, so this has no effect."
            if meant := near_miss(key, declared):
                yield error(option.where, "option", problem, f"Did you mean `{meant}`?")
            else:
                fix = f"Remove it. Its options are: {', '.join(declared) or 'none'}."
                yield warning(option.where, "option", problem, fix)
    for key, option in settings.merged("pluginConfigs", install.id).items():
        if key not in ("options", "mcpServers") and near_miss(key, [*declared, "options"]):
            problem = f"{install.id} gets only what is under `options`, so `{key}` has no effect."
            yield error(option.where, "option", problem, 'Write `{"options": {KEY: VALUE}}`.')
    for config in settings.each("pluginConfigs", install.id, scopes=("project", "local")):
        problem = f"Claude Code takes no options for {install.id} from a project's settings."
        yield warning(config.where, "option", problem, "Move them to your user settings.")
