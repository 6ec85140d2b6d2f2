"""Groundplan: a GitHub App that plans an issue and waits for a person."""
