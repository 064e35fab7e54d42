"""Find every person named in scanned books, and link their mentions."""
