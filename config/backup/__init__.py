"""One archive of a whole installation, which restores on either database and either storage."""
