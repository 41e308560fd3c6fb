"""Whether a command that worked is the right way to do what an earlier one failed to do."""

from __future__ import annotations

from claude_md_maintainer.signals.invocation import INSTALLING, Invocation
from claude_md_maintainer.signals.outcomes import MISCALLED, REPORTED
from claude_md_maintainer.tables import fragments, word_set
from hookkit.shell.model import program_name

_ALIASES = {
    **dict.fromkeys(("python3", "py"), "python"),
    **dict.fromkeys(("pnpm", "yarn", "bun"), "npm"),
    **dict.fromkeys(("pnpx", "bunx"), "npx"),
    **dict.fromkeys(("tsx", "ts-node", "deno"), "node"),
    **dict.fromkeys(("gmake", "just", "task"), "make"),
    **dict.fromkeys(("docker-compose", "podman-compose"), "docker compose"),
    **dict.fromkeys(("add", "i"), "install"),
    "podman": "docker",
    "pip3": "pip",
    "gradlew": "gradle",
    "mvnw": "mvn",
    "tofu": "terraform",
}
# Words that launch a job without being a part of it.
_LAUNCHERS = word_set(
    "npm npx python node php make run run-script exec uv uvx poetry bundle bash sh"
)
_OPTION = ("-", "+")
_LOOKING = word_set("--help help --version -V version which show list info view why")
# With these, a command succeeds by doing less, by overriding a check, or after a passing repair.
_DODGING = word_set(
    "--fix --write --dry-run --grep --deselect --collect-only --exit-zero --passwithnotests --lf "
    "--max-warnings --trusted-host --otp --seed --yes --no-verify --no-run --no-cov --no-lint "
    "clean stop kill down prune login tidy"
)
_DODGING_PARTS = fragments("ignore|skip|force|exclude|insecure|snapshot|retr|timeout|husky=|lock=")
# These letters mean "help", "force" or "only" unless they answer a complaint about the call.
_DODGING_LETTERS = word_set("-h -f -u -n -k -t -y -o")
_SETTINGS = fragments(
    "config|settings|env|features|tags|project|inband|thread|worker|parallel|xdist|docker|nvm"
)
_PURPOSES = {
    "test": "test tests jest vitest mocha pytest unittest phpunit pest rspec spec check unit tox "
    "nox nextest ctest",
    "lint": "lint eslint biome ruff flake8 pylint clippy rubocop check",
    "format": "format fmt prettier black",
    "types": "typecheck types type tsc mypy pyright check",
    "build": "build compile bundle dist assemble package",
    "serve": "start dev serve server runserver",
    "migrate": "migrate migration migrations alembic",
    "install": " ".join(INSTALLING),
}


def is_fix(failed: Invocation, worked: Invocation, cause: str, edited: bool) -> bool:
    """`edited` says that files changed in between, which may be the real fix."""
    added, removed = worked.parts - failed.parts, failed.parts - worked.parts
    if failed.is_one_off or worked.is_one_off or worked.hides_failure or worked.installs_first:
        return False
    old, new = _job(failed.words), _job(worked.words)
    if not old or not new or _is_typo(removed, added) or _does_less(added, cause):
        return False
    if INSTALLING & set(new) and not INSTALLING & set(old):
        return False
    if _holds(new, old) and _launch(failed.words, old[0]) != _launch(worked.words, old[0]):
        return cause == MISCALLED or (not edited and old[-1] == new[-1])
    if edited or (cause == REPORTED and not any(map(_sets_up, added))):
        return False
    if failed.words == worked.words:
        return bool(added)
    if _is_same_job(failed.words, worked.words):
        # Without an option, a command does less, unless that option was refused.
        changed = added | removed if cause == MISCALLED else added
        return bool(worked.setup - failed.setup) or any(map(_is_option, changed))
    return cause == MISCALLED and _same_purpose(old, new)


def _does_less(added: set[str], cause: str) -> bool:
    names = {word.lower().partition("=")[0] for word in added}
    settings = " ".join(word.lower() for word in added if word[:1] == "-" or "=" in word)
    return bool(
        added & _LOOKING
        or names & _DODGING
        or any(part in settings for part in _DODGING_PARTS)
        or (cause != MISCALLED and added & _DODGING_LETTERS)
    )


def _sets_up(word: str) -> bool:
    """After faults in the code, any other change only selects tests or tries them again."""
    is_variable = "=" in word and word[:2].isalpha() and word[:2].isupper()
    return is_variable or any(part in word.lower() for part in _SETTINGS)


def _is_typo(removed: set[str], added: set[str]) -> bool:
    """One word changed by a letter, and not as from `npm` to `pnpm` or between versions."""
    if len(removed) != 1 or len(added) != 1:
        return False
    old, new = _plain(*removed), _plain(*added)
    differing = "".join(set(old) ^ set(new))
    is_close = abs(len(old) - len(new)) <= 1 and len(differing) <= 1
    return old != new and is_close and not differing.isdigit()


def _job(words: list[str]) -> list[str]:
    """The operands, with names that stand for the same thing made equal, and no launchers."""
    job = " ".join(_plain(word) for word in words if not word.startswith(_OPTION)).split()
    while len(job) > 1 and job[0] in _LAUNCHERS:
        del job[0]
    return job


def _plain(word: str) -> str:
    name = program_name(word.rstrip("/"))
    if name.startswith("python3."):
        return "python"
    return _ALIASES.get(name, name)


def _holds(job: list[str], part: list[str]) -> bool:
    rest = iter(job)
    return all(word in rest for word in part)


def _launch(words: list[str], first_of_job: str) -> list[str]:
    """The words up to the job's first, as they were spelled."""
    for index, word in enumerate(words):
        if first_of_job in _plain(word).split():
            return [w for w in words[: index + 1] if w not in ("run", "run-script")]
    return words


def _is_option(word: str) -> bool:
    is_project = word.endswith((".sln", ".csproj", ".xcworkspace"))
    return is_project or word.startswith(_OPTION) or word.partition("=")[0].isupper()


def _is_same_job(failed: list[str], worked: list[str]) -> bool:
    """Whether one program got the same operands. Other operands make another job, or a part."""
    return _plain(failed[0]) == _plain(worked[0]) and all(
        word in other or _is_option(word) or (before[:1] == "-" and "=" not in before)
        for words, other in ((failed, worked), (worked, failed))
        for before, word in zip(words, words[1:])
    )


def _same_purpose(old: list[str], new: list[str]) -> bool:
    """`npm test` and `npx vitest run`, or a name and its longer form, as in `app.cli`."""
    if old[0] != new[0]:
        is_longer_form = _name_parts(old[0]) - {"py"} < _name_parts(new[0])
        return is_longer_form or bool(_purposes(old[:2]) & _purposes(new[:2]))
    if len(new) == 1 or old[1:2] == new[1:2]:
        return False
    if old[1:] == new[2:]:
        # The subcommand was left out.
        return old[0].isalpha() and new[1].isalpha()
    return len(old) > 1 and "." not in old[1] and _name_parts(old[1]) <= _name_parts(new[1])


def _name_parts(name: str) -> set[str]:
    return set("".join(char if char.isalnum() else " " for char in name).split())


def _purposes(job: list[str]) -> set[str]:
    parts = _name_parts(" ".join(job))
    return {purpose for purpose, words in _PURPOSES.items() if parts & set(words.split())}
