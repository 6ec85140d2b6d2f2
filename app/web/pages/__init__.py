"""The plan pages. They only read: every decision stays a command on the issue."""
