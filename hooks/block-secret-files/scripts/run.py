"""Starts the plugin. Written by `hookshelf sync`, and short because Python never caches it."""

import sys

scripts = __file__[: -len("run.py")]
sys.path[:0] = [scripts, scripts + "../vendor"]

from block_secret_files.main import main  # noqa: E402

main()
