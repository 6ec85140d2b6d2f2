"""Snapshots of a repository, their search index, and the ranking of files for an issue."""
