"""Generated and hand-picked scripts, run by real bash and followed by the evaluator.

The scripts call `pass` and `fail`, which record their folder and arguments.
"""

# ruff: noqa: SIM905
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from hookkit.shell import commands

SEEDS = int(os.environ.get("SHELL_TEST_SEEDS", "250"))
FILES = ["a.txt", "b.txt", "c d.md", ".hid", "src/x.py", "src/y.py", "src/sub/z.py", "doc/i.md"]
RECORD = 'printf "%s\\037" "$PWD" "$@" $\'\\036\' >> "$LOG"'
PRELUDE = (
    "a=one b='two  words' c= p=src/sub/z.tar.gz g='*.txt' n=3; l=(x 'y z' ''); set -- u 'v w'\n"
)


def modern_bash():
    if not shutil.which("bash"):
        return False
    return subprocess.run(["bash", "-c", "((BASH_VERSINFO >= 5))"], check=False).returncode == 0


pytestmark = pytest.mark.skipif(not modern_bash(), reason="needs bash 5")

ATOMS = r"""
    x -f a.txt src/ = a=b % , : @ + } { ] '' "" 'a␣b' '$a' '"' "'" "a␣␣b" "\$a" "\\" "\x"
    \␣ \* \; \"
    $a $b $c "$a" "$b" "$c" ${a} ${p%.*} ${p%%.*} ${p#*/} "${p##*/}" ${p/s/S} ${p//[sz]/_}
    ${p/#src/lib} ${p/%gz/xz} ${#b} ${a^} ${a^^} ${p:4} ${p:4:3} ${p:␣-2} ${c:-$b} "${c:-$b}"
    ${c-x} ${a:+'q␣r'} "${c:-'q'}" ${c:-"$b"} ${zz:-d} ${c:+x} $g "$g" $1 "$2" $3 $# $@ "$@" $* "$*"
    "${@:2}" ${l[1]} "${l[@]}" ${l[*]} "${l[*]}" ${#l[@]} ${l[-1]} "${l[@]:1}" "${l[@]%z}" ${!l[@]}
    $((n+1)) $((n*2-7/2)) $((n>2&&n%2)) $'a\tb' $'\x41\'' $"x" {a,b} {,x} {1..3} {a,{b,c}d} {x}
    {08..10} {c..a} * *.txt ?.t?t [ab].* [!a]* src/*.py */ */*.md .h* no* 'c␣'* $(echo␣$b)
    "$(echo␣"$b")" `echo␣x␣y` "`echo␣\"q\"`" $(printf␣'%s\n'␣1␣2) $(basename␣$p␣.gz)
    $(dirname␣$p) "$(pwd)" $(echo␣a;␣echo␣-n␣b) "$(cat␣<<<$a)" $(echo␣')') a#b "#"
""".split()


