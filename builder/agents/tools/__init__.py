"""Running tools. Nothing here imports Django, so an exported agent can carry it along."""
