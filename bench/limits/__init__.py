"""Feeds each reader of outside input to a real server, and checks what that costs."""
