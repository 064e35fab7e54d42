"""A model folder: `model.json`, which lists its voters and ensembles, and the voters' weights."""

import json
from collections.abc import Callable
from functools import cache
from importlib import resources
from pathlib import Path

from ocrner.errors import OcrnerError
from ocrner.extraction.book import Voter
from ocrner.extraction.dictionary import Dictionary
from ocrner.extraction.ensemble import Ensemble
from ocrner.extraction.linear import Crf, Memm
from ocrner.extraction.neig import Neig
from ocrner.extraction.neural import Neural
from ocrner.extraction.patterns import Patterns
from ocrner.extraction.stacked import Stacked
from ocrner.files import AnyPath, read_text, read_toml
from ocrner.wordlists import shipped_names

FORMAT = 1
MANIFEST = "model.json"
SHIPPED = Path(str(resources.files("ocrner.models")))

UNTRAINED: dict[str, Callable[[], Voter]] = {
    "dictionary": Dictionary,
    "regex": lambda: Patterns.shipped(shipped_names()),
    "neig": Neig,
}
TRAINED: dict[str, Callable[["Model"], Voter]] = {
    "memm": lambda model: Memm.load(model.folder / "memm.npz"),
    "crf": lambda model: Crf.load(model.folder / "crf.npz"),
    "neural": lambda model: Neural(
        Crf.load(model.folder / "neural.npz"), (model.folder / "neural.onnx").read_bytes()
    ),
    "stacked": lambda model: Stacked(Crf.load(model.folder / "stacked.npz"), model.voter),
}


class Model:
    def __init__(self, location: AnyPath | None = None) -> None:
        folder = SHIPPED if location is None else Path(location)
        self.folder: Path = folder
        if not (folder / MANIFEST).is_file():
            raise OcrnerError(f"{folder}: no {MANIFEST}; give a folder made by `ocrner train`")
        try:
            manifest = json.loads(read_text(folder / MANIFEST))
            if manifest["format"] > FORMAT:
                raise OcrnerError(f"{folder}: made by a newer ocrner; upgrade ocrner to use it")
            self.types: list[str] = list(manifest["types"])
            self.voters: list[str] = list(manifest["voters"])
            self.ensembles = {
                name: Ensemble.from_settings(settings)
                for name, settings in manifest["ensembles"].items()
            }
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._damaged(MANIFEST) from None
        self.voter: Callable[[str], Voter] = cache(self._load)

    def all_voters(self) -> dict[str, Voter]:
        return {name: self.voter(name) for name in self.voters}

    def ensemble(self, name_or_file: str) -> Ensemble:
        if name_or_file.lower() in self.ensembles:
            return self.ensembles[name_or_file.lower()]
        if not (path := Path(name_or_file)).is_file():
            choices = ", ".join(self.ensembles)
            raise OcrnerError(
                f"no ensemble {name_or_file!r}; give a TOML file or one of: {choices}"
            )
        try:
            ensemble = Ensemble.from_settings(read_toml(path))
        except ValueError as error:
            raise OcrnerError(f"{path}: {error}") from None
        if unknown := ensemble.weights.keys() - set(self.voters):
            raise OcrnerError(f"{path}: no voter {min(unknown)!r}; use {', '.join(self.voters)}")
        return ensemble

    def _load(self, name: str) -> Voter:
        try:
            return UNTRAINED[name]() if name in UNTRAINED else TRAINED[name](self)
        # NumPy, zipfile, zlib and onnxruntime each report damage with classes of their own.
        except Exception as error:
            raise self._damaged(f"the {name} voter") from error

    def _damaged(self, part: str) -> OcrnerError:
        return OcrnerError(f"{self.folder}: {part} is missing or damaged; copy or train it again")
