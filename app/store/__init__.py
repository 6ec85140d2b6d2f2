"""Tables, and the queries on them. Each query takes the connection of the caller's transaction."""
