"""A plan, arranged the way the card's templates show it."""
