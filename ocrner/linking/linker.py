"""Names -> People."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ocrner.linking.anchors import anchor_id
from ocrner.linking.people import Linked, Person
from ocrner.page import NamedPage


def link(pages: Sequence[NamedPage], executor: Executor | None = None) -> Linked:
    """Decide who each name is. The result does not depend on the order of `pages`."""
    people: dict[tuple[str, str], Person] = {}
    linked = {}
    for named in sorted(pages, key=lambda n: (n.page.book, n.page.number, n.page.id)):
        page, names = named.page, []
        for name in named.names:
            text = page.printed(name)
            given, _, surname = text.rpartition(" ")
            heading = f"{surname}, {given}" if given else text
            person = Person(anchor_id(page, name), text, heading, name.type)
            names.append(replace(name, entity=people.setdefault((page.book, text), person).id))
        linked[page.id] = replace(named, names=tuple(names))
    ordered = sorted(people.values(), key=lambda person: (person.heading, person.id))
    return Linked([linked[named.page.id] for named in pages], ordered)
