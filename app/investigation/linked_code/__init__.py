"""The code that a discussion points at, by a link or by a path and a line number."""
