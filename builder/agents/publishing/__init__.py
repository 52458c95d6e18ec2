"""Putting an agent in front of customers: versions, the public chat, and transcripts."""
