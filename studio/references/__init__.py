"""Private uploads."""
