"""Every tool that is recognised. To add one, add a row."""

from __future__ import annotations

FORMATS = "formats"
LINTS = "lints"


class Row:
    """One job of one tool. Lists are space-separated, so that the table costs nothing to load.

    call: the program and its arguments. `{file}` is the file, relative to the config's
        `{folder}`.
    signs: what shows that a folder uses the tool: a file's name (`*` may end it), or
        `name:text` for a line of that file which starts with the text (spaces left out).
        In a JSON file, the text is a key at the top.
    hints: signs that count for less than another tool's signs in the same folder.
    rivals: signs of a formatter that has no row. Beside one, only `signs` and scripts count.
    package: its name on npm. A formatter among the dependencies counts least of all.
    stdin: it reads the text from standard input. A formatter that does not works in place.
    statuses: the exit statuses of a run that did its job.
    declines: what a formatter says, with a failing status, of a file that its config leaves out.
    options: those that are taken over from a script; `=` ends one that has a value.
    """

    def __init__(
        self,
        job: str,
        call: str,
        extensions: str,
        signs: str,
        *,
        hints: str = "",
        rivals: str = "",
        package: str = "",
        stdin: bool = True,
        statuses: tuple[int, ...] = (),
        declines: str = "",
        options: str = "",
    ) -> None:
        self.job = job
        self.formats = job == FORMATS
        self.call = call
        self.name = call.partition(" ")[0]
        self.extensions = extensions
        self.signs = signs
        self.hints = hints
        self.rivals = rivals
        self.package = package
        self.stdin = stdin
        self.statuses = statuses or ((0,) if job == FORMATS else (0, 1))
        self.declines = declines
        self.options = options


_PYTHON = ".py .pyi"
SCRIPT = ".js .jsx .mjs .cjs .ts .tsx .mts .cts"
_SHELL = ".sh .bash"
_RUBY = ".rb .rake .gemspec"
_HOOK = ".pre-commit-config.yaml:-id:"
_RUFF = "ruff.toml .ruff.toml pyproject.toml:[tool.ruff"
_BIOME = "biome.json biome.jsonc .biome.json .biome.jsonc"

# Among equals in one folder, the first formatter wins, and every linter runs.
ROWS = (
    Row(
        FORMATS,
        "black --quiet --stdin-filename {file} -",
        _PYTHON,
        f"pyproject.toml:[tool.black] {_HOOK}black",
    ),
    Row(
        FORMATS,
        # Given a relative path, it overlooks `format.exclude`.
        "ruff format --no-cache --force-exclude --stdin-filename {folder}/{file}",
        _PYTHON,
        f"pyproject.toml:[tool.ruff.format] ruff.toml:[format] .ruff.toml:[format] "
        f"{_HOOK}ruff-format",
        hints=_RUFF,
        rivals=f".style.yapf pyproject.toml:[tool.yapf] setup.cfg:[yapf] {_HOOK}yapf "
        f"pyproject.toml:[tool.autopep8] {_HOOK}autopep8",
    ),
    Row(
        LINTS,
        "ruff check --no-fix --no-fix-only --no-cache --force-exclude --quiet "
        "--output-format concise --stdin-filename {file}",
        _PYTHON,
        f"{_RUFF} {_HOOK}ruff",
    ),
    Row(
        LINTS,
        "flake8 --format default --stdin-display-name {file} -",
        _PYTHON,
        f".flake8 setup.cfg:[flake8] tox.ini:[flake8] {_HOOK}flake8",
    ),
    Row(
        FORMATS,
        "prettier --stdin-filepath {file}",
        f"{SCRIPT} .vue .css .scss .less .html .yaml .yml .graphql .gql .jsonc .json5",
        f".prettierrc* prettier.config.* package.json:prettier {_HOOK}prettier",
        package="prettier",
        options="--config= --ignore-path= --plugin= --print-width= --tab-width= --use-tabs "
        "--trailing-comma= --arrow-parens= --quote-props= --single-quote --jsx-single-quote "
        "--no-semi --no-bracket-spacing --bracket-same-line",
    ),
    Row(
        FORMATS,
        "biome format --colors=off --stdin-file-path {file}",
        f"{SCRIPT} .css .graphql .gql .jsonc",
        _BIOME,
        package="@biomejs/biome",
        declines="formatter is currently disabled",
        options="--config-path=",
    ),
    Row(
        LINTS,
        "biome lint --colors=off --reporter=github --max-diagnostics=none "
        "--no-errors-on-unmatched {file}",
        f"{SCRIPT} .css",
        _BIOME,
        package="@biomejs/biome",
        stdin=False,
        options="--config-path=",
    ),
    Row(
        LINTS,
        "eslint --format json --stdin --stdin-filename {file}",
        f"{SCRIPT} .vue .svelte",
        "eslint.config.* .eslintrc* package.json:eslintConfig",
        package="eslint",
        options="--config= -c= --quiet",
    ),
    Row(FORMATS, "gofmt", ".go", "go.mod"),
    Row(FORMATS, "rustfmt", ".rs", "Cargo.toml rustfmt.toml .rustfmt.toml"),
    Row(
        FORMATS,
        "shfmt --apply-ignore --filename {file}",
        _SHELL,
        ".editorconfig:shell_variant .editorconfig:switch_case_indent "
        f".editorconfig:binary_next_line .editorconfig:space_redirects {_HOOK}shfmt",
        options="-i= --indent= -ci -bn -sr -fn",
    ),
    Row(
        LINTS,
        "shellcheck --format gcc {file}",
        _SHELL,
        f".shellcheckrc shellcheckrc {_HOOK}shellcheck",
        stdin=False,
    ),
    Row(
        FORMATS,
        "clang-format --assume-filename {file}",
        ".c .h .cc .cpp .cxx .hh .hpp .hxx .m .mm .cu",
        ".clang-format _clang-format",
    ),
    Row(
        FORMATS,
        "rubocop --fix-layout --force-exclusion --cache false --stderr --stdin {file}",
        _RUBY,
        ".rubocop.yml",
        statuses=(0, 1),
    ),
    Row(
        LINTS,
        "rubocop --format emacs --force-exclusion --cache false --stdin {file}",
        _RUBY,
        ".rubocop.yml",
    ),
    Row(
        FORMATS,
        "php-cs-fixer fix --no-interaction --using-cache=no --path-mode=intersection {file}",
        ".php",
        ".php-cs-fixer.php .php-cs-fixer.dist.php",
        stdin=False,
        options="--config=",
    ),
)
