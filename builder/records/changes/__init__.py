"""Changing a built workspace: an edited plan is compared, shown, applied, and can be undone."""
