"""A file's text, and differences between its versions."""
