"""Agents as templates in the catalog."""
