"""How each kind of part goes to its row in the database, and comes back."""
