"""Changing a built workspace by hand, with the forms of the plan card."""
