import re

from click.testing import CliRunner

from hookshelf.cli import main
from hookshelf.marketplace import Marketplace, bundled_root


def test_the_lines_install_every_plugin(host):
    output = CliRunner().invoke(main, ["list"]).output
    lines = re.findall(r"^ +/plugin (marketplace add|install|enable) (.+)$", output, re.MULTILINE)
    for verb, target in lines:
        host.claude("plugin", *verb.split(), target)
    plugins = Marketplace(bundled_root()).plugins()
    assert host.user_settings()["enabledPlugins"] == {f"{p.name}@hookshelf": True for p in plugins}
