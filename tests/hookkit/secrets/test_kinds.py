import json
import os

import pytest

from hookkit.secrets import is_secret_file

VALUE = "made-up-" + "7c41e6d0a85f"


def pem(label, body="bm90IGEgcmVhbCBrZXkgYXQgYWxs"):
    return f"{'-' * 5}BEGIN {label}{'-' * 5}\n{body}\n{'-' * 5}END {label}{'-' * 5}\n"


KEY = pem("PRIVATE" + " KEY")
ACCOUNT = json.dumps({"type": "service_account", "private_key": KEY})
KUBECONFIG = f"apiVersion: v1\nkind: Config\nusers:\n- user:\n    token: {VALUE}\n"


@pytest.mark.parametrize(
    ("name", "content", "secret"),
    [
        (".env", "A=1", True),
        (".ENV", "A=1", True),
        (".env.bak", "A=1", True),
        (".env.local~", "A=1", True),
        (".dev.vars", "A=1", True),
        ("docker/db.env", "A=1", True),
        (".env.example", f"KEY={VALUE}", False),
        (".env-sample", f"KEY={VALUE}", False),
        ("example.env", f"KEY={VALUE}", False),
        (".env.d.ts", "export {}", False),
        (".envrc", f"export TOKEN={VALUE}", True),
        (".envrc", "use nix\nexport TOKEN=$(pass show app)", False),
        (".Renviron", f"API_KEY={VALUE}", True),
        (".zshenv", "export EDITOR=vi", False),
        (".dvc/config.local", f"[remote]\n  secret_access_key = {VALUE}", True),
        ("Dockerfile.local", "FROM node\nENV PORT=3000", False),
        ("secrets.yml", "password: ref+vault://app/db1\ntoken: https://a.invalid/v2", False),
        ("config/live", f"# Note\nexport PORT=1\nAPI_KEY={VALUE}\n", True),
        ("config/live.example", f"API_KEY={VALUE}\n", False),
        ("versions.mk", f"BUILD={VALUE}\nSORT_KEY=name\n", False),
        ("k8s/db.yaml", f"apiVersion: v1\nkind: Secret\ndata:\n  password: {VALUE}\n", True),
        ("chart/db.yaml", "apiVersion: v1\nkind: Secret\ndata:\n  password: {{ .pw }}\n", False),
        ("both.pem", pem("CERTIFICATE") + KEY, True),
        ("cert.pem", pem("CERTIFICATE"), False),
        ("example.com.key", KEY, True),
        ("www.example.com.key", KEY, True),
        ("public.key", pem("PUBLIC KEY"), False),
        ("deploy", KEY, True),
        ("notes.md", f"A key looks like this:\n{KEY}", False),
        ("talk.key", "PK\3\4\0\0", False),
        ("raw.key", "0\x82\4\0\1", True),
        ("store.p12", "\0", True),
        (".npmrc", f"//host/:_authToken={VALUE}", True),
        (".npmrc", "//host/:_authToken=${NPM_TOKEN}", False),
        (".yarnrc.yml", f'npmAuthToken: "{VALUE}"', True),
        (".pypirc", "[pypi]\nusername = me\npassword = sunshine", True),
        (".m2/settings.xml", f"<server><password>{VALUE}</password></server>", True),
        (".docker/config.json", '{"auths": {"host": {}}, "credsStore": "desktop"}', False),
        ("downloaded-4f2a.json", ACCOUNT, True),
        ("sample-app-4f2a.json", ACCOUNT, True),
        ("cluster.yaml", KUBECONFIG, True),
        ("prod.tfvars", f'db_password = "{VALUE}"', True),
        ("prod.tfvars", 'ami = "ami-0abcdef1234567890"', False),
        ("config/secrets.yml", f"production:\n  stripe: {VALUE}\n", True),
        ("config/secrets.yml", 'production:\n  secret_key_base: <%= ENV["KEY"] %>\n', False),
        ("secrets/db", VALUE, True),
        ("secrets.enc.yaml", f"key: ENC[AES256_GCM,data:{VALUE}]", False),
        ("locales/passwords.json", '{"password": "At least 8 characters"}', False),
        ("tokens.json", '{"color": {"value": "#a1b2c3"}}', False),
        ("rotate-secrets.sh", '#!/bin/sh\nTOKEN=$(vault read x)\ncurl -d "$TOKEN" host\n', False),
        ("credentials.py", f"TOKEN = '{VALUE}'", False),
    ],
)
def test_name_place_and_form(tmp_path, name, content, secret):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")
    assert is_secret_file(str(path)) is secret


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "a.pem").write_text(KEY, encoding=encoding, newline="\r\n")
    assert is_secret_file(str(tmp_path / "a.pem"))


def test_what_is_no_plain_file(tmp_path):
    (tmp_path / "venv/.env").mkdir(parents=True)
    os.mkfifo(tmp_path / ".env")
    os.mkfifo(tmp_path / "pipe.pem")
    for name, target in [("loop.env", "loop.env"), ("zero.pem", "/dev/zero"), ("link", ".env")]:
        (tmp_path / name).symlink_to(target)
    names = ["venv/.env", ".env", "pipe.pem", "loop.env", "zero.pem", "link", "gone/.env", "\0"]
    found = [name for name in names if is_secret_file(f"{tmp_path}/{name}")]
    assert found == [".env", "link", "gone/.env"]
