"""Checks a pull request against an approved revision: code checks files, a model judges steps."""
