"""The grammar's filters: other ways to print the same words."""

import re
from collections.abc import Callable
from random import Random

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_WORD_START = re.compile(r"(?<![\w'’])[a-z](?=[a-z]{3})")
_FIRST_LETTER = re.compile(r"[^\W\d_]")
_MAC = re.compile(r"\bMC(?=[A-Z]{3})")

_OLD_SPELLINGS = {
    r"\bthe\b": "ye",
    r"\bthat\b": "yt",
    r"\bwith\b": "wth",
    r"\bwhich\b": "wch",
    r"\bsaid\b": "sd",
    r"\band\b": "&",
    r"\bof\b": "off",
    r"\bF(?=[a-z]{2})": "ff",
    r"\bJ(?=[a-z]{2})": "I",
    r"(?<=[a-z])v(?=e)": "u",
    r"(?<=[a-z])i(?=[a-z])": "y",
    r"(?<=[a-z][^aeo\W])y\b": "ie",
    r"(?<=[a-z][aeiu])l\b": "ll",
    r"(?<=[a-z][aeio])t\b": "tt",
    r"(?<=[a-z]o)n\b": "nne",
    r"(?<=[a-z]{3})er\b": "ar",
    r"(?<=[a-z])an(?=[dct])": "aun",
    r"(?<=[a-z]{2}[dfkmnprt])(?<!and|hat|.ed|.er|son)(?=[ ,>])": "e",
}
_MODERN_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _OLD_SPELLINGS))
_OLD_FORMS = dict(enumerate(_OLD_SPELLINGS.values(), 1))


def _antique(text: str, rng: Random) -> str:
    """Spelt as by a clerk of about 1600, who was never consistent."""
    return _MODERN_SPELLING.sub(
        lambda found: _OLD_FORMS[found.lastindex or 1] if rng.random() < 0.3 else found[0], text
    )


def _stately(text: str, rng: Random) -> str:
    """With Capitals strewn over common Words, as in Prose before 1800."""
    return _WORD_START.sub(lambda found: found[0].upper() if rng.random() < 0.3 else found[0], text)


def _upper(text: str, rng: Random) -> str:
    return _MAC.sub(lambda _: rng.choice(("Mc", "Mc", "MC")), text.upper())


def _roman(number: str, _: Random) -> str:
    tens, units = divmod(int(number), 10)
    return "x" * tens + _ROMAN_UNITS[units]


def _ordinal(number: str, rng: Random) -> str:
    endings = {"1": ("st",), "2": ("d", "nd"), "3": ("d", "rd")}
    is_teen = number[-2:-1] == "1"
    return number + ("th" if is_teen else rng.choice(endings.get(number[-1], ("th",))))


FILTERS: dict[str, Callable[[str, Random], str]] = {
    "antique": _antique,
    "bare": lambda text, _: text.replace(".", ""),
    "cap": lambda text, _: _FIRST_LETTER.sub(lambda found: found[0].upper(), text, count=1),
    "lower": lambda text, _: text.lower(),
    "ordinal": _ordinal,
    "raised": lambda text, _: text.translate(_RAISED),
    "roman": _roman,
    "stately": _stately,
    "title": lambda text, _: _WORD_START.sub(lambda found: found[0].upper(), text),
    "upper": _upper,
}
