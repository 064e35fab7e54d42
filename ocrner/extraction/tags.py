"""Names as one tag a token: outside, or the first, an inner, the last or the only token of one."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ocrner.extraction.tokens import Flags, Ints, Span

OUTSIDE = 0
FIRST, INNER, LAST, ONLY = 1, 2, 3, 4
_PER_TYPE = 4


def tag_count(types: Sequence[str]) -> int:
    return 1 + _PER_TYPE * len(types)


def tag(role: int, type_index: int) -> int:
    return role + _PER_TYPE * type_index


def encode(spans: Iterable[Span], length: int, types: Sequence[str]) -> Ints:
    tags = np.full(length, OUTSIDE, np.intp)
    for first, stop, type_ in spans:
        roles = [ONLY] if stop - first == 1 else [FIRST, *[INNER] * (stop - first - 2), LAST]
        tags[first:stop] = [tag(role, types.index(type_)) for role in roles]
    return tags


@cache
def have_role(count: int, *roles: int) -> Flags:
    """Which of `count` tags have one of the roles."""
    tags = np.arange(count)
    flags: Flags = (tags != OUTSIDE) & np.isin((tags - 1) % _PER_TYPE + 1, roles)
    return flags


@cache
def allowed_steps(count: int) -> Flags:
    """Whether the row's tag may be followed by the column's."""
    unfinished, continuing = have_role(count, FIRST, INNER), have_role(count, INNER, LAST)
    types = (np.arange(count) - 1) // _PER_TYPE
    return np.where(unfinished[:, None], continuing & (types[:, None] == types), ~continuing)
