"""Agents that work on a workspace's records: through a tool, or started by a change."""
