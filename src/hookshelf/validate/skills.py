"""A plugin's skills, commands and agents."""

import posixpath
import re
from collections.abc import Generator, Iterator

from hookshelf.findings import Finding, Location, did_you_mean, error, warning
from hookshelf.validate.documents import Node, read_text
from hookshelf.validate.folder import Folder
from hookshelf.validate.hooks import check_hooks
from hookshelf.validate.programs import check_path
from hookshelf.validate.shape import check_shape, near_miss
from hookshelf.validate.source import Source
from hookshelf.validate.tables import FORMER_TOOLS, TOOLS

SKILL = "SKILL.md"
MAX_DESCRIPTION = 1536


def check_skills(plugin: Folder) -> Iterator[Finding]:
    invoked_as: dict[str, str] = {}
    for file in (yield from _skill_files(plugin)):
        folder = posixpath.basename(posixpath.dirname(file))
        plugin.skills.add(folder)
        if fields := (yield from _load(file, plugin)):
            name = fields["name"].text or folder
            plugin.skills.add(name)
            if invoked_as.setdefault(name, file) != file:
                problem = f"{invoked_as[name]} is called `{name}` too, so one hides the other."
                yield error(fields["name"].where, "duplicate", problem, "Rename one.")
            yield from _check_skill(fields, plugin)
    for file in _markdown_under("commands", plugin):
        plugin.skills.add(posixpath.basename(file).removesuffix(".md"))
        yield from _load(file, plugin)
    for file in _markdown_under("agents", plugin):
        if fields := (yield from _load(file, plugin)):
            for key in ("hooks", "mcpServers", "permissionMode"):
                if key in fields:
                    problem = f"Claude Code ignores `{key}` in a plugin's agent."
                    yield warning(fields[key].where, "ignored", problem, "Remove it.")


def _markdown_under(kind: str, plugin: Folder) -> list[str]:
    places = plugin.declared_paths(kind) or [kind]
    files = (file for file in plugin.files if file.endswith(".md"))
    return [file for file in files if any(f"{file}/".startswith(f"{place}/") for place in places)]


def _skill_files(plugin: Folder) -> Generator[Finding, None, list[str]]:
    declared = plugin.declared_paths("skills")
    # Plugins that share the marketplace's root each get only the skills that they list.
    shares_root = declared and plugin.has(".claude-plugin/marketplace.json")
    found = [SKILL] if plugin.has(SKILL) and not plugin.has("skills") else []
    for place in dict.fromkeys(declared if shares_root else ["skills", *declared]):
        if plugin.has(own := posixpath.normpath(f"{place}/{SKILL}")):
            found.append(own)
            continue
        for path in plugin.paths:
            if path.rpartition("/")[0] != place:
                continue
            if plugin.has(f"{path}/{SKILL}"):
                found.append(f"{path}/{SKILL}")
            else:
                yield from _check_stray(path, declared, plugin)
    return found


def _check_stray(path: str, declared: list[str], plugin: Folder) -> Iterator[Finding]:
    """Something among the skills that is none. Shared notes are fine; a lost skill is not."""
    inside = [file for file in plugin.files if f"{file}/".startswith(f"{path}/")]
    for file in inside:
        if any(file.startswith(f"{place}/") for place in declared):
            continue
        named = re.search(r"(?i)/skills?(\.md|\.markdown|\.txt)*$", file)
        text = plugin.source(file).text if file.endswith(".md") else ""
        if named or re.match(r"---\r?\n(.+\n)*?description:", text):
            problem = "Claude Code does not find this skill, so it is never offered."
            fix = f"Save it as skills/NAME/{SKILL}, in that letter case."
            yield error(Location(plugin.root / file), "skill", problem, fix)


def _load(file: str, plugin: Folder) -> Generator[Finding, None, Node | None]:
    # Imported here, since most hooks and monitors have no skill and YAML is slow to load.
    from hookshelf.validate.frontmatter import load_frontmatter

    path = plugin.root / file
    text = yield from read_text(path)
    return None if text is None else (yield from load_frontmatter(path, text))


def _check_skill(fields: Node, plugin: Folder) -> Iterator[Finding]:
    for finding in check_shape(fields, "skill"):
        # Skills are shared between agents, each of which has fields of its own.
        if plugin.house or (finding.rule, finding.level) != ("unknown-key", "warning"):
            yield finding
    if not isinstance(fields.value, dict):
        return
    if len(fields["description"].text + fields["when_to_use"].text) > MAX_DESCRIPTION:
        problem = f"Claude sees only the first {MAX_DESCRIPTION:,} characters of this."
        yield warning(fields["description"].where, "skill", problem, "Shorten it.")
    if "description" not in fields:
        problem = "The skill has no description, so Claude cannot tell when to use it."
        yield warning(fields.where, "skill", problem, "Add `description` to its frontmatter.")
    if plugin.house and not re.fullmatch(r"[a-z0-9-]{0,64}", fields["name"].text):
        problem = f"`{fields['name'].text}` cannot be typed as a slash command."
        yield warning(fields["name"].where, "skill", problem, "Use a short name in kebab-case.")
    if fields["disable-model-invocation"].value is True and fields["user-invocable"].value is False:
        problem = "Neither Claude nor the user may invoke this skill."
        yield error(fields["user-invocable"].where, "skill", problem, "Allow one of them.")
    for key in ("allowed-tools", "disallowed-tools"):
        yield from _check_tools(fields[key], plugin)
    if isinstance(fields["hooks"].value, dict):
        yield from check_hooks(fields["hooks"], in_skill=True)
        plugin.hooks.append(fields["hooks"])
    yield from _check_references(plugin.source(plugin.relative(fields.file)), plugin)


def _check_tools(tools: Node, plugin: Folder) -> Iterator[Finding]:
    listed = " ".join(rule.text for rule in tools.one_or_many())
    for name in re.findall(r"[\w*:-]+", re.sub(r"\(.*?\)(?=[\s,]|$)", "", listed)):
        known = name in (*TOOLS, *FORMER_TOOLS, "*") or name.startswith("mcp__")
        if not known and (plugin.house or near_miss(name, TOOLS)):
            problem = f"No tool is called `{name}`, so this rule has no effect."
            yield warning(tools.where, "skill", problem, did_you_mean(name, TOOLS, "Remove it."))


def _check_references(skill: Source, plugin: Folder) -> Iterator[Finding]:
    for found in re.finditer(r"\$\{user_config\.(\w+)\}", skill.text):
        option = plugin.options.get(found[1])
        if plugin.house and (option is None or option["sensitive"].value is True):
            problem = f"`{found[0]}` is not filled in: it is undeclared or sensitive."
            yield warning(skill.at(found), "option", problem, "Use a declared, plain option.")
    # Other authors' skills quote such paths as examples.
    if not plugin.house:
        return
    beside = posixpath.dirname(plugin.relative(skill.file))
    pattern = r"""\$\{CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}"?/([\w./-]*\w)|\]\((?!\w+:)([\w./-]+)\)"""
    for found in re.finditer(pattern, skill.text):
        start = "" if found[1] == "PLUGIN_ROOT" else beside
        path = posixpath.normpath(posixpath.join(start, found[2] or found[3]))
        yield from check_path(path, skill.at(found), plugin, sure=False)
