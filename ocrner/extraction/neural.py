"""The neural voter: a small two-way LSTM over the tokens' own features, run by onnxruntime."""

from math import ceil

import numpy as np

from ocrner.extraction import chain
from ocrner.extraction.ballot import Ballot
from ocrner.extraction.book import Book
from ocrner.extraction.linear import Crf

_CORE, _MARGIN = 224, 14
_WINDOWS_AT_ONCE = 32


class Neural:
    """`tagger` sums a vector for each token, and the ONNX `network` scores tags from those."""

    def __init__(self, tagger: Crf, network: bytes) -> None:
        import onnxruntime  # slow to import, and most ensembles do without

        self.tagger, self.network = tagger, network
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the cores are shared out by book
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])

    def vote(self, book: Book) -> Ballot:
        length = len(book.tokens)
        # Windows of even length, so that the last is not mostly padding.
        rows = chain.windows(length, ceil(length / ceil(length / _CORE)), _MARGIN)
        middles = []
        for first in range(0, len(rows), _WINDOWS_AT_ONCE):
            batch = rows[first : first + _WINDOWS_AT_ONCE].T
            # Only this stretch: a large book's vectors would take hundreds of megabytes.
            low, high = batch.min(), batch[batch < length].max() + 1
            vectors = np.pad(self.tagger.weights.sums(book, slice(low, high)), ((0, 1), (0, 0)))
            (scores,) = self._session.run(None, {"vectors": vectors[batch.clip(max=high) - low]})
            middles.extend(scores[_MARGIN:-_MARGIN].swapaxes(0, 1))
        scores = np.concatenate(middles)[:length]
        return chain.ballot(book.tokens, scores, self.tagger.steps, self.tagger.types)
