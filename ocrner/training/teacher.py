"""A fine-tuned encoder: too slow to ship, but able to label pages for the shipped voters."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from ocrner import wordlists
from ocrner.extraction import chain, tags
from ocrner.extraction.book import Book
from ocrner.extraction.tokens import Gap, Tokens
from ocrner.page import PERSON, Name, NamedPage, Page
from ocrner.report import Report

ENCODER = "FacebookAI/roberta-base"
_TYPES = (PERSON,)
_PIECES, _BATCH = 96, 8
_RATE = 7e-5
# The lowest layers hardly change in fine-tuning, and freezing them saves a fifth of the time.
_FROZEN_LAYERS = 4
_NOT_SCORED = -100


class Pieces(NamedTuple):
    """A page as the encoder's word pieces, and which piece begins each token."""

    ids: list[int]
    firsts: list[int]


class Teacher:
    def __init__(self, folder: str | None = None) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModelForTokenClassification.from_pretrained(
            folder or ENCODER, num_labels=tags.tag_count(_TYPES), attention_probs_dropout_prob=0.0
        )

    def fit(self, pages: Iterable[NamedPage], most_windows: int, report: Report) -> None:
        """One pass over windows drawn by how many names they hold."""
        rng = random.Random(0)
        torch.manual_seed(0)
        examples = [example for named in pages for example in self._examples(named)]
        examples.sort(key=lambda e: rng.random() ** (1 / _interest(e[1])), reverse=True)
        examples = rng.sample(examples[:most_windows], min(most_windows, len(examples)))
        body = self.encoder.base_model
        for part in (body.embeddings, *body.encoder.layer[:_FROZEN_LAYERS]):
            part.requires_grad_(False)
        learning = [weights for weights in self.encoder.parameters() if weights.requires_grad]
        optimiser = torch.optim.AdamW(learning, _RATE, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, _RATE, len(examples) // _BATCH + 1, pct_start=0.08, anneal_strategy="linear"
        )
        self.encoder.train()
        firsts = range(0, len(examples), _BATCH)
        for first in report.track("Fine-tuning", firsts, len(firsts)):
            ids, wanted = map(torch.tensor, zip(*examples[first : first + _BATCH], strict=True))
            loss = self.encoder(ids, ids != self.tokenizer.pad_token_id, labels=wanted).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learning, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    def label(self, page: Page) -> NamedPage:
        book = Book([page], wordlists.load())
        tokens = book.tokens
        pieces = self._pieces(tokens)
        core, margin = 200, 12
        scores = []
        self.encoder.eval().requires_grad_(False)
        for first in range(0, len(pieces.ids), core):
            before = min(first, margin)
            ids = self._framed(pieces.ids[first - before : first + core + margin])
            scores.append(self.encoder(torch.tensor([ids])).logits[0, 1 + before : -1][:core])
        steps = np.zeros((tags.tag_count(_TYPES),) * 2)
        votes = chain.ballot(tokens, torch.cat(scores)[pieces.firsts].numpy(), steps, _TYPES)
        chosen = sorted(span for span, vote in votes.items() if vote.chosen)
        return NamedPage(page, tuple(Name(*book.offsets(span)) for span in chosen))

    def _examples(self, named: NamedPage) -> Iterator[tuple[list[int], list[int]]]:
        tokens = Tokens([named.page])
        pieces = self._pieces(tokens)
        wanted = np.full(len(pieces.ids), _NOT_SCORED)
        wanted[pieces.firsts] = tags.encode(tokens.spans([named.names]), len(tokens), _TYPES)
        for first in range(0, len(wanted) - _PIECES // 2, _PIECES):
            window = slice(first, first + _PIECES)
            short = _PIECES - len(wanted[window])
            yield (
                self._framed(pieces.ids[window]) + [self.tokenizer.pad_token_id] * short,
                [_NOT_SCORED, *wanted[window].tolist(), *[_NOT_SCORED] * (short + 1)],
            )

    def _framed(self, ids: list[int]) -> list[int]:
        return [self.tokenizer.bos_token_id, *ids, self.tokenizer.eos_token_id]

    def _pieces(self, tokens: Tokens) -> Pieces:
        # Capitals and numbers would fall into many pieces that the encoder knows little about.
        forms = [
            "1850"[: len(form)] if form.isdigit() else form.title() if form[3:].isupper() else form
            for form in tokens.forms
        ]
        line_break, *spaced = self._encode(["\n", *(f" {form}" for form in forms)])
        glued = self._encode(forms)
        pieces = Pieces([], [])
        for form, gap in zip(tokens.form_ids, tokens.gaps, strict=True):
            pieces.ids.extend(line_break if gap >= Gap.LINE else [])
            pieces.firsts.append(len(pieces.ids))
            pieces.ids.extend((glued if gap == Gap.NONE else spaced)[form])
        return pieces

    def _encode(self, texts: Sequence[str]) -> list[list[int]]:
        return list(self.tokenizer(texts, add_special_tokens=False)["input_ids"])


def _interest(wanted: list[int]) -> float:
    """Prose without names teaches little, and a long list no more than a short one."""
    return 0.3 + min(4, sum(tag in (tags.FIRST, tags.ONLY) for tag in wanted))
