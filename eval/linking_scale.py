"""How linking's time and memory grow: python eval/linking_scale.py --data DIR --mentions N...

The labelled training pages are copied into as many books as are needed, each copy with other
surnames. `--one-name` times as many mentions of John Smith, in one book.
"""

import argparse
import random
import re
import resource
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from ocrner import wordlists
from ocrner.linking import link
from ocrner.page import Name, NamedPage, Page
from ocrner.pagefile import read_pages
from ocrner.parallel import workers

LAST_WORD = re.compile(r"(?<=\s)[A-Z][A-Za-z]{3,}$")


def copies(pages: list[NamedPage], mentions: int) -> Iterator[NamedPage]:
    by_length = defaultdict(list)
    for surname, bearers in wordlists.shipped("surnames").items():
        if bearers >= 2000:
            by_length[len(surname)].append(surname.title())
    for copy in count():
        for number, named in enumerate(pages, 1):
            text = list(named.page.text)
            for name in named.names:
                word = LAST_WORD.search(named.page.text, name.start, name.end)
                if word and (alike := by_length[len(word[0])]):
                    swap = random.Random(f"{copy} {word[0].lower()}").choice(alike)
                    text[word.start() : word.end()] = swap.upper() if word[0].isupper() else swap
            book = f"{copy} {named.notes['work']}"
            yield replace(named, page=Page(f"{book}/{number}", "".join(text), book, number))
            if (mentions := mentions - len(named.names)) <= 0:
                return


def one_name(mentions: int) -> Iterator[NamedPage]:
    chance = random.Random(0)
    for number in range(1, mentions // 20 + 1):
        text, names = "", []
        for _ in range(20):
            names.append(Name(len(text), len(text) + len("John Smith")))
            born = f", b. {chance.randint(1, 28)} May, {chance.randint(1650, 1900)},"
            text += f"John Smith{chance.choice([born, ''])} bought land at Hull.\n"
        yield NamedPage(Page(f"smith/{number}", text, "smith", number), tuple(names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--mentions", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--one-name", action="store_true")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    labelled = read_pages(arguments.data / "genealogy/train.jsonl.gz")
    for size in arguments.mentions:
        pages = list(one_name(size) if arguments.one_name else copies(labelled, size))
        with workers(arguments.jobs, None) as executor:
            wall, cpu = time.perf_counter(), time.process_time()
            people = len(link(pages, executor).people)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(
            f"{size:,} mentions, {people:,} people: {wall:.1f} s; "
            f"the main process took {cpu:.1f} s of CPU and {peak:.2f} GB"
        )


if __name__ == "__main__":
    main()
