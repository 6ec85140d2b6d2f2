"""Real servers under crashes and outages, judged by what GitHub and the model saw of them."""
