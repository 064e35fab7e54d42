"""The SQLite file in which a user's books, their readings and their people are kept."""

from ocrner.library.store import Library, open_library

__all__ = ["Library", "open_library"]
