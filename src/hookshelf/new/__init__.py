"""Starting a plugin from a template."""
