"""Which people of one tree, table or library are in another."""

from ocrner.matching.matcher import Match, match, match_records
from ocrner.matching.records import Record

__all__ = ["Match", "Record", "match", "match_records"]
