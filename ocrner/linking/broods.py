"""Lists of children: where one starts, and which names belong to it."""

import re
from dataclasses import dataclass, field

from ocrner.linking import phrases
from ocrner.linking.mentions import Mention, Role


@dataclass
class Brood:
    """A list of children, while it is being read.

    Of a parent's several spouses, the last named is the other parent only if `follows_spouse`.
    """

    parent: Mention | None
    follows_spouse: bool = True
    members: list[Mention] = field(default_factory=list)
    all_numbered: bool = True

    def add(self, child: Mention, is_run_on: bool) -> None:
        child.role, child.siblings = Role.CHILD, self.members
        self.members.append(child)
        self.all_numbered &= child.number is not None
        # A will may name one child twice, but a register never does.
        if not is_run_on or phrases.HAS_OWN_DATE.match(child.after.cues):
            child.brood = self.members[0].serial
        if parent := self.parent:
            child.add_parent(parent)
            if len(parent.spouses) == 1 or (parent.spouses and self.follows_spouse):
                child.add_parent(parent.spouses[-1])

    def takes_line(self, mention: Mention) -> bool:
        """Whether a name that opens a line is the next child, rather than a new entry."""
        first, last = self.members[0], self.members[-1]
        gains_surname = mention.parts.surname and not first.parts.surname
        is_set_apart = mention.number is None and "BREAK" in mention.before.cues
        if _is_no_child(mention):
            return False
        if mention.number and mention.number - 1 == last.number:
            return not (mention.in_capitals and gains_surname)
        if mention.in_capitals and not first.in_capitals:
            return False
        if mention.number is None and self.all_numbered and len(self.members) > 1:
            return not (mention.parts.surname or is_set_apart)
        return not (is_set_apart and gains_surname)

    def takes_next(self, mention: Mention) -> bool:
        """Whether a name further on in the sentence is the next child."""
        if not (joint := phrases.NEXT_IN_SERIES.search(mention.before.cues)):
            return False
        is_alike = not mention.parts.surname or self.members[-1].parts.surname
        is_marked = joint["number"] or phrases.HAS_OWN_DATE.match(mention.after.cues)
        return bool(is_alike or is_marked or mention.before.cues in phrases.JOINTS)


def starts_list(mention: Mention, head: Mention | None) -> bool:
    """Whether a name that opens a line is the first of a list of children."""
    cues, surname = mention.before.cues, mention.parts.surname
    if _is_no_child(mention):
        return False
    if not phrases.ANNOUNCES_LIST.search(cues):
        return bool(head) and mention.number == 1 and not surname
    if "CHILD" in cues or "HAD" in cues:
        return mention.number == 1 or not (mention.in_capitals and surname)
    return not surname


def item_within_line(mention: Mention, previous: Mention) -> re.Match[str] | None:
    """The number of a list's next child where no line starts: in a second column, or run on."""
    if not (item := phrases.NEXT_ITEM.search(mention.before.cues)):
        return None
    parts, is_born = mention.parts, mention.after.cues.startswith(", BORN")
    if "NUMBER" not in item["counting"]:
        return item if is_born and not parts.surname else None
    counts_spouses = previous.role is Role.SPOUSE and phrases.COUNTED.search(previous.before.cues)
    if counts_spouses and phrases.is_next_spouse(mention.before):
        return None
    may_be_spouse = parts.given and parts.surname and previous.spouses
    return None if may_be_spouse and not is_born else item


def _is_no_child(mention: Mention) -> bool:
    parts = mention.parts
    is_addressed = parts.titles and not parts.given
    return bool(parts.inverted or is_addressed or phrases.HAS_PEDIGREE.match(mention.after.cues))
