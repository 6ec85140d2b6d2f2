"""One module per slash-command. A handler reads, decides, and returns what should happen."""
