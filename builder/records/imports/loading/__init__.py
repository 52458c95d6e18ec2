"""Putting rows into tables, and taking them out again."""
