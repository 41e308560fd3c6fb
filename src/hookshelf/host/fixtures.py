"""The pytest fixture through which any plugin's tests reach the real Claude Code."""

from collections.abc import Iterator

import pytest

from hookshelf.host.home import Host, throwaway_host


@pytest.fixture
def host() -> Iterator[Host]:
    with throwaway_host() as throwaway:
        yield throwaway


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "host: runs the real Claude Code")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if "host" in getattr(item, "fixturenames", ()):
            item.add_marker("host")
