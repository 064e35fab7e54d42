"""Reading a book's family structure: whose entry this is, and whose parent, spouse or child."""

from collections.abc import Sequence

from ocrner.linking import phrases
from ocrner.linking.broods import Brood, item_within_line, starts_list
from ocrner.linking.events import Attention, read_appositions, read_events
from ocrner.linking.lexicon import FEMALE, MALE
from ocrner.linking.lineages import LineageReader
from ocrner.linking.mentions import Mention, Role
from ocrner.linking.phrases import Introduction


def read_families(mentions: Sequence[Mention]) -> None:
    """Give each mention of one book its role, kin and events."""
    reader = _Reader(mentions)
    for mention in mentions:
        reader.read(mention)
    reader.lineage.finish()


class _Reader:
    """Goes through the names in order, keeping in mind what a reader of the book would."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.lineage = LineageReader(mentions)
        self.attention = Attention()
        self.previous: Mention | None = None
        self.introduced = Introduction.NONE
        # Children are listed one a line, or run on in a sentence, perhaps within such a line.
        self.listed: Brood | None = None
        self.run_on: Brood | None = None
        self.last_run_on: Brood | None = None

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
        if previous and self.lineage.takes(mention, previous):
            return self.lineage.descendant
        item = phrases.LINE_START.search(cues)
        if not item and previous and self.listed and not self.run_on:
            item = item_within_line(mention, previous) if introduced is Introduction.NONE else None
        if item or not previous:
            return self._open_line(mention, item.start("counting") if item else len(cues))
        return (
            self._follow(mention, previous)
            or self._introduce(mention, previous, introduced)
            or self._continue_series(mention, previous)
            or self._mention_in_passing(mention, previous)
        )

    def _open_line(self, mention: Mention, counting_from: int) -> Mention:
        gap = mention.before
        if (position := gap.cues.find("NUMBER", counting_from)) >= 0:
            number = gap.value_at(position)
            mention.number = number if isinstance(number, int) else None
        begun, self.run_on = self.run_on, None
        if starts_list(mention, self.attention.head):
            self.listed = Brood(self.attention.head, self.introduced is Introduction.WIFE)
        elif begun and mention.number and not self.listed and begun.takes_line(mention):
            self.listed = begun
        elif not (self.listed and self.listed.takes_line(mention)):
            return self._open_entry(mention)
        return self._add_child(mention, self.listed)

    def _open_entry(self, mention: Mention) -> Mention:
        after, earlier = mention.after.cues, self.attention.head
        if mention.in_capitals or mention.number or phrases.READS_AS_RECORD.match(after):
            mention.role = Role.HEAD
        if earlier and (relation := phrases.OF_PRECEDING.match(after)):
            for parent in earlier.parents if relation[1] == "SIBLING" else (earlier,):
                mention.add_parent(parent)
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
            if len(child.parents) == 1 and previous.may_marry(mention) and not begets:
                mention.role = Role.PARENT
                previous.sex = previous.sex or (FEMALE if mention.sex == MALE else MALE)
                previous.marry(mention)
                child.add_parent(mention)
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
                self.run_on = Brood(subject)
                return self._add_child(mention, self.run_on)
            if (
                subject.may_marry(mention)
                and not self.run_on
                and phrases.is_next_spouse(mention.before)
            ):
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
                    self.run_on = Brood(subject if has_own else self._householder())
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
        is_next = (
            previous.role is Role.CHILD and not mention.parts.surname and cues in phrases.JOINTS
        )
        if is_next and self.listed and not self.run_on:
            return self._add_child(mention, self.listed)
        if self.run_on and self.run_on.takes_next(mention):
            return self._add_child(mention, self.run_on)
        if previous.role is Role.RELATIVE and cues in phrases.JOINTS:
            mention.role, mention.other_kin = Role.RELATIVE, (previous,)
            return mention
        return None

    def _mention_in_passing(self, mention: Mention, previous: Mention) -> Mention:
        cues, after = mention.before.cues, mention.after.cues
        starts_sentence = phrases.SENTENCE_START.search(cues)
        is_set_off = len(mention.before.values) > 1 and (starts_sentence or after.startswith(", "))
        if (mention.in_capitals and is_set_off) or phrases.TESTATOR.search(cues):
            return self._open_entry(mention)
        relation = phrases.RELATION_AFTER.match(after)
        if relation and self._relate(mention, previous, *relation.groups()):
            return mention
        if {previous.sex, mention.sex} == {MALE, FEMALE} and phrases.PAIRED.match(cues):
            if phrases.WERE_WEDDED.match(after):
                return self._add_spouse(previous, mention)
            if cues == "AND " and not previous.parts.surname and previous.sex == MALE:
                previous.marry(mention)
                self.attention.turn_to(previous)
                return mention
        if cues in phrases.JOINTS:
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
            mention.add_parent(other)
        else:
            mention.role, mention.other_kin = Role.RELATIVE, (other,)
        return True

    def _add_named_parent(self, child: Mention, parent: Mention) -> Mention:
        parent.role = Role.PARENT
        child.add_parent(parent)
        return child

    def _add_spouse(self, partner: Mention, spouse: Mention) -> Mention:
        spouse.role = Role.SPOUSE
        if partner.may_marry(spouse):
            partner.marry(spouse)
        if spouse.after.cues.startswith("MARRIED"):
            self.attention.turn_to(spouse)
        return spouse

    def _add_child(self, child: Mention, brood: Brood) -> Mention:
        brood.add(child, is_run_on=brood is self.run_on)
        self.last_run_on = self.run_on
        self.attention.turn_to(child, aside=brood is self.run_on)
        return child


def _start_alike(one: Mention, other: Mention) -> bool:
    """In "Abiah or Abijah" the writer doubts a spelling; in "John or James", a person."""
    ones, others = (" ".join((*m.parts.given, m.parts.surname)).lower() for m in (one, other))
    are_two_names = one.parts.given and other.parts.given and other.parts.surname
    return ones[:2] == others[:2] and not are_two_names


def _is_in_heads_type(mention: Mention, head: Mention | None) -> bool:
    """Whether this is the next entry of a dictionary: "left no other ch. JOHN, Hull"."""
    is_placed = mention.after.cues.startswith(", Word")
    return bool(head and head.in_capitals and mention.in_capitals and is_placed)
