"""Background agents: their nodes, what starts them, and their run log."""
