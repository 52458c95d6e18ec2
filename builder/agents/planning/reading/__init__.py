"""What the author said: their sentences, the jobs in them, and their attached policies."""
