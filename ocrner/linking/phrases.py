"""The phrases of family books, as patterns over cues (see cues.py)."""

import re
from enum import Enum, auto
from functools import lru_cache

from ocrner.linking.cues import Gap
from ocrner.linking.lexicon import CACHED_WORDS


def _any_of(cues: str, most: int) -> str:
    return rf"(?:(?:{'|'.join(map(re.escape, cues.split()))}) ){{0,{most}}}"


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})")


_WHEN_AND_WHERE = "DATE NUMBER ORDINAL ROUGHLY Word AT OF , ( )"
_OFFSPRING = "(?:SON|DAUGHTER|CHILD|CHILDREN) "
_COUNTING = _any_of("NUMBER DASH STOP DATE ( ) ,", 8)
_CHILD_OF = rf"{_OFFSPRING}(?:AND (?:word )?(?:CHILD|word) |word )?(?:OF|TO) "


class Introduction(Enum):
    """What the words just before a name make of it."""

    ALIAS = auto()
    KIN = auto()
    PARENT = auto()
    WEDDED = auto()
    WIFE = auto()
    HUSBAND = auto()
    OFFICIANT = auto()
    OFFSPRING = auto()
    NONE = auto()


# The first that fits holds.
_INTRODUCTIONS = [
    (Introduction.NONE, _phrase(r"NO (?:word )?(?:CHILDREN|CHILD) (?:[,;] |STOP )?$")),
    (Introduction.ALIAS, _phrase(r"^(?:(?:[,(] )?ALIAS (?:CALLED )?|[,(] (?:word )?CALLED )$")),
    (Introduction.KIN, _phrase(rf"KIN (?:{_OFFSPRING}|FATHER )?(?:OF |, )?$")),
    (
        Introduction.PARENT,
        _phrase(
            rf"(?:{_CHILD_OF}|BORN TO )(?:word (?:STOP )?|ORDINAL |NUMBER |(?:MY|HIS) [A-Z]+ )?$"
        ),
    ),
    (Introduction.KIN, _phrase(r"(?:SIBLING|FATHER|MOTHER) (?:OF |, )?$")),
    (Introduction.PARENT, _phrase(r"^(?:[,(] )?OF $")),
    (Introduction.HUSBAND, _phrase(r"(?:WIFE|WIDOW|HUSBAND) (?:OF|TO) $|^[,(] WIDOW $")),
    (Introduction.OFFICIANT, _phrase(rf"MARRIED {_any_of(_WHEN_AND_WHERE + ' STOP', 16)}BY $")),
    (
        Introduction.WEDDED,
        _phrase(
            rf"MARRIED (?:word ){{0,2}}{_any_of(_WHEN_AND_WHERE + ' HIS WIFE DASH ; :', 16)}"
            rf"(?:(?:Word STOP )?(?:, )?(?:TO|word) |WIDOW )?(?<!OF )$"
        ),
    ),
    (Introduction.WIFE, _phrase(r"(?:WIFE|WIDOW|HUSBAND) (?:[,:)] )?$")),
    (
        Introduction.OFFSPRING,
        _phrase(
            rf"(?:(?:SON|DAUGHTER|CHILDREN) |CHILD |HAD |(?:HIS|MY|AND) DIED )"
            rf"{_any_of('NUMBER DASH AT Word , : ( )', 8)}$"
            r"|(?:STOP|LINE|BREAK) CHILDREN STOP $"
        ),
    ),
]

# Before a name.
JOINTS = ", ", "; ", "AND ", ", AND ", "; AND "
LINE_START = _phrase(rf"(?:LINE|BREAK) (?P<counting>{_COUNTING})$")
NEXT_ITEM = _phrase(r"(?:STOP|[,;]) (?P<counting>(?:NUMBER (?:STOP |, |DASH )?)?)$")
COUNTED = _phrase(r"NUMBER (?:[,)] )?$")
SENTENCE_START = _phrase(r"STOP (?:AT DATE (?:, )?)?$")
ANNOUNCES_LIST = _phrase(
    rf"(?:(?<!NO )(?:CHILDREN|CHILD|HAD(?! NO)) (?:(?!BREAK)\S+ ){{0,20}}|: (?:DASH )*)"
    rf"(?:LINE|BREAK) {_COUNTING}$"
)
NEXT_IN_SERIES = _phrase(r"(?:(?:[;,)]|AND) |; word (?:STOP )?)(?P<number>\( NUMBER \) |NUMBER )?$")
_NEXT_SPOUSE = _phrase(
    r"(?:^|[;,] |STOP |AND )(?:LINE )?(?:\( (NUMBER) \) |(NUMBER) |ORDINAL )"
    rf"{_any_of('DATE AT Word TO ,', 6)}$"
)
OTHER_PARENT = _phrase(
    rf"^{_any_of('OF Word word NUMBER ORDINAL STOP ,', 6)}(?:AND|BY) (?:OF )?"
    r"(?:HIS )?(?:ORDINAL )?(?:WIFE )?(?:, )?$"
)
PAIRED = _phrase(rf"^{_any_of('OF Word ,', 5)}(?:AND|TO) $")
WEDDED_TO = _phrase(rf"^{_any_of(_WHEN_AND_WHERE + ' word', 8)}TO $")
RECORDED_PARENT = _phrase(r"^, (?:SON|DIED|DAUGHTER|CHILD) $")
# In "he m. a daughter of John Orr" the child has no name.
NAMELESS = _phrase(
    rf"(?:MARRIED|HAD|HIS|MY|TO|WIFE) {_any_of('DATE NUMBER ORDINAL word , ( )', 6)}"
    r"(?:SON|DAUGHTER|CHILD|CHILDREN|WIFE|WIDOW) (?:OF|TO) $"
    rf"|(?:HIS (?:WIDOW|DIED|DAUGHTER|SON)) MARRIED {_any_of(_WHEN_AND_WHERE, 8)}$"
)
LINEAGE_START = _phrase(r"^(?:[,)] |NUMBER |STOP |DASH ){0,3}\( (?:NUMBER )?$")
NEXT_IN_LINEAGE = _phrase(r"^(?:[,;] |NUMBER |STOP |DASH |LINE ){0,4}$")
ENDS_SERIES = _phrase(r"BREAK |STOP (?:HE|SHE|HIS|Word) ")
THEIR_OWN = _phrase(r"HAD |THEY |HIS (?:CHILDREN|CHILD) ")
WIFE_OF = _phrase(r"(?:WIFE|WIDOW) (?:OF |TO )?$")
RESUMES_SERIES = _phrase(r"; (?:AND )?$")
TESTATOR = _phrase(r"WILL OF $")
_RELATIONS = r"(?:ELDER |YOUNGER |ORDINAL )?(SON|DAUGHTER|WIFE|HUSBAND|FATHER|MOTHER|SIBLING|KIN) "
RELATION_BEFORE = _phrase(rf"{_RELATIONS}(?:, )?$")

