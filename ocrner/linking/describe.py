"""A book's pages -> its mentions, each with its name parts, facts and kin."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ocrner.linking import phrases
from ocrner.linking.books import Book, body_start
from ocrner.linking.cues import Gap, read_gap
from ocrner.linking.dates import Date
from ocrner.linking.families import read_families
from ocrner.linking.lexicon import vocabulary
from ocrner.linking.mentions import Mention
from ocrner.linking.names import NameParts, inversion_odds, parse_name
from ocrner.linking.prose import find_settings
from ocrner.linking.surnames import Heading, find_headings, infer_surnames
from ocrner.page import PERSON, NamedPage

# Of a longer gap between two names, only this much of each end tells of either.
_GAP_START, _GAP_END = 600, 200
_NO_GAP = Gap("", ())


def describe(book: Book) -> list[Mention]:
    """A mention for each name of the book, in reading order."""
    gaps = _gaps(book)
    mentions: list[Mention] = []
    headings: list[Heading] = []
    for start, named in zip(book.starts, book.pages, strict=True):
        headings += find_headings(named.page.text, start)
        mentions += _read_names(named, start, book.first_serial + len(mentions), gaps)
    _date(mentions)
    people = [m for m in mentions if m.type == PERSON and m.offset in gaps]
    read_families(people)
    infer_surnames(people, headings)
    find_settings(people, book)
    return mentions


def _gaps(book: Book) -> dict[int, tuple[Gap, Gap]]:
    """The gaps before and after each name, by its offset. A running head's names have none."""
    text = book.text()
    spans: list[tuple[int, int]] = []
    for start, named in zip(book.starts, book.pages, strict=True):
        body = body_start(named.page.text)
        spans += ((start + n.start, start + n.end) for n in named.names if n.start >= body)
    between = [
        text[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans, (len(text), 0)])
    ]
    between[0] = "\n\n" + between[0]
    gaps = pairwise(read_gap(_shortened(gap)) for gap in between)
    return {start: around for (start, _), around in zip(spans, gaps, strict=True)}


def _shortened(gap: str) -> str:
    if len(gap) <= _GAP_START + _GAP_END:
        return gap
    pause = "\n\n" if "\n\n" in gap[_GAP_START:-_GAP_END] else " "
    return f"{gap[:_GAP_START]} .{pause}{gap[-_GAP_END:]}"


def _read_names(
    named: NamedPage, start: int, serial: int, gaps: dict[int, tuple[Gap, Gap]]
) -> Iterator[Mention]:
    page = named.page
    printed = [page.printed(name) for name in named.names]
    opens = [_opens_line(page.text, name.start) for name in named.names]
    odds = [inversion_odds(text) for text, first in zip(printed, opens, strict=True) if first]
    surname_first = sum(odd > 1 for odd in odds) > max(2, sum(odd < -1 for odd in odds))
    under_surname = False
    for i, name in enumerate(named.names):
        before, after = gaps.get(start + name.start, (_NO_GAP, _NO_GAP))
        parts, is_ditto = parse_name(printed[i], surname_first and opens[i]), False
        if name.type != PERSON:
            parts = NameParts(surname=printed[i])
        elif opens[i]:
            is_ditto = under_surname and _is_ditto(printed[i], parts, before, after)
            parts = parse_name(printed[i]).without_surname() if is_ditto else parts
            under_surname = is_ditto or parts.inverted
        if (is_ditto or parts.inverted) and opens[i] and not phrases.LINE_START.search(before.cues):
            before = Gap(before.cues + "LINE ", (*before.values, None))
        in_capitals = (parts.given or (parts.surname,))[0].isupper() and _is_shouted(printed[i])
        yield Mention(
            serial + i, start + name.start, start + name.end, name.type, parts, before, after,
            in_capitals, is_ditto, _is_said(page.text, name.start), parts.sex,
            generation=parts.generation,
        )  # fmt: skip


def _opens_line(text: str, start: int) -> bool:
    lead = text[max(start - 12, 0) : start].rpartition("\n")[2].strip()
    return not any(map(str.isalnum, lead)) or lead.rstrip(".").lower() == "do"


def _is_said(text: str, start: int) -> bool:
    words = text[max(start - 24, 0) : start].lower().split()[-2:]
    return not vocabulary("references")["said"].isdisjoint(words)


def _is_shouted(printed: str) -> bool:
    return sum(map(str.isupper, printed)) > max(2, sum(map(str.islower, printed)))


def _is_ditto(printed: str, parts: NameParts, before: Gap, after: Gap) -> bool:
    """Whether a name that opens a line of a surname-first list lacks the surname above it."""
    if parts.inverted and "," in printed:
        return False
    if before.cues.endswith(("DASH ", "DITTO ", ", , ")):
        return True
    is_indexed = after.cues.startswith(", NUMBER ") and not parts.inverted
    return is_indexed or (not parts.surname and bool(phrases.LINE_START.search(before.cues)))


def _date(mentions: list[Mention]) -> None:
    """Give each mention the middle one of the years printed near it."""
    offsets: list[int] = []
    years: list[int] = []
    for mention in mentions:
        gaps = (mention.before, mention.after) if mention is mentions[0] else (mention.after,)
        for value in (value for gap in gaps for value in gap.values):
            if isinstance(value, Date) and value.year:
                offsets.append(mention.offset)
                years.append(value.year)
    for mention in mentions:
        middle = bisect_right(offsets, mention.offset - 1)
        if near := sorted(years[max(middle - 3, 0) : middle + 4]):
            mention.year = near[len(near) // 2]
