import json

import pytest

from hookkit.monitor import Loop
from log_watch.main import LogWatch


class Watch:
    """log-watch on real files, with a clock that the test moves."""

    def __init__(self, folder):
        self.data, self.project = folder / "data", folder / "shop [1]"
        self.data.mkdir()
        (self.project / ".claude").mkdir(parents=True)
        self.log = self.project / "app.log"
        self.now = 0.0
        self.monitor = LogWatch(str(self.data), str(self.project))
        self._loop = Loop(self.monitor, lambda: self.now)

    def configure(self, *watch, shared=False, **settings):
        folder = self.project / ".claude" if shared else self.data
        (folder / "log-watch.json").write_text(json.dumps({"watch": watch, **settings}))
        return self.wait(2)

    def start(self, *match, file="app.log", **entry):
        assert self.configure({"file": file, "match": match or ["ERROR"], **entry}) == []

    def append(self, text, name="app.log"):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(text if isinstance(text, bytes) else text.encode())

    def wait(self, seconds=15):
        """The lines printed meanwhile, without the plugin's name and the notice about quotes."""
        lines, end = [], self.now + seconds
        while True:
            lines += self._loop.step()
            if self.now >= end and not self.monitor._follower.behind:
                return [line[len("log-watch: ") :].split(" (text in «»")[0] for line in lines]
            self.now += self._loop.pause

    def told(self, text, name="app.log"):
        self.append(text, name)
        return [line.removeprefix(f"«{name}» ") for line in self.wait()]


@pytest.fixture
def watch(tmp_path, monkeypatch):
    # How soon files are searched for again depends on the CPU time that a search took.
    monkeypatch.setattr("log_watch.listing.LONGEST_PAUSE", 0)
    watch = Watch(tmp_path)
    yield watch
    watch.monitor._follower.follow([])
