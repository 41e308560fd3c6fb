"""Telling on the console what happens in a session."""

import textwrap
from pathlib import Path

import click

from hookkit.text import printable
from hookshelf.host import Call, Record

LABEL_WIDTH = 14
TEXT_WIDTH = 84


class Narrator:
    """Prints labelled lines. Paths in the throwaway project are shown relative to it."""

    def __init__(self, project: Path) -> None:
        self._project = project
        self._context_told = 0
        self._messages_told = 0

    def line(self, label: str, text: str, colour: str | None = None) -> None:
        text = text.replace(str(self._project), ".")
        rows = [
            row
            for line in printable(text).strip().splitlines() or ["(nothing)"]
            for row in textwrap.wrap(
                line, TEXT_WIDTH, break_long_words=False, break_on_hyphens=False
            )
            or [""]
        ]
        for row in rows:
            margin = click.style(label.rjust(LABEL_WIDTH), fg=colour, bold=True)
            click.echo(f"{margin}  {row}".rstrip())
            label = ""

    def call(self, call: Call) -> None:
        if call.tool == "Bash":
            self.line("Claude runs", f"$ {call.input.get('command')}", "cyan")
            return
        lines = [f"{call.tool} {call.input.get('file_path', '')}"]
        for mark, key in [("-", "old_string"), ("+", "new_string"), ("+", "content")]:
            lines += [f"{mark} {line}" for line in call.input.get(key, "").splitlines()]
        self.line("Claude calls", "\n".join(lines), "cyan")

    def catch_up(self, record: Record) -> None:
        """Tell what hooks have said to Claude and to the user since the last time."""
        context, messages = record.context, record.messages
        for text in context[self._context_told :]:
            self.line("Claude is told", text, "yellow")
        for text in messages[self._messages_told :]:
            self.line("You are shown", text, "magenta")
        self._context_told, self._messages_told = len(context), len(messages)
