"""Running agents: conversations, background work and test runs."""
