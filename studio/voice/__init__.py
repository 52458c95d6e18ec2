"""Dictation: turning sound into words, for any caller."""
