"""A printed name taken apart: title, given names, nickname, maiden name, surname and suffix."""

import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

import regex

from ocrner import wordlists
from ocrner.linking.lexicon import (
    CACHED_WORDS,
    FEMALE,
    MALE,
    given_names,
    given_odds,
    is_given_name,
    is_surname,
    key_of,
    meanings,
    root_of,
    sex_of,
    vocabulary,
)

_LONGEST = 200
_WORD = regex.compile(
    r"(?<!\w)\d(?:st|n?d|rd|th)\b|\p{L}[\p{L}\p{M}]*(?:(?:['’-]|\d(?=\p{L}))\p{L}[\p{L}\p{M}]*)*\.?|,"
)
_QUOTED = regex.compile(r"[\"“]\s*(\p{L}{2,})\s*[\"”]")
_BRACKETED = regex.compile(r"[({\[]\s*(?:n[eé]e\s+)?([\p{L}'’ ]{2,})[)}\]]|\bn[eé]e\s+(\p{L}+)")
_GENERATION = regex.compile(r"(?<=\p{L}[.,]?)[1-9¹²³⁴-⁹](?![\p{L}\d])")
# Mary Ann has no surname, though a few people are called Ann.
_SURELY_GIVEN = 2.0


@dataclass(frozen=True, slots=True)
class NameParts:
    """The words of a name as they are printed. Particles are part of the surname.

    In "Mrs. Owen Tate" the given names are the `husband`'s. `inverted` means surname first.
    """

    titles: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    nickname: str = ""
    maiden: str = ""
    surname: str = ""
    suffix: str = ""
    generation: int | None = None
    husband: tuple[str, ...] = ()
    inverted: bool = False
    sex: str | None = None

    @property
    def is_married_woman(self) -> bool:
        wifely = vocabulary("titles")["married_woman"]
        return bool(self.maiden) or any(key_of(title) in wifely for title in self.titles)

    def without_surname(self) -> "NameParts":
        """The same words, all read as given names."""
        return _with_sex(replace(self, given=(*self.given, *self.surname.split()), surname=""))

    def as_surname(self) -> "NameParts":
        """The same words, with the last read as the surname."""
        return _with_sex(replace(self, given=self.given[:-1], surname=self.given[-1].rstrip(".")))


@lru_cache(CACHED_WORDS)
def parse_name(printed: str, surname_first: bool = False) -> NameParts:
    """The parts of a name. `surname_first` says that the order is so even without a comma."""
    text, nickname, maiden = _take_asides(printed[:_LONGEST])
    words, suffix = _take_suffix(_mended(_WORD.findall(text)))
    words, titles = _take_titles(words)
    if "," in words:
        comma = words.index(",")
        surname, given = words[:comma], [word for word in words[comma:] if word != ","]
    elif len(words) > 1 and _is_inverted(words, surname_first):
        length = 1 + _particles_at(words[:-2])
        surname, given = words[:length], words[length:]
    else:
        given, surname = _split(words, titles, bool(maiden))
    mark = _GENERATION.search(text)
    parts = NameParts(
        titles=tuple(titles),
        given=tuple(piece for word in given for piece in _given_words(word)),
        nickname=nickname,
        maiden=maiden,
        surname=" ".join(surname).rstrip("."),
        suffix=suffix,
        generation=unicodedata.digit(mark[0]) if mark else None,
        inverted=bool(surname) and (words[0] is surname[0] if given else _title_follows(text)),
    )
    return _with_sex(_as_wife(parts))


def inversion_odds(printed: str) -> float:
    """How much likelier a name without a comma is to have its surname first than last."""
    parts = parse_name(printed)
    if parts.inverted:
        return 0 if "," in printed else _SURELY_GIVEN
    words = (*parts.given, *parts.surname.split())
    if len(words) < 2 or parts.titles:
        return 0
    return given_odds(key_of(words[-1])) - given_odds(key_of(words[0]))


def _title_follows(text: str) -> bool:
    """As in a directory's "Dickson, Mrs."."""
    return "," in text and _is_title(text.rpartition(",")[2])


def _take_asides(text: str) -> tuple[str, str, str]:
    """The name less its nickname and maiden name, and those two."""
    nickname = maiden = ""
    if quoted := _QUOTED.search(text):
        nickname, text = quoted[1], text.replace(quoted[0], " ")
    if (aside := _BRACKETED.search(text)) and (first := _WORD.search(text, 0, aside.start())):
        word = (aside[1] or aside[2]).strip()
        text = text.replace(aside[0], " ")
        is_nickname = (entry := given_names().get(key_of(word))) and (
            entry.stands_for or root_of(key_of(first[0])) in entry.spells
        )
        if is_nickname or (sex_of(key_of(first[0])) == MALE and not _is_title(first[0])):
            nickname = word
        else:
            maiden = word
    return text, nickname, maiden


