"""Decides which issue each step belongs to. `app.publishing.split` opens and links the issues."""
