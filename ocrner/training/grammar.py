"""A small weighted grammar for writing pages. docs/generated-pages.md describes its notation."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from ocrner.training.spelling import FILTERS

Rule = Callable[["Writer"], str]

# A `{~rule}` that has been used this often repeats itself half the time.
_NOVELTY = 8

_TOKEN = re.compile(
    r"""(?P<open>\[=?)
      | (?P<close>\])
      | (?P<bar>[|\n])
      | (?P<weight>(?<![^\[|\n=])\d+(?:\.\d+)?\*)
      | (?P<repeat>\{\d+,\d+\})
      | (?P<number>\{\d+-\d+\})
      | (?P<reference>\{[=@~\#]?\w+\})
      | (?P<filter>![a-z]+)
      | (?P<escaped>\\.)
      | (?P<text>[^\[\]{}|\n!\\]+|!)
      | (?P<stray>.)""",
    re.VERBOSE,
)


@dataclass(slots=True)
class Writer:
    """Expands rules for one book, and remembers what the book and its current entry have fixed."""

    rules: Mapping[str, Rule]
    rng: Random
    habits: dict[object, int] = field(default_factory=dict)
    book_values: dict[str, str] = field(default_factory=dict)
    entry_values: dict[str, str] = field(default_factory=dict)
    entry_counts: Counter[str] = field(default_factory=Counter)
    used: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def entry(self, rule: str) -> str:
        self.entry_values.clear()
        self.entry_counts.clear()
        return self.expand(rule)

    def expand(self, rule: str) -> str:
        return self.rules[rule](self)

    def once_a_book(self, rule: str) -> str:
        if rule not in self.book_values:
            self.book_values[rule] = self.expand(rule)
        return self.book_values[rule]

    def once_an_entry(self, rule: str) -> str:
        if rule not in self.entry_values:
            self.entry_values[rule] = self.expand(rule)
        return self.entry_values[rule]

    def recurring(self, rule: str) -> str:
        """A Chinese restaurant process: the more a value was used, the likelier it is again."""
        used = self.used[rule]
        seat = self.rng.randrange(len(used) + _NOVELTY)
        used.append(used[seat] if seat < len(used) else self.expand(rule))
        return used[-1]

    def count(self, counter: str) -> str:
        self.entry_counts[counter] += 1
        return str(self.entry_counts[counter])


_SCOPES = {
    "=": Writer.once_a_book,
    "@": Writer.once_an_entry,
    "~": Writer.recurring,
    "#": Writer.count,
}


def parse(source: str) -> Rule:
    """The rule whose alternatives are the lines, or the `|`-separated parts, of `source`."""
    groups = [_Group()]
    for token in _TOKEN.finditer(source.strip("\n")):
        text, group = token[0], groups[-1]
        parts = group.options[-1]
        match token.lastgroup:
            case "open":
                groups.append(_Group(habitual=text == "[="))
            case "close" if len(groups) > 1:
                groups.pop()
                groups[-1].options[-1].append(group.rule())
            case "bar":
                group.options.append([])
                group.weights.append(1)
            case "weight":
                group.weights[-1] = float(text[:-1])
            case "repeat" if parts:
                parts.append(_repeat(parts.pop(), *map(int, text[1:-1].split(","))))
            case "filter" if parts and text[1:] in FILTERS:
                parts.append(_filtered(parts.pop(), FILTERS[text[1:]]))
            case "number":
                parts.append(_number(*map(int, text[1:-1].split("-"))))
            case "reference":
                parts.append(_reference(text[1:-1]))
            case "escaped":
                parts.append(_literal(text[1:]))
            case "text":
                parts.append(_literal(text))
            case _:
                raise ValueError(f"unexpected {text!r} in the rule {source!r}")
    if len(groups) > 1:
        raise ValueError(f"unclosed '[' in the rule {source!r}")
    return groups[0].rule()


def weighted(weights: Sequence[float]) -> Callable[[Random], int]:
    """Draws an index in proportion to its weight, several times faster than `Random.choices`."""
    bounds = list(accumulate(weights))
    total = bounds.pop()
    return lambda rng: bisect(bounds, rng.random() * total)


@dataclass(slots=True)
class _Group:
    habitual: bool = False
    options: list[list[Rule]] = field(default_factory=lambda: [[]])
    weights: list[float] = field(default_factory=lambda: [1])

    def rule(self) -> Rule:
        options = [_sequence(parts) for parts in self.options]
        draw = weighted(self.weights)

        def habit(writer: Writer) -> str:
            if draw not in writer.habits:
                writer.habits[draw] = draw(writer.rng)
            return options[writer.habits[draw]](writer)

        if len(options) == 1:
            return options[0]
        return habit if self.habitual else lambda writer: options[draw(writer.rng)](writer)


def _literal(text: str) -> Rule:
    return lambda _: text


def _sequence(parts: list[Rule]) -> Rule:
    if len(parts) == 1:
        return parts[0]
    return lambda writer: "".join([part(writer) for part in parts])


def _number(low: int, high: int) -> Rule:
    return lambda writer: str(writer.rng.randint(low, high))


def _repeat(rule: Rule, low: int, high: int) -> Rule:
    return lambda writer: "".join([rule(writer) for _ in range(writer.rng.randint(low, high))])


def _filtered(rule: Rule, change: Callable[[str, Random], str]) -> Rule:
    return lambda writer: change(rule(writer), writer.rng)


def _reference(name: str) -> Rule:
    if scope := _SCOPES.get(name[0]):
        return lambda writer: scope(writer, name[1:])
    return lambda writer: writer.rules[name](writer)
