"""How fast the pages answer with many plans stored."""
