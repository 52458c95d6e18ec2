"""Records as CSV or XLSX, written so that importing them gives the same data."""
