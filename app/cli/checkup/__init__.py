"""The checks of `groundplan doctor`."""
