"""The one seam between Sayso and language models."""
