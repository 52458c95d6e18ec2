"""From what was read to the parts of an overview."""
