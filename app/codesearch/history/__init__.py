"""The commits that led to a snapshot: their messages and paths, never their content."""
