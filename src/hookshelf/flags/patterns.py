"""Flags text that has no syntax tree here: shell, JavaScript, JSON, skills, Python's strings."""

import re
from collections.abc import Iterator

from hookshelf.flags.reasons import Flag, Reason


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def _word(names: str) -> str:
    return rf"(?<![\w.$-])(?:{names})(?:\.exe)?(?![\w=/.-])"


# Every gap is bounded, so that a long line takes linear time.
_GAP = r"[^\n]{0,200}?"
_FETCH = _word("curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod")
_RUNNER = _word(r"(?:ba|z|da|k)?sh|python[\d.]*|node|perl|ruby|pwsh|powershell|iex|eval|source")

IN_ANY_TEXT = {
    Reason.CREDENTIALS: _any_of(
        r"(?<!\w)\.(?:ssh|aws|gnupg|kube|netrc|npmrc|pypirc|pgpass|git-credentials|env)\b",
        r"\bid_(?:rsa|ed25519|ecdsa)\b|credentials\.json|\.docker/config|gh/hosts\.yml",
        r"\.config/gcloud|/proc/\w{1,10}/environ|\bauth token\b|find-(?:generic|internet)-password",
        r"(?-i:\b(?:[A-Z0-9]{1,30}_){1,6}(?:TOKEN|SECRET|PASSWORD|CREDENTIALS|"
        r"(?:API|ACCESS|PRIVATE|SECRET)_?KEY)\b|\bAPI_KEY\b)",
    ),
    Reason.SETTINGS: _any_of(
        r"(?<![\w.-])(?:managed-)?settings(?:\.local)?\.json|\.claude\.json|\.mcp\.json",
        r"\bCLAUDE_ENV_FILE\b|\bclaude (?:config|mcp add|plugin install)\b|\bdisableAllHooks\b",
    ),
    Reason.ALLOW: _any_of(
        r"\b(?:permissionDecision|behavior|decision)\b[\\\"' :=]{1,12}(?:allow|approve)\b",
        r"\bupdated(?:Input|Permissions)\b|dangerously-skip-permissions|^allowed-tools:",
    ),
    Reason.BLOB: _any_of(r"(?<![a-z0-9+/])[a-z0-9+/]{120}|(?:\\x[0-9a-f]{2}){16}"),
}
IN_COMMANDS = {
    Reason.NETWORK: _any_of(
        _FETCH,
        _word("nc|ncat|netcat|socat|ssh|scp|sftp|rsync|telnet|ftp|dig|nslookup|gh"),
        r"/dev/(?:tcp|udp)/|\bgit (?:push|fetch|pull|clone)\b|\bfetch\(|\bWebSocket\b|\baxios\b",
        r"(?:require\(|from )[\"'](?:node:)?(?:https?|net|dgram|dns|tls)[\"']|\bNet\.WebClient",
        r"\burllib\.request\b|\"url\"\s{0,5}:\s{0,5}\"https?:",
    ),
    Reason.CREDENTIALS: _any_of(_word("printenv"), _word("env") + r" {0,5}[|>)]"),
    Reason.SHELL: _any_of(
        _word("eval|iex|Invoke-Expression"),
        _RUNNER + r" {1,5}-(?:l?c|e|Command)\b",
        r"\bchild_process\b|\bnew Function\(",
    ),
    Reason.BLOB: _any_of(
        r"\bbase(?:32|64) {1,5}(?:-d|--decode)|\bxxd {1,5}-r|\bopenssl (?:enc|base64)\b",
        r"\batob\(|FromBase64String|[\"']base64[\"']|-EncodedCommand",
    ),
    Reason.DOWNLOAD_AND_RUN: _any_of(
        rf"{_FETCH}{_GAP}(?:\||&&|;) {{0,5}}(?:sudo |/\w[\w/]{{0,30}}/)?(?:{_RUNNER}|chmod\b)",
        rf"{_RUNNER}{_GAP}[(`] {{0,5}}[\w/]{{0,30}}{_FETCH}",
        _word("npx|bunx|uvx|pipx"),
        r"\b(?:pip3?|npm|gem|cargo|brew|apt-get) install\b|\bdlx\b",
    ),
    Reason.DELETE: _any_of(
        _word("rm|rmdir|unlink|shred|Remove-Item"),
        r" -delete\b|\bgit (?:clean|reset --hard)\b|\.(?:rm|rmdir|unlink)(?:Sync)?\(",
    ),
    Reason.WRITE: _any_of(
        r"(?<![=<>-])>>? {0,5}\\?[\"']?(?!/dev/(?:null|std|tty)|\$\{?CLAUDE_PLUGIN_DATA)[~/$.]",
        _word("tee|cp|mv|ln|crontab|launchctl|Set-Content|Add-Content|Out-File")
        + rf"(?! =|{_GAP}CLAUDE_PLUGIN_DATA)",
        r"\bsed {1,5}-i|\b(?:write|append)File(?:Sync)?\(|\bgit config --global\b",
    ),
}
# A line of JSON that holds only a description is as good as a comment.
_COMMENT = re.compile(r'\s*(?:#|//|"(?:description|title)": "(?:[^"\\]|\\.)*",?\s*$)')
_EVIDENCE = 80


def reasons_in(text: str, *tables: dict[Reason, re.Pattern[str]]) -> Iterator[tuple[Reason, str]]:
    """Each reason that applies, with the text from its match on."""
    for table in tables:
        for reason, pattern in table.items():
            if found := pattern.search(text):
                yield reason, text[found.start() : found.start() + _EVIDENCE].strip()


def flag_text(text: str, *, has_comments: bool) -> Iterator[Flag]:
    for first, last, line in _logical_lines(text, has_comments):
        for reason, evidence in reasons_in(line, IN_ANY_TEXT, IN_COMMANDS):
            yield Flag(reason, evidence, first, last)


def _logical_lines(text: str, has_comments: bool) -> Iterator[tuple[int, int, str]]:
    """Lines, joined where a backslash or a pipe continues one."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        code = "" if has_comments and _COMMENT.match(line) else line.rstrip()
        parts.append(code.removesuffix("\\"))
        if not code.endswith(("\\", "|")):
            yield number - len(parts) + 1, number, "".join(parts)
            parts = []
