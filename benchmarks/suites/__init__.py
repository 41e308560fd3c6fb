"""One module for each plugin or command, with `cases(bench)` and optionally `large_cases`."""
