import base64
import json
import random
import re
import shlex
import string
from pathlib import Path
from urllib.parse import quote

import pytest

from hookkit.secrets import mask
from hookkit.secrets.formats import find_formats
from hookkit.secrets.known import KnownValues
from hookkit.secrets.masking import mask_pieces
from hookkit.secrets.readers import read_pairs

BODY = "a1B2c3D4" * 12
VALUE = "q7Lx-made-up-" + "7c41e6d0a85f"
ODD = "p@ss/w\"rd'&<9é>\\z1"
BEGIN, END = (f"{'-' * 5}{word} RSA PRIVATE KEY{'-' * 5}" for word in ("BEGIN", "END"))


@pytest.mark.parametrize(
    ("token", "name"),
    [
        ("ghp" + f"_{BODY[:36]}", "github-token"),
        ("AKIA" + BODY[:16].upper(), "aws-access-key"),
        ("sk" + f"-ant-api03-{BODY}", "api-key"),
        ("sk" + f"_live_{BODY[:24]}", "stripe-key"),
        ("xox" + f"b-12-{BODY[:24]}", "slack-token"),
        (f"eyJ{BODY[:20]}.eyJ{BODY[:30]}.{BODY[:20]}", "jwt"),
        (base64.b64encode(f"{BEGIN}\n{BODY}".encode()).decode(), "private-key"),
    ],
)
@pytest.mark.parametrize("around", ["got {}.", '"a\\n{}"', "\x1b[31m{}\x1b[0m"])
def test_well_known_formats(token, name, around):
    assert mask(around.format(token)) == around.format(f"[masked:{name}]")


@pytest.mark.parametrize(
    "form",
    [
        "{b}\n{k}\n{k}\n{e}\n",
        "+{b}\r\n+{k}\r\n+{e}",
        '"{b}\\n{k}\\n{e}\\n"',
        "a:1:{b}\na-2-{k}\nok",
    ],
)
def test_a_private_key_keeps_its_frame(form):
    masked = form.format(b=BEGIN, e=END, k="[masked:private-key]")
    assert mask(form.format(b=BEGIN, e=END, k=BODY[:64])) == masked


@pytest.mark.parametrize(
    "text",
    [
        "token=abc123",
        "GET /a?access_token=abc123&b=1",
        '{"password": "abc123"}',
        "api_key: abc123",
        "run --password abc123",
        "Authorization: Bearer abc123",
        "postgres://app:abc123@db/shop",
    ],
)
def test_named_values(text):
    before, after = text.split("abc123")
    assert mask(text).startswith(f"{before}[masked:")
    assert mask(text).endswith(f"]{after}")


@pytest.mark.parametrize(
    "text",
    [
        "token = get_token()",
        "password = settings.DB_PASSWORD",
        "KeyError: 'name'",
        "Unexpected token: comma",
        "max_tokens=4096",
        "TOKEN=${TOKEN}",
        "postgres://postgres:postgres@localhost:5432/a",
        "https://host:8080/@scope/name",
        "http://a:8080,http://me@b",
        "AKIA" + "IOSFODNN7EXAMPLE",
        "a-very-long-task-name-that-has-the-number-1-in-it",
        f'"integrity": "sha512-{BODY}=="',
        "123e4567-e89b-12d3-a456-426614174000",
        f'if line.startswith("{BEGIN}"):\n    return parse_the_whole_document\n',
    ],
)
def test_ordinary_text_stays(text):
    assert mask(text) == text


