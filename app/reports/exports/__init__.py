"""A plan exported for the person or agent who implements it."""
