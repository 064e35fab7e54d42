"""Predicted pages against labelled ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ocrner.errors import OcrnerError
from ocrner.metrics import grains, identities
from ocrner.metrics.counts import Counts, Rates
from ocrner.metrics.identities import Mention
from ocrner.page import PERSON, Name, NamedPage

_CONTEXT = 40


class Pair(NamedTuple):
    """A labelled page and the names predicted on it, both cut down to one type."""

    gold: NamedPage
    predicted: Sequence[Name]

    def counts(self, grain: str) -> Counts:
        text = self.gold.page.text
        found, wanted = (grains.answers(grain, text, n) for n in (self.predicted, self.gold.names))
        return Counts.of(found, wanted)


class Error(NamedTuple):
    """A name that was `missed` or is `wrong`, in its context."""

    kind: str
    page: str
    before: str
    name: str
    after: str


@dataclass(frozen=True)
class Scores:
    """`rates` has coarse, fine and titled and, where identities were predicted, b3, pairwise and
    (where labelled pairs span books) across.
    """

    names: int
    rates: dict[str, Rates]
    strays: float | None = None

    def as_json(self) -> dict[str, Any]:
        rates = {key: {"p": r.precision, "r": r.recall, "f1": r.f} for key, r in self.rates.items()}
        return {"names": self.names, **rates} | (
            {} if self.strays is None else {"strays": self.strays}
        )


def pair_up(
    gold: Iterable[NamedPage], predicted: Iterable[NamedPage], type_: str = PERSON
) -> list[Pair]:
    """A page that was not predicted counts as one with no names."""
    by_id = {named.page.id: named for named in predicted}
    pairs = []
    for named in gold:
        answer = by_id.get(named.page.id, NamedPage(named.page))
        if answer.page.text != named.page.text:
            raise OcrnerError(
                f"page {named.page.id}: the two texts differ; extract from the labelled file"
            )
        wanted, found = (
            tuple(n for n in side.names if n.type == type_) for side in (named, answer)
        )
        pairs.append(Pair(replace(named, names=wanted), found))
    return pairs


def score(gold: Iterable[NamedPage], predicted: Iterable[NamedPage]) -> Scores:
    return score_pairs(pair_up(gold, predicted))


def score_pairs(pairs: Sequence[Pair]) -> Scores:
    totals = {grain: sum((p.counts(grain) for p in pairs), Counts()) for grain in grains.ANSWERS}
    scores = Scores(totals["coarse"].wanted, {grain: c.rates for grain, c in totals.items()})
    mentions = [mention for pair in pairs for mention in _mentions(pair)]
    if not any(isinstance(mention.predicted, str) for mention in mentions):
        return scores
    linking = {"b3": identities.b_cubed(mentions), "pairwise": identities.pairwise(mentions).rates}
    if (across := identities.across_books(mentions)).wanted:
        linking["across"] = across.rates
    return Scores(scores.names, scores.rates | linking, identities.strays(mentions))


def split(pairs: Iterable[Pair], field: str) -> dict[str, list[Pair]]:
    """The pairs by a field of their labelled pages, such as `book` or `genre`."""
    groups: dict[str, list[Pair]] = {}
    for pair in pairs:
        fields = {"book": pair.gold.page.book, **pair.gold.notes}
        groups.setdefault(str(fields.get(field, "(none)")), []).append(pair)
    return groups


def errors(pairs: Iterable[Pair]) -> Iterator[Error]:
    """The disagreements at the coarse grain, in reading order."""
    for gold, predicted in pairs:
        text = gold.page.text
        wanted, found = ({grains.bare(text, n) for n in names} for names in (gold.names, predicted))
        for start, end in sorted(wanted ^ found):
            parts = (
                text[max(start - _CONTEXT, 0) : start],
                text[start:end],
                text[end : end + _CONTEXT],
            )
            kind = "missed" if (start, end) in wanted else "wrong"
            yield Error(kind, gold.page.id, *(part.replace("\n", "⏎") for part in parts))


def _mentions(pair: Pair) -> Iterator[Mention]:
    page, notes = pair.gold.page, pair.gold.notes
    entities = {grains.bare(page.text, name): name.entity for name in pair.predicted}
    for name in pair.gold.names:
        if name.entity is not None:
            # A name that was missed, or left unlinked, is a cluster of its own.
            predicted = entities.get(grains.bare(page.text, name)) or (page.id, name.start)
            yield Mention(name.entity, predicted, *(str(notes.get(f)) for f in Mention._fields[2:]))
