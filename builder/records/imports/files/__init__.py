"""From the bytes of a file to batches of cells under headings."""
