"""Dictation. Only `phrases` knows of designs: the rest turns sound into words for any caller."""
