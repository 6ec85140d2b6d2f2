"""Whether the code and the issue are still what a revision was planned from. No model judges."""
