"""A workspace, a page and an agent, designed together from one description."""
