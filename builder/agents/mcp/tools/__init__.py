"""Importing this registers the tools."""

from builder.agents.mcp.tools import building, conversation, references, research, state

__all__ = ["building", "conversation", "references", "research", "state"]
