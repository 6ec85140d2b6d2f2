"""Turning the steps of a revision into sub-issues."""
