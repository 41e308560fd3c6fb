"""From a rule file to a rule. It runs only when a file has changed."""
