"""Putting one call to the installed plugin, without letting it reach the user's files."""

import os
from pathlib import Path

from hookshelf.errors import HookshelfError
from hookshelf.host import Call, Host, Record, read
from hookshelf.narration import Narrator
from hookshelf.trial.scratch import ScratchCopy

# The project's own settings and MCP servers could run anything, or lift the rules below.
USER_SETTINGS_ONLY = ["--setting-sources", "user", "--strict-mcp-config"]
SANDBOX = {
    "enabled": True,
    "failIfUnavailable": True,
    "allowUnsandboxedCommands": False,
    "network": {"allowedDomains": [], "strictAllowlist": True},
}


class Trial:
    def __init__(self, host: Host, here: Path) -> None:
        self.copy = ScratchCopy(host, here)
        self._host = host
        self._here = here
        self._narrator = Narrator(host.project)

    def attempt(self, prompt: str | None, call: Call | None, run_shell: bool) -> None:
        calls = [self._aim_at_copy(call)] if call else []
        held_because = self._reason_to_hold(calls[0], run_shell) if calls else "No call was made."
        self._confine(calls if held_because else None, run_shell)
        if held_because and call and call.tool in ("Edit", "Write"):
            # Claude Code shows hooks no change of an outside file that Claude has not read.
            calls.insert(0, read(calls[0].input["file_path"]))
        record = self._host.run(self.copy.redirect(prompt or "Go ahead."), *calls)
        self._tell(prompt, call, record, held_because)
        if record.hook_errors:
            raise HookshelfError("A hook failed: " + "\n".join(record.hook_errors))

    def _aim_at_copy(self, call: Call) -> Call:
        if call.tool == "Bash":
            return Call(call.tool, {"command": self.copy.redirect(call.input["command"])})
        path = self.copy.locate(self._here / os.path.expanduser(call.input["file_path"]))
        return Call(call.tool, {**call.input, "file_path": str(path)})

    def _reason_to_hold(self, call: Call, run_shell: bool) -> str:
        if call.tool == "Bash":
            return "" if run_shell else "The command was not run; --run runs it in a sandbox."
        if self.copy.holds(Path(call.input["file_path"])):
            return ""
        return "The call was not carried out, since the file is outside the project."

    def _confine(self, held: list[Call] | None, run_shell: bool) -> None:
        host = self._host
        host.project = self.copy.here
        host.arguments += USER_SETTINGS_ONLY
        host.env["GIT_ALLOW_PROTOCOL"] = "none"
        if held is not None:
            # An ask rule outranks a hook's "allow", and this mode refuses whatever would ask.
            host.permission_mode = "dontAsk"
            tools = ["Bash", "Edit", "Write", *(call.tool for call in held)]
            host.user_settings(permissions={"ask": tools, "allow": ["Read"]})
        if run_shell:
            writable = {"allowWrite": [str(self.copy.root)]}
            host.user_settings(sandbox={**SANDBOX, "filesystem": writable})

    def _tell(self, prompt: str | None, call: Call | None, record: Record, held: str) -> None:
        tell = self._narrator.line
        if prompt:
            tell("You", prompt, "blue")
        if call and record.requests:
            self._narrator.call(call)
        questions = [run.reason for run in record.hooks if run.decision == "ask"]
        refused = [result for result in record.results if result.refusal]
        result = (refused or record.results)[-1] if record.results else None
        if not record.requests:
            tell("Stopped", "The prompt was not sent to Claude.", "red")
        elif not call:
            tell("Let through", "The prompt was sent to Claude.", "green")
        elif not result:
            tell("Stopped", "The turn ended before the result was sent to Claude.", "red")
        elif questions and not any(run.decision in ("deny", "block") for run in record.hooks):
            tell("You are asked", "\n".join(questions), "magenta")
        elif result.refusal:
            tell("Refused", result.refusal, "red")
        elif held and "don't ask mode" in result.text:
            tell("Let through", f"No hook objected. {held}", "green")
        else:
            tell("Error" if result.is_error else "Result", result.text)
        self._narrator.catch_up(record)
        if events := dict.fromkeys(run.event for run in record.hooks):
            tell("Hooks ran on", ", ".join(events))
        else:
            tell("No hook ran", "None is for this call, or none loaded: see `validate`.", "red")
