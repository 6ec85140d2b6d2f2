"""Sorts an issue before it is planned: its kind, its duplicates, its labels and its owners."""
