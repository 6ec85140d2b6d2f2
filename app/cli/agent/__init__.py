"""What `groundplan mcp` offers a coding agent. Nothing here can write."""
