"""Answers a person's question from the code and the plan, with the checks of a plan."""