def _mended(words: list[str]) -> list[str]:
    """Undo OCR's lost hyphen in "Ben jamin", and its comma for a stop in "Asa N, Orr"."""
    mended: list[str] = []
    for word in words:
        is_fragment = word[0].islower() and not any(
            key_of(word) in wordlists.shipped(name) for name in ("particles", "suffixes", "stop")
        )
        if word == "," and mended and "," not in mended and _is_shortened(mended[-1]):
            continue
        if is_fragment and mended and mended[-1].isalpha() and _is_broken(mended[-1], word):
            mended[-1] += word
        elif not (is_fragment and sum(earlier[0].isupper() for earlier in mended) > 1):
            mended.append(word)
    return mended


def _is_shortened(word: str) -> bool:
    return _is_initial(word) or key_of(word) in vocabulary("titles")["shortened"]


def _is_broken(start: str, end: str) -> bool:
    if not start.istitle():
        return False
    whole, part = key_of(start + end), key_of(start)
    return (
        is_given_name(whole) or is_surname(whole) or not (is_given_name(part) or is_surname(part))
    )


def _take_suffix(words: list[str]) -> tuple[list[str], str]:
    kept: list[str] = []
    suffix = ""
    for word in words:
        key = word.lower().rstrip(".")
        # In "Orr, John I." the last word is an initial; in "Joseph I." it is a number.
        is_initial = (
            key == "i" and bool(kept[1:]) and ("," in kept or given_odds(key_of(kept[-1])) > 0)
        )
        if kept and not is_initial and key in meanings("suffixes"):
            suffix = meanings("suffixes")[key]
        elif not (kept and key in wordlists.shipped("suffixes")) and not word[0].isdigit():
            kept.append(word)
    return _without_stray_commas(kept), suffix


def _is_title(word: str) -> bool:
    return key_of(word) in wordlists.shipped("titles") or word.lower() in ("the", "right")


def _take_titles(words: list[str]) -> tuple[list[str], list[str]]:
    """Titles open the name or its given names; elsewhere King and Bishop are surnames."""
    kept: list[str] = []
    titles: list[str] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        opens = not kept or kept[-1] == ","
        is_abbreviated = key_of(word) in vocabulary("titles")["shortened"] and kept
        if is_abbreviated or (opens and _is_title(word) and following not in (",", None)):
            titles.append(word)
        else:
            kept.append(word)
    return _without_stray_commas(kept), titles


def _without_stray_commas(words: list[str]) -> list[str]:
    lettered = [i for i, word in enumerate(words) if word != ","]
    return words[lettered[0] : lettered[-1] + 1] if lettered else []


def _is_initial(word: str) -> bool:
    return len(key_of(word)) == 1


def _is_inverted(words: list[str], surname_first: bool) -> bool:
    if _is_initial(words[0]):
        return False
    first, second = given_odds(key_of(words[0])), given_odds(key_of(words[1]))
    if surname_first:
        return first < _SURELY_GIVEN or second > _SURELY_GIVEN
    return len(words) > 2 and _is_initial(words[-1]) and first < -1 and second > 1


def _particles_at(words: list[str]) -> int:
    """How many particles the words start with."""
    particles = wordlists.shipped("particles")
    return next((i for i, word in enumerate(words) if key_of(word) not in particles), len(words))


def _split(words: list[str], titles: list[str], has_maiden: bool) -> tuple[list[str], list[str]]:
    """The given names and the surname of a name in reading order."""
    if titles and len(words) == 1 and _is_initial(words[0]):
        return [], words
    if not words or _is_initial(words[-1]):
        return words, []
    odds = min(given_odds(key_of(piece)) for piece in words[-1].split("-"))
    if len(words) == 1:
        if has_maiden or (titles and key_of(titles[-1]) in vocabulary("titles")["before_given"]):
            return words, []
        return (words, []) if odds > (1 if titles else 0) else ([], words)
    start = len(words) - 1 - _particles_at(words[-2::-1])
    if start == 0 and is_given_name(key_of(words[0])) and words[0].istitle() and len(words) == 2:
        start = int(given_odds(key_of(words[0])) > _SURELY_GIVEN)
    if start == len(words) - 1 and odds > _SURELY_GIVEN and sex_of(key_of(words[-1])) == FEMALE:
        return words, []
    return words[:start], words[start:]


def _given_words(word: str) -> list[str]:
    """Ruth-Maria is two names. Only an initial or an abbreviation keeps its full stop."""
    pieces = word.split("-")
    key = key_of(pieces[-1])
    if len(key) > 1 and key not in wordlists.shipped("abbreviations"):
        pieces[-1] = pieces[-1].rstrip(".")
    return pieces if all(piece[0].isupper() for piece in pieces) else ["".join(pieces)]


def _as_wife(parts: NameParts) -> NameParts:
    if parts.is_married_woman and parts.given and parts.surname and not parts.maiden:
        first = parts.given[0]
        if _is_initial(first) or sex_of(key_of(first)) == MALE:
            return replace(parts, given=(), husband=parts.given)
    return parts


def _with_sex(parts: NameParts) -> NameParts:
    titles = {key_of(title) for title in parts.titles}
    by_name = sex_of(key_of(parts.given[0])) if parts.given else None
    if parts.is_married_woman or titles & vocabulary("titles")["woman"]:
        return replace(parts, sex=FEMALE)
    if "mr" in titles:
        return replace(parts, sex=MALE)
    return replace(parts, sex=by_name or (MALE if titles or parts.suffix else None))
