"""The command line tool of the hookshelf marketplace."""
