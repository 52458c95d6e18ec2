"""Playing an agent's saved tests, and judging what happened."""
