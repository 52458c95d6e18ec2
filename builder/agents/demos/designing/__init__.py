"""From a brief to a project. It is designed as one agent, whose work is then shared out."""
