"""How far F could move on other pages like these."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from ocrner.metrics.counts import Counts

_DRAWS = 1000


def f_interval(by_page: Sequence[Counts]) -> tuple[float, float]:
    """The 95% bootstrap interval of F. Whole pages are drawn, since a page's errors go together."""
    pages = len(by_page)
    drawn = np.random.default_rng(0).multinomial(pages, np.full(pages, 1 / pages), _DRAWS)
    right, found, wanted = (drawn @ np.array([astuple(counts) for counts in by_page])).T
    # A draw of pages with no names at all says nothing about F.
    telling = found + wanted > 0
    if not telling.any():
        return 0.0, 0.0
    low, high = np.percentile(200 * right[telling] / (found + wanted)[telling], [2.5, 97.5])
    return float(low), float(high)
