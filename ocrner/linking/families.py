"""Reading a book's family structure: whose entry this is, and whose parent, spouse or child."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ocrner.linking import phrases
from ocrner.linking.cues import Gap
from ocrner.linking.events import Attention, read_appositions, read_events
from ocrner.linking.lexicon import FEMALE, MALE, is_surname, key_of
from ocrner.linking.mentions import Mention, Role
from ocrner.linking.phrases import Introduction

_OPPOSITE = {MALE: FEMALE, FEMALE: MALE}

_JOINTS = ", ", "; ", "AND ", ", AND ", "; AND "


@dataclass
class _Brood:
    """A list of children, while it is being read."""

    parent: Mention | None
    members: list[Mention] = field(default_factory=list)
    all_numbered: bool = True
    # Of several spouses, the last named is the other parent only if the list follows directly.
    follows_spouse: bool = False


def read_families(mentions: Sequence[Mention]) -> None:
    """Give each mention of one book its role, kin and events."""
    reader = _Reader(mentions)
    for mention in mentions:
        reader.read(mention)
    reader.end_lineage()


class _Reader:
    """Goes through the names in order, keeping in mind what a reader of the book would."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.surnames = Counter(key_of(m.parts.surname) for m in mentions if m.parts.surname)
        self.attention = Attention()
        self.previous: Mention | None = None
        self.introduced = Introduction.NONE
        # Children are listed one a line, or run on in a sentence, perhaps within such a line.
        self.listed: _Brood | None = None
        self.run_on: _Brood | None = None
        self.last_run_on: _Brood | None = None
        self.lineage: list[Mention] = []
        self.descendant: Mention | None = None

    def read(self, mention: Mention) -> None:
        cues = mention.before.cues
        read_appositions(mention)
        if self.run_on and phrases.ENDS_SERIES.search(cues) and not phrases.LINE_START.search(cues):
            self.run_on = None
        introduced, mention.topic = phrases.introduction(cues), self.attention.head
        self.attention.concerned = self._place(mention, introduced)
        if mention.role not in (Role.CHILD, Role.SPOUSE, Role.PARENT):
            self.run_on = None
        self.previous, self.introduced = mention, introduced
        read_events(mention, self.attention)

    def _place(self, mention: Mention, introduced: Introduction) -> Mention | None:
        """Fit the mention into the family. Returns the one of whom the text goes on to speak."""
        cues, previous = mention.before.cues, self.previous
        if previous and self._continues_lineage(mention, previous):
            return self.descendant
        self.end_lineage()
        if item := phrases.LINE_START.search(cues) or self._next_item(mention, introduced):
            return self._open_line(mention, item.start("counting"))
        if not previous:
            return self._open_line(mention, len(cues))
        return (
            self._follow(mention, previous)
            or self._introduce(mention, previous, introduced)
            or self._continue_series(mention, previous)
            or self._mention_in_passing(mention, previous)
        )

    def _next_item(self, mention: Mention, introduced: Introduction) -> re.Match[str] | None:
        """A list's next child where no line starts: in a second column, or run on."""
        item = self.listed and phrases.NEXT_ITEM.search(mention.before.cues)
        if not item or self.run_on or introduced is not Introduction.NONE or not self.previous:
            return None
        is_born = mention.after.cues.startswith(", BORN")
        if "NUMBER" not in item["counting"]:
            return item if is_born and not mention.parts.surname else None
        counts_spouses = self.previous.role is Role.SPOUSE and phrases.COUNTED.search(
            self.previous.before.cues
        )
        if counts_spouses and _is_next_spouse(mention.before):
            return None
        return (
            item
            if is_born
            or not (mention.parts.given and mention.parts.surname)
            or not self.previous.spouses
            else None
        )

    def _continues_lineage(self, mention: Mention, previous: Mention) -> bool:
        cues = mention.before.cues
        if self.lineage:
            if not phrases.NEXT_IN_LINEAGE.match(cues):
                return False
        elif phrases.LINEAGE_START.match(cues):
            if is_surname(key_of(mention.parts.surname)) and not mention.generation:
                return False
            self.descendant = previous.children[0] if previous.role is Role.PARENT else previous
        else:
            return False
        mention.role = Role.ANCESTOR
        self.lineage.append(mention)
        return True

    def end_lineage(self) -> None:
        """Make each name of "(Seth3, John2)" the parent of the one before."""
        if not (self.lineage and self.descendant):
            return
        line, self.lineage = self.lineage, []
        if (line[0].generation or 9) < (line[-1].generation or 0):
            line.reverse()
        child = self.descendant
        if child.parents:
            # The lineage is that of the parent who belongs to the book's own family.
            child = max(child.parents, key=lambda p: self.surnames[key_of(p.parts.surname)])
        for ancestor in line:
            _add_parent(child, ancestor)
            child = ancestor

    def _open_line(self, mention: Mention, counting_from: int) -> Mention:
        gap = mention.before
        if (position := gap.cues.find("NUMBER", counting_from)) >= 0:
            number = gap.value_at(position)
            mention.number = number if isinstance(number, int) else None
        begun, self.run_on = self.run_on, None
        if self._starts_list(mention):
            self.listed = _Brood(self.attention.head)
        elif begun and mention.number and not self.listed and _belongs(mention, begun):
            self.listed = begun
        elif not (self.listed and _belongs(mention, self.listed)):
            return self._open_entry(mention)
        return self._add_child(mention, self.listed)

    def _starts_list(self, mention: Mention) -> bool:
        if _is_no_child(mention):
            return False
        if phrases.ANNOUNCES_LIST.search(mention.before.cues):
            is_of_children = "CHILD" in mention.before.cues or "HAD" in mention.before.cues
            is_first = mention.number == 1 or not (mention.in_capitals and mention.parts.surname)
            return is_first if is_of_children else not mention.parts.surname
        return bool(self.attention.head) and mention.number == 1 and not mention.parts.surname

    def _open_entry(self, mention: Mention) -> Mention:
        after, earlier = mention.after.cues, self.attention.head
        if mention.in_capitals or mention.number or phrases.READS_AS_RECORD.match(after):
            mention.role = Role.HEAD
        if earlier and (relation := phrases.OF_PRECEDING.match(after)):
            for parent in earlier.parents if relation[1] == "SIBLING" else (earlier,):
                _add_parent(mention, parent)
        self.listed = self.last_run_on = None
        self.attention.head = mention
        self.attention.turn_to(mention)
        return mention

    def _follow(self, mention: Mention, previous: Mention) -> Mention | None:
        """Place a name that completes a phrase which the one before it began."""
        cues, subject = mention.before.cues, self.attention.subject
        if previous.role is Role.PARENT and phrases.OTHER_PARENT.match(cues):
            child = previous.children[0]
            begets = cues.endswith("BY WIFE ") and child is subject
            if len(child.parents) == 1 and _may_marry(previous, mention) and not begets:
                mention.role = Role.PARENT
                previous.sex = previous.sex or _OPPOSITE[mention.sex or FEMALE]
                _marry(previous, mention)
                _add_parent(child, mention)
                return child
        if cues == "OR " and _start_alike(previous, mention):
            mention.alias_of = previous
            return self.attention.concerned or previous
        if previous.role is Role.HEAD and phrases.RECORDED_PARENT.match(cues):
            return self._add_named_parent(previous, mention)
        if subject and self.introduced is Introduction.OFFICIANT and phrases.WEDDED_TO.match(cues):
            return self._add_spouse(subject, mention)
        if subject and subject.spouses[-1:] == (previous,) and previous.role is Role.SPOUSE:
            if cues == ", " and "HAD" in previous.before.cues:
                self.run_on = _Brood(subject)
                return self._add_child(mention, self.run_on)
            if _may_marry(subject, mention) and not self.run_on and _is_next_spouse(mention.before):
                return self._add_spouse(subject, mention)
        return None

    def _introduce(self, mention: Mention, previous: Mention, how: Introduction) -> Mention | None:
        """Place a name by the words before it."""
        if how is Introduction.NONE:
            return None
        concerned, subject = self.attention.concerned, self.attention.subject
        if phrases.NAMELESS.search(mention.before.cues):
            mention.role = Role.RELATIVE
            return mention
        match how:
            case Introduction.ALIAS:
                mention.alias_of = previous
                return concerned or previous
            case Introduction.KIN:
                mention.role = Role.RELATIVE
                mention.other_kin = (concerned,) if concerned else ()
                return mention
            case Introduction.PARENT if concerned and not concerned.parents:
                return self._add_named_parent(concerned, mention)
            case Introduction.PARENT if concerned is previous and previous.role is Role.CHILD:
                # A parent who is named outweighs one supposed from a list.
                for parent in previous.parents:
                    parent.children.remove(previous)
                previous.parents = ()
                return self._add_named_parent(previous, mention)
            case Introduction.PARENT if previous.role is Role.PARENT and not previous.parents:
                self._add_named_parent(previous, mention)
                return concerned or previous
            case Introduction.HUSBAND if concerned:
                self._add_spouse(concerned, mention)
                return concerned
            case Introduction.WEDDED if subject:
                return self._add_spouse(subject, mention)
            case Introduction.WIFE if householder := self._householder():
                return self._add_spouse(householder, mention)
            case Introduction.PARENT | Introduction.HUSBAND:
                mention.role, mention.other_kin = Role.RELATIVE, (previous,)
                return mention
            case Introduction.OFFICIANT:
                return subject
            case Introduction.OFFSPRING if not _is_in_heads_type(mention, self.attention.head):
                cues = mention.before.cues
                has_own = subject and subject.spouses and phrases.THEIR_OWN.search(cues)
                if not self.run_on or has_own:
                    self.run_on = _Brood(subject if has_own else self._householder())
                return self._add_child(mention, self.run_on)
        return None

    def _householder(self) -> Mention | None:
        """Whose wife or children are meant, where the text does not say."""
        subject = self.attention.subject
        if subject and subject.role is Role.CHILD and self.attention.aside:
            return subject.parents[0] if subject.parents else None
        return subject

    def _continue_series(self, mention: Mention, previous: Mention) -> Mention | None:
        cues, after = mention.before.cues, mention.after.cues
        if not self.run_on and not mention.parts.surname and phrases.RESUMES_SERIES.search(cues):
            # A child with a date takes up the list again after a digression.
            self.run_on = self.last_run_on if phrases.HAS_OWN_DATE.match(after) else None
        is_next = previous.role is Role.CHILD and not mention.parts.surname and cues in _JOINTS
        if is_next and self.listed and not self.run_on:
            return self._add_child(mention, self.listed)
        if self.run_on and (joint := phrases.NEXT_IN_SERIES.search(cues)):
            last = self.run_on.members[-1]
            is_alike = not mention.parts.surname or last.parts.surname or joint[1]
            if is_alike or cues in _JOINTS or phrases.HAS_OWN_DATE.match(after):
                return self._add_child(mention, self.run_on)
        if previous.role is Role.RELATIVE and cues in _JOINTS:
            mention.role, mention.other_kin = Role.RELATIVE, (previous,)
            return mention
        return None

    def _mention_in_passing(self, mention: Mention, previous: Mention) -> Mention:
        cues, after = mention.before.cues, mention.after.cues
        starts_sentence = phrases.SENTENCE_START.search(cues)
        if mention.in_capitals and (starts_sentence or after.startswith(", ")) and len(cues) > 8:
            return self._open_entry(mention)
        if phrases.TESTATOR.search(cues):
            return self._open_entry(mention)
        if (relation := phrases.RELATION_AFTER.match(after)) and self._relate(
            mention, previous, *relation.groups()
        ):
            return mention
        if {previous.sex, mention.sex} == {MALE, FEMALE} and phrases.PAIRED.match(cues):
            if phrases.WERE_WEDDED.match(after):
                return self._add_spouse(previous, mention)
            if cues == "AND " and not previous.parts.surname and previous.sex == MALE:
                _marry(previous, mention)
                self.attention.turn_to(previous)
                return mention
        if cues in _JOINTS:
            mention.other_kin = (previous,)
        if starts_sentence or mention.is_said or phrases.IS_SUBJECT.match(after):
            self.attention.turn_to(mention)
        return mention

    def _relate(self, mention: Mention, previous: Mention, whose: str, relation: str) -> bool:
        """Place a name by the words after it: "Ann his wife", "John my son"."""
        other = self.attention.head if whose == "MY" else self.attention.subject
        if whose == "HIS" and previous.sex == MALE and "STOP" not in mention.before.cues:
            other = previous
        if not other:
            return False
        if relation in ("WIFE", "HUSBAND"):
            self._add_spouse(other, mention)
        elif relation in ("SON", "DAUGHTER"):
            mention.role = Role.CHILD
            _add_parent(mention, other)
        else:
            mention.role, mention.other_kin = Role.RELATIVE, (other,)
        return True

    def _add_named_parent(self, child: Mention, parent: Mention) -> Mention:
        parent.role = Role.PARENT
        _add_parent(child, parent)
        return child

    def _add_spouse(self, partner: Mention, spouse: Mention) -> Mention:
        spouse.role = Role.SPOUSE
        if _may_marry(partner, spouse):
            _marry(partner, spouse)
        if spouse.after.cues.startswith("MARRIED"):
            self.attention.turn_to(spouse)
        return spouse

    def _add_child(self, child: Mention, brood: _Brood) -> Mention:
        child.role = Role.CHILD
        if not brood.members:
            brood.follows_spouse = brood is self.run_on or self.introduced is Introduction.WIFE
        brood.members.append(child)
        brood.all_numbered &= child.number is not None
        # A will may name one child twice, but a register never does.
        if brood is not self.run_on or phrases.HAS_OWN_DATE.match(child.after.cues):
            child.brood = brood.members[0].serial
        child.siblings = brood.members
        self.last_run_on = self.run_on
        if parent := brood.parent:
            _add_parent(child, parent)
            if len(parent.spouses) == 1 or (parent.spouses and brood.follows_spouse):
                _add_parent(child, parent.spouses[-1])
        self.attention.turn_to(child, aside=brood is self.run_on)
        return child


