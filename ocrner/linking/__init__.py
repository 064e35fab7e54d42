"""Who is who: from the names on pages to people."""

from ocrner.linking.linker import link
from ocrner.linking.people import Linked, Person, Place

__all__ = ["Linked", "Person", "Place", "link"]
