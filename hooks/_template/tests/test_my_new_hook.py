from pathlib import Path

import pytest

from hookkit.testing import PluginRunner, tool_call

PLUGIN = Path(__file__).parents[1]


# TODO(template): list your own cases, each refusal beside a harmless neighbour.
@pytest.mark.parametrize(("file", "verdict"), [("uv.lock", "deny"), ("lock.py", None)])
def test_only_a_lock_file_is_refused(tmp_path, file, verdict):
    event = tool_call("Write", tmp_path, file_path=str(tmp_path / file), content="")
    assert PluginRunner(PLUGIN, home=tmp_path).send(event).verdict == verdict
