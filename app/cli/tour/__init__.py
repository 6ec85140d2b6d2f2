"""The demo: the real server and the sandbox in one process, and a maintainer who types."""