def _start_alike(one: Mention, other: Mention) -> bool:
    """In "Abiah or Abijah" the writer doubts a spelling; in "John or James", a person."""
    ones, others = (" ".join((*m.parts.given, m.parts.surname)).lower() for m in (one, other))
    return ones[:2] == others[:2] and not (
        one.parts.given and other.parts.given and other.parts.surname
    )


def _is_in_heads_type(mention: Mention, head: Mention | None) -> bool:
    is_placed = mention.after.cues.startswith(", Word")
    return bool(head and head.in_capitals and mention.in_capitals and is_placed)


def _is_no_child(mention: Mention) -> bool:
    parts = mention.parts
    is_addressed = parts.titles and not parts.given
    return bool(parts.inverted or is_addressed or phrases.HAS_PEDIGREE.match(mention.after.cues))


def _belongs(mention: Mention, brood: _Brood) -> bool:
    """Whether a name that opens a line is the next child, rather than a new entry."""
    first, last = brood.members[0], brood.members[-1]
    if _is_no_child(mention):
        return False
    if mention.number and mention.number - 1 == last.number:
        return not (mention.in_capitals and mention.parts.surname and not first.parts.surname)
    if mention.in_capitals and not first.in_capitals:
        return False
    if mention.number is None and brood.all_numbered and len(brood.members) > 1:
        return not mention.parts.surname and "BREAK" not in mention.before.cues
    is_set_apart = "BREAK" in mention.before.cues and mention.number is None
    return not (is_set_apart and mention.parts.surname and not first.parts.surname)


def _is_next_spouse(gap: Gap) -> bool:
    """Whether this is the "2." of "m. 1. Ann Case. 2. Ruth Dow"."""
    count = phrases.NEXT_SPOUSE.search(gap.cues)
    if not count or "CHILD" in gap.cues or "HAD" in gap.cues or len(gap.values) > 16:
        return False
    return not count.lastindex or gap.value_at(count.start(count.lastindex)) in (2, 3, 4)


def _may_marry(one: Mention, other: Mention) -> bool:
    return one.sex is None or one.sex != other.sex


def _marry(one: Mention, other: Mention) -> None:
    one.sex = one.sex or _OPPOSITE.get(other.sex or "")
    other.sex = other.sex or _OPPOSITE.get(one.sex or "")
    one.spouses = (*one.spouses[-5:], other)
    other.spouses += (one,)


def _add_parent(child: Mention, parent: Mention) -> None:
    child.parents += (parent,)
    parent.children.append(child)
