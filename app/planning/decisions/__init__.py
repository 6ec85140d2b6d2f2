"""Keeps what people settle in their commands, for every later revision."""
