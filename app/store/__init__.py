"""The tables and their queries. Each query takes the connection of the caller's transaction."""
