"""Who is who: from the names on pages to people."""

from ocrner.linking.linker import link
from ocrner.linking.people import Link, Linked, Person, Place

__all__ = ["Link", "Linked", "Person", "Place", "link"]
