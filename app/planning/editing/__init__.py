"""Revises a plan and its design by a list of edits."""
