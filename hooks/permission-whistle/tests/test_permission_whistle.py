import array
import io
import json
import os
import runpy
import subprocess
import time
import wave
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest

from hookkit.testing import Answer, PluginRunner, payload
from hookshelf.host import bash
from permission_whistle import players, terminal
from permission_whistle.settings import WHISTLE

PLUGIN = Path(__file__).parents[1]
RINGS = Answer(terminal="\x1b]9;Claude needs your permission in shop\a\a")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in players are shell scripts")


class Desk:
    """A machine whose only programs are stand-in players, which record how they are called."""

    def __init__(self, home):
        self.home, self.bin = home, home / "bin"
        self.bin.mkdir()
        (home / "shop").mkdir()
        self.runner = PluginRunner(PLUGIN, home)

    def install(self, name, then="exit 0"):
        record = f'/bin/cat > "{self.home}/stdin"; echo {name} "$@" >> "{self.home}/calls"'
        (self.bin / name).write_text(f"#!/bin/sh\n{record}\n{then}\n")
        (self.bin / name).chmod(0o755)

    def send(self, name, env=None, turn="1", **options):
        event = payload(name, self.home / "shop", prompt_id=turn)
        options = {"output": "sound", "cooldown_seconds": "0", **options}
        return self.runner.send(event, options=options, env={"PATH": str(self.bin), **(env or {})})

    @property
    def calls(self):
        path = self.home / "calls"
        return path.read_text().splitlines() if path.exists() else []


def eventually(condition):
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def samples(file):
    with wave.open(file) as sound:
        return array.array("h", sound.readframes(sound.getnframes()))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_the_whistle_is_what_its_script_makes_and_it_rises():
    whistle = samples(WHISTLE)
    made = runpy.run_path(str(PLUGIN / "scripts/make_whistle.py"))["samples"]()
    assert all(abs(a - b) <= 1 for a, b in zip(whistle, made, strict=True))
    first, last = (
        sum(a < 0 <= b for a, b in pairwise(part)) for part in (whistle[:2000], whistle[-2000:])
    )
    assert last > 1.4 * first


def test_the_hook_answers_while_the_player_still_runs(desk):
    os.mkfifo(desk.home / "gate")
    desk.install("paplay", f'read line < "{desk.home}/gate"')
    assert not desk.send("PermissionRequest", volume="50")
    assert eventually(lambda: desk.calls == [f"paplay --volume=32768 {WHISTLE}"])
    # This succeeds only while the player waits at the other end.
    assert eventually(lambda: opens_for_writing(desk.home / "gate"))


def opens_for_writing(fifo):
    try:
        os.close(os.open(fifo, os.O_WRONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True


def test_one_call_for_each_prompt(desk):
    events = ["PermissionRequest", "Notification", "Notification", "PermissionRequest"]
    assert [desk.send(name) for name in events] == [RINGS, Answer(), RINGS, RINGS]
    assert desk.send("Notification", turn="2") == RINGS


def test_a_prompt_that_opens_in_the_cooldown_is_called_for_if_it_still_waits(desk):
    assert desk.send("PermissionRequest", cooldown_seconds="3600") == RINGS
    assert not desk.send("PermissionRequest", cooldown_seconds="3600")
    assert desk.send("Notification") == RINGS


def test_parallel_requests_share_one_call(desk):
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(
            lambda _: desk.send("PermissionRequest", cooldown_seconds="3600"), range(6)
        )
        assert sum(map(bool, answers)) == 1


@pytest.mark.parametrize("env", [{"SSH_TTY": "/dev/pts/1"}, {"container": "podman"}])
def test_far_from_the_speakers_the_terminal_rings(desk, env):
    desk.install("aplay")
    assert desk.send("PermissionRequest", env, output="auto") == RINGS


def test_silences(desk):
    assert not desk.send("PermissionRequest", {"CLAUDE_CODE_SESSION_ATTENDED": "0"})
    assert not desk.send("PermissionRequest", volume="0")
    assert not desk.send("Stop")
    assert not desk.send("SubagentStop", on_finish="true")
    assert "Claude has finished in shop" in desk.send("Stop", on_finish="true").terminal


def test_the_bell_makes_up_for_a_player_that_fails(desk):
    desk.install("pw-play", "exit 1")
    assert not desk.send("PermissionRequest")
    assert eventually((desk.runner.data / "cache/_silent").exists)
    assert desk.send("Notification") == RINGS
    assert desk.send("PermissionRequest") == RINGS
    assert not desk.send("Notification")


def test_a_missing_sound_is_named_once(desk):
    first, second = (desk.send("PermissionRequest", sound="/none.wav") for _ in range(2))
    assert "/none.wav is not the absolute path of a file" in first.to_user
    assert second == RINGS


@pytest.mark.parametrize("player", ["aplay", "powershell.exe"])
def test_a_wav_only_player_never_gets_another_format(desk, monkeypatch, player):
    monkeypatch.setenv("PATH", str(desk.bin))
    desk.install("pw-play", "exit 1")
    desk.install(player)
    (desk.home / "song.wav").write_bytes(b"ID3 an MP3 under another name")
    assert players.play(str(desk.home / "song.wav"), 0.5) == (player, WHISTLE)
    heard = samples(io.BytesIO((desk.home / "stdin").read_bytes()))
    assert max(heard) == max(samples(WHISTLE)) // 2


@pytest.mark.parametrize(
    ("term", "start"),
    [("xterm-kitty", "99;;"), ("xterm-ghostty", "777;notify;Claude Code;"), ("xterm", "9;")],
)
def test_a_project_s_name_stays_text(monkeypatch, term, start):
    monkeypatch.delenv("TERM_PROGRAM", raising=False)
    monkeypatch.setenv("TERM", term)
    assert terminal.notification("Hi", "/a;b\a\x1b[2J\x9c/") == f"\x1b]{start}Hi in a,b\a\a"


def test_the_test_command_names_the_player_and_uses_the_saved_options(desk):
    desk.install("afplay")
    options = {"options": {"volume": 25, "output": "sound"}}
    (desk.home / ".claude").mkdir()
    (desk.home / ".claude/settings.json").write_text(
        json.dumps({"pluginConfigs": {"permission-whistle@hookshelf": options}})
    )
    done = subprocess.run(
        [desk.runner.python, PLUGIN / "scripts/run.py", "test"],
        env={"HOME": str(desk.home), "PATH": str(desk.bin)},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "Played whistle.wav with afplay at 25%.\n"
    assert desk.calls == [f"afplay -v 0.25 {WHISTLE}"]


def test_in_the_host_it_plays_and_leaves_the_decision(host, desk):
    desk.install("afplay")
    host.install("permission-whistle", {"output": "sound"})
    host.env["PATH"] = f"{desk.bin}{os.pathsep}{host.env['PATH']}"
    host.permission_mode = "default"
    with host.terminal() as session:
        session.prompt("Go", bash("touch made"))
        session.wait_until(lambda: desk.calls)
        assert not (host.project / "made").exists()
        session.answer()
        session.wait_until((host.project / "made").exists)
    assert desk.calls == [f"afplay -v 0.70 {WHISTLE}"]
