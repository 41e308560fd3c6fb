"""Clients that take a secret file to use it, and have a few ways to print or send it too."""

# ruff: noqa: SIM905
from __future__ import annotations

from block_secret_files.project import COPY
from block_secret_files.shell.programs import OUTPUT_OPTIONS
from block_secret_files.shell.screen import INTERPRETERS, spellings
from hookkit.secrets.kinds import read_text
from hookkit.shell.arguments import split_arguments
from hookkit.shell.model import program_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from block_secret_files.shell.step import Content, Step

_COMPOSE_FILES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
_STATE = "terraform.tfstate"
# A client's own file, and the words that make it print that file.
_PRINTS_OWN = {
    "gh": ("~/.config/gh/hosts.yml", ["auth token", "auth status -t", "auth --show-token"]),
    "aws": (
        "~/.aws/credentials",
        ["export-credentials", "get aws_secret_access_key", "get aws_access_key_id"],
    ),
    "kubectl": ("~/.kube/config", ["config view --raw", "config view --flatten"]),
    "terraform": (_STATE, ["state pull", "show -json", "output -json"]),
}
_SHOWERS = "env printenv sh bash cat echo dotenv dotenvx env-cmd rimraf".split()
_ENV_OPTIONS = ("--env-file", "-e", "-f", "--file")
_UPLOADS = "-T --upload-file --post-file --body-file -F --form -d --data --data-binary --json"
_PUBLIC_OUTPUT = ("-pubout", "-noout", "-RSAPublicKey_out")


def client(step: Step) -> Content:
    name, args = step.name.replace("tofu", "terraform"), step.args
    path, phrases = _PRINTS_OWN.get(name, ("", []))
    if any(set(phrase.split()) <= set(args) for phrase in phrases):
        return _own_file(step, path)
    if name == "terraform":
        return _terraform_output(step)
    if name == "gpg":
        return _gpg(step)
    if name == "sqlite3":
        return step.files(args[:1])
    if name == "ssh":
        remote = " ".join(args).split()
        is_stored = not {"cat", "tee", "dd"}.isdisjoint(remote)
        step.forbid(COPY, [each.path for each in step.input() if is_stored and each.leaks])
        return []
    _copies(step)
    if name == "kubectl" and any(w.endswith(("yaml", "json")) and "." not in w for w in args):
        return step.files(path for word in args if "--from-" in word for path in spellings(word))
    if name in ("docker", "docker-compose", "podman"):
        return _compose_config(step) if "config" in args else _launched(step, ("--env-file",))
    return []


def _own_file(step: Step, path: str) -> Content:
    folders = [word[len("-chdir=") :] for word in step.args if word.startswith("-chdir=")]
    return step.files(["/".join([*folders, path]).replace("~", step.project.home, 1)])


def _terraform_output(step: Step) -> Content:
    """`terraform output NAME` prints even a sensitive value."""
    words = [word for word in step.args if word[:1] != "-"]
    if words[:1] != ["output"] or not words[1:]:
        return []
    from hookkit.secrets.values import is_secret_name

    return _own_file(step, _STATE) if is_secret_name(words[1]) else []


def _gpg(step: Step) -> Content:
    step.writes(step.values_of(*OUTPUT_OPTIONS))
    if any(word.startswith("--export-secret") for word in step.args):
        return step.files(step.secrets_under(f"{step.project.home}/.gnupg"))
    if {"-c", "-e", "--symmetric", "--encrypt"}.intersection(step.args):
        step.forbid(COPY, step.secrets(step.args[-1:]))
    return []


def _copies(step: Step) -> None:
    """`docker cp`, `aws s3 cp`, `gh gist create` and their like."""
    words = [word for word in step.args if word[:1] != "-"]
    if {"cp", "mv", "sync", "rsync"}.intersection(words[:3]) and len(words) > 2:
        excludes = any(word.startswith("--exclude") for word in step.args)
        step.forbid(COPY, step.secrets(words[-2:-1]) if excludes else step.secrets_under(words[-2]))
        step.writes(words[-1:])
    elif step.name == "gh" and words[:1] in (["gist"], ["release"]):
        step.forbid(COPY, step.secrets(words[2:]))


