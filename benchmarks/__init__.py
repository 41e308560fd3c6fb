"""Times whole processes side by side. docs/performance.md has the method."""
