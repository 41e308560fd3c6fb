import pytest


def test_prettier_takes_its_scripts_options_and_one_file(project):
    project.install("prettier")
    project.put("package.json", {"scripts": {"format": "prettier --single-quote --write ."}})
    project.put("other.js", "b( )\n")
    project.write("a b;c.js", 'a( "x" )\n')
    assert (project.text("a b;c.js"), project.text("other.js")) == ("a('x');\n", "b( )\n")


def test_prettier_obeys_an_ignore_file_above_its_config(project):
    project.install("prettier")
    project.put(".prettierignore", "web/old\n")
    project.put("web/.prettierrc", "{}")
    assert not project.write("web/old/a.js", "a( )\n")


def test_a_semicolon_that_matters_stays(project):
    project.install("prettier")
    project.put(".prettierrc", {"semi": False})
    project.put("a.js", "let a = b;\n(c || d).go();\n")
    project.edit("a.js", "= b", "= e")
    assert project.text("a.js") == "let a = e;\n(c || d).go();\n"


def test_biome(project):
    project.install("biome")
    project.put("biome.json", {"files": {"includes": ["**", "!gen"]}})
    assert not project.write("gen/a.js", "debugger\n")
    project.put("-a.js", "debugger;\nf();\n")
    told = project.edit("-a.js", "f();", "let u=1\nf( a==b , '✔')").to_claude
    assert project.text("-a.js") == 'debugger;\nlet u = 1;\nf(a == b, "✔");\n'
    assert "3: lint/suspicious/noDoubleEquals" in told
    assert "noDebugger" not in told
    assert "noUnused" not in told
    assert "noUnusedVariables" in project.send("Stop").to_claude
    assert [path.name for path in project.root.glob("*a.js")] == ["-a.js"]


def test_eslint(project):
    project.install("eslint")
    rules = '{ rules: { "no-undef": 2, "no-unused-vars": 1 } }'
    project.put("eslint.config.mjs", f'export default [{rules}, {{ ignores: ["gen"] }}];')
    project.put("-a.js", "old();\n")
    told = project.edit("-a.js", "old();", 'import a from "a";\nold();\nfresh();').to_claude
    assert told.splitlines()[1:] == ["3: no-undef: 'fresh' is not defined."]
    assert not project.write("gen/a.js", "fresh();\n")


def test_biome_as_a_linter_only(project):
    project.install("biome")
    project.put("biome.json", {"formatter": {"enabled": False}})
    assert not project.write("a.js", "f( 1 )\n")
    assert project.text("a.js") == "f( 1 )\n"


@pytest.mark.parametrize(
    ("before", "written", "expected"),
    [
        ("    a( )\n\n", "    b( )\n", "    b();\n"),
        ("  a( )\n", "      b( )\n", "  b();\n"),
    ],
)
def test_a_new_line_lines_up_with_its_block(project, before, written, expected):
    project.install("prettier")
    project.put(".prettierrc", "{}")
    project.put("a.js", f"function f() {{\n{before}}}\n")
    project.edit("a.js", before, before + written)
    assert project.text("a.js") == f"function f() {{\n{before}{expected}}}\n"


def test_prettier_runs_once_for_a_line_in_an_untidy_script(project, real_tool):
    program = str(real_tool("prettier"))
    code = f"open('runs', 'a').write('x')\nos.execv({program!r}, sys.argv)"
    project.script("node_modules/.bin/prettier", code)
    project.put(".prettierrc", "{}")
    project.put("a.js", "a( )\nb( )\nb( )\nc( )\n")
    project.edit("a.js", "c( )", "d( )")
    assert (project.text("a.js"), project.text("runs")) == ("a( )\nb( )\nb( )\nd();\n", "x")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chart.yaml", "a: {{ .Values.a }}\n"),
        ("page.html", "<p>" + "word " * 14 + "{% if user.is_staff %}a{% endif %}</p>\n"),
        ("a.min.js", "a();b()\n"),
    ],
)
def test_templates_and_minified_files_stay_as_written(project, name, text):
    project.install("prettier")
    project.put(".prettierrc", "{}")
    assert not project.write(name, text).to_claude
    assert project.text(name) == text


def test_an_ignore_file_above_the_repository_does_not_count(project):
    project.install("prettier")
    project.put(".prettierignore", ".claude\n")
    project.put(".claude/worktrees/w/.prettierrc", "{}")
    project.sh("git init -q .claude/worktrees/w")
    project.write(".claude/worktrees/w/a.js", "a( )\n")
    assert project.text(".claude/worktrees/w/a.js") == "a();\n"


def test_a_failure_that_names_the_file_is_said_once(project):
    project.script("node_modules/.bin/prettier", "sys.exit(sys.argv[2] + ': no such plugin')")
    project.put(".prettierrc", "{}")
    assert "no such plugin" in project.write("a.js", "a\n").to_user
    assert not project.write("src/b.js", "b\n")
