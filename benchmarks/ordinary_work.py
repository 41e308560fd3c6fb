"""A day's ordinary work for the scripted model, at which no plugin should say a word."""

import sys
from collections.abc import Iterator
from pathlib import Path

from hookshelf.demo.scenes import plugins_with_scenes
from hookshelf.host import Host, bash, edit, parallel, read, subagent, write
from hookshelf.host.script import Step

FEATURES = 8
RULE = "---\nname: rule-{n}\nevent: bash\npattern: deploy-{n}\\s+--prod\n---\nAsk first.\n"


def install_everything(host: Host) -> None:
    for plugin in plugins_with_scenes():
        declared = plugin.manifest.get("userConfig", {})
        trust = {"trusted_roots": host.project} if "trusted_roots" in declared else {}
        host.install(plugin.name, trust)


def make_project(host: Host) -> None:
    """A Python project with a formatter, a secret, some rules and a remote."""
    files = {
        ".gitignore": ".env\n__pycache__/\n.ruff_cache/\nbuild/\n.venv/\n",
        ".env": "PORT=3000\nDEBUG=true\nAPI_TOKEN=" + "k7Qm2Xv9" * 4 + "\n",
        ".env.example": "PORT=3000\nAPI_TOKEN=\n",
        "pyproject.toml": "[tool.ruff]\nline-length = 100\n",
        "README.md": "# Shop\n\nCopy .env.example to .env.\n",
        "CLAUDE.md": "# Shop\n\nRun the tests with `python3 -m unittest`.\n",
        "shop/__init__.py": "",
        "shop/settings.py": 'import os\n\nTOKEN = os.environ.get("API_TOKEN")\n',
        "tests/__init__.py": "",
        **{f".claude/hookify.rule-{n}.md": RULE.format(n=n) for n in range(10)},
    }
    for path, text in files.items():
        host.write(path, text)
    ruff = Path(sys.executable).with_name("ruff")
    if ruff.exists():
        (host.project / ".venv/bin").mkdir(parents=True)
        (host.project / ".venv/bin/ruff").symlink_to(ruff)
    host.sh(
        "git init -q && git add -A && git commit -qm Start && git init -q --bare ../origin.git"
        " && git remote add origin ../origin.git && git push -qu origin main"
    )


def turns() -> Iterator[tuple[str, list[Step]]]:
    for n in range(FEATURES):
        yield f"Add discount number {n}, with a test, and merge it.", _feature(n)


def _feature(n: int) -> list[Step]:
    name, branch = f"discount_{n}", f"feature/discount-{n}"
    module, test = f"shop/{name}.py", f"tests/test_{name}.py"
    message = "Add a discount\n\nIt's safe: no git reset --hard, and .env is untouched."
    return [
        bash("git status --short && git log --oneline -5"),
        parallel(read("README.md"), read(".env.example"), bash("ls -la")),
        bash(f"grep -rn 'def rate_{n}' --include='*.py' . || echo none"),
        bash(f"find . -name '{name}*' -not -path './.git/*' | head"),
        subagent(
            f"Look at the settings for discount {n}",
            read("shop/settings.py"),
            bash("wc -l shop/*.py | sort -n"),
            "The settings come from the environment.",
        ),
        bash(f"git switch -c {branch}"),
        write(module, f"def rate_{n}(total):\n    return 0\n"),
        edit(module, "return 0", "return total // 10"),
        bash(
            f"cat > {test} <<'EOF'\nimport unittest\n\nfrom shop.{name} import rate_{n}\n\n\n"
            "class Rate(unittest.TestCase):\n    def test_rate(self):\n"
            f"        self.assertEqual(rate_{n}(200), 10)\nEOF"
        ),
        bash("python3 -m unittest 2>&1 | tail -20"),
        bash(f"sed -i.bak 's|// 10|// 20|' {module} && rm {module}.bak"),
        bash("set -a && . ./.env && set +a && python3 -B -m unittest -q; rm -rf shop/__pycache__"),
        bash("git add -A && git diff --cached --stat"),
        bash(f"git commit -m \"$(cat <<'EOF'\n{message}\nEOF\n)\""),
        bash(f"git push -u origin {branch}"),
        bash(f"git switch main && echo '- {name}' >> README.md && git commit -am 'List {name}'"),
        bash(f"git switch {branch} && git rebase main"),
        bash("git push --force-with-lease"),
        bash("echo draft >> README.md && git stash && git pull --rebase && git stash pop"),
        bash("git commit -a --amend --no-edit && git log -p -2"),
        bash(f"git checkout main && git merge --ff-only {branch} && git push"),
        bash(f"git branch -D {branch} && git push origin --delete {branch}"),
        bash("mkdir -p build && touch build/out.o && git clean -fdx build"),
        bash("git fetch origin && git reset --hard origin/main"),
        f"Discount {n} is merged.",
    ]
