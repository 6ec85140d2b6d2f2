"""From an issue and a pinned commit to a checked revision."""
