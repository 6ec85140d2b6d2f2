"""The search index of one snapshot: how it is built, checked and queried."""
