"""Ranks the files that an issue is likely to change. Start reading at `investigate`."""
