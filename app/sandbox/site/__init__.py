"""What the sandbox serves at its web address: pages, login, registration and git."""
