"""Pages -> profiles: nearby mentions first, then each whole book, then across the books."""

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial

from ocrner.linking.aliases import Aliases
from ocrner.linking.blocking import Pair, block_of, pairs_across_books, pairs_in_book
from ocrner.linking.books import Book
from ocrner.linking.clustering import Clusters
from ocrner.linking.describe import describe
from ocrner.linking.evidence import is_nearby
from ocrner.linking.judge import Judge
from ocrner.linking.kinship import note_kindred_books, share_with_relatives
from ocrner.linking.profiles import Profile, make_profiles

# Each round lets the relatives joined in the last confirm their own relatives.
_ROUNDS = 3


@contextmanager
def without_collection() -> Iterator[None]:
    """Python's cycle collector would scan the profiles over and over, and double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def resolve(
    books: Sequence[Book],
    judge: Judge,
    executor: Executor | None = None,
    aliases: Aliases | None = None,
) -> Clusters:
    each = executor.map if executor and len(books) > 1 else map
    resolve_book = partial(_resolve_book, judge=judge, aliases=aliases)
    profiles = [profile for found in each(resolve_book, books) for profile in found]
    clusters = Clusters(profiles, judge)
    if len(books) > 1:
        blocks = defaultdict(list)
        for profile in profiles:
            blocks[block_of(profile)].append(profile)
        largest_first = sorted(blocks.values(), key=len, reverse=True)
        for touched in each(partial(_resolve_block, judge=judge), largest_first):
            clusters.adopt(touched)
        note_kindred_books(clusters)
        _let_relatives_confirm(clusters)
    return clusters


@without_collection()
def _resolve_book(book: Book, judge: Judge, aliases: Aliases | None) -> list[Profile]:
    clusters = _profile_book(book, judge, aliases)
    # The mentions, which refer to each other, are done with, and are among the youngest objects.
    gc.collect(0)
    nearby = pairs_in_book(clusters.profiles(), by_clues=False)
    clusters.merge_surest_first(filter(_is_nearby, nearby))
    share_with_relatives(clusters)
    pairs = pairs_in_book(clusters.profiles(), by_clues=True)
    clusters.merge_surest_first(
        p for p in pairs if p[0].changed or p[1].changed or not _is_nearby(p)
    )
    _let_relatives_confirm(clusters)
    return clusters.profiles()


def _profile_book(book: Book, judge: Judge, aliases: Aliases | None) -> Clusters:
    mentions = describe(book)
    clusters = Clusters(make_profiles(mentions, book.name), judge)
    if aliases:
        for profile in clusters.profiles():
            aliases.rename(profile)
    for mention in mentions:
        if mention.alias_of:
            one, other = clusters.owners[mention.alias_of.serial], clusters.owners[mention.serial]
            one.has_alias = other.has_alias = True
            clusters.join(one, other, 1.0, ("the text gives it as an alias",))
    return clusters


@without_collection()
def _resolve_block(profiles: list[Profile], judge: Judge) -> list[Profile]:
    """Those profiles of a block that have been merged, or have leads."""
    clusters = Clusters(profiles, judge)
    clusters.merge_surest_first(pairs_across_books(profiles))
    return [profile for profile in clusters.profiles() if profile.changed or profile.leads]


def _let_relatives_confirm(clusters: Clusters) -> None:
    for _ in range(_ROUNDS):
        share_with_relatives(clusters)
        if not (pairs := clusters.open_pairs()):
            break
        clusters.merge_surest_first(pairs)


def _is_nearby(pair: Pair) -> bool:
    return is_nearby(pair[0].sightings[0], pair[1].sightings[0])
