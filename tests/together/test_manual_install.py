"""Each plugin plays its first demo scene, installed from its README with no marketplace."""

import json
import os
import re
import shutil

import pytest

from hookshelf.demo.play import Performance
from hookshelf.demo.scenes import fill_in, load_scenes, plugins_with_scenes, staged
from hookshelf.narration import Narrator


def manual_block(plugin, copy):
    section = (copy / "README.md").read_text(encoding="utf-8").partition("## Manual install")[2]
    block = re.search(r"```\w+\n(.*?)\n```", section, re.DOTALL)[1]
    return block.replace(f"/path/to/{plugin.name}", copy.as_posix())


@pytest.mark.parametrize("plugin", plugins_with_scenes(), ids=lambda p: p.name)
def test_the_manual_install_works_as_written(host, real_tool, plugin):
    block = manual_block(plugin, shutil.copytree(plugin.folder, host.home / plugin.name))
    scene = fill_in(load_scenes(plugin)[0], host, plugin)
    for program in scene.get("needs", []):
        host.env["PATH"] += os.pathsep + str(real_tool(program).parent)
    data = {"options.json": scene.get("config", {}), **scene.pop("data", {})}
    for name, content in data.items():
        host.write(host.home / ".claude/hookshelf" / plugin.name / name, content)
    if plugin.kind == "hooks":
        host.user_settings(**json.loads(block))
    else:
        call = {"command": block, "description": plugin.name, "timeout_ms": 120_000}
        steps = [{"tool": "Monitor", "input": call}, {"say": "Watching."}]
        scene["turns"].insert(0, {"prompt": "Run this with Monitor.", "claude": steps})

    start = host.terminal if scene.get("terminal") else host.session
    with staged(scene, host, plugin), start() as session:
        Performance(host, session, Narrator(host.project)).give(scene)

    assert not any((host.home / ".claude/plugins").glob("data/*"))
