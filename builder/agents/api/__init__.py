"""The routes of the API for agents."""
