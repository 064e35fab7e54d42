"""The surnames that a book leaves unprinted: from parents, couples, headings and marriages."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ocrner import wordlists
from ocrner.linking import phrases
from ocrner.linking.lexicon import FEMALE, MALE, given_odds, is_surname, key_of
from ocrner.linking.mentions import Inferred, Mention, Role
from ocrner.linking.spelling import plain_spelling, surname_likeness

_HEADING = re.compile(
    r"^[ \t\d]{0,40}(?:THE )?((?:Mc|[A-Z]')?[A-Z]{3,30})(?:, ?[A-Z-]{3,30}){0,5}"
    r"(?: FAMILY| GENEALOGY|, etc\., cont)?[ \t\d.,]{0,40}$",
    re.MULTILINE,
)
# A heading is forgotten when nothing has borne it for this many characters.
_HEADING_REACH = 6000
_TOP_OF_PAGE = 20
_MOSTLY_GIVEN = 1.5
_LONGEST_LINEAGE = 20


class Heading(NamedTuple):
    """A line in capitals. If it names no family, its surname is empty."""

    name: Inferred
    is_running_head: bool


def find_headings(text: str, offset: int) -> Iterator[Heading]:
    for line in _HEADING.finditer(text):
        key = key_of(line[1])
        is_word = key in wordlists.shipped("words") and not is_surname(key)
        surname = "" if is_word or given_odds(key) > _MOSTLY_GIVEN else line[1]
        is_on_top = line.start() < _TOP_OF_PAGE and any(map(str.isdigit, text[: line.end()]))
        yield Heading(Inferred(surname, offset + line.start(1)), is_on_top)


def infer_surnames(mentions: Sequence[Mention], headings: Iterable[Heading]) -> None:
    """Settle which words are surnames, then supply those that are missing."""
    _settle_lone_words(mentions)
    for mention in mentions:
        _share_couples_surname(mention)
    ahead = deque(headings)
    heading: Inferred | None = None
    last_used = 0
    for mention in mentions:
        if mention.offset - last_used > _HEADING_REACH:
            heading = None
        while ahead and ahead[0].name.evidence < mention.offset:
            name, is_running_head = ahead.popleft()
            # A running head may name a family that only starts further down the page.
            if not (is_running_head and heading):
                heading, last_used = name if name.surname else None, name.evidence
        if mention.parts.inverted:
            heading, last_used = Inferred(mention.parts.surname, mention.offset), mention.offset
        _inherit(mention, heading)
        if mention.inferred and heading and mention.inferred.evidence == heading.evidence:
            last_used = mention.offset
    for mention in mentions:
        if mention.sex == FEMALE:
            _take_married_names(mention)


def birth_surname(mention: Mention) -> Inferred | None:
    """The surname with which the person was born, as far as this mention tells."""
    if mention.parts.maiden:
        return Inferred(mention.parts.maiden, mention.offset, sure=True)
    if mention.parts.surname and not mention.bears_married_name:
        return Inferred(mention.parts.surname, mention.offset, sure=True)
    return mention.inferred


def _are_alike(one: str, other: str) -> bool:
    return bool(surname_likeness(key_of(one), key_of(other)))


def _settle_lone_words(mentions: Sequence[Mention]) -> None:
    """Whether Lee is a given name or a surname depends on its place, and on the book's habit."""
    as_given: Counter[str] = Counter()
    for mention in mentions:
        words = *mention.parts.given, *mention.parts.surname.split()
        if len(words) > 1 or (words and _is_called_by_given_name(mention)):
            as_given[plain_spelling(key_of(words[0]))] += 1
        if mention.parts.given and mention.parts.surname:
            as_given[plain_spelling(key_of(mention.parts.surname))] -= 1
    for mention in mentions:
        parts = mention.parts
        if len(parts.given) + bool(parts.surname) != 1 or parts.husband or parts.maiden:
            continue
        key = key_of(parts.surname or parts.given[0])
        habit = as_given[plain_spelling(key)]
        if _is_called_by_given_name(mention) and (habit > 0 or mention.role is not Role.PROSE):
            is_given = True
        elif habit:
            is_given = habit > 0
        else:
            is_record = mention.role is Role.HEAD and mention.after.cues.startswith(", ")
            is_given = bool(parts.given) or (is_record and given_odds(key) > -1)
        if is_given and parts.surname and not parts.is_married_woman:
            mention.parts = parts.without_surname()
            mention.sex = mention.sex or mention.parts.sex
        elif not is_given and parts.given and len(key) > 1:
            mention.parts = parts.as_surname()
            if not mention.spouses:
                mention.sex = mention.parts.sex


