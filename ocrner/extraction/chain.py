"""The one decoder of all taggers: Viterbi for the best names, forward-backward for their odds."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrner.extraction import tags
from ocrner.extraction.ballot import Ballot, Vote
from ocrner.extraction.tokens import Flags, Gap, Ints, Span, Tokens

Floats = NDArray[np.floating]

# A book is cut into overlapping windows, so that one array step advances all of them. A tag hardly
# depends on what lies a margin away, so keeping each window's middle equals decoding the whole.
_CORE, _MARGIN = 32, 8
_WINDOWS_AT_ONCE = 512
# Low enough to rule a tag out, and high enough for its exponential not to vanish.
_RULED_OUT = -60.0
_LEAST_PROBABILITY = 0.01
_LONGEST_NAME = 40


class Decoded(NamedTuple):
    """For each token: its best tag, each tag's probability, and each tag's weight from there on."""

    path: Ints
    marginals: Floats
    onward: Floats


def windows(length: int, core: int, margin: int) -> Ints:
    """Rows of positions whose middles tile `range(length)`; `length` stands for any beyond it."""
    positions = np.arange(0, length, core)[:, None] + np.arange(-margin, core + margin)
    return np.where((positions < 0) | (positions > length), length, positions)


def decode(scores: Floats, steps: Floats) -> Decoded:
    """Decodes log `scores` (token by tag) and log `steps` (tag by next tag), between outsides."""
    beyond = np.where(np.arange(len(steps)) == tags.OUTSIDE, 0.0, _RULED_OUT)
    scores = np.vstack([np.maximum(scores - scores.max(1, keepdims=True), _RULED_OUT), beyond])
    rows = windows(len(scores) - 1, _CORE, _MARGIN)
    parts = []
    for first in range(0, len(rows), _WINDOWS_AT_ONCE):
        batch = scores[rows[first : first + _WINDOWS_AT_ONCE]].transpose(1, 2, 0).copy()
        results = _viterbi(batch, steps), *_forward_backward(np.exp(batch), np.exp(steps))
        middles = (np.moveaxis(result[_MARGIN:-_MARGIN], -1, 0) for result in results)
        parts.append([middle.reshape(-1, *middle.shape[2:]) for middle in middles])
    return Decoded(*(np.concatenate(part)[: len(scores) - 1] for part in zip(*parts, strict=True)))


def ballot(tokens: Tokens, scores: Floats, steps: Floats, types: Sequence[str]) -> Ballot:
    """The names on the best path, and all others that are not very unlikely."""
    count = len(steps)
    edges = tags.have_role(count, tags.FIRST, tags.LAST, tags.ONLY)
    continuing = tags.have_role(count, tags.INNER, tags.LAST)
    barred = np.outer(~tokens.is_word, edges) | np.outer(tokens.gaps == Gap.PAGE, continuing)
    steps = np.where(tags.allowed_steps(count), steps, -np.inf)
    decoded = decode(np.where(barred, -np.inf, scores), steps)
    return {
        Span(first, first + length, type_): Vote(probability, chosen)
        for index, type_ in enumerate(types)
        for length, firsts, probabilities, on_path in _names(decoded, np.exp(steps), index)
        for first, probability, chosen in zip(
            firsts.tolist(), probabilities.tolist(), on_path.tolist(), strict=True
        )
        if chosen or probability >= _LEAST_PROBABILITY
    }


def _names(
    decoded: Decoded, steps: Floats, type_index: int
) -> Iterator[tuple[int, Ints, Floats, Flags]]:
    """For each length: where names of one type may start, how likely, and whether on the path."""
    path, marginals, onward = decoded
    first, inner, last, only = (
        tags.tag(role, type_index) for role in (tags.FIRST, tags.INNER, tags.LAST, tags.ONLY)
    )
    starts = np.flatnonzero((marginals[:, only] >= _LEAST_PROBABILITY) | (path == only))
    yield 1, starts, marginals[starts, only], path[starts] == only
    starts, probability, on_path = np.arange(len(path)), marginals[:, first], path == first
    for length in range(2, _LONGEST_NAME):
        alive = ((probability >= _LEAST_PROBABILITY) | on_path) & (starts + length <= len(path))
        if not alive.any():
            return
        starts, probability, on_path = starts[alive], probability[alive], on_path[alive]
        at = starts + length - 1
        following = onward[at] * steps[first if length == 2 else inner]
        following /= following.sum(1, keepdims=True)
        yield length, starts, probability * following[:, last], on_path & (path[at] == last)
        probability, on_path = probability * following[:, inner], on_path & (path[at] == inner)


def _viterbi(scores: Floats, steps: Floats) -> Ints:
    """`scores` is position by tag by window."""
    best, widened = scores.copy(), steps[:, :, None]
    for before, here in pairwise(best):
        here += np.maximum.reduce(before[:, None] + widened)
    path = [best[-1].argmax(0)]
    for here in best[-2::-1]:
        path.append((here + steps.take(path[-1], 1)).argmax(0))
    return np.array(path[::-1])


def _forward_backward(weights: Floats, steps: Floats) -> tuple[Floats, Floats]:
    # The backward pass is a forward pass over the reversed chain, so one loop runs both.
    both, moves = np.stack([weights, weights[::-1]], 1), np.stack([steps.T, steps])
    arriving = np.ones_like(both)
    for t in range(1, len(both)):
        reached = moves @ (arriving[t - 1] * both[t - 1])
        np.divide(reached, np.add.reduce(reached, 1, keepdims=True), arriving[t])
    onward = weights * arriving[::-1, 1]
    marginals = arriving[:, 0] * onward
    return marginals / marginals.sum(1, keepdims=True), onward
