"""What the model is shown: evidence, references and read-only tools."""
