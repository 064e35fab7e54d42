"""Weighing evidence: a logistic model whose every weight is a phrase that a user can read."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib import resources

from ocrner.errors import OcrnerError
from ocrner.linking.evidence import Evidence, compare
from ocrner.linking.profiles import Profile

Verdict = tuple[float, Evidence]

FORMAT = 1
_MOST_REASONS = 5
_WEAKEST_REASON = 0.3
# How books tend to name people weighs with the model, but is no reason to a reader.
_UNTOLD = "habit:"


@dataclass
class Judge:
    """`weights` answers for any evidence. A pair likelier than `threshold` is merged."""

    weights: dict[str, float]
    threshold: float = 0.5

    def weigh(self, earlier: Profile, later: Profile) -> Verdict | None:
        """The log-odds that the two are one person, and why; None if they cannot be."""
        if (evidence := compare(earlier, later)) is None:
            return None
        weights = self.weights
        return sum([weights[name] * value for name, value in evidence.items()]), evidence

    def reasons(self, evidence: Evidence) -> tuple[str, ...]:
        """The phrases that told most for a merge."""
        told = sorted(
            (-weight, name)
            for name, value in evidence.items()
            if (weight := self.weights[name] * value) > _WEAKEST_REASON
            and not name.startswith(_UNTOLD)
        )
        return tuple(_phrase(name) for _, name in told[:_MOST_REASONS])

    def to_json(self) -> str:
        weights = {name: round(weight, 3) for name, weight in sorted(self.weights.items())}
        model = {"format": FORMAT, "threshold": self.threshold, "weights": weights}
        return json.dumps(model, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Judge":
        model = json.loads(text)
        if model.get("format") != FORMAT:
            raise OcrnerError("the linker's model is from another version; reinstall ocrner")
        return cls(defaultdict(float, model["weights"]), model["threshold"])


@cache
def _phrase(name: str) -> str:
    return name.partition(": ")[2]


@cache
def shipped_judge() -> Judge:
    return Judge.from_json((resources.files("ocrner.models") / "linker.json").read_text("utf-8"))
