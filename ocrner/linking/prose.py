"""Namesakes in plain prose, where no date or relative tells them apart, but their settings may."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ocrner.linking.books import Book
from ocrner.linking.contexts import FEWEST_CONTEXTS, context_of, tell_apart
from ocrner.linking.lexicon import key_of
from ocrner.linking.mentions import Mention, Role

# In a record, a name stands among other names and set phrases; in prose, among words.
_FEWEST_WORDS = 4
# One person's life has several settings too, so only a division this plain is believed.
_CLARITY = 0.2
_REACH = 500
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{3})[.!?]\s|\n\n")


def find_settings(mentions: Sequence[Mention], book: Book) -> None:
    """Number the settings of each name that stands in two or more, with nothing else to go on."""
    bare = defaultdict(list)
    for mention in filter(_is_bare, mentions):
        bare[tuple(map(key_of, (*mention.parts.given, mention.parts.surname)))].append(mention)
    if not (
        frequent := [bearers for bearers in bare.values() if len(bearers) >= 2 * FEWEST_CONTEXTS]
    ):
        return
    text = book.text()
    for bearers in frequent:
        groups = tell_apart(_own_contexts(text, bearers), clarity=_CLARITY)
        if max(groups):
            for mention, group in zip(bearers, groups, strict=True):
                mention.setting = bearers[0].serial, group


def _is_bare(mention: Mention) -> bool:
    is_whole = mention.parts.given and mention.parts.surname
    has_facts = mention.events or mention.parents or mention.spouses or mention.heads_entry
    if not is_whole or has_facts or mention.role not in (Role.PROSE, Role.HEAD):
        return False
    return mention.after.cues.count("word") >= _FEWEST_WORDS


def _own_contexts(text: str, bearers: Sequence[Mention]) -> list[str]:
    """Each mention's paragraph, cut so that no two share a word and look alike for that."""
    cuts = [0]
    for earlier, later in pairwise(bearers):
        ends = _SENTENCE_END.finditer(
            text, max(earlier.offset, later.offset - _REACH), later.offset
        )
        cuts.append(max((end.end() for end in ends), default=(earlier.offset + later.offset) // 2))
    contexts = []
    for mention, (start, end) in zip(bearers, pairwise([*cuts, len(text)]), strict=True):
        before = text[max(start, mention.offset - _REACH) : mention.offset].rpartition("\n\n")[2]
        after = text[mention.end : min(end, mention.end + _REACH)].partition("\n\n")[0]
        contexts.append(context_of(before + after, len(before), len(before)))
    return contexts
