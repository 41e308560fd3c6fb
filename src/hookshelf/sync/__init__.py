"""The files that are generated from others, so that each fact is written once."""
