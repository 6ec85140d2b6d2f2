"""Compares a pull request with an approved revision: files by code, and steps by a model."""
