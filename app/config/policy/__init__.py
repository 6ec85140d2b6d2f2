"""A repository's policy: how it shapes the plan and its review. It can never grant a write."""
