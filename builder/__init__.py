"""Approved designs made real."""
