"""What the shipped lists say of a word: its sex, its other forms, and how common it is."""

import math
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from ocrner import wordlists

MALE, FEMALE = "M", "F"
CACHED_WORDS = 1 << 17

# With fewer bearers in its list, an entry is as likely a misspelling as a name in its own right.
_ESTABLISHED_GIVEN = 60
_ESTABLISHED_SURNAME = 1000
# Old books are full of names that had gone out of use before the lists were counted.
_OLD_GIVEN_SHARE = 1e-3
_UNLISTED_SHARE = 1e-6


class GivenName(NamedTuple):
    """The full names of which a word is a spelling, and those for which it is a nickname."""

    spells: tuple[str, ...] = ()
    stands_for: tuple[str, ...] = ()
    sex: str | None = None


def _table(name: str) -> str:
    return (resources.files("ocrner.linking") / name).read_text("utf-8")


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(_table("vocabulary.toml"))


@cache
def vocabulary(section: str) -> dict[str, frozenset[str]]:
    """One section of vocabulary.toml."""
    return {label: frozenset(words.split()) for label, words in _sections()[section].items()}


@cache
def meanings(section: str) -> dict[str, str]:
    """The label that each word has in one section of vocabulary.toml."""
    return {word: label for label, words in vocabulary(section).items() for word in words}


@cache
def given_names() -> dict[str, GivenName]:
    spells: dict[str, list[str]] = defaultdict(list)
    stands_for: dict[str, list[str]] = defaultdict(list)
    sexes = defaultdict(set)
    for line in _table("given_names.tsv").splitlines()[1:]:
        name, sex, spellings, nicknames, *_ = *line.split("\t"), "", ""
        for forms, words in (spells, f"{name} {spellings}"), (stands_for, nicknames):
            for word in words.split():
                forms[word].append(name)
                sexes[word].add(sex)
    return {
        word: GivenName(
            tuple(spells[word]), tuple(stands_for[word]), min(found) if len(found) == 1 else None
        )
        for word, found in sexes.items()
    }


@lru_cache(CACHED_WORDS)
def key_of(word: str) -> str:
    """The form in which words are compared: bare lower-case letters, Mc and M' written mac."""
    folded = unicodedata.normalize("NFKD", word.casefold())
    # Only Latin accents go: in other scripts a combining mark may be a vowel.
    key = "".join(c for c in folded if c.isalpha() or (c > "\u036f" and _is_mark(c)))
    if folded.startswith(("mc", "m'", "m’")) and len(key) > 3:
        return "mac" + key[2 if folded.startswith("mc") else 1 :]
    return key


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@lru_cache(CACHED_WORDS)
def root_of(given: str) -> str:
    """The full name behind a given name: william for wm, bill and gulielmus."""
    entry = given_names().get(given)
    return (entry.spells + entry.stands_for)[0] if entry else given


@lru_cache(CACHED_WORDS)
def sex_of(given: str) -> str | None:
    if entry := given_names().get(given):
        return entry.sex
    if given in wordlists.shipped("female"):
        return FEMALE
    return MALE if given in wordlists.shipped("male") else None


def is_given_name(key: str) -> bool:
    return key in given_names() or wordlists.shipped("given").get(key, 0) >= _ESTABLISHED_GIVEN


def is_surname(key: str) -> bool:
    return _surnames().get(key, 0) >= _ESTABLISHED_SURNAME or (
        key.startswith("mac") and _surnames().get("mc" + key[3:], 0) >= _ESTABLISHED_SURNAME
    )


def _surnames() -> dict[str, int]:
    return wordlists.shipped("surnames")


@cache
def _total(list_name: str) -> int:
    return sum(wordlists.shipped(list_name).values())


@lru_cache(CACHED_WORDS)
def given_share(key: str) -> float:
    """The share of people who bear this given name."""
    if len(key) == 1:
        return 1 / 15
    counts = wordlists.shipped("given")
    share = max(counts.get(key, 0), counts.get(root_of(key), 0)) / _total("given")
    floor = (
        _OLD_GIVEN_SHARE if key in given_names() else _UNLISTED_SHARE * (1 + 4 * (key in counts))
    )
    return max(share, floor)


@lru_cache(CACHED_WORDS)
def surname_share(key: str) -> float:
    """The share of people who bear this surname."""
    count = max(_surnames().get(key, 0), _surnames().get(key.replace("mac", "mc", 1), 0))
    return max(count / _total("surnames"), _UNLISTED_SHARE * (1 + 2 * bool(count)))


def given_odds(key: str) -> float:
    """How much likelier the word is as a given name than as a surname, in powers of ten."""
    return math.log10(given_share(key) / surname_share(key))
