"""Who is who: from the names on pages to people."""

from ocrner.linking.aliases import Aliases
from ocrner.linking.contexts import tell_apart
from ocrner.linking.feedback import settle_doubts
from ocrner.linking.linker import link
from ocrner.linking.people import Link, Linked, Person, Place

__all__ = ["Aliases", "Link", "Linked", "Person", "Place", "link", "settle_doubts", "tell_apart"]
