"""What every handler is given, and what it returns."""
