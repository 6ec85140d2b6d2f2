"""Plans, revisions, reviews and writes: data and rules, with no I/O."""
