import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from hookkit.state import State


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def test_each_scope_has_its_own_values():
    State("p", "one").write("seen", {"n": 1})
    assert State("p", "one").read("seen") == {"n": 1}
    assert State("p", "two").read("seen") == {}
    State("p", "one").forget("seen")
    assert State("p", "one").read("seen") == {}


def test_no_scope_leads_out_of_the_cache(data):
    State("p", "../../x").write("y", {"n": 1})
    assert {path.parent for path in data.parent.rglob("*") if path.is_file()} == {data / "cache"}


@pytest.mark.parametrize("damage", [b"", b'{"n": ', b"[1]", b"\xff"])
def test_damaged_state_counts_as_none(data, damage):
    State("p", "s").write("seen", {"n": 1})
    (data / "cache/s_seen").write_bytes(damage)
    assert State("p", "s").read("seen") == {}


def test_without_a_folder_nothing_is_stored_and_nothing_is_hushed(data):
    data.write_text("a file in the way")
    assert State("p").write("seen", {}) is False
    assert [State("p").first_time("x") for _ in range(2)] == [True, True]


def test_one_of_many_callers_is_first():
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda _: State("p", "s").first_time("note"), range(20))) == 1


def test_a_message_is_told_once():
    assert State("p", "s").tell_once(["a: b"]).to_user == "p: a: b"
    assert State("p", "s").tell_once(["a: b", "c"]).to_user == "p: c"
    assert State("p", "s").tell_once(["c"]) is None


def test_old_state_is_pruned_and_the_config_beside_it_is_not(data):
    (data / "cache").mkdir(parents=True)
    old = [data / "cache/old", data / "options.json"]
    for path in old:
        path.write_text("{}")
        os.utime(path, (0, 0))
    State("p").write("new", {"n": 1})
    assert [path.exists() for path in old] == [False, True]
    assert State("p").read("new") == {"n": 1}


def test_has_sees_both_a_claim_and_a_value():
    state = State("p")
    state.first_time("claimed")
    state.write("written", {})
    assert [state.has(name) for name in ("claimed", "written", "other")] == [True, True, False]
