"""Changes a proposal as the author's feedback asks, and in no other way."""
