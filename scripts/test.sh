#!/bin/sh
# With no arguments: every test, on every core. Otherwise the arguments go to pytest.
[ $# -gt 0 ] || { cd "$(dirname "$0")/.." && exec scripts/launch.sh pytest -q -n auto --dist worksteal; }
exec "$(dirname "$0")/launch.sh" pytest "$@"
