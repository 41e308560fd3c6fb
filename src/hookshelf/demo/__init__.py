"""The demo: scenes from each plugin's demo.json, played in the real Claude Code."""
