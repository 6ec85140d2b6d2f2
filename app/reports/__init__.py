"""A stored plan as people see it: its status, its staleness and its exports."""
