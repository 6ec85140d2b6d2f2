"""Compares changes with an approved revision: code checks files and names, a model judges steps."""
