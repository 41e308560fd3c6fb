"""Makes each plugin's package importable, and shares the fixtures among all tests."""

import os
import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent
sys.path.append(str(ROOT))
sys.path += [str(main.parents[1]) for main in sorted(ROOT.glob("*/*/scripts/*/main.py"))]

pytest_plugins = ["hookshelf.host.fixtures"]


@pytest.fixture(scope="session")
def real_tool():
    """The path of an outside program that scripts/tools.sh installs."""
    places = runpy.run_path(str(ROOT / "scripts/outside_tools.py"))["PLACES"]

    def find(name):
        if not places[name].exists():
            give_up = pytest.fail if os.environ.get("HOOKSHELF_REQUIRE_TOOLS") else pytest.skip
            give_up(f"needs {name}: run scripts/tools.sh")
        return places[name]

    return find
