"""Decides a plan's tables and links."""
