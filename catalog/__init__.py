"""Templates: sharing, review, publishing and installing."""
