"""From the text of an issue to the files that it needs changed."""
