"""How often the investigation finds the files that a fix changed, and how quickly."""
