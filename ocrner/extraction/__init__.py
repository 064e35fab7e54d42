"""Page -> Names. Voters read a tokenised book, and an ensemble counts their ballots."""

from ocrner.extraction.extractor import Extractor

__all__ = ["Extractor"]
