"""The model loop, a command's budget, and the client for Claude."""
