"""Trains the neural voter with PyTorch, and exports it for onnxruntime."""

import io
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ocrner.extraction import tags
from ocrner.extraction.features import Templates
from ocrner.extraction.linear import Crf
from ocrner.extraction.neural import Neural
from ocrner.extraction.weights import Vocabulary, Weights
from ocrner.report import Report
from ocrner.training.examples import Examples

_WIDTH, _HIDDEN, _LAYERS = 96, 96, 2
_WINDOW, _BATCH = 64, 32
_DROPOUT, _FEATURE_DROPOUT = 0.15, 0.08
# Hiding how a word is spelt teaches the network to know names that it never saw by their context.
_WORD_DROPOUT, _SPELLING_DROPOUT = 0.3, 0.12
_SPELLINGS = ("word", "start", "end")
# Windows without a name are drawn this much less often: they teach less.
_NAMELESS = 0.4


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, tag_count: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(_WIDTH, _HIDDEN, _LAYERS, bidirectional=True, dropout=_DROPOUT)
        self.scores = nn.Linear(2 * _HIDDEN, tag_count)

    def forward(self, vectors: Tensor) -> Tensor:
        scores: Tensor = self.scores(self.dropout(self.lstm(self.dropout(vectors))[0]))
        return scores


class NeuralFitter:
    def __init__(self, types: Sequence[str], templates: Templates, vocabulary: Vocabulary) -> None:
        torch.manual_seed(0)
        self._rng = np.random.default_rng(0)
        self.types, self.templates, self.vocabulary = types, templates, vocabulary
        count, unknown = tags.tag_count(types), len(vocabulary)
        vectors = 0.05 * torch.randn(unknown + 1, _WIDTH)
        self.vectors = nn.EmbeddingBag(
            *vectors.shape, mode="sum", padding_idx=unknown, _weight=vectors
        )
        self.network = _Network(count)
        self.steps = nn.Parameter(torch.zeros(count, count))
        self._allowed = torch.from_numpy(tags.allowed_steps(count))

    def train(
        self,
        sources: Sequence[tuple[Examples, float]],
        tokens: int,
        report: Report,
        rate: float = 4e-3,
    ) -> None:
        """Reads about `tokens` tokens, from each source by its share."""
        batches = tokens // (_WINDOW * _BATCH) + 20
        learning = [*self.vectors.parameters(), *self.network.parameters(), self.steps]
        optimiser = torch.optim.AdamW(learning, rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, rate, batches, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
        )
        self.network.train()
        for features, wanted in report.track(
            "Neural voter", self._batches(sources, batches), batches
        ):
            vectors = self.vectors(features.flatten(0, 1)).unflatten(0, wanted.shape)
            loss = self._loss(self.network(vectors), wanted)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    def voter(self) -> Neural:
        weights = Weights(
            self.templates, self.vocabulary, self.vectors.weight[:-1].numpy(force=True)
        )
        exported = io.BytesIO()
        # The newer exporter fixes an LSTM's length; the older warns of that and of its own age.
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self.network.eval(),
                (torch.zeros(_WINDOW, 1, _WIDTH),),
                exported,
                input_names=["vectors"],
                dynamic_axes={"vectors": {0: "position", 1: "window"}},
                opset_version=17,
                dynamo=False,
            )
        tagger = Crf(self.types, weights, self.steps.numpy(force=True).copy())
        return Neural(tagger, exported.getvalue())

    def _batches(
        self, sources: Sequence[tuple[Examples, float]], count: int
    ) -> Iterator[tuple[Tensor, Tensor]]:
        """Features (position, window, template) and tags (position, window)."""
        shares = np.array([share for _, share in sources])
        drawn = self._rng.choice(len(sources), (count, _BATCH), p=shares / shares.sum())
        starts = [
            iter(self._starts(e, int((drawn == n).sum()))) for n, (e, _) in enumerate(sources)
        ]
        for batch in drawn:
            rows = [(sources[n][0], next(starts[n]) + np.arange(_WINDOW)) for n in batch]
            features = np.stack([e.features[at % len(e.tags)] for e, at in rows], 1)
            wanted = np.stack([e.tags[at % len(e.tags)] for e, at in rows], 1)
            yield torch.from_numpy(self._partly_hidden(features)), torch.from_numpy(wanted)

    def _starts(self, examples: Examples, count: int) -> np.ndarray:
        named = np.convolve(examples.tags, np.ones(_WINDOW))[_WINDOW - 1 :] > 0
        chances = np.where(named, 1.0, _NAMELESS)
        return self._rng.choice(len(chances), count, p=chances / chances.sum())

    def _partly_hidden(self, features: np.ndarray) -> np.ndarray:
        templates = self.templates.templates
        word = _WORD_DROPOUT * np.array([name.startswith("word") for name in templates])
        spelling = _SPELLING_DROPOUT * np.array([name.startswith(_SPELLINGS) for name in templates])
        hidden = self._rng.random((*features.shape[:2], 1)) < np.maximum(word, spelling)
        hidden |= self._rng.random(features.shape) < _FEATURE_DROPOUT
        return np.where(hidden, len(self.vocabulary), features)

    def _loss(self, scores: Tensor, wanted: Tensor) -> Tensor:
        """A linear-chain CRF's negative log-likelihood, for ten tokens."""
        right = (
            scores.gather(2, wanted[..., None]).sum() + self.steps[wanted[:-1], wanted[1:]].sum()
        )
        steps = self.steps.masked_fill(~self._allowed, -30.0)
        every = scores[0]
        for position in scores[1:]:
            every = torch.logsumexp(every[:, :, None] + steps, 1) + position
        return 10 * (torch.logsumexp(every, 1).sum() - right) / wanted.numel()
