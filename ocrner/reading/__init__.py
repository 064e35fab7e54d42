"""Files -> the text of their pages, with the place of each word."""
