"""The whole job: files -> pages -> names -> people -> library and outputs."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from ocrner.errors import InputError
from ocrner.export import write_outputs
from ocrner.extraction import Extractor
from ocrner.files import AnyPath, as_paths
from ocrner.intake import take_in
from ocrner.library import open_library
from ocrner.linking import Aliases, Person, link, settle_doubts
from ocrner.page import NamedPage
from ocrner.parallel import workers
from ocrner.reading.finding import find_files
from ocrner.reading.ocr import Ocr
from ocrner.report import Progress, Report
from ocrner.stages import find_names


@dataclass(frozen=True, slots=True)
class Result:
    """The pages and people of the whole library, the files written, and what failed."""

    pages: list[NamedPage] = field(repr=False)
    people: list[Person] = field(repr=False)
    outputs: dict[Path, str]
    failures: list[str]
    notes: list[str]


def run(
    inputs: AnyPath | Iterable[AnyPath],
    output: AnyPath,
    *,
    extractor: Extractor | None = None,
    aliases: Aliases | None = None,
    lang: str = "eng",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Result:
    """Add files and folders to the library in `output`, and write its index of people there.

    The work runs on `executor`, or else in `jobs` processes, by default one a core.
    """
    folder, report, extractor = Path(output), Report(progress), extractor or Extractor()
    extractor.check()
    files = find_files(as_paths(inputs), folder, report)
    if not files:
        raise InputError("\n".join(report.failures) or "no input; give a file or a folder")
    with workers(jobs, executor) as pool, open_library(folder) as library:
        books = take_in(files, library, Ocr(lang), pool, report)
        named = find_names(map(library.pages, books), extractor, pool, report)
        with report.stage("Linking people"):
            linked = settle_doubts(link(named, pool, aliases=aliases))
        library.replace_findings(books, linked)
        outputs = write_outputs(linked, folder)
    return Result(linked.pages, linked.people, outputs, report.failures, report.notes)
