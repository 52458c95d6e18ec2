"""Users, organisations, roles and tokens."""
