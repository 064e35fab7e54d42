"""Fits the CRF with CRFsuite and the MEMM with scikit-learn, and keeps their weights as arrays."""

import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from ocrner.evaluation.polls import Labelled
from ocrner.extraction import tags
from ocrner.extraction.chain import Floats
from ocrner.extraction.features import Templates
from ocrner.extraction.linear import Crf, Memm
from ocrner.extraction.weights import Vocabulary, Weights
from ocrner.training.examples import examples_of, vocabulary_of

_CRF_SETTINGS = {"c1": 0.1, "c2": 0.3, "max_iterations": 70, "feature.possible_transitions": True}
_MEMM_SETTINGS = {"C": 0.5, "max_iter": 100}
# A feature must occur once in this many tokens, and move some tag's score this much, to be kept.
_TOKENS_AN_OCCURRENCE = 200_000
_LEAST_EFFECT = 0.04
# The score of a tag that the pages never showed.
_UNSEEN = -20.0


class LinearFitter:
    def __init__(self, books: Sequence[Labelled], types: Sequence[str], templates: Sequence[str]):
        self.types, self.templates = types, Templates(templates)
        least = 1 + sum(len(labelled.book.tokens) for labelled in books) // _TOKENS_AN_OCCURRENCE
        self.vocabulary = vocabulary_of(books, self.templates, least)
        self.examples = examples_of(books, types, self.templates, self.vocabulary)
        self._tag_count = tags.tag_count(types)

    def crf(self) -> Crf:
        with TemporaryDirectory() as folder:
            return self.from_crfsuite(self.crfsuite(Path(folder, "crf")))

    def crfsuite(self, path: Path) -> pycrfsuite.Tagger:
        trainer = pycrfsuite.Trainer("lbfgs", _CRF_SETTINGS, verbose=False)
        for first, stop in pairwise(np.unique(self.examples.page_starts)):
            wanted = map(str, self.examples.tags[first:stop].tolist())
            trainer.append(self.attributes(self.examples.features[first:stop]), list(wanted))
        trainer.train(str(path))
        tagger = pycrfsuite.Tagger()
        tagger.open(str(path))
        return tagger

    def attributes(self, features: np.ndarray) -> list[list[bytes]]:
        unknown = len(self.vocabulary)
        return [[b"%d" % n for n in token if n != unknown] for token in features.tolist()]

    def from_crfsuite(self, tagger: pycrfsuite.Tagger) -> Crf:
        learnt = tagger.info()
        tagger.close()
        rows = np.zeros((len(self.vocabulary), self._tag_count))
        steps = self._blank_steps()
        for table, weights in ((rows, learnt.state_features), (steps, learnt.transitions)):
            for (source, tag), weight in weights.items():
                table[int(source), int(tag)] = weight
        return Crf(self.types, self._pruned(rows), steps)

    def memm(self) -> Memm:
        features, wanted, _ = self.examples
        # After the features come a column for unknown ones, then one for each previous tag.
        known = len(self.vocabulary)
        previous = known + 1 + np.append(tags.OUTSIDE, wanted[:-1])
        columns = np.column_stack([features, previous]).astype(np.int32)
        row_starts = np.arange(0, columns.size + 1, columns.shape[1])
        matrix = csr_matrix(
            ((columns != known).ravel().astype(np.float32), columns.ravel(), row_starts),
            (len(wanted), known + 1 + self._tag_count),
        )
        table = np.zeros((matrix.shape[1], self._tag_count))
        if len(seen := np.unique(wanted)) > 1:
            # The vectors are too short for threads to help, and on a busy machine they stall.
            with (
                threadpool_limits(1),
                warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
            ):
                fitted = LogisticRegression(fit_intercept=False, **_MEMM_SETTINGS).fit(
                    matrix, wanted
                )
            # With two classes there is one row, which scores the second against the first.
            table[:, seen[-len(fitted.coef_) :]] = fitted.coef_.T
        return Memm(
            self.types, self._pruned(table[:known]), table[known + 1 :] + self._blank_steps()
        )

    def _blank_steps(self) -> Floats:
        seen = np.isin(np.arange(self._tag_count), self.examples.tags)
        return np.tile(np.where(seen, 0.0, _UNSEEN), (self._tag_count, 1))

    def _pruned(self, rows: Floats) -> Weights:
        kept = np.ptp(rows, axis=1) >= _LEAST_EFFECT
        return Weights(self.templates, Vocabulary(self.vocabulary.keys[kept]), rows[kept])
