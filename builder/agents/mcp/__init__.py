"""The designer's tools for an outside assistant, over the Model Context Protocol."""
