"""The HTTP API for running agents."""
