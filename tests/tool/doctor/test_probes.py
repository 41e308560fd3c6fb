import json
import sys

import pytest

from hookshelf.doctor import probes
from hookshelf.errors import HookshelfError
from hookshelf.marketplace import Plugin

STOP = {"about": "answers", "expect": "hello", "event": {"hook_event_name": "Stop"}}


def plugin_with(folder, kind, command, probe):
    config = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}
    (folder / kind).mkdir()
    content = config if kind == "hooks" else [{"command": command}]
    (folder / kind / f"{kind}.json").write_text(json.dumps(content))
    if probe:
        (folder / "probe.json").write_text(json.dumps(probe))
    return Plugin(folder)


def test_a_plugin_needs_no_probe(tmp_path):
    assert probes.fire(plugin_with(tmp_path, "hooks", "true", None), sys.executable) is None


@pytest.mark.parametrize(
    ("command", "passed"),
    [("cat a/b", True), ("echo bye", False), ("true", False), ("echo hello >&2; exit 1", False)],
)
def test_a_hook(tmp_path, command, passed):
    plugin = plugin_with(tmp_path, "hooks", command, {**STOP, "files": {"a/b": "hello"}})
    assert probes.fire(plugin, sys.executable).passed is passed


@pytest.mark.parametrize(
    ("command", "passed"),
    [
        ("until cat log 2>&-; do sleep 0.1; done; sleep 60", True),
        ("exit 1", False),
        ("sleep 60", False),
    ],
)
def test_a_monitor(tmp_path, monkeypatch, command, passed):
    if not passed:
        monkeypatch.setattr(probes, "TIME_LIMIT", 1)
    probe = {"about": "tells", "expect": "hello", "meanwhile": "echo hello > new; mv new log"}
    plugin = plugin_with(tmp_path, "monitors", command, probe)
    assert probes.fire(plugin, sys.executable).passed is passed


@pytest.mark.parametrize(
    "change",
    [{"expect": "("}, {"event": {}}, {"files": {"../a": ""}}, {"meanwhile": "true"}, {"setpu": []}],
)
def test_a_malformed_probe_is_named(tmp_path, change):
    with pytest.raises(HookshelfError, match=r"probe\.json"):
        probes.load_probe(plugin_with(tmp_path, "hooks", "true", STOP | change))
