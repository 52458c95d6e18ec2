"""The plan card: a plan drawn for its author to read, and to edit before approving it."""
