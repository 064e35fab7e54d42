"""Ids that outlast a rerun: each derives from where a mention is printed."""

from hashlib import blake2b

from ocrner.page import Name, Page

_QUOTED = 30


def anchor_id(page: Page, name: Name) -> str:
    """An id from the mention's page and box, or from its quoted context in plain text."""
    if boxes := page.boxes(name):
        spot = f"{boxes[0].left:.2f} {boxes[0].bottom:.2f}"
    else:
        spot = page.text[max(name.start - _QUOTED, 0) : name.end + _QUOTED]
    anchor = f"{page.id}\0{spot}".encode(errors="surrogatepass")
    # The letter keeps a spreadsheet from reading an id such as 12e45 as a number.
    return "p" + blake2b(anchor, digest_size=6).hexdigest()
