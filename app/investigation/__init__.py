"""Finds the code and context that an issue needs, before any model is asked."""
