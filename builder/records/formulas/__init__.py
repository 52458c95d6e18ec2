"""Formulas: `syntax` parses, `compiler` checks types, `expressions` computes.

`routes` names what lies across a link, and `gathering` reads it.
"""
