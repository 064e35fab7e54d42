"""What no amount of agreement can outweigh."""

from ocrner.linking.clues import Kind
from ocrner.linking.dates import Date
from ocrner.linking.lexicon import FEMALE
from ocrner.linking.profiles import Profile
from ocrner.linking.spelling import Likeness
from ocrner.linking.variation import match_given

_SLACK, _ROUGH_SLACK = 2, 12
_LONGEST_LIFE = 110


def are_surely_two(one: Profile, other: Profile) -> bool:
    """Whether their husbands, suffixes, dates or kinship to each other prove two people."""
    if one.husbands and match_given(one.husbands, other.husbands, True).first is Likeness.DIFFERENT:
        return True
    if _is_taken_for_man(one, other) or _is_taken_for_man(other, one):
        return True
    if not one.broods.isdisjoint(other.broods) or _dates_conflict(one, other):
        return True
    if Kind.SUFFIX in one.kinds and Kind.SUFFIX in other.kinds and _suffixes_conflict(one, other):
        return True
    return _is_kin(one, other) or _is_kin(other, one)


def _is_taken_for_man(profile: Profile, woman: Profile) -> bool:
    """A writer who calls one person Mrs. Kersey means another by C. R. Kersey."""
    if woman.sex != FEMALE or woman.given or profile.sex:
        return False
    return any(len(form[0]) == 1 for form in profile.given)


def _is_kin(profile: Profile, other: Profile) -> bool:
    """Whichever list is the shorter is looked up in the other."""
    if len(profile.apart) > len(other.sightings):
        return any(sighting.serial in profile.apart for sighting in other.sightings)
    return any(map(other.includes, profile.apart))


def _suffixes_conflict(one: Profile, other: Profile) -> bool:
    ones, others = ({v for kind, v in p.clues if kind is Kind.SUFFIX} for p in (one, other))
    # One book's Jr. is another's II.
    return not (ones & others or ones | others in ({"Jr.", "II"}, {"Sr.", "I"}))


def _dates_conflict(one: Profile, other: Profile) -> bool:
    if not (one.birth or one.death) or not (other.birth or other.death):
        return False
    return (
        _differ(one.birth, other.birth)
        or _differ(one.death, other.death)
        or _no_lifetime(one.birth, other.death)
        or _no_lifetime(other.birth, one.death)
    )


def _differ(one: Date | None, other: Date | None) -> bool:
    if not (one and other):
        return False
    if one.day and (one.month, one.day) == (other.month, other.day):
        # The same day of the same month: a figure of the year was misread.
        return sum(a != b for a, b in zip(str(one.year), str(other.year), strict=False)) > 1 and (
            abs(one.year - other.year) > _SLACK
        )
    return abs(one.year - other.year) > (_ROUGH_SLACK if one.rough or other.rough else _SLACK)


def _no_lifetime(birth: Date | None, death: Date | None) -> bool:
    if not (birth and death):
        return False
    earliest = -_ROUGH_SLACK if birth.rough or death.rough else -1
    return not earliest <= death.year - birth.year <= _LONGEST_LIFE
