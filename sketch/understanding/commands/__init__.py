"""Instructions about the page itself. Each returns whether the sentence was one for it."""
