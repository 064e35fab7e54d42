"""The context clusterer on conflated names: python eval/linking_contexts.py --data DIR

The contexts of two frequent names are pooled, with both names blanked out, and must be told apart.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from statistics import mean

from ocrner.files import read_text
from ocrner.linking.contexts import context_of, tell_apart
from ocrner.linking.lexicon import given_names, is_surname, key_of

PROSE = "amherst", "cleveland", "horton", "mackenzies", "nehgr", "newspapers", "caudebec", "maine"
FULL_NAME = re.compile(r"\b([A-Z][a-z]+)\s+([A-Z][a-z]+)\b")
NAMES_A_BOOK, FEWEST, MOST = 4, 12, 60


def frequent_names(text: str) -> list[list[str]]:
    """The contexts of a book's most printed names."""
    spans = defaultdict(list)
    for name in FULL_NAME.finditer(text):
        if key_of(name[1]) in given_names() and is_surname(key_of(name[2])):
            spans[name.groups()].append(name.span())
    commonest = sorted(spans, key=lambda name: -len(spans[name]))[:NAMES_A_BOOK]
    return [
        [re.sub("|".join(name), "", context_of(text, *span)) for span in spans[name][:MOST]]
        for name in commonest
        if len(spans[name]) >= FEWEST
    ]


def accuracy(labels: list[int], first: int) -> float:
    """The share of contexts rightly placed, when each name is given the group that suits best."""
    ones, others = Counter(labels[:first]), Counter(labels[first:])
    groups = range(max(labels) + 2)
    return max(ones[a] + others[b] for a in groups for b in groups if a != b) / len(labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    folder = parser.parse_args().data / "books"
    files = [book["file"] for book in json.loads(read_text(folder / "sources.json"))]
    names = [
        (file, contexts)
        for file in files
        if file.startswith(PROSE)
        for contexts in frequent_names(read_text(folder / file))
    ]
    for same_book in False, True:
        pairs = [(a, b) for (x, a), (y, b) in combinations(names, 2) if (x == y) == same_book]
        print(f"{len(pairs)} pairs of names from {'one book' if same_book else 'two books'}")
        for method, k in ("all in one group", 1), ("k = 2", 2), ("k chosen", None):
            score = mean(accuracy(tell_apart(a + b, k), len(a)) for a, b in pairs)
            print(f"  {method}: {100 * score:.1f}% rightly placed")
    whole = mean(max(tell_apart(contexts)) == 0 for _, contexts in names)
    print(f"{len(names)} single names: {100 * whole:.0f}% left in one group")


if __name__ == "__main__":
    main()
