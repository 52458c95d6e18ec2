"""What every kind of design shares."""
