"""How fast the real server answers and plans, on loopback, beside an empty Probot."""
