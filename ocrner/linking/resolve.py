"""Pages -> profiles: nearby mentions first, then each whole book, then across the books."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

from ocrner.linking.blocking import Pair, block_of, pairs_across_books, pairs_in_book
from ocrner.linking.clustering import Clusters
from ocrner.linking.describe import Book, describe
from ocrner.linking.evidence import is_nearby
from ocrner.linking.judge import Judge
from ocrner.linking.kinship import share_with_relatives
from ocrner.linking.profiles import Profile, make_profiles

# Each round lets the relatives joined in the last confirm their own relatives.
_ROUNDS_IN_BOOK, _ROUNDS_ACROSS = 3, 3


def resolve(books: Sequence[Book], judge: Judge, executor: Executor | None = None) -> Clusters:
    each = executor.map if executor and len(books) > 1 else map
    profiles = [p for found in each(partial(resolve_book, judge=judge), books) for p in found]
    clusters = Clusters(profiles, judge)
    for profile in profiles:
        profile.changed = True
    for _ in range(_ROUNDS_ACROSS if len(books) > 1 else 0):
        blocks = defaultdict(list)
        for profile in clusters.profiles():
            blocks[block_of(profile)].append(profile)
        resolved = each(partial(_resolve_block, judge=judge), blocks.values())
        clusters = Clusters([profile for block in resolved for profile in block], judge)
        share_with_relatives(clusters)
    return clusters


def resolve_book(book: Book, judge: Judge) -> list[Profile]:
    mentions = describe(book)
    clusters = Clusters(make_profiles(mentions, book.name), judge)
    for mention in mentions:
        if mention.alias_of:
            one, other = clusters.owners[mention.alias_of.serial], clusters.owners[mention.serial]
            one.has_alias = other.has_alias = True
            clusters.join(one, other, 1.0, ("the text gives it as an alias",))
    clusters.merge_surest_first(
        filter(_is_nearby, pairs_in_book(clusters.profiles(), by_clues=False))
    )
    for round_ in range(_ROUNDS_IN_BOOK):
        share_with_relatives(clusters)
        pairs = pairs_in_book(clusters.profiles(), by_clues=True)
        clusters.merge_surest_first(pairs if round_ == 0 else filter(_has_changed, pairs))
    share_with_relatives(clusters)
    return clusters.profiles()


def _resolve_block(profiles: list[Profile], judge: Judge) -> list[Profile]:
    clusters = Clusters(profiles, judge)
    clusters.merge_surest_first(filter(_has_changed, pairs_across_books(profiles)))
    return clusters.profiles()


def _is_nearby(pair: Pair) -> bool:
    return is_nearby(pair[0].sightings[0], pair[1].sightings[0])


def _has_changed(pair: Pair) -> bool:
    return pair[0].changed or pair[1].changed
