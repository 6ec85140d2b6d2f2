"""What a plan costs in requests, with scripted replies. It says nothing of a plan's quality."""
