import json

from hookkit.options import load_options


def test_a_list_that_the_host_saved_as_text_is_a_list(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    saved = {"pluginConfigs": {"p@shelf": {"options": {"roots": "/a,/b"}}}}
    (tmp_path / "settings.json").write_text(json.dumps(saved))
    options = load_options("p", outside_hook=True)
    assert options.strings("roots") == ["/a", "/b"]
    assert not options.problems()
