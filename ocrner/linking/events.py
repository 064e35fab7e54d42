"""The births, marriages, deaths and descriptions that follow a name, and whose they are."""

from dataclasses import dataclass, replace

from ocrner.linking import phrases
from ocrner.linking.dates import Date
from ocrner.linking.lexicon import FEMALE, MALE
from ocrner.linking.mentions import Event, Mention, Role

_EVENTS = {
    "BORN": Event.BIRTH,
    "BAPTIZED": Event.BIRTH,
    "MARRIED": Event.MARRIAGE,
    "DIED": Event.DEATH,
}
# A year this far from those round it is a misreading: 1375 for 1875.
_FARTHEST_YEARS = 200


@dataclass
class Attention:
    """Whom the text is about.

    In "ii. Joel, m. Eunice Dow, b. 1806" the `subject` is Joel, the one `concerned` by the next
    fact is Eunice, and the `head` is the parent in whose entry this stands.
    """

    head: Mention | None = None
    subject: Mention | None = None
    concerned: Mention | None = None
    aside: bool = False

    def turn_to(self, subject: Mention | None, aside: bool = False) -> None:
        """A child in a run-on list is an `aside`: the next sentence is about the parent again."""
        self.subject, self.aside = subject, aside


def read_appositions(mention: Mention) -> None:
    """What the words next to a name say of it: "dau. of", "the younger", "my cousin"."""
    after = mention.after.cues
    if (sex := phrases.CHILD_SEX.match(after)) and (sex[2] or not mention.sex):
        mention.sex = MALE if sex[1] == "SON" else FEMALE
    if mark := phrases.GENERATION.match(after):
        number = mention.after.value_at(mark.start(1))
        if isinstance(number, int) and number < 10:
            mention.generation = mention.generation or number
    if seniority := phrases.SENIORITY.match(after):
        mention.parts = replace(mention.parts, suffix="Sr." if seniority[1] == "ELDER" else "Jr.")
    if relation := phrases.RELATION_BEFORE.search(mention.before.cues[-30:]):
        mention.relation = relation[1]
    elif relation := phrases.RELATION_AFTER.match(after):
        mention.relation = relation[2]


def read_events(mention: Mention, attention: Attention) -> None:
    """Hand out the facts between this name and the next, shifting `attention` as the text does."""
    gap = mention.after
    if description := phrases.DESCRIPTION.match(gap.cues):
        values = gap.values[: description[0].count(" ")]
        mention.descriptors = tuple(v for v in values if isinstance(v, str) and len(v) > 3)
    if mention.role in (Role.CHILD, Role.SPOUSE) and (own := phrases.OWN_DATE.match(gap.cues)):
        event = Event.BIRTH if mention.role is Role.CHILD else Event.MARRIAGE
        _record(mention, event, gap.value_at(own.start(2)), bool(own[1]), mention.year)
    for turn in phrases.TURNS.finditer(gap.cues):
        if turn["pronoun"]:
            person = _antecedent(attention, MALE if turn["pronoun"] == "HE" else FEMALE)
            attention.concerned = person
            attention.turn_to(person or attention.subject)
        elif turn["testator"]:
            attention.turn_to(attention.head)
            attention.concerned = attention.head
        elif turn["other"]:
            attention.concerned = None
        elif turn["pause"] == "BREAK":
            attention.turn_to(attention.head)
            attention.concerned = None
        elif turn["pause"]:
            if turn["pause"] == "STOP" and attention.aside and attention.subject:
                attention.turn_to(next(iter(attention.subject.parents), None))
            attention.concerned = attention.concerned and attention.subject
        elif attention.concerned:
            event, date = _EVENTS[turn["event"]], gap.value_at(turn.start("date"))
            owner = attention.concerned
            wedding = event is Event.MARRIAGE and owner.role is Role.SPOUSE
            if wedding or phrases.UNTIL_NEXT_VERB.fullmatch(gap.cues, 0, turn.start()):
                owner = attention.subject or owner
            _record(owner, event, date, "ROUGHLY" in turn["aside"], mention.year)


def _antecedent(attention: Attention, sex: str) -> Mention | None:
    for person in attention.subject, attention.head:
        if person:
            for candidate in person, *person.spouses[-1:]:
                if candidate.sex in (sex, None):
                    return candidate
    return None


def _record(owner: Mention, event: Event, date: object, rough: bool, era: int | None) -> None:
    """One is born once and dies once: a second such date belongs to somebody else."""
    if not isinstance(date, Date) or len(owner.events) > 5:
        return
    if event is not Event.MARRIAGE and any(event is known for known, _ in owner.events):
        return
    year = date.year if era is None or abs(date.year - era) < _FARTHEST_YEARS else 0
    if year or date.day:
        owner.events += ((event, Date(year, date.month, date.day, rough)),)
