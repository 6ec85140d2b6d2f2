"""What code verifies in a model's answer. Each problem is worded for the model and a reader."""
