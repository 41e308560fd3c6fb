NAME = "context-check"
