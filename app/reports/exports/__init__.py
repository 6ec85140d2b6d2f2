"""A plan in the forms that reach whoever builds it."""
