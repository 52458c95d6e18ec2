"""A fixed version of a page, at a public address."""
