"""Takes a command through its durable steps: intake, admission, its handler, and its writes."""
