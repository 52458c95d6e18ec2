"""Fills an outline in with fields, sample rows and rules."""