class Writer:
    """Writes a random script."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0

    def word(self):
        atoms = self.random.choices(ATOMS, k=self.random.choice([1, 1, 1, 2, 2, 3]))
        return "".join(atoms).replace("␣", " ")

    def words(self):
        return " ".join(self.word() for _ in range(self.random.randint(1, 3)))

    def call(self):
        self.count += 1
        return f"{self.random.choice(['pass', 'pass', 'fail'])} {self.count} {self.words()}"

    def block(self, depth):
        text = self.statement(depth)
        for _ in range(self.random.randint(0, 2)):
            text += self.random.choice(["; ", "\n", " && ", " || ", " # no\n", " &&\n"])
            text += self.statement(depth)
        return text

    def statement(self, depth):
        if not depth or self.random.random() < 0.35:
            return self.random.choice([self.call] * 3 + [self.change])()
        one, two, call = self.block(depth - 1), self.block(depth - 1), self.call()
        name = f"f{self.count}"
        quoted = "'" + one.replace("'", "'\\''") + "'"
        return self.random.choice(
            [
                f"( {one} )",
                f"{{ {one}; }} 2>/dev/null",
                f"! {call}",
                f"if {call}; then {one}; else {two}; fi",
                f'if [ "$a" = one ]; then {one}; elif {call}; then {two}; fi',
                f"if [[ $p == *.gz && -z $c ]]; then {one}; fi",
                f"for a in {self.word()}; do {call}; done",
                f"for a in 1 2; do {one}; {call} && break; {two}; done",
                f"for a in 1 2; do {call} || continue; {one}; done",
                f"for ((i{name}=0; i{name}<2; i{name}++)); do {one}; done",
                f'case "$a" in o*|1) {one};; (2) {two};& *) {call};; esac',
                f"{{ {name}() {{ local a=in; {one}; {call} || return 1; }}; {name} x; }}",
                f"printf '%s\\n' 'k l m' n | while read -r a b; do {one}; done",
                f"while read a; do {call}; done <<< $'1\\n 2 '",
                f"eval {quoted}",
                f"{{ c=$( {one}; echo out); }}",
                f"echo x | {{ {one}; }}",
                '{ c=$(cat <<EOF\n$a "it\'s" \\$b\nx)\nEOF\n); }',
            ]
        )

    def change(self):
        choices = [
            "cd src",
            "cd ~/src/sub/..",
            "cd ~",
            "cd ~/doc",
            "cd missing",
            "shift",
            "unset c",
            "n=7",
        ]
        choices += [f"a={self.word()}", f"export b={self.word()}", "c+=x", "l+=(q)", "((n++))"]
        return self.random.choice(choices)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    root = tmp_path_factory.mktemp("bash").resolve()
    for name in FILES:
        (root / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "home" / name).write_text("text\n")
    for name, status in [("pass", 0), ("fail", 1)]:
        (root / name).write_text(f"#!{shutil.which('bash')}\n{RECORD}\nexit {status}\n")
        (root / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(root / "home"))
        yield root / "home"


def run_in_bash(scripts, home: Path):
    """What each script recorded."""
    log = home.parent / "log"
    log.write_text("")
    driver = f"""
        pass() {{ {RECORD}; }}; fail() {{ pass "$@"; return 1; }}
        while IFS= read -rd '' script; do
            (eval "$script") </dev/null; printf '\\035' >> "$LOG"
        done
    """
    path = f"{home.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["bash", "-c", driver],
        input="".join(script + "\0" for script in scripts).encode(),
        cwd=home,
        env={"HOME": str(home), "LOG": str(log), "PATH": path, "LC_ALL": "C"},
        capture_output=True,
        check=True,
        timeout=300,
    )
    return [
        [record.split("\x1f")[:-1] for record in text.split("\x1e\x1f")[:-1]]
        for text in log.read_bytes().decode().split("\x1d")[:-1]
    ]


def silence(pipeline):
    return "" if pipeline[-1].name in ("pass", "fail") else None


def follow(script, home, tell=True):
    """The recording commands. With `tell`, the evaluator learns how each of them ends."""
    found = []
    for command in commands(script, str(home), output_of=silence):
        if command.name in ("pass", "fail"):
            found.append(command)
            command.succeeds = command.name == "pass" if tell else None
    return found


def records(found):
    return [[command.cwd, *command.args] for command in found]


@pytest.fixture(scope="module")
def generated(home):
    scripts = [PRELUDE + Writer(seed).block(2) for seed in range(SEEDS)]
    return list(zip(scripts, run_in_bash(scripts, home), strict=True))


def is_known(command):
    return command.cwd is not None and all(word.known for word in command.words)


def test_told_each_status_it_yields_what_bash_ran(generated, home):
    compared = 0
    for script, ran in generated:
        found = follow(script, home)
        if all(is_known(command) and command.certain for command in found):
            assert records(found) == ran, script
            compared += 1
    assert compared > 0.85 * SEEDS


def test_untold_it_misses_nothing_and_claims_nothing_false(generated, home):
    for script, ran in generated:
        found = follow(script, home, tell=False)
        for record in ran:
            twins = [command for command in found if command.args[0] == record[1]]
            assert record in records(twins) or not all(map(is_known, twins)), script
        for command in found:
            if command.certain and is_known(command):
                assert records([command])[0] in ran, script


PICKED = r"""
pass ~ ~/x '~' \~ a=~/x --a=~/x "~"/x ~+; x=~/y; pass $x
IFS=: ; x='a::b: c:'; pass $x "$*"; IFS=' :'; pass $x; IFS=; pass $x
IFS=, read -r a b <<< '1,2,3'; pass "$a" "$b"; read -ra l <<< ' x  y '; pass "${l[@]}"
mapfile -t l < <(printf 'a b\nc\n'); pass "${l[@]}"
find doc -name '*.md' -print0 | xargs -0 pass; printf 'a\0b c\0' | xargs -0 pass
printf '%s\n' a 'b c' | xargs -I% pass x%y %; echo '"a b" c\ d e' | xargs -n2 pass
true | xargs -r pass none; true | xargs pass once; printf 'a b\nc\n' | xargs -L1 pass
find src -name z.py -exec pass {} x{} \; ; find . -name 'i.*' -execdir pass {} +
find . -path ./src -prune -o -type f -name '*.md' ! -name 'c*' -print | xargs pass
find src/ -mindepth 2 -type f -size -2 -mmin -600 \( -iname 'Z*' -o -empty \) -exec pass {} +
find doc -type f -exec sh -c 'pass "$1" "${1%.md}"' _ {} \;
env -u X A=1 timeout -k 1 5 nice -n 1 nohup pass x; env -C src pass y; env -S 'pass a' b
x=1; export y=2; bash -c 'pass "$y" "$0" "$@"; cd src' zero one; pass after
A=1 bash -ec 'pass $A; fail; pass never'; pass ${A:-unset}
bash <<EOF⏎cd src⏎pass $(echo outer) \$PWD⏎EOF⏎echo 'pass piped' | sh
cat > ../s.sh <<'EOF'⏎cd "$1"; pass in⏎EOF⏎bash ../s.sh doc; . ../s.sh src; pass out
set -e; fail 1 || pass 2; ! pass 3; if fail 4; then :; fi; fail 5 && pass 6; (fail 7); pass 8
trap 'pass bye $x' EXIT; x=1; (pass sub); x=2; exit; pass never
pushd src; pushd sub; pass 1; popd; pass 2; pushd; pass 3; cd doc; cd -; pass 4
cd missing; cd a.txt || cd doc; cd ../src | pass 1; pass 2
for a in 1 2; do for b in 1 2 3; do pass $a $b; [ $b = 2 ] && continue 2; done; done
for a in 1 2; do while :; do pass $a; break 2; done; done; i=0; until ((i++ > 1)); do pass $i; done
f() { for a; do pass "$a"; done; }; f 1 '2 3'; function g { pass $#; }; g; unset -f g
x=1; f() { local x=2; g; }; g() { pass $x; x=3; }; f; pass $x; x=4 g; pass $x
shopt -s nullglob dotglob globstar; pass no* * **/*.py; set -f; pass *
pass "$(cat <<-'E F'⏎	a ) ' $x⏎	E F⏎)" "$(cat <<A; cat <<B⏎1⏎A⏎2⏎B⏎)"
pass "$(case a in a) echo yes;; esac)" $( (echo a) ) $((echo b); echo c) "$(echo # )⏎)"
pass a\⏎b "c\⏎d" 2>/dev/null e 3>&1 >&2 f &>/dev/null 1 >/dev/null
[ -f a.txt ] && pass 1; [ -d a.txt ] || pass 2; test ! -e no -a -s b.txt && pass 3
: ${x:=a b}; pass $x; printf -v y '%s-%s' 1 2; pass $y; z=y; pass ${!z}; let n=2*3; pass $n
export x=a{1,2}; y={3,4}; pass $x $y
l=(a b); l[1]=c; l[2]=d; pass "${l[@]}"; declare -a m=(1 '2 3'); pass "${m[@]}"
cmd='pass -x'; $cmd y; "pa"ss z; \pass w; command pass v; time pass u; exec pass t; pass never
pass $(echo -e 'a\tb') $(echo a | cat) $(cd src && pwd) "$(printf '%d%%\n' 5)"
""".strip().split("\n")


def test_picked_scripts(home):
    scripts = [script.replace("⏎", "\n") for script in PICKED]
    for script, ran in zip(scripts, run_in_bash(scripts, home), strict=True):
        found = follow(script, home)
        assert ran, script
        assert records(found) == ran, script
        assert all(map(is_known, found)), script
