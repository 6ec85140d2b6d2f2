"""The operator's settings, and each repository's policy."""
