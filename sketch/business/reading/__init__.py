"""Sorting what an owner writes: what visitors may read, and what each part should be."""
