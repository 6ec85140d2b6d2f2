"""Sends the writes in the outbox to GitHub. No other package holds a token that can write."""
