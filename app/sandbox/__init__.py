"""A local GitHub for the demo and the tests. Start with `github.Sandbox`."""
