"""Makes each plugin's package importable, and shares the fixtures among all tests."""

import sys
from pathlib import Path

ROOT = Path(__file__).parent
sys.path += [str(main.parents[1]) for main in sorted(ROOT.glob("*/*/scripts/*/main.py"))]

pytest_plugins = ["hookshelf.host.fixtures"]
