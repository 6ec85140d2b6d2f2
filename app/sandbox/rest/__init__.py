"""The REST API of the sandbox, one module for each family of routes."""
