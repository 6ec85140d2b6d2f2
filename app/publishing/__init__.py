"""The publisher: the only code that holds a token that can write."""
