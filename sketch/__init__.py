"""A web page that takes shape while its author talks."""
