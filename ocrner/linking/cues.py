"""The text between two names, boiled down to a line of cues.

", b. 4 May, 1802, at Hull; m. (2) " becomes ", BORN DATE , AT Word ; MARRIED ( NUMBER )". Family
structure is then read by short patterns over cues, which know no English and ignore layout.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ocrner.linking.dates import Date, date_pattern, parse_date
from ocrner.linking.lexicon import CACHED_WORDS, meanings

_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = {"x" * (n // 10) + _UNITS[n % 10]: n for n in range(1, 40)}
_SUPERSCRIPTS = {digit: n for n, digit in enumerate("¹²³⁴⁵⁶⁷⁸⁹", 1)}
_MISREAD_NUMBERS: dict[object, int] = {"i": 1, "l": 1, "t": 1, "g": 9, "io": 10}
_MARKS = {
    **{mark: mark for mark in ",;:()"},
    **dict.fromkeys(".!?", "STOP"),
    **dict.fromkeys('"“”„〃—–-', "DASH"),
    **dict.fromkeys("{[", "("),
    **dict.fromkeys("}]", ")"),
    "&": "AND",
}
# With a capital, these show that the full stop before them ended a sentence.
_OPENERS = frozenset({"TO", "HE", "SHE", "HIS", "MY", "THEY", "BY", "AT", ""})
# The longest word that a full stop may shorten without ending its sentence: "N. Y.", "adm."
_ABBREVIATION = 2

Value = Date | int | str | None


class Gap(NamedTuple):
    """Cues, each followed by a space, and the value of each DATE, NUMBER, Word and word.

    The other cues are those of vocabulary.toml, punctuation, STOP for a sentence's end, DASH for
    dashes and ditto marks, LINE for a line end where the text does not just run on, and BREAK for
    an empty line.
    """

    cues: str
    values: tuple[Value, ...]

    def value_at(self, position: int) -> Value:
        """The value of the cue at this position of `cues`."""
        return self.values[self.cues.count(" ", 0, position)]


@cache
def _tokens() -> re.Pattern[str]:
    return re.compile(
        rf"(?=[\dA-Z])({date_pattern()})"
        r"|([ap]\. ?m\.|\d{1,9}(?:st|n?d|rd|th)?\.?|[^\W\d_]+(?:-\n[^\W\d_]+)?\.?|[^\w\s])"
        r"|(\n\s*)"
    )


@lru_cache(CACHED_WORDS)
def _read_token(token: str) -> tuple[str, int | str | None, bool]:
    """A token's cue and value, and whether its full stop may end a sentence."""
    if token in _MARKS:
        return _MARKS[token], None, False
    word = token.rstrip(".").replace("-\n", "")
    key, dotted = word.lower(), token.endswith(".")
    if word.isdecimal():
        return "NUMBER", int(word), dotted and len(word) > 3
    if word in _SUPERSCRIPTS:
        return "NUMBER", _SUPERSCRIPTS[word], False
    if not word[0].isalnum():
        return "", None, False
    if key in _ROMAN and (dotted or len(key) > 1):
        return "NUMBER", _ROMAN[key], False
    if word == "d":
        return "DIED", None, False
    if (cue := meanings("cues").get(key)) and (len(word) > 1 or word.islower() or key == "a"):
        return ("" if cue == "FILLER" else cue), None, dotted and len(word) > 6
    return ("Word" if word[0].isupper() else "word"), key, dotted and len(word) > _ABBREVIATION


def read_gap(text: str) -> Gap:
    return _read_short_gap(text) if len(text) < 12 else _read_gap(text)


def _read_gap(text: str) -> Gap:
    cues: list[str] = []
    values: list[Value] = []
    value: Value
    stopped = dotted = False
    for date, token, line_end in _tokens().findall(text):
        if line_end:
            cue, value = "BREAK" if "\n" in line_end[1:] else "LINE", None
        elif date:
            cue, value = "DATE", parse_date(date)
        else:
            cue, value, may_stop = _read_token(token)
        if (
            (stopped and not token[:1].islower() and token not in (",", ";"))
            or (line_end and dotted and cues and cues[-1] in ("Word", "word"))
            or (dotted and cue in _OPENERS and token.istitle() and cues[-1:] != ["STOP"])
        ):
            cues.append("STOP")
            values.append(None)
        stopped, dotted = bool(token) and may_stop, token.endswith(".") and token != "."
        if cue == "OF" and cues:
            cues[-1] = _before_of(cues, values[-1])
        if cue:
            cues.append(cue)
            values.append(value)
    if stopped:
        cues.append("STOP")
        values.append(None)
    _mend_item_number(cues, values)
    return _without_run_ons(cues, values)


def _before_of(cues: list[str], value: Value) -> str:
    """The last cue, read again: "d. of" is no death, and a sentence's "S. of" no initial."""
    if value == "s" and cues[-2:-1] in (["STOP"], ["LINE"], [")"], ["DATE"]):
        return "SON"
    return "DAUGHTER" if cues[-1] == "DIED" else cues[-1]


def _mend_item_number(cues: list[str], values: list[Value]) -> None:
    """Before a name, "I," is the number 1, and a number after a colon starts a line of a list."""
    last = len(cues) - 1 - (cues[-1:] in ([","], ["STOP"]))
    if last < 1 or cues[last - 1] not in ("LINE", "BREAK", "STOP", ":"):
        return
    if values[last] in _MISREAD_NUMBERS:
        cues[last], values[last] = "NUMBER", _MISREAD_NUMBERS[values[last]]
    if cues[last - 1 : last + 1] == [":", "NUMBER"]:
        cues.insert(last, "LINE")
        values.insert(last, None)


def _without_run_ons(cues: list[str], values: list[Value]) -> Gap:
    """A line end counts only after a stop or a list's item, or before an item's number or mark."""
    if "LINE" in cues:
        kept = [i for i, cue in enumerate(cues) if cue != "LINE" or _ends_line(cues, i)]
        cues, values = [cues[i] for i in kept], [values[i] for i in kept]
    return Gap("".join(cue + " " for cue in cues), tuple(values))


def _ends_line(cues: list[str], index: int) -> bool:
    before = cues[index - 1] if index else ""
    after = cues[index + 1] if index + 1 < len(cues) else ""
    if before in ("MARRIED", "AND", "OF", "TO", "(", "BY", "AT"):
        return False
    if before in ("STOP", ":", "NUMBER", "DASH") or after in ("NUMBER", "DASH"):
        return True
    if before == ")":
        return not after and cues[index - 2] != "NUMBER"
    return before == after == "DATE" or (not after and before in ("", "Word", "DATE"))


_read_short_gap = lru_cache(CACHED_WORDS)(_read_gap)
