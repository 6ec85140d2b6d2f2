"""How good whole plans are, with whatever model is configured."""
