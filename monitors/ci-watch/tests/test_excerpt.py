"""The data folder holds what the real tools printed, with a runner's paths put in."""

import random
from pathlib import Path

import pytest

from ci_watch.excerpt import causes

DATA = Path(__file__).with_name("data")
DISCOUNT = "tests/test_cart.py::test_discount (test_cart.py:7): assert 35 == 25"
OAT_MILK = "tests/test_cart.py::TestPrice::test_known[oat milk] (cart.py:4): KeyError: 'oat milk'"
GO = "TestTotal/discount: cart_test.go:6: Total() = 35, want 25 cart_test.go:6: starting"
RUST = "tests::discount (src/lib.rs:6): assertion `left == right` failed left: 35 right: 25"
# For each sample, a part of each cause.
EXPECTED = {
    "pytest": [DISCOUNT, OAT_MILK],
    "pytest-verbose": [DISCOUNT, OAT_MILK],
    "pytest-no-summary": ["test_discount (tests/test_cart.py:7): assert 35 == 25", "KeyError"],
    "pytest-collection": ["(test_import.py:1): ModuleNotFoundError: No module named"],
    "unittest": ["(test_u.T.test_total): AssertionError: 2 != 0"],
    "jest": [
        "discount (src/cart.test.js:4): expect(received).toBe(expected) Expected: 25 Received: 35",
        'toEqual(expected) - "b": 3, + "b": 2,',
        "needs prices (src/cart.js:1): TypeError: Cannot read properties of undefined",
    ],
    "jest-suite": ["Cannot find module './missing' from 'src/cart.test.js'"],
    "vitest": ["cart > adds (src/v.spec.mjs:2): AssertionError: expected 2 to be 3"],
    "mocha": ["cart adds (m.js:1): AssertionError"],
    "go-test": [GO],
    "go-verbose": [GO],
    "go-panic": ["index out of range [0] with length 0 cart/cart.go:2"],
    "go-build": ["cart/cart.go:3:9: undefined: totl"],
    "cargo-test": [RUST],
    "cargo-nocapture": [RUST],
    "cargo-build": ["src/lib.rs:8:27: error[E0308]: mismatched types, expected `String`"],
    "tsc": ["src/cart.ts(1,7): error TS2322: Type 'string'", "TS2551"],
    "tsc-pretty": ["src/cart.ts:1:7 - error TS2322: Type 'string'", "TS2551"],
    "eslint": ["src/b.js:2:5 error 'totl' is not defined no-undef", "eqeqeq"],
    "eslint-warnings": ["src/a.js:1:7 warning 'spare'"],
    "cargo-build-script": ["panicked at build.rs:1:85: protoc is missing"],
    "cargo-doc": ["(src/lib.rs:5): assertion `left == right` failed left: 2"],
    "cargo-overflow": ["thread 'deep'"],
    "go-json": ["TestSum: a_test.go:3: got 3, want 4"],
    "go-logged": ["want 2 rows, got 0"],
    "jest-syntax": ["(./a.test.js): SyntaxError: a.test.js: Unexpected token (1:25)"],
    "pytest-crash": ["test_a.py:4: Fatal Python error: Segmentation fault"],
    "pytest-conftest": ["tests/conftest.py:1: E ModuleNotFoundError"],
    "tsc-overload": ["No overload matches this call. Argument of type 'boolean'"],
    "go-deadlock": ["deadlock! a_test.go:3"],
    "pytest-param": ["test_w[a - b] (test_a.py:3): assert 0"],
    "mypy": ["bad.py:1: error: Incompatible types"],
    "ruff": ["tests/test_import.py:1:8: F401"],
    "gcc": ["a.c:1:20: error:"],
    "python": ["cart.py:4: KeyError: 'x'"],
    "node": ["crash.js:1: TypeError: Cannot read properties of null"],
    "npm": ['npm error Missing script: "nope"'],
}


def sample(name):
    return (DATA / f"{name}.txt").read_text(encoding="utf-8")


def prefixed(prefix):
    return lambda text: "".join(prefix + line for line in text.splitlines(keepends=True))


