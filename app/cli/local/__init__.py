"""Planning without a server: what `groundplan plan` is asked for, and where it finds it."""
