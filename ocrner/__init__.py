"""Find every person named in scanned books, and link their mentions.

import ocrner
result = ocrner.run("scans", "index")
print([person.heading for person in result.people])
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ocrner.errors import InputError as InputError
    from ocrner.errors import OcrnerError as OcrnerError
    from ocrner.evaluation.job import evaluate as evaluate
    from ocrner.extraction import Extractor as Extractor
    from ocrner.linking import Aliases as Aliases
    from ocrner.linking import Linked as Linked
    from ocrner.linking import Person as Person
    from ocrner.matching import match as match
    from ocrner.page import Name as Name
    from ocrner.page import NamedPage as NamedPage
    from ocrner.page import Page as Page
    from ocrner.pagefile import read_pages as read_pages
    from ocrner.pagefile import write_pages as write_pages
    from ocrner.pipeline import Result as Result
    from ocrner.pipeline import run as run
    from ocrner.stages import extract as extract
    from ocrner.stages import link as link
    from ocrner.training.jobs import train as train
    from ocrner.training.jobs import tune as tune

# Each name is imported when it is first used, so that `ocrner --help` answers at once.
_MODULES = {
    "Aliases": "linking",
    "Extractor": "extraction",
    "InputError": "errors",
    "Linked": "linking",
    "Name": "page",
    "NamedPage": "page",
    "OcrnerError": "errors",
    "Page": "page",
    "Person": "linking",
    "Result": "pipeline",
    "evaluate": "evaluation.job",
    "extract": "stages",
    "link": "stages",
    "match": "matching",
    "read_pages": "pagefile",
    "run": "pipeline",
    "train": "training.jobs",
    "tune": "training.jobs",
    "write_pages": "pagefile",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