SURROUNDINGS = {
    "alone": lambda text: text,
    "on Windows": lambda text: text.replace("\n", "\r\n"),
    "in docker build": prefixed("#12 3.456 "),
    "in a monorepo": prefixed("@shop/web:test: "),
    "in a group": lambda text: f"##[group]Run the tests\n{text}\nmore\n##[endgroup]",
    "amid noise": lambda text: "retry failed\n" * 200 + f"{text}\n" + "uploading a file\n" * 3100,
}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_cause_is_found(job_log, name):
    for where, surround in SURROUNDINGS.items():
        found = causes(job_log("make check", surround(sample(name))))
        assert len(found) == len(EXPECTED[name]), (where, found)
        assert all(map(str.__contains__, found, EXPECTED[name])), (where, found)


def test_a_failure_in_the_middle_of_a_large_log(job_log):
    passing = (
        "=== RUN   TestOther\n    a_test.go:1: error is fine\n--- PASS: TestOther (0s)\n" * 9000
    )
    assert causes(job_log("go test -v", passing + sample("go-verbose") + passing)) == [GO]


def test_a_problem_matcher_s_marks_change_nothing(job_log):
    marked = sample("eslint").replace("\n  2:", "\n##[error]  2:")
    assert causes(job_log("eslint", marked)) == causes(job_log("eslint", sample("eslint")))


def test_the_step_s_times_tell_it_from_one_that_may_fail(job_log):
    logs = [
        job_log("try", "error: early"),
        job_log("test", "error: real"),
        job_log("x", "error: z"),
    ]
    log = b"".join(part.replace(b"T10:", f"T1{n}:".encode()) for n, part in enumerate(logs))
    assert causes(log, "2026-01-01T11:00:05Z", "2026-01-01T11:00:30Z") == ["error: real"]


def test_a_silent_step_that_fails_for_an_earlier_one(job_log):
    assert causes(job_log("test", sample("go-test")) + job_log("exit 1", "")) == [GO]


@pytest.mark.parametrize(
    ("note", "start"),
    [
        (b"The operation was canceled.", ""),
        (b"The action 'Test' has timed out after 5 minutes.", "timed out after 5 minutes. "),
    ],
)
def test_a_step_that_is_cut_short_shows_where_it_hung(job_log, note, start):
    log = job_log("make", "Error: expected\ntest_lock")
    log = log.replace(b"Process completed with exit code 1.", note)
    assert causes(log) == [f"{start}Last lines, newest first: test_lock | Error: expected"]


def test_an_action_s_own_error(job_log):
    log = job_log("acme/deploy@v1", "uploading").replace(
        b"Process completed with exit code 1.", b"Input required and not supplied: token"
    )
    assert causes(log) == ["Input required and not supplied: token"]


@pytest.mark.parametrize(
    ("output", "start"),
    [
        ("checking\nRun the formatter on:\na.js", "checking | Run the formatter on: | a.js"),
        ("sh: 1: pnpm: not found\nmake: *** [all] Error 127\nbye", "sh: 1: pnpm: not found | bye"),
        ("● (SSG) static pages\nError: no such route", "Error: no such route"),
        ("12:00:01 no DATABASE_URL\nFAIL\tshop\t0.01s\nok  \tshop/b\t0.01s", "12:00:01 no DATA"),
        ("Error: expected\n\nok\nJest: coverage (5%) does not meet 90%", "Jest: coverage"),
        ("No tests found, exiting with code 1\nIn shop\n2 files\na\nb\nc", "No tests found"),
        ("ld: undefined symbol: zork\nin a.o\nerror: could not compile `shop`", "ld: undefined"),
        ("INTERNALERROR> KeyError: 'x'\n=== no tests ran in 0.01s ===", "KeyError: 'x'"),
        ("10%\r50%\rfatal: the disk is full", "fatal: the disk is full"),
        ("src/" * 60 + "a.ts(1,7): error TS1: Wrong.", "…/a.ts(1,7): error TS1: Wrong."),
    ],
)
def test_other_output(job_log, output, start):
    assert causes(job_log("make", output))[0].startswith(start)


def test_any_mixture_of_pieces_gives_clean_lines(job_log):
    chance = random.Random(1)
    samples = [job_log("make", sample(name)) for name in EXPECTED]
    for _ in range(300):
        pieces = [log[chance.randrange(len(log)) :][: chance.randrange(2000)] for log in samples]
        log = b"".join(chance.sample([*pieces, chance.randbytes(50)], 4))
        assert all(line.isprintable() for line in causes(log))
