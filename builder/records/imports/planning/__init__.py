"""From surveyed sheets to a plan and its questions, with no model."""
