"""An ensemble: which voters count, by how much, and how many votes make a name."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

GRAINS = ("coarse", "fine")
# Keeps the log-odds of a unanimous vote finite.
_DOUBT = 0.001


@dataclass(frozen=True)
class Ensemble:
    """A voter gives its whole weight to each name that it chooses or, if `soft`, its weight times
    the name's probability. `calibration` is a slope and an intercept on the scale of log-odds.
    """

    weights: Mapping[str, float]
    threshold: float
    grain: str = "coarse"
    soft: bool = False
    calibration: tuple[float, float] = (1.0, 0.0)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Raises ValueError, naming the setting at fault."""
        known = [field.name for field in fields(cls)]
        if unknown := settings.keys() - set(known):
            raise ValueError(f"unknown setting `{min(unknown)}` (there are {', '.join(known)})")
        weights, threshold = settings.get("weights"), settings.get("threshold")
        grain, soft = str(settings.get("grain", "coarse")).lower(), settings.get("soft", False)
        calibration = settings.get("calibration", [1.0, 0.0])
        if not (isinstance(weights, dict) and all(_is_number(w, 0) for w in weights.values())):
            raise ValueError("`weights` must give each voter a number of 0 or more")
        if not _is_number(threshold, 1e-6, sum(weights.values()) + 1e-9):
            raise ValueError("`threshold` must be above 0 and at most the sum of the weights")
        if grain not in GRAINS:
            raise ValueError('`grain` must be "coarse" or "fine"')
        if not isinstance(soft, bool):
            raise ValueError("`soft` must be true or false")
        match calibration:
            case [slope, intercept] if _is_number(slope, 0, 50) and _is_number(intercept, -50, 50):
                counted = {voter.lower(): weight for voter, weight in weights.items() if weight}
                return cls(counted, settings["threshold"], grain, soft, (slope, intercept))
        raise ValueError("`calibration` must be a slope from 0 to 50 and an intercept within ±50")

    def settings(self) -> dict[str, Any]:
        return asdict(self)

    def confidence(self, support: float) -> float:
        """The chance that a name is exactly right, from the voters' mean probability for it."""
        slope, intercept = self.calibration
        return 1 / (1 + math.exp(-slope * log_odds(support) - intercept))


def log_odds(probability: float) -> float:
    return math.log((probability + _DOUBT) / (max(1 - probability, 0) + _DOUBT))


def _is_number(value: Any, least: float, most: float = 1e9) -> bool:
    return type(value) in (int, float) and least <= value <= most
