"""The samples in data/ are the output of real programs, with their folder renamed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
JAVA = "src/main/java/com/shop/Orders.java"
SOURCES = f"orders.py broken.py orders.js pages.mjs main.go lib/orders.rb orders.php {JAVA}"
UNWRAP = "called `Result::unwrap()` on an `Err` value"
TOP = "Object.\u2039anonymous\u203a"
EXPECTED = {
    "go-nil": ("panic: runtime error: invalid memory", "main.go:4 in main.(*Order).Total"),
    "go-plain": ("panic: strings: negative Repeat count", "main.go:5 in main.pad"),
    "go-recovered": ("request: strings: negative Repeat count", "main.go:5 in main.pad"),
    "go-twice": ("«panic: first»", "main.go:3 in main.main"),
    "java-logged": ("request failed | java.lang.NumberFormatException", f"{JAVA}:4 in parse"),
    "java-plain": ("unreadable | caused by java.lang.NumberFormatExc", f"{JAVA}:4 in parse"),
    "node-aggregate": ("caused by Error: first bad", f"orders.js:1 in {TOP}"),
    "node-cause": ("unreadable | caused by Error: connect ECONNREFUSED", "orders.js:3 in load"),
    "node-json": ("«ERROR request failed | Error: connect ECONNREFUSED»", "orders.js:3 in load"),
    "node-module": ("«RangeError: no such page»", "pages.mjs:3 in load"),
    "node-plain": ("«TypeError: Cannot read properties of undefined", "orders.js:2 in total"),
    "php-chained": ("Uncaught RuntimeException: no connection", "orders.php:2"),
    "php-plain": ("Uncaught DivisionByZeroError: Division by zero", "orders.php:3"),
    "python-group": ("(1 sub-exception) | caused by json.decoder.JSON", "orders.py:4 in parse"),
    "python-logged": ("request failed | RuntimeError: order 17 is", "orders.py:4 in parse"),
    "python-plain": ("«json.decoder.JSONDecodeError: Expecting", "orders.py:4 in parse"),
    "python-syntax": ("«SyntaxError: '(' was never closed»", "broken.py:1"),
    "ruby-logged": ("unexpected token at '{' (JSON::ParserError)", "lib/orders.rb:2 in parse"),
    "ruby-method": ("«undefined method `sizee' for []:Array", "lib/orders.rb:3 in total"),
    "ruby-plain": ("unexpected token at '{' (JSON::ParserError)", "lib/orders.rb:2 in parse"),
    "rust-assert": ("failed left: 1 right: 2", "src/main.rs:1"),
    "rust-backtrace": (UNWRAP, "src/main.rs:2"),
    "rust-plain": (UNWRAP, "src/main.rs:2"),
}
BROAD = ("error", "exception", "panic", "severe")


def sample(name):
    return (DATA / f"{name}.txt").read_text(encoding="utf-8")


@pytest.fixture
def shop(watch):
    for name in SOURCES.split():
        watch.append("", name)
    return watch


def assert_is(name, told):
    exception, place = EXPECTED[name]
    assert exception in told
    assert told.endswith(f" at «{place}»")


PREFIXES = {
    "none": "",
    "compose": "web-1  | ",
    "compose -t": "web-1  | 2026-03-14T10:02:11.{n:09}Z ",
    "kubectl": "[pod/shop-7d9f/web] 2026-03-14T10:02:11.{n:09}Z ",
    "kubelet": "2026-03-14T10:02:11.{n}Z stderr F ",
    "journald": "Mar  4 10:02:{n:02} box gunicorn[812]: ",
    "heroku": "2026-03-14T10:02:11.{n:06}+00:00 app[web.1]: ",
    "gunicorn": "[2026-03-14 10:02:{n:02} +0000] [812] [ERROR] ",
    "laravel": "[2026-03-14 10:02:{n:02}] local.ERROR: ",
    "logging": "2026-03-14 10:02:11,{n:03} - shop.err - ERROR - ",
    "logging, default": "ERROR:shop.err:",
    "logging, tag": "2026-03-14 10:02:11,{n:03} [ERROR] shop.err: ",
    "logging, name first": "2026-03-14 10:02:11,{n:03} shop.err ERROR ",
    "loguru": "2026-03-14 10:02:11.{n:03} | ERROR    | shop:write:9 - ",
    "concurrently": "[api] ",
}


def prefixed(prefix, text):
    lines = enumerate(text.splitlines())
    return "".join(f"{PREFIXES[prefix].format(n=n)}{line}\r\n" for n, line in lines)


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_trace_is_one_line(shop, prefix):
    shop.start(*BROAD, file="*.log")
    for name in EXPECTED:
        text = f"started\n{sample(name)}ready\n"
        if "ERROR" in PREFIXES[prefix]:
            # Any line outside the trace is then an error too, such as Java's line with the date.
            text = sample(name).split("\n", name == "java-logged")[-1]
        told = shop.told(prefixed(prefix, text), f"{name}.log")
        assert len(told) == 1, name
        assert_is(name, told[0])
        assert "started" not in told[0]


@pytest.mark.parametrize("prefix", ["kubectl", "journald"])
@pytest.mark.parametrize("pattern", ["Traceback", "RuntimeError", "raw_decode"])
def test_any_line_behind_a_prefix_may_match(shop, prefix, pattern):
    shop.start(pattern)
    [told] = shop.told(prefixed(prefix, sample("python-logged")))
    assert "RuntimeError: order 17 is unreadable | caused by json.decoder" in told


@pytest.mark.parametrize("prefix", PREFIXES)
def test_errors_round_a_trace_stay_apart_from_it(shop, prefix):
    shop.start("error")
    text = f"error: disk full\nerror: no order\n{sample('python-plain')}error: mail bounced\n"
    disk, order, mail = shop.told(prefixed(prefix, text))
    assert disk.endswith("disk full»")
    assert "no order | json.decoder" in order
    assert mail.endswith("mail bounced»")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_trace_twice_in_a_row_is_counted_twice(shop, name):
    shop.start(*BROAD)
    [told] = shop.told(sample(name) * 2)
    assert_is(name, told)
    [count] = shop.wait(120)
    assert "repeated 1 more time " in count


def test_traces_of_all_kinds_in_a_row_stay_apart(shop):
    names = [name for name in EXPECTED if name.endswith("-plain")]
    shop.configure({"file": "app.log", "match": BROAD}, maxLinesPerMinute=60)
    for name, told in zip(names, shop.told("".join(map(sample, names))), strict=True):
        assert_is(name, told)


@pytest.mark.parametrize("pattern", [r"\bERROR\b", "Traceback", "RuntimeError", "raw_decode"])
def test_any_line_of_a_trace_may_match(shop, pattern):
    shop.start(pattern)
    [told] = shop.told(sample("python-logged"))
    assert "RuntimeError: order 17 is unreadable | caused by json.decoder" in told


@pytest.mark.parametrize(
    ("ignore", "count"), [("request failed", 0), ("JSONDecodeError", 0), ("raw_decode", 1)]
)
def test_ignore_sees_the_gist_but_not_the_frames(shop, ignore, count):
    shop.start("error", ignore=[ignore])
    assert len(shop.told(sample("python-logged"))) == count


def test_an_ignored_line_before_a_trace_does_not_hide_it(shop):
    shop.start("error", ignore=["health"])
    [told] = shop.told("INFO GET /health\n" + sample("python-plain"))
    assert_is("python-plain", told)


def test_a_trace_that_is_written_slowly(shop):
    shop.start("Traceback")
    for line in sample("python-plain").splitlines(keepends=True)[:-1]:
        shop.append(line)
        assert shop.wait(2) == []
    [told] = shop.told(sample("python-plain").splitlines(keepends=True)[-1])
    assert_is("python-plain", told)


def test_matching_lines_that_are_no_trace_stay_apart(watch):
    watch.start()
    lines = ["error: disk full", "  error in a row", "TypeError: bad kind", "KeyError: no name"]
    assert watch.told("\n".join(lines) + "\n") == [f"«{line.strip()}»" for line in lines]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (
            ["ERROR failed", "NotFound: sku 1", "    at load (C:\\my work\\orders.js:3:1)"],
            "«ERROR failed | NotFound: sku 1» at «orders.js:3 in load»",
        ),
        (
            [
                "Traceback (most recent call last):",
                '  File "/app/orders.py", line 9, in load',
                "ValidationError: 1 validation error",
                "price",
                "    For further information see errors.html",
            ],
            "«ValidationError: 1 validation error» at «orders.py:9 in load»",
        ),
        (
            ["NoMethodError (no size):", "  ", "lib/orders.rb:3:in 'Orders#total'"],
            "«NoMethodError (no size):» at «lib/orders.rb:3 in Orders#total»",
        ),
        (
            [
                "[2026-03-14 10:00:00] local.ERROR: no at /var/www/orders.php:14)",
                "[stacktrace]",
                "#0 /var/www/vendor/laravel/HandleExceptions.php(54): handleError()",
                '"} ',
            ],
            "«[2026-03-14 10:00:00] local.ERROR: no at /var/www/orders.php:14)» at «orders.php:14»",
        ),
    ],
)
def test_shapes_that_frameworks_write(shop, lines, told):
    shop.start()
    assert shop.told("\n".join(lines) + "\n") == [told]


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("node-diff", f"to be strictly deep-equal:» at «orders.js:1 in {TOP}»"),
        ("php-query", "no table» at «orders.php:2»"),
    ],
)
def test_a_message_of_many_lines_does_not_part_an_exception_from_its_place(shop, name, end):
    shop.start("error")
    [told] = shop.told(sample(name))
    assert told.endswith(end)


def test_a_real_crash_inside_a_library(watch):
    watch.start()
    watch.append("import json\ndef read():\n    json.loads('')\nread()\n", "tools/load.py")
    with watch.log.open("wb") as log:
        subprocess.run([sys.executable, watch.project / "tools/load.py"], stderr=log)
    [told] = watch.wait()
    assert told.endswith("(char 0)» at «tools/load.py:3 in read»")


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"level": "error", "msg": "no save", "error": "disk full"}, "ERROR no save | disk full"),
        ({"severity": "ERROR", "message": "é failed", "pid": 1}, "ERROR é failed"),
        (
            {"level": 60, "err": {"type": "TypeError", "message": "no id"}},
            "FATAL | TypeError: no id",
        ),
        ({"LogLevel": "Error", "Message": "no save", "Exception": "full"}, "ERROR no save | full"),
        ({"level": "ERROR", "fields": {"message": "no", "error": "full"}}, "ERROR no | full"),
        ({"record": {"level": {"name": "ERROR"}, "message": "no save"}}, "ERROR no save"),
        ({"message": "no", "thrown": {"name": "IOError", "message": "x"}}, "no | IOError: x"),
        ({"errorMessage": "no", "stack": ["Error: full", "  at x"]}, "no | Error: full"),
        ({"log": "ERROR from a container\n"}, "ERROR from a container"),
        ({"level": ["error"], "msg": {"a": 1}}, '["ERROR"] {"a": 1}'),
        ({"status": "error"}, '{"status": "error"}'),
    ],
)
def test_json(watch, fields, told):
    watch.start()
    assert watch.told(json.dumps(fields) + "\n") == [f"«{told}»"]


@pytest.mark.parametrize("line", ["10:02:11 ERROR failed: ", "[10:02:11] [ERROR] [disk full]"])
def test_a_line_that_looks_like_a_mere_prefix_is_told(watch, line):
    watch.start()
    assert watch.told(line + "\n") == [f"«{line.strip()}»"]


def test_json_behind_a_prefix(watch):
    watch.start()
    line = prefixed("kubectl", json.dumps({"level": "error", "msg": "no save"}))
    assert watch.told(line) == ["«ERROR no save»"]


def test_a_trace_inside_json(shop):
    shop.start()
    fields = {"levelname": "ERROR", "message": "no order", "exc_info": sample("python-plain")}
    [told] = shop.told(json.dumps(fields) + "\n")
    assert told.startswith("«ERROR no order | json.decoder.JSONDecodeError")
    assert told.endswith("«orders.py:4 in parse»")


@pytest.mark.parametrize("line", ['{"level": "error", "msg": "cut', '{"error":' + "[" * 100_000])
def test_broken_json_is_plain_text(watch, line):
    watch.start()
    [told] = watch.told(line + "\n")
    assert told.startswith("«" + line[:25])
