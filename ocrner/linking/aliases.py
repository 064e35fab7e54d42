"""A user's list of names that mean the same, one set a line: "Mark Twain = Samuel Clemens"."""

from collections.abc import Iterable
from pathlib import Path

from ocrner.errors import OcrnerError
from ocrner.files import AnyPath, read_text
from ocrner.linking.lexicon import key_of
from ocrner.linking.names import parse_name
from ocrner.linking.profiles import Profile
from ocrner.linking.variation import Given, Surname, organization_words
from ocrner.page import PERSON


class Aliases:
    """Each name of a set is compared as if it were the first.

    A set of single words holds wherever one of them is a given name or a surname.
    """

    def __init__(self, sets: Iterable[Iterable[str]] = ()) -> None:
        self.words: dict[str, str] = {}
        self.people: dict[Given, Given] = {}
        self.organizations: dict[Given, Given] = {}
        for first, *others in sets:
            for other in others:
                self.organizations[organization_words(other)] = organization_words(first)
                if len(_keys(first)) == len(_keys(other)) == 1:
                    self.words[key_of(other)] = key_of(first)
                else:
                    self.people[_keys(other)] = _keys(first)

    @classmethod
    def read(cls, path: AnyPath) -> "Aliases":
        sets = []
        for number, line in enumerate(read_text(Path(path)).split("\n"), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                names = [name.strip() for name in line.split("=")]
                if len(names) < 2 or not all(map(_keys, names)):
                    raise OcrnerError(f"{path}, line {number}: write it as NAME = OTHER NAME")
                sets.append(names)
        return cls(sets)

    def rename(self, profile: Profile) -> None:
        """Put the first name of its set in the place of a lone mention's own."""
        given = min(profile.given, default=())
        if profile.type != PERSON:
            if given in self.organizations:
                profile.given = frozenset([self.organizations[given]])
            return
        surname = key_of(profile.sightings[0].parts.surname)
        if first := self.people.get((*given, surname) if surname else given):
            profile.given = frozenset([first[:-1]] if first[1:] else [])
            profile.surnames, profile.sex = frozenset([Surname(first[-1])]), None
        elif self.words:
            words = self.words
            profile.given = frozenset(
                tuple(words.get(w, w) for w in form) for form in profile.given
            )
            profile.surnames = frozenset(
                name._replace(key=words.get(name.key, name.key)) for name in profile.surnames
            )


def _keys(name: str) -> Given:
    parts = parse_name(name)
    return tuple(key for word in (*parts.given, parts.surname) if (key := key_of(word)))
