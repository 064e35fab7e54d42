"""The grammar's rules that draw on the shipped dictionaries."""

import re
from bisect import bisect
from collections.abc import Mapping

from ocrner.training.grammar import Rule, Writer, weighted
from ocrner.wordlists import shipped

_LAST_SYLLABLE = re.compile(r"(?<=...)[^aeiouy][aeiouy]+[^aeiouy]*e?$")


def dictionary_rules() -> dict[str, Rule]:
    given, surnames = _entries("given"), _entries("surnames")
    # The large places are mostly abroad, and the unranked surnames mostly old spellings.
    villages = {place: count for place, count in _entries("places").items() if count < 30}
    old_surnames = {surname: count for surname, count in surnames.items() if count == 1}
    words = {word: count for word, count in _entries("words").items() if count >= 10}
    return {
        "listed_male": _capitalised(_draw(_entries("male"), 0.6)),
        "listed_female": _capitalised(_draw(_entries("female"), 0.55)),
        "rare_given": _capitalised(_draw(given, 0)),
        "coined_given": _capitalised(_coined(_draw(given, 0.2))),
        "listed_surname": _capitalised(_draw(surnames, 0.95)),
        "rare_surname": _capitalised(_draw(old_surnames, 0)),
        "coined_surname": _capitalised(_coined(_draw(old_surnames, 0))),
        "next_surname": _capitalised(_alphabetical(surnames)),
        "listed_place": _capitalised(_draw(villages, 0)),
        "coined_place": _capitalised(_coined(_draw(villages, 0))),
        "word": _draw({word: count for word, count in words.items() if len(word) > 3}, 0.5),
    }


def _entries(name: str) -> dict[str, int]:
    """A dictionary's plain words, less those that would mislead as a name."""
    unfit = {*shipped("stop"), *shipped("titles"), *shipped("suffixes"), *shipped("dates")}
    return {
        word: count
        for word, count in shipped(name).items()
        if len(word) > 2 and word.isascii() and word.isalpha() and word not in unfit
    }


def _draw(counts: Mapping[str, int], power: float) -> Rule:
    """A power below 1 favours the rare words, which are the harder ones to recognise."""
    words, draw = list(counts), weighted([count**power for count in counts.values()])
    return lambda writer: words[draw(writer.rng)]


def _capitalised(rule: Rule) -> Rule:
    def capitalise(writer: Writer) -> str:
        word = rule(writer)
        return "Mc" + word[2:].capitalize() if word.startswith("mc") else word.capitalize()

    return capitalise


def _coined(rule: Rule) -> Rule:
    """One word with the last syllable of another: plausible, but seldom in any list."""

    def coin(writer: Writer) -> str:
        head = _LAST_SYLLABLE.sub("", rule(writer))
        tail = _LAST_SYLLABLE.search(rule(writer))
        return head + (tail[0] if tail else "ton")

    return coin


def _alphabetical(counts: Mapping[str, int]) -> Rule:
    """The surnames of a directory: each is the last one again, or one a little further on."""
    surnames = sorted(word for word, count in counts.items() if count == 1 or count > 500)

    def following(writer: Writer) -> str:
        earlier, rng = writer.used["next_surname"], writer.rng
        if not earlier:
            earlier.append(rng.choice(surnames))
        elif rng.random() < 0.6:
            index = bisect(surnames, earlier[-1]) + rng.randrange(12)
            earlier.append(surnames[index % len(surnames)])
        return earlier[-1]

    return following
