"""Reads the tables, fields, links and rules that an author's own words ask for."""
