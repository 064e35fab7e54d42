"""Single stages of the job, from one page file to another."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ocrner import linking
from ocrner.extraction import Extractor
from ocrner.files import AnyPath
from ocrner.page import NamedPage, Page, by_book
from ocrner.pagefile import read_pages, write_pages
from ocrner.parallel import as_finished, workers
from ocrner.report import Progress, Report

# Less text than this is done before workers could start and load the models.
CHARACTERS_WORTH_WORKERS = 300_000


def extract(
    pages: AnyPath,
    output: AnyPath | None = None,
    *,
    extractor: Extractor | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[NamedPage]:
    """Find the names in a page file, in place of any that it has, and write them to `output`."""
    extractor = extractor or Extractor()
    extractor.check()
    given = read_pages(pages)
    books = [[named.page for named in book] for book in by_book(given)]
    with workers(jobs, executor) as pool:
        found = {
            named.page.id: named for named in find_names(books, extractor, pool, Report(progress))
        }
    in_order = [replace(found[named.page.id], notes=named.notes) for named in given]
    if output is not None:
        write_pages(in_order, output)
    return in_order


def link(
    pages: AnyPath,
    output: AnyPath | None = None,
    *,
    aliases: linking.Aliases | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> linking.Linked:
    """Decide who each name in a page file is, and write the pages with entities to `output`."""
    with workers(jobs, executor) as pool:
        linked = linking.link(read_pages(pages), pool, aliases=aliases)
    if output is not None:
        write_pages(linked.pages, output)
    return linked


def find_names(
    books: Iterable[Sequence[Page]], extractor: Extractor, executor: Executor | None, report: Report
) -> list[NamedPage]:
    """The pages of all the books, in the order given, with their names."""
    books = [book for book in books if book]
    if sum(len(page.text) for book in books for page in book) < CHARACTERS_WORTH_WORKERS:
        executor = None
    # With the longest first, no worker is left to finish a long book alone.
    finished = as_finished(extractor.extract, sorted(books, key=len, reverse=True), executor)
    named = {
        book[0].book: pages for book, pages in report.track("Finding names", finished, len(books))
    }
    return [page for book in books for page in named[book[0].book]]