@pytest.fixture
def project(tmp_path):
    lines = [
        f"API_KEY={VALUE} # comment",
        f"ODD_PASSWORD={ODD}",
        "WEAK_PASSWORD=sunshine",
        "SHORT_PASSWORD=hunter2",
        "DATABASE_URL=postgres://app:s3cr%40t-pw-19b3@db.example.invalid/shop",
        "# OLD_TOKEN=retired-5d8e-03cd",
        "POSTGRES_USER=shopkeeper-service",
        "POSTGRES_PASSWORD=shopkeeper-service",
        "ADMIN_PASSWORD=postgres",
        "MODEL=large-model-2024-10-22",
        "TENANT=123e4567-e89b-12d3-a456-426614174000",
        "MAX_TOKENS=4096",
        "LOCAL_URL=mysql://root:@localhost/shop?password=",
    ]
    (tmp_path / "app").mkdir()
    (tmp_path / "app/.env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    return str(tmp_path)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (VALUE, "API_KEY"),
        (VALUE[:18], "API_KEY"),
        (VALUE[-17:], "API_KEY"),
        *[(base64.b64encode(f"{a}:{VALUE}".encode()).decode(), "API_KEY") for a in ("a", "ab", "")],
        (ODD, "ODD_PASSWORD"),
        (json.dumps(ODD)[1:-1], "ODD_PASSWORD"),
        (repr(ODD)[1:-1], "ODD_PASSWORD"),
        (quote(ODD, safe=""), "ODD_PASSWORD"),
        ("hunter2", "SHORT_PASSWORD"),
        ("s3cr@t-pw-19b3", "DATABASE_URL"),
        ("retired-5d8e-03cd", "OLD_TOKEN"),
    ],
)
def test_real_values_however_printed(project, text, name):
    assert mask(f"got ({text})", project) == f"got ([masked:{name}])"
    assert mask(f"got ({text})") == f"got ({text})"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r'"Z2DIC\nJ3ZQr\tQ7x"', "Z2DIC\nJ3ZQr\tQ7x"),
        (r'"Q7oju|X23d\n"', "Q7oju|X23d"),
        (r"'X3QIT\'X29xD0kR'", "X3QIT'X29xD0kR"),
        (r"'X7XZG'\''Q2PO3'", "X7XZG'Q2PO3"),
        (r"X2pXx\ J2RZv\&7", "X2pXx J2RZv&7"),
        (r'"X2pXx\\\" J2RZv"', r"X2pXx\" J2RZv"),
        *[(f"'{value}'", value) for value in ("!J35Ma J7A8g", "<Z9ul7>J3J", "%(Z9ul7", "/Z7.j&dw")],
    ],
)
def test_a_value_as_dotenv_or_bash_reads_it(tmp_path, written, read):
    (tmp_path / ".env").write_text(f"URL=a://b:%@c\nAPI_KEY={written} # it's a note\n")
    assert mask(f"got {read} here", str(tmp_path)) == "got [masked:API_KEY] here"


@pytest.mark.parametrize(
    "setting",
    [
        "Server=db;User Id=app;Password={};",
        "Endpoint=sb://bus.example.invalid/;SharedAccessKey={}",
        "jdbc:sqlserver://db:1433;user=app;password={}",
        "host=db password={} user=app",
        '{{"region": "north", "token": "{}"}}',
        "https://{}@errors.example.invalid/7",
        "https://api.example.invalid/a?limit=5&key={}",
        "https://chat.example.invalid/hooks/{}",
    ],
)
def test_only_the_secret_part_of_a_value(tmp_path, setting):
    (tmp_path / ".env").write_text(f"SERVICE='{setting.format(VALUE)}'\n")
    assert mask(setting.format(VALUE), str(tmp_path)) == setting.format("[masked:SERVICE]")


@pytest.mark.parametrize("password", ["x7://Kq93-made-up", "Z!p://q2", "://9fK2mQ", "a://b:c9@d1"])
@pytest.mark.parametrize(
    ("name", "form"),
    [(".env", "PASSWORD='{}'"), (".env", "DB=mysql://app:{}@db/a"), ("db_password.txt", "{}")],
)
def test_a_password_that_looks_like_a_url(tmp_path, password, name, form):
    (tmp_path / name).write_text(form.format(password))
    assert re.fullmatch(r"got \[masked:[\w.]+\]", mask(f"got {password}", str(tmp_path)))


