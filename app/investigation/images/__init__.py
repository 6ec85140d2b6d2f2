"""The screenshots of an issue: finding them, reading them, and saying which were not read."""
