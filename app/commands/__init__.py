"""Parses the command in a comment, and decides who may use it and which writes it allows."""
