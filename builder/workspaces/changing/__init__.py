"""Changing a built workspace by talking, in its own conversation."""
