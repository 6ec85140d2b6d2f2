"""What `groundplan setup` does: from a page on loopback to a `.env` with the App's keys."""
