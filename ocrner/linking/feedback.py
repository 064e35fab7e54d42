"""The people found settle names that the vote left in doubt."""

from bisect import bisect_left, insort
from collections import defaultdict
from dataclasses import replace
from operator import attrgetter

from ocrner.linking.lexicon import key_of
from ocrner.linking.names import parse_name
from ocrner.linking.people import Linked
from ocrner.page import Name, NamedPage, Page

VOTER = "linker"

_Form = tuple[str, ...]


def settle_doubts(linked: Linked) -> Linked:
    """Accept each doubtful name that is the whole name of just one person of its book."""
    bearers: defaultdict[_Form, set[str | None]] = defaultdict(set)
    for named in linked.pages:
        for name in named.names:
            bearers[_form(named.page, name)].add(name.entity)
    sole = {form: found.pop() for form, found in bearers.items() if form and len(found) == 1}
    return Linked([_settle(named, sole) for named in linked.pages], linked.people)


def _form(page: Page, name: Name) -> _Form:
    """What two printings of a whole name in one book share. Part of a name gives nothing."""
    parts = parse_name(page.printed(name))
    if not (parts.given and parts.surname):
        return ()
    return page.book, name.type, parts.suffix, *map(key_of, (parts.surname, *parts.given))


def _settle(named: NamedPage, sole: dict[_Form, str | None]) -> NamedPage:
    names, doubtful = list(named.names), []
    for name in named.doubtful:
        entity = sole.get(_form(named.page, name))
        following = bisect_left(names, name.end, key=attrgetter("start"))
        if entity and not (following and names[following - 1].end > name.start):
            settled = replace(name, voters=(*name.voters, VOTER), entity=entity)
            insort(names, settled, key=attrgetter("start"))
        else:
            doubtful.append(name)
    return replace(named, names=tuple(names), doubtful=tuple(doubtful))
