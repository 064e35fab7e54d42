"""Records from a GEDCOM tree."""

import re
from collections import defaultdict
from pathlib import Path

from ocrner.errors import InputError
from ocrner.files import read_text
from ocrner.linking.lexicon import key_of
from ocrner.matching.records import Record, first_year, keys_of, named, place_key

_LINE = re.compile(r"^[ \t]*([012]) +(?:(@[^@\n]+@) +)?(\w+)(?: (.*))?$", re.MULTILINE)

# The values of an individual or family by their tags, such as "BIRT DATE".
Entry = defaultdict[str, list[str]]


def read_gedcom(path: Path) -> list[Record]:
    """A record for each individual, whose id is the pointer without its @ signs."""
    entries = _entries(read_text(path))
    if not entries["INDI"]:
        raise InputError(f"{path}: no individuals; export the tree again as GEDCOM")
    people = {pointer: _person(pointer, entry) for pointer, entry in entries["INDI"].items()}
    for family in entries["FAM"].values():
        husband, wife = (people.get(_first(family, tag), Record("")) for tag in ("HUSB", "WIFE"))
        if husband.id and wife.id:
            people[family["HUSB"][0]] = husband._replace(spouse=husband.spouse or wife.given)
            people[family["WIFE"][0]] = wife._replace(
                spouse=wife.spouse or husband.given, surnames=wife.surnames + husband.surnames[:1]
            )
        for child in people.keys() & family["CHIL"]:
            people[child] = people[child]._replace(father=husband.given, mother=wife.given)
    return list(people.values())


def _entries(text: str) -> defaultdict[str, dict[str, Entry]]:
    entries: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
    entry: Entry = defaultdict(list)
    parent = ""
    for level, pointer, tag, value in _LINE.findall(text):
        if level == "0":
            entry = entries[tag][pointer] = defaultdict(list)
        else:
            parent = tag if level == "1" else parent
            entry[tag if level == "1" else f"{parent} {tag}"].append(value.strip())
    return entries


def _first(entry: Entry, *tags: str) -> str:
    return next((value for tag in tags for value in entry[tag] if value), "")


def _person(pointer: str, entry: Entry) -> Record:
    name, slash, rest = _first(entry, "NAME").partition("/")
    if slash:
        given, middle, *_ = *keys_of(name), "", ""
        surname = key_of(rest.partition("/")[0])
        person = Record(pointer.strip("@"), given, middle, (surname,) if surname else ())
    else:
        person = named(pointer.strip("@"), name)
    sex = _first(entry, "SEX")[:1].upper()
    return person._replace(
        sex=sex if sex in ("M", "F") else "",
        birth_year=first_year(_first(entry, "BIRT DATE", "CHR DATE", "BAPM DATE")),
        death_year=first_year(_first(entry, "DEAT DATE", "BURI DATE")),
        birth_place=place_key(_first(entry, "BIRT PLAC")),
    )
