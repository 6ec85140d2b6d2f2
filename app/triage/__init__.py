"""Triages an issue: finds its kind, its duplicates, its labels and its owners."""
