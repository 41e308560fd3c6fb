#!/bin/sh
# Starts launch.py with the Python of .venv once that is ready, and with the system's before.
scripts=$(dirname "$0")
python=${PYTHON:-python3}
if [ -f "$scripts/../.venv/installed-base.toml" ] && [ -x "$scripts/../.venv/bin/python" ]; then
    python=$scripts/../.venv/bin/python
fi
exec "$python" -I "$scripts/launch.py" "$@"
