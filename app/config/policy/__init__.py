"""A repository's policy: its rules for plans and their review. It can never grant a write."""
