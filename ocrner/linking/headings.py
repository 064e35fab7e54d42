"""The best name for a person, from all the ways in which it is printed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ocrner import wordlists
from ocrner.linking.lexicon import (
    CACHED_WORDS,
    FEMALE,
    given_names,
    given_share,
    is_given_name,
    key_of,
    surname_share,
)
from ocrner.linking.names import NameParts
from ocrner.linking.profiles import Sighting
from ocrner.linking.spelling import surname_likeness

_SHOUTED = re.compile(r"(?<![^\W\d_])(?:M[cC](?=\w{3})|(?=[^\W\d_]{2}))([^\W\d_]+)")


class FullName(NamedTuple):
    """If no mention prints the surname, `inferred_at` is the book and offset of its source."""

    name: str
    heading: str
    other_headings: tuple[str, ...] = ()
    inferred_at: tuple[str, int] | None = None


def full_name(sightings: Sequence[Sighting]) -> FullName:
    """A woman goes under the surname of her birth, and her married names are other headings."""
    parts = [sighting.parts for sighting in sightings]
    suffix = next((p.suffix for p in parts if p.suffix), "")
    printed = _best_surnames(
        s.parts.maiden or ("" if s.bears_married_name else s.parts.surname) for s in sightings
    )
    inferred = _best_surnames(s.inferred.surname for s in sightings if s.inferred)
    printed_married = _best_surnames(s.parts.surname for s in sightings if s.bears_married_name)
    inferred_married = [name.surname for s in sightings for name in s.married_names]
    surnames = _distinct([*(printed or inferred)[:1], *printed_married, *printed[1:]])
    surnames = _distinct([*surnames, *_best_surnames(inferred_married)])
    if not surnames:
        name = ", ".join(filter(None, (_given_with("", suffix, parts), suffix)))
        return FullName(name, name)
    fronts = [_given_with(surname, suffix, parts) or _address(parts) for surname in surnames]
    heading, *others = (
        ", ".join(filter(None, (surname, front, suffix)))
        for surname, front in zip(surnames, fronts, strict=True)
    )
    name = ", ".join(filter(None, (f"{fronts[0]} {surnames[0]}".strip(), suffix)))
    source = None if surnames[0] in printed + printed_married else _source(surnames[0], sightings)
    return FullName(name, heading, tuple(others), source)


def _address(parts: list[NameParts]) -> str:
    """What stands for given names where there are none: "Dr.", "Mrs. Owen"."""
    title = _commonest(" ".join(p.titles) for p in parts)
    return f"{title} {_best_given(' '.join(p.husband) for p in parts)}".strip()


def _given_with(surname: str, suffix: str, parts: list[NameParts]) -> str:
    """The best given names that go with a surname."""
    if suffix == "I":
        # OCR makes an initial of the number: "Joseph T." for "Joseph I.".
        parts = [p for p in parts if p.suffix]
    elif len(parts) > 1 and all(p.sex != FEMALE for p in parts):
        # An alias has given names of its own.
        parts = [p for p in parts if len(_distinct(filter(None, (surname, p.surname)))) < 2]
    return _best_given(" ".join(p.given) for p in parts)


def _source(surname: str, sightings: Sequence[Sighting]) -> tuple[str, int]:
    return next(
        (sighting.book, name.evidence)
        for sighting in sightings
        for name in (sighting.inferred, *sighting.married_names)
        if name and _unshouted(name.surname) == surname
    )


@lru_cache(CACHED_WORDS)
def _unshouted(text: str) -> str:
    """HORTON and HorTon as Horton, McDONALD as McDonald. DeWitt is left as it is."""
    return _SHOUTED.sub(_in_title_case, text)


def _in_title_case(word: re.Match[str]) -> str:
    letters = word[1]
    is_shouted = (
        letters[-1].isupper() or letters[1:2].isupper() or sum(map(str.isupper, letters)) > 2
    )
    return "Mc" * (len(word[0]) > len(letters)) + (letters.capitalize() if is_shouted else letters)


def _tally(forms: Iterable[str]) -> dict[str, int]:
    # A Counter costs more to make than all else that is done for a person named once.
    counts: dict[str, int] = {}
    for form in map(_unshouted, filter(None, forms)):
        counts[form] = counts.get(form, 0) + 1
    return counts


def _commonest(forms: Iterable[str]) -> str:
    counts = _tally(forms)
    return max(counts, key=counts.__getitem__, default="")


def _best_given(forms: Iterable[str]) -> str:
    """Legible before misread, in full before shortened, and then the most printed."""
    counts = _tally(forms)
    if len(counts) < 2:
        return next(iter(counts), "")

    def merit(form: str) -> tuple[bool, bool, int, int, float]:
        keys = [key_of(word) for word in form.split()]
        full = [key for key in keys if _is_in_full(key)]
        legible = is_given_name(keys[0]) and keys[0] in full
        return keys[0] in full, legible, len(keys) + len(full), counts[form], given_share(keys[0])

    return max(counts, key=merit)


def _is_in_full(key: str) -> bool:
    entry = given_names().get(key)
    is_nickname = entry and not entry.spells
    return len(key) > 1 and not is_nickname and key not in wordlists.shipped("abbreviations")


def _best_surnames(forms: Iterable[str]) -> list[str]:
    """Each distinct surname in its best spelling: the most printed, then the commonest."""
    counts = _tally(forms)
    if len(counts) < 2:
        return list(counts)
    return _distinct(sorted(counts, key=lambda f: (-counts[f], -surname_share(key_of(f)))))


def _distinct(surnames: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for surname in surnames:
        if not any(surname_likeness(key_of(surname), key_of(other)) for other in kept):
            kept.append(surname)
    return kept
