"""`groundplan doctor --live`: one `/plan` on the real services, which writes nothing to GitHub."""
