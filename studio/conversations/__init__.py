"""Designs, turns, messages, gates and their live updates."""
