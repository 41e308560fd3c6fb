"""Whether a command that worked is the right way to do what an earlier one failed to do."""

from __future__ import annotations

from claude_md_maintainer.signals.invocation import INSTALLING, Invocation
from claude_md_maintainer.signals.outcomes import MISCALLED
from claude_md_maintainer.tables import word_set
from hookkit.shell.model import program_name

_ALIASES = {
    **dict.fromkeys(("python3", "py"), "python"),
    **dict.fromkeys(("pnpm", "yarn", "bun"), "npm"),
    **dict.fromkeys(("pnpx", "bunx"), "npx"),
    **dict.fromkeys(("tsx", "ts-node", "deno"), "node"),
    **dict.fromkeys(("gmake", "just", "task"), "make"),
    **dict.fromkeys(("docker-compose", "podman-compose"), "docker compose"),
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
_LOOKING = word_set("--help -h help --version -V version which show list info view why")
# With these, a command succeeds by doing less.
_DODGING = word_set(
    "--no-verify --force -f --fix --write -u --update-snapshot --dry-run -n --no-run -k -t --grep "
    "--deselect --collect-only --exit-zero --passWithNoTests --exclude"
)
_DODGING_STEMS = ("--ignore", "--skip", "-DskipTests", "SKIP", "HUSKY=")
_PURPOSES = {
    "test": "test tests jest vitest mocha pytest unittest phpunit rspec spec check unit",
    "lint": "lint eslint biome ruff flake8 check",
    "format": "format fmt prettier black",
    "types": "typecheck types tsc mypy pyright check",
    "build": "build compile bundle dist",
    "serve": "start dev serve",
}


def is_fix(failed: Invocation, worked: Invocation, cause: str, edited: bool) -> bool:
    """`edited` says that files changed in between, which may be the real fix."""
    if not failed.words or not worked.words or failed.is_one_off or worked.is_one_off:
        return False
    added = {*worked.words, *worked.setup} - {*failed.words, *failed.setup}
    if worked.hides_failure or worked.installs_first or _does_less(added):
        return False
    old, new = _job(failed.words), _job(worked.words)
    if INSTALLING.intersection(new) and not INSTALLING.intersection(old):
        return False
    if failed.words == worked.words:
        prepared = added or any(step not in failed.earlier for step in worked.earlier)
        return bool(prepared) and not edited
    if old and _holds(new, old) and _launch(failed.words, old[0]) != _launch(worked.words, old[0]):
        return cause == MISCALLED or not edited
    if edited:
        return False
    options_differ = _options(failed.words) != _options(worked.words)
    if old and new[: len(old)] == old:
        # More operands narrow the job, unless the tool had asked for them.
        return options_differ or _names_project(new[len(old) :])
    if old and options_differ and new[:1] == old[:1]:
        # An option's value looks like an operand.
        is_same_job = _holds(new, old) or _holds(old, new)
        return is_same_job and new[:2] == old[:2]
    return cause == MISCALLED and _same_purpose(failed.words, worked.words)


def _does_less(added: set[str]) -> bool:
    return any(w in _LOOKING or w in _DODGING or w.startswith(_DODGING_STEMS) for w in added)


def _job(words: list[str]) -> list[str]:
    """The operands, with names that stand for the same thing made equal, and no launchers."""
    job = " ".join(_plain(word) for word in words if not word.startswith(_OPTION)).split()
    while job and job[0] in _LAUNCHERS:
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


def _options(words: list[str]) -> set[str]:
    return {word for word in words if word.startswith(_OPTION)}


def _names_project(operands: list[str]) -> bool:
    return any(word.endswith((".sln", ".csproj", ".xcworkspace")) for word in operands)


def _same_purpose(failed: list[str], worked: list[str]) -> bool:
    """`npm test` and `npx vitest run`, or a script and the same module under `python -m`."""
    old, new = _job(failed), _job(worked)
    if not old:
        return not new and failed[0] != worked[0] and _plain(failed[0]) == _plain(worked[0])
    if not new or old[0] == new[0]:
        return False
    if "-m" in worked and old[0] == new[0].rpartition(".")[2] + ".py":
        return True
    return bool(_purposes(old[0]) & _purposes(new[0]))


def _purposes(name: str) -> set[str]:
    parts = name.replace(":", " ").replace("-", " ").replace("_", " ").replace(".", " ").split()
    return {purpose for purpose, words in _PURPOSES.items() if set(parts) & set(words.split())}
