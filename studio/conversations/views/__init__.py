"""The pages of the studio: Home, and a design's conversation."""
