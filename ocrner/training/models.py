"""From voters, and polls of them on pages that they did not learn from, to a model folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ocrner.evaluation.polls import THRESHOLDS, Poll
from ocrner.extraction.book import Voter
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.linear import Crf
from ocrner.extraction.model import FORMAT, MANIFEST
from ocrner.extraction.neural import Neural
from ocrner.extraction.stacked import Stacked
from ocrner.files import replacing
from ocrner.training.tuning import Goal, best_for, calibrated, weigh

_CLASSIC_VOTERS = {"dictionary": 1, "regex": 1, "memm": 1}
_CLASSIC_THRESHOLDS = {"union": 1, "majority": 2, "intersection": 3}
# A goal of precision would let a few bad labels push the threshold to where nothing is found.
_PRECISE_CONFIDENCE = 0.9
_EXHAUSTIVE = Goal(recall=99, grain="fine")


def ensembles_from(polls: Sequence[Poll]) -> dict[str, Ensemble]:
    weighed, voters = weigh(polls), polls[0].ballots
    fixed = {voter: Ensemble({voter: 1}, 1) for voter in voters}
    if _CLASSIC_VOTERS.keys() <= voters.keys():
        fixed |= {name: Ensemble(_CLASSIC_VOTERS, t) for name, t in _CLASSIC_THRESHOLDS.items()}
    balanced, exhaustive = (best_for(goal, polls, weighed) for goal in (Goal(), _EXHAUSTIVE))
    # Few or easy pages could make `exhaustive` stricter than `balanced`.
    exhaustive = replace(exhaustive, threshold=min(exhaustive.threshold, balanced.threshold))
    tuned = {"balanced": balanced, "precise": _precise(balanced), "exhaustive": exhaustive}
    return tuned | {name: calibrated(ensemble, polls) for name, ensemble in fixed.items()}


def _precise(balanced: Ensemble) -> Ensemble:
    """The least stricter threshold at which every name is very likely right."""
    stricter = [t for t in THRESHOLDS if t >= balanced.threshold]
    sure = (t for t in stricter if balanced.confidence(t) >= _PRECISE_CONFIDENCE)
    return replace(
        balanced, threshold=next(sure, max(balanced.threshold, _PRECISE_CONFIDENCE)), grain="coarse"
    )


def save(
    folder: Path,
    types: Sequence[str],
    voters: Mapping[str, Voter],
    ensembles: Mapping[str, Ensemble],
) -> None:
    for name, voter in voters.items():
        tagger = voter.tagger if isinstance(voter, Neural | Stacked) else voter
        if isinstance(tagger, Crf):
            with replacing(folder / f"{name}.npz") as file:
                np.savez_compressed(file, allow_pickle=False, **tagger.arrays())
        if isinstance(voter, Neural):
            with replacing(folder / f"{name}.onnx") as file:
                file.write(voter.network)
    settings = {name: ensemble.settings() for name, ensemble in ensembles.items()}
    manifest = {"format": FORMAT, "types": types, "voters": list(voters), "ensembles": settings}
    with replacing(folder / MANIFEST) as file:
        file.write(f"{json.dumps(manifest, indent=1)}\n".encode())
