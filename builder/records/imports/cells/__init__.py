"""Reading one cell as a number, a date or a choice, however it is spelled."""
