"""From a brief to an overview: pure functions over a model session."""
