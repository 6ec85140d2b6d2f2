"""What `groundplan deliveries` does: GitHub's record and ours, side by side."""
