"""From an issue and a pinned commit to a checked revision, and from a revision to Markdown."""
