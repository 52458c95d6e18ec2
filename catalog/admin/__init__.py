"""The review queue and its log, in the Django admin."""

from catalog.admin import log, templates

__all__ = ["log", "templates"]
