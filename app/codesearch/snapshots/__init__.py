"""The files of one commit or folder: fetched, listed and decoded, never executed."""
