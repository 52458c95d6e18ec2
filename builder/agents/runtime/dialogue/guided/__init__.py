"""For a small model: code leads, and replies are made of results and the author's sentences."""
