"""How good names and identities are, against labelled pages."""

from ocrner.metrics.scoring import Scores, score

__all__ = ["Scores", "score"]
