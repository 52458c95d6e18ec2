"""From an approved overview to a draft, and the server's check of it."""
