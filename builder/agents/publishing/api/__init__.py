"""The routes of publishing: for members, and for visitors who have no account."""
