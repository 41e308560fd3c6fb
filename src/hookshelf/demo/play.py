"""Playing one scene in the real Claude Code."""

import re
from functools import partial
from pathlib import Path

import click

from hookshelf.demo.checks import Checker
from hookshelf.demo.scenes import Data, fill_in, staged
from hookshelf.errors import HookshelfError
from hookshelf.host import Call, Host, Reply, Step, ToolResult, bash, throwaway_host
from hookshelf.host.headless import Headless
from hookshelf.host.terminal import Terminal
from hookshelf.marketplace import Plugin
from hookshelf.narration import Narrator

ANSWER_KEYS = {"yes": "\r", "no": "\x1b"}
RESULT_LABELS = {"works": "Result", "refused": "Refused", "fails": "Error"}


def play(scene: Data, plugin: Plugin, source: str | Path, claude: Path | None) -> bool:
    """Tell the scene as it happens, and return whether every expectation held."""
    with throwaway_host(claude) as host:
        click.secho(f"\n{plugin.name}: {scene['title']}\n", bold=True)
        narrator = Narrator(host.project)
        scene = fill_in(scene, host, plugin)
        try:
            plugin_id = host.install(source, scene.get("config"))
            narrator.line("Installed", f"{plugin_id}, in a throwaway home")
            start = host.terminal if scene.get("terminal") else host.session
            with staged(scene, host, plugin), start() as session:
                Performance(host, session, narrator).give(scene)
        except HookshelfError as error:
            narrator.line("FAILED", error.message, "red")
            return False
    return True


class Performance:
    def __init__(self, host: Host, session: Headless | Terminal, narrator: Narrator) -> None:
        self._host = host
        self._session = session
        self._narrator = narrator
        self._checker = Checker(host, session, narrator)
        self._steps_left = 0

    def give(self, scene: Data) -> None:
        if "story" in scene:
            self._narrator.line("The scene", scene["story"])
        for turn in scene["turns"]:
            self._take_turn(turn)
        if isinstance(self._session, Terminal):
            self._session.wait_until(lambda: not self._steps_left, "Claude's remaining steps")
        self._narrator.catch_up(self._session.record)
        if errors := self._session.record.hook_errors:
            raise HookshelfError("A hook failed: " + "\n".join(errors))
        if self._steps_left:
            raise HookshelfError("A turn ended before Claude had taken all of its steps.")

    def _take_turn(self, turn: Data) -> None:
        steps = [step for data in turn.get("claude", []) for step in self._steps(data)]
        if "story" in turn:
            self._narrator.line("Then", turn["story"])
        if isinstance(self._session, Terminal):
            self._use_terminal(self._session, turn, steps)
        if "meanwhile" in turn:
            self._host.sh(turn["meanwhile"])
        if "prompt" in turn:
            self._narrator.line("You", turn["prompt"], "blue")
            self._session.prompt(turn["prompt"], *steps)
        for check in turn.get("expect", []):
            self._checker.await_evidence(check)
            self._checker.verify(check)
        self._narrator.catch_up(self._session.record)

    def _use_terminal(self, terminal: Terminal, turn: Data, steps: list[Step]) -> None:
        if "waitForProcess" in turn:
            terminal.wait_for_process(turn["waitForProcess"])
        if "answer" not in turn:
            terminal.wait_until(lambda: self._steps_left <= len(steps), "the previous turn")
        if steps and "prompt" not in turn:
            terminal.script(*steps)
        if "answer" in turn:
            self._narrator.line("You answer", turn["answer"], "blue")
            terminal.answer(ANSWER_KEYS[turn["answer"]])

    def _steps(self, data: Data) -> list[Step]:
        steps: list[Step] = [partial(self._act, data)]
        if "say" not in data:
            steps.append(partial(self._review, data))
        self._steps_left += len(steps)
        return steps

    def _act(self, data: Data, latest: ToolResult) -> Reply:
        self._narrator.catch_up(self._session.record)
        if "say" in data:
            self._narrator.line("Claude", data["say"], "cyan")
            reply = Reply(data["say"], tokens=data.get("tokens"))
        else:
            reply = Reply(calls=[_call(data, latest)], tokens=data.get("tokens"))
            self._narrator.call(reply.calls[0])
        # No review follows a call whose result is never sent.
        self._steps_left -= 2 if data.get("outcome") == "unsent" else 1
        return reply

    def _review(self, data: Data, result: ToolResult) -> None:
        outcome = "refused" if result.refusal else "fails" if result.is_error else "works"
        colour = None if outcome == "works" else "red"
        self._narrator.line(RESULT_LABELS[outcome], result.refusal or result.text, colour)
        if outcome != (expected := data.get("outcome", "works")):
            raise HookshelfError(f'The outcome should be "{expected}", but is "{outcome}".')
        for check in data.get("expect", []):
            self._checker.verify(check)
        self._steps_left -= 1


def _call(data: Data, latest: ToolResult) -> Call:
    if "tool" in data:
        return Call(data["tool"], data["input"])
    if "bash" in data:
        return bash(data["bash"])
    if named := re.search(data["bashFromResult"], latest.text, re.MULTILINE):
        return bash(named[named.lastindex or 0])
    raise HookshelfError(f"The last result names no command like {data['bashFromResult']!r}.")