def _is_called_by_given_name(mention: Mention) -> bool:
    is_partner = mention.role is Role.PARENT and mention.spouses
    is_kin = mention.role in (Role.CHILD, Role.ANCESTOR) or mention.parents
    is_addressed = (
        mention.parts.titles and mention.parts.surname and mention.role is not Role.ANCESTOR
    )
    return bool(is_kin or is_partner or mention.is_ditto) and not is_addressed


def _share_couples_surname(wife: Mention) -> None:
    """In "Amos and Ruth Hale", Hale is his by birth and hers by marriage."""
    surname = wife.parts.surname
    wife.bears_married_name = bool(surname) and wife.parts.is_married_woman
    if wife.sex != FEMALE or not surname or wife.role is Role.SPOUSE:
        return
    for husband in wife.spouses:
        if husband.parts.surname:
            wife.bears_married_name |= _are_alike(husband.parts.surname, surname)
        elif husband.serial == wife.serial - 1 or phrases.WIFE_OF.search(husband.before.cues):
            husband.inferred = Inferred(surname, wife.offset, sure=True)
            wife.bears_married_name = True


def _inherit(mention: Mention, heading: Inferred | None) -> None:
    father = mention.father
    paternal = birth_surname(father) if father else None
    if mention.parts.surname and not mention.parts.inverted and mention.parts.given:
        if _ends_in_middle_name(mention, paternal):
            mention.parts = mention.parts.without_surname()
        elif paternal and mention.sex == FEMALE:
            mention.bears_married_name |= not _are_alike(mention.parts.surname, paternal.surname)
    if birth_surname(mention) or not mention.parts.given:
        return
    if paternal:
        is_named = any(p.role is Role.PARENT and p.serial > mention.serial for p in mention.parents)
        mention.inferred = paternal._replace(sure=is_named and paternal.sure)
    elif mention.role in (Role.PARENT, Role.ANCESTOR):
        mention.inferred = _from_descendant(mention)
    elif mention.is_ditto or (mention.role is Role.HEAD and not mention.parts.surname):
        mention.inferred = heading and heading._replace(sure=mention.is_ditto)
    _expand_initial(mention, mention.inferred or heading)


def _expand_initial(mention: Mention, family: Inferred | None) -> None:
    """Under Holbrook, "his son John H." is John Holbrook. A register's child keeps his initial."""
    *given, last = mention.parts.given
    is_registered = mention.role is Role.HEAD or mention.brood is not None or mention.is_ditto
    if family and given and key_of(last) == key_of(family.surname)[:1] and not is_registered:
        mention.parts, mention.inferred = replace(mention.parts, given=tuple(given)), family


def _ends_in_middle_name(mention: Mention, paternal: Inferred | None) -> bool:
    """Whether "2. Harriet Lacy" is Harriet Lacy Horton."""
    last = mention.parts.surname
    if mention.parts.maiden or mention.bears_married_name:
        return False
    if paternal and _are_alike(last, paternal.surname):
        return False
    is_listed = mention.role is Role.CHILD and (
        phrases.LINE_START.search(mention.before.cues) or "BORN" in mention.after.cues[:20]
    )
    if is_listed and mention.parents:
        eldest = (child for child in mention.parents[0].children[:3] if child is not mention)
        # Where the other children bear this surname, it is the father who was mistaken.
        is_shared = any(child.parts.surname == last for child in eldest)
        return not is_shared and bool(paternal or given_odds(key_of(last)) > 0)
    if mention.role is Role.HEAD and paternal:
        return mention.sex == MALE or mention.number is not None or given_odds(key_of(last)) > 0
    return mention.role is Role.CHILD and given_odds(key_of(last)) > 1


def _from_descendant(father: Mention) -> Inferred | None:
    """A father's surname, from his child, or from further down a line of fathers."""
    person = father
    for _ in range(_LONGEST_LINEAGE):
        if person.sex == FEMALE or not person.children:
            break
        person = person.children[0]
        if surname := birth_surname(person):
            return surname._replace(sure=surname.sure and person.sex == MALE)
    return None


def _take_married_names(wife: Mention) -> None:
    names = (birth_surname(husband) for husband in wife.spouses)
    wife.married_names = tuple(name for name in names if name)
    printed = wife.parts.surname
    if printed and any(_are_alike(printed, name.surname) for name in wife.married_names):
        # "m. Edith Horton, daughter of Lewis Horton" married a cousin.
        wife.bears_married_name |= not wife.parents and "MARRIED" not in wife.before.cues
