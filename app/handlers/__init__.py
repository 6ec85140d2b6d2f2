"""One module for each command. A handler reads, decides, and returns what should happen."""
