"""Which tools a project uses, and how to run them."""
