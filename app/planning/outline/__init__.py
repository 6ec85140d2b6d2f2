"""The plan that code makes when there is no model. It arranges facts, and invents nothing."""
