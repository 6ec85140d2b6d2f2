"""Talking to GitHub: authentication, reading, and the one class that can write."""
