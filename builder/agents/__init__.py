"""Customer-service agents, from a brief to a published version."""
