"""What every API route shares: errors, paging, parsing and the acting member."""
