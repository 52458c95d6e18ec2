"""Sentences, numbers and likeness of meaning."""
