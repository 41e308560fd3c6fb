"""A throwaway home and project in which the real Claude Code runs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from hookshelf.errors import HookshelfError
from hookshelf.host.binary import find_claude
from hookshelf.host.install import Installer
from hookshelf.host.model import ScriptedModel
from hookshelf.host.record import Record
from hookshelf.host.script import Step
from hookshelf.host.server import serve

# Imported on first use, since every run of pytest loads this module for the fixture.
if TYPE_CHECKING:
    from hookshelf.host.headless import Headless
    from hookshelf.host.terminal import Terminal

DUMMY_KEY = "scripted-model"
GIT_CONFIG = "[user]\nname = Demo\nemail = demo@example.invalid\n[init]\ndefaultBranch = main\n"
# Nothing listens here, so a command that runs outside a session reaches no model.
NO_MODEL = "http://127.0.0.1:0"

Started = TypeVar("Started", "Headless", "Terminal")


class Host:
    """Set the attributes and files that a session should start with, then start one."""

    def __init__(self, root: Path, claude: Path) -> None:
        self.root = root
        self.binary = claude
        # The space finds every path that a plugin forgot to quote.
        self.home = root / "home folder"
        self.project = root / "project"
        self.permission_mode = "bypassPermissions"
        self.tools: Sequence[str] | None = None
        self.arguments: list[str] = []
        self.time_limit = 120.0
        self.env = _clean_environment(self.home, root / "tmp")
        self._installer = Installer(self)
        for folder in (self.home / ".claude", self.project, root / "tmp"):
            folder.mkdir(parents=True)
        self.write(self.home / ".gitconfig", GIT_CONFIG)

    def install(
        self,
        plugin: str | Path,
        config: Mapping[str, object] | None = None,
        *,
        via_git: bool = False,
        enable: bool = True,
    ) -> str:
        """Install a plugin by its name or folder, and return its id (NAME@MARKETPLACE)."""
        return self._installer.install(plugin, config or {}, via_git, enable)

    def data_folder(self, name: str) -> Path:
        """Return CLAUDE_PLUGIN_DATA of an installed plugin."""
        return self._installer.data_folder(name)

    def write(self, path: str | Path, content: str | Mapping[str, Any]) -> Path:
        """Write text, or a mapping as JSON. A relative path is inside the project."""
        target = self.project / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return target

    def user_settings(self, **settings: Any) -> dict[str, Any]:
        """Set top-level keys of the user's settings, and return all of them."""
        return self._update(self.home / ".claude" / "settings.json", settings)

    def project_settings(self, **settings: Any) -> dict[str, Any]:
        return self._update(self.project / ".claude" / "settings.json", settings)

    def execute(self, *argv: str | Path, check: bool = True) -> str:
        """Run a program in the project with the clean environment, and return its output."""
        try:
            done = subprocess.run(
                argv,
                cwd=self.project,
                env=self.env,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.time_limit,
                check=check,
            )
        except subprocess.CalledProcessError as error:
            command = " ".join([Path(argv[0]).name, *map(str, argv[1:])])
            output = (error.stdout + error.stderr).strip()
            raise HookshelfError(f"`{command}` exited with {error.returncode}: {output}") from error
        except (OSError, subprocess.TimeoutExpired) as error:
            raise HookshelfError(f"Could not run {argv[0]}: {error}") from error
        return done.stdout

    def sh(self, script: str) -> str:
        return self.execute(self.env["SHELL"], "-ec", script)

    def claude(self, *arguments: str | Path, check: bool = True) -> str:
        """Run a subcommand, such as `plugin list`. With `check`, a failure raises."""
        return self.execute(self.binary, *arguments, check=check)

    def run(self, prompt: str, *steps: Step) -> Record:
        """Run a headless session of one prompt."""
        with self.session() as session:
            session.prompt(prompt, *steps)
        return session.record

    def session(self) -> AbstractContextManager["Headless"]:
        from hookshelf.host.headless import Headless

        return self._start(Headless)

    def terminal(self) -> AbstractContextManager["Terminal"]:
        from hookshelf.host.terminal import Terminal

        self.user_settings(skipDangerousModePermissionPrompt=True)
        first_run_answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [DUMMY_KEY]},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        self._update(self.home / ".claude.json", first_run_answers)
        return self._start(Terminal)

    @contextmanager
    def _start(self, kind: type[Started]) -> Iterator[Started]:
        from hookshelf.host.session import Launch

        argv = [str(self.binary), *self.arguments, "--permission-mode", self.permission_mode]
        if self.tools is not None:
            argv.append(f"--tools={','.join(self.tools)}")
        model = ScriptedModel(self.project)
        with serve(model) as url:
            env = {**self.env, "ANTHROPIC_BASE_URL": url}
            with closing(kind(Launch(model, argv, self.project, env, self.time_limit))) as session:
                yield session

    def _update(self, path: Path, changes: Mapping[str, Any]) -> dict[str, Any]:
        merged = {**(json.loads(path.read_bytes()) if path.exists() else {}), **changes}
        self.write(path, merged)
        return merged


@contextmanager
def throwaway_host(claude: Path | None = None) -> Iterator[Host]:
    binary = find_claude(claude)
    with tempfile.TemporaryDirectory(prefix="hookshelf-", ignore_cleanup_errors=True) as root:
        yield Host(Path(root).resolve(), binary)


def _clean_environment(home: Path, temporary: Path) -> dict[str, str]:
    # A version manager's python3 is a shim that costs several times what a hook does.
    interpreter_folder = str(Path(sys.executable).resolve().parent)
    return {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "TMPDIR": str(temporary),
        "PATH": os.pathsep.join([interpreter_folder, *os.get_exec_path()]),
        "SHELL": shutil.which("bash") or "/bin/sh",
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CEILING_DIRECTORIES": str(home.parent),
        "ANTHROPIC_API_KEY": DUMMY_KEY,
        "ANTHROPIC_BASE_URL": NO_MODEL,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
        "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",
        "DISABLE_AUTOUPDATER": "1",
        "IS_SANDBOX": "1",  # without it, root may not use bypassPermissions
        **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
    }
