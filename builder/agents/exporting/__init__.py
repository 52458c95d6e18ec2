"""Taking an agent out of Sayso, and bringing one in."""
