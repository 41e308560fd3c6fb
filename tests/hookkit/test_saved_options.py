import json

import pytest

from hookkit.options import load_options


@pytest.fixture
def saved(tmp_path, monkeypatch):
    def load(roots, enabled=()):
        configs = {name: {"options": {"roots": value}} for name, value in roots.items()}
        settings = {"pluginConfigs": configs, "enabledPlugins": dict(enabled)}
        (tmp_path / "settings.json").write_text(json.dumps(settings))
        return load_options("p", outside_hook=True)

    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    return load


def test_a_list_that_the_host_saved_as_text_is_a_list(saved):
    options = saved({"p@shelf": "/a,/b"})
    assert options.strings("roots") == ["/a", "/b"]
    assert not options.problems()


@pytest.mark.parametrize(
    ("roots", "expected"),
    [
        ({"p@shelf": "/new", "p@old": "/old"}, ["/new"]),
        ({"p@old": "/old", "p@shelf": "/new"}, ["/new"]),
        ({"p@old": "/old"}, []),
    ],
)
def test_only_the_namesake_that_is_on_counts(saved, roots, expected):
    assert saved(roots, {"p@old": False, "p@shelf": True}).strings("roots") == expected
