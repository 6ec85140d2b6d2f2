"""The tools that the model may call. All of them only read."""
