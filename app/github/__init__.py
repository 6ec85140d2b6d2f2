"""The GitHub client: authentication, reads, webhooks, and the one class that writes to issues."""
