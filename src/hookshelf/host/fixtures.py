"""The pytest fixture through which any plugin's tests reach the real Claude Code."""

from collections.abc import Iterator

import pytest

from hookshelf.host.home import Host, throwaway_host


@pytest.fixture
def host() -> Iterator[Host]:
    with throwaway_host() as throwaway:
        yield throwaway
