"""Formulas: `syntax` parses, `compiler` checks types, `expressions` computes."""