def _compose_config(step: Step) -> Content:
    """It prints the project's file with each `env_file` and `${NAME}` filled in."""
    options = split_arguments(step.args, valued="-f --file --env-file")
    if options.has("-q", "--quiet", "--services", "--volumes", "--images", "--profiles", "--hash"):
        return []
    files: list[str] = [*options.values("-f", "--file")] or [*_COMPOSE_FILES]
    text = "\n".join(read_text(step.path(name) or "") for name in files)
    named = [word.strip("\"'[],") for word in text.split()] if "env_file" in text else []
    variables = step.flow.variables.copy()
    variables.load(step.files(options.values("--env-file") or [".env"]), export=True)
    given = variables.environment(step)
    used = [excerpt for name in given if f"${{{name}" in text for excerpt in given[name]]
    return step.files(word for word in set(named) if "env" in word) + used


def runner(step: Step) -> Content:
    """`uv run`, `npx` and the dotenv tools start another command, perhaps with a file loaded."""
    is_loader = step.name.startswith(("dotenv", "env-cmd"))
    if is_loader and not {"--", "run"}.intersection(step.args):
        files = step.values_of(*_ENV_OPTIONS) or [".env"]
        if {"set", "unset", "encrypt", "decrypt"}.intersection(step.args):
            step.writes(files)
        if {"list", "get", "-p"}.intersection(step.args):
            return step.files(files)
    default = {"pipenv": ".env", "direnv": ".envrc"}.get(step.name, ".env" * is_loader)
    return _launched(step, _ENV_OPTIONS if is_loader else ("--env-file",), default)


def _launched(step: Step, options: tuple[str, ...], default: str = "") -> Content:
    args, flow = step.args, step.flow
    names = [program_name(word).replace("dotenv-cli", "dotenv") for word in args]
    at = next((i for i, n in enumerate(names) if n in _SHOWERS or _is_interpreter(n)), None)
    if at is None:
        return []
    outer, flow.variables = flow.variables, flow.variables.copy()
    flow.variables.load(step.files(step.values_of(*options, before=at) or [default]), export=True)
    if step.command.stdin:
        flow.written["-"] = step.command.stdin
    content = flow.run_inside(args[at:], step.cwd)
    flow.variables = outer
    return content


def _is_interpreter(name: str) -> bool:
    return name.rstrip("0123456789.") in INTERPRETERS


def transfer(step: Step) -> Content:
    """curl and its kin. A key in a header is used, unless the request is echoed."""
    step.writes(step.values_of(*OUTPUT_OPTIONS))
    uploads = step.values_of(*_UPLOADS.split())
    files = [path for word in uploads for path in spellings(word.partition(";")[0])]
    step.forbid(COPY, step.secrets(files))
    content = step.files(word[len("file://") :] for word in step.args if word.startswith("file://"))
    options = split_arguments(step.args, valued=f"{_UPLOADS} -H -u -X -o -w")
    is_echoed = options.has("-v", "--verbose", "--trace", "--trace-ascii")
    return content + (step.carried(options.values("-H", "--header")) if is_echoed else [])


def openssl(step: Step) -> Content:
    step.writes(step.values_of(*OUTPUT_OPTIONS))
    verb, given = "".join(step.args[:1]), step.input(step.values_of("-in"))
    if verb in ("rsa", "ec", "dsa", "pkey", "pkcs8", "pkcs12"):
        is_public = "-pubin" in step.args or "-nokeys" in step.args or "-export" in step.args
        is_private = "-text" in step.args or not set(_PUBLIC_OUTPUT).intersection(step.args)
        given = given if is_private and not is_public else []
    elif verb not in ("base64", "enc", "asn1parse"):
        return []
    if "-out" in step.args and step.values_of("-out") != ["/dev/stdout"]:
        is_kept = step.values_of("-out") != ["/dev/null"]
        step.forbid(COPY, [each.path for each in given if is_kept and each.leaks])
        return []
    return [excerpt.scrambled() for excerpt in given]


def ssh_keygen(step: Step) -> Content:
    options = split_arguments(step.args, valued="-f -t -b -C -N -P -m -E -F -R -Y -s -I -n")
    if not options.has("-y", "-l", "-e", "-B", "-F", "-R", "-Y", "-L"):
        step.writes(options.values("-f"))
    return []
