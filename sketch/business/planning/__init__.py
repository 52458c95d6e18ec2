"""Each part as its own planner proposes it, and the table that joins the three."""
