"""Rules in Markdown files, applied to tool calls, prompts and stops."""
