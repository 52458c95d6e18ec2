"""Agents as data: what is proposed, what is saved, and what is run."""
