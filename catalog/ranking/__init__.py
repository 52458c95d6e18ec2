"""Finding the published templates that are nearest to what someone wrote."""