def test_a_url_whose_password_looks_like_one():
    assert mask("mysql://app:x7://Kq93@db/a") == "mysql://app:[masked:url-password]@db/a"


def test_a_value_that_repeats_itself_is_not_found_over_and_over():
    known = KnownValues()
    known.add([("KEY", "a1" * 500 + "-the-last-part-Z9")])
    assert list(known.find("a1" * 400)) == [(0, 800, "KEY")]


def test_an_empty_value_is_nowhere():
    known = KnownValues()
    known.add([("KEY", "")])
    assert not list(known.find("KEY= and more"))


@pytest.mark.parametrize("is_home", [False, True])
def test_a_subfolder_knows_its_repository_unless_that_is_home(project, monkeypatch, is_home):
    for name in (".git", "web"):
        Path(project, name).mkdir()
    Path(project, "link").symlink_to(project)
    monkeypatch.setenv("HOME", f"{project}/link" if is_home else f"{project}/elsewhere")
    assert mask(VALUE, f"{project}/web") == (VALUE if is_home else "[masked:API_KEY]")


def test_ordinary_values_of_a_secret_file_stay(project):
    text = "sunshine shopkeeper-service postgres large-model-2024-10-22 4096 hunter22 123e4567-e89b"
    assert mask(text, project) == text
    assert "sunshine" not in mask("{ WEAK_PASSWORD: 'sunshine' }", project)


@pytest.mark.parametrize(
    ("name", "text", "pair"),
    [
        (".env", 'A="one\ntwo"\nB=1', ("A", "one\ntwo")),
        (".env", 'A="open\nB="closed"', ("B", "closed")),
        (".env", "export A = 'x # y'", ("A", "x # y")),
        (".env", "A=1\rexport\xa0B=2\r", ("B", "2")),
        ("a.yml", "a:\n  token: |\n    value\n", ("token", "value")),
        ("a.toml", 'token = """\nvalue"""', ("token", "\nvalue")),
        ("a.json", '{"a": {"value": "x", "sensitive": true}}', ("a.secret", "x")),
        ("a.json", '{// note\n"token": "x",}', ("token", "x")),
        (".netrc", "machine a\n login b\n password c", ("password", "c")),
        (".pgpass", r"a:1:b:c:d\:e", ("password", "d:e")),
    ],
)
def test_readers(name, text, pair):
    assert pair in read_pairs(text, name)


@pytest.mark.parametrize("seed", range(20))
def test_any_quoted_value_is_read_back(seed):
    chance = random.Random(seed)
    alphabet = string.ascii_letters + string.digits + ' #=:;"\\$é'
    values = ["".join(chance.choices(alphabet, k=chance.randint(1, 30))) for _ in range(20)]
    pairs = [(f"KEY_{number}", value) for number, value in enumerate(values)]
    lines = [f"{chance.choice(['', 'export '])}{key}={shlex.quote(value)}" for key, value in pairs]
    assert read_pairs(chance.choice(["\n", "\r\n", "\n\n"]).join(lines), ".env") == pairs


@pytest.mark.parametrize("seed", range(20))
def test_any_text_is_survived(seed):
    chance = random.Random(seed)
    parts = [BEGIN, END, "://", "@", "LS0tLS1CRUdJTi", "token", BODY, "\\n", *"\n\"'={}[<:# \udc80"]
    for _ in range(50):
        text = "".join(chance.choices(parts, k=chance.randint(0, 25)))
        assert all(0 <= start < end <= len(text) for start, end, _ in find_formats(text))
        assert mask(text).count("\n") == text.count("\n")
        assert all(isinstance(value, str) for _, value in read_pairs(text, ".env"))


def test_a_span_across_pieces_masks_each():
    masked = mask_pieces(["ab", "", "cd", "ef"], [(1, 5, "K")])
    assert "|".join(masked).replace("[masked:K]", "*") == "a*|*|*d|ef"