# After a name.
RELATION_AFTER = _phrase(rf"^(?:[,(] )?(?P<whose>MY|HIS) {_RELATIONS}(?!$)")
SENIORITY = _phrase(r"^(?:[,(] )?(ELDER|YOUNGER) (?!SON|DAUGHTER|SIBLING)")
GENERATION = _phrase(r"^(?:, |STOP )?(NUMBER) (?!DATE)")
HAS_PEDIGREE = _phrase(rf"^(?:, |NUMBER |STOP ){{0,3}}(?:\( $|(?:word )?{_CHILD_OF}$)")
READS_AS_RECORD = _phrase(r"^(?:[,(]|NUMBER|STOP|BORN|BAPTIZED|DIED|MARRIED|OF|SON|DAUGHTER|WIFE) ")
IS_SUBJECT = _phrase(
    rf"^(?:{_any_of('NUMBER OF Word ,', 6)}|{_any_of('NUMBER OF Word word ,', 12)}WHO "
    r"|(?:word ){1,3}(?:, )?AND )"
    r"(?:BORN|MARRIED|DIED|HAD|BY WIFE|AND HIS WIFE) "
)
WERE_WEDDED = _phrase(r"^(?:, )?(?:DATE |(?:OF Word (?:, )?)?MARRIED (?:DATE|BY|AT|STOP) )")
OWN_DATE = _phrase(r"^(?:, |NUMBER |Word |AT |OF ){0,4}(ROUGHLY )?(DATE) ")
OF_PRECEDING = _phrase(
    rf"^{_any_of('Word word ORDINAL DATE ,', 6)}(SON|DAUGHTER|SIBLING) OF PRECEDING "
)
HAS_OWN_DATE = _phrase(r"^(?:, |NUMBER |word ){0,3}(?:BORN|BAPTIZED|DATE|ROUGHLY|DIED) ")
CHILD_SEX = _phrase(
    r"^(?:, |NUMBER |ORDINAL |ELDER |YOUNGER |word ){0,3}(SON|DAUGHTER|WIFE|WIDOW) (OF |TO |$)"
)
DESCRIPTION = _phrase(r"^(?:[,(] |OF |AT |NUMBER |Word |word ){1,7}")
TURNS = _phrase(
    r"(?P<pronoun>HE|SHE) |(?P<testator>MY) "
    r"|(?P<other>HIS (?:ORDINAL )?[A-Z]+|THEY) |(?P<pause>;|STOP|BREAK) "
    rf"|(?P<event>BORN|BAPTIZED|DIED|MARRIED) (?:word ){{0,2}}"
    rf"(?P<aside>{_any_of('NUMBER ORDINAL ROUGHLY Word AT OF TO , ( )', 9)})(?P<date>DATE) "
)
# "He married Ann Dow, of Hull, in 1774, and died": nothing here makes her the subject.
UNTIL_NEXT_VERB = _phrase(rf"{_any_of('AT OF Word ROUGHLY DATE ,', 9)}AND ")

# An introduction lies within this many characters of a gap's end.
_REACH = 150


def is_next_spouse(gap: Gap) -> bool:
    """Whether this is the "2." of "m. 1. Ann Case. 2. Ruth Dow"."""
    count = _NEXT_SPOUSE.search(gap.cues)
    if not count or "CHILD" in gap.cues or "HAD" in gap.cues or len(gap.values) > 16:
        return False
    return not count.lastindex or gap.value_at(count.start(count.lastindex)) in (2, 3, 4)


def introduction(cues: str) -> Introduction:
    return _introduction(cues if len(cues) < _REACH else "… " + cues[-_REACH:].partition(" ")[2])


@lru_cache(CACHED_WORDS)
def _introduction(cues: str) -> Introduction:
    return next((kind for kind, phrase in _INTRODUCTIONS if phrase.search(cues)), Introduction.NONE)
