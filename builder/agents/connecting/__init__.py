"""Tools that call real systems, and the secrets that they call with."""
