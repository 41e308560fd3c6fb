import importlib.util
import os
from pathlib import Path
from unittest import mock

import pytest

from git_guardrails.main import handle
from hookkit.testing import tool_call

# Tests are imported without their folder on sys.path.
_spec = importlib.util.spec_from_file_location("outcome", Path(__file__).with_name("outcome.py"))
outcome = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(outcome)


class Guarded(outcome.Sandbox):
    def judge(self, command, cwd=".", tool="Bash", **env):
        event = tool_call(tool, self.project / cwd, command=self.fill(command))
        with mock.patch.dict(os.environ, {**self.env, **env}, clear=True):
            return handle(event)

    def verdict(self, command, **kwargs):
        reply = self.judge(command, **kwargs)
        return reply and reply.verdict

    def way_out(self, command, **kwargs):
        return self.judge(command, **kwargs).reason.rpartition(": `")[2][:-1]


@pytest.fixture(scope="session")
def shared_sandbox(tmp_path_factory):
    """Each fixture is built once, for tests that leave it as it is."""
    built = {}

    def get(fixture):
        if fixture not in built:
            built[fixture] = Guarded(tmp_path_factory.mktemp(fixture), fixture)
        return built[fixture]

    return get


@pytest.fixture
def dirty(tmp_path):
    """A repository of the test's own, with an unstaged edit in src/app.py."""
    return Guarded(tmp_path, "git-dirty")


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        cases = outcome.read_cases("cases.jsonl") + outcome.read_cases("more-cases.jsonl")
        metafunc.parametrize("case", cases, ids=[case["id"] for case in cases])
