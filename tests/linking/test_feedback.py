from dataclasses import replace

from ocrner.linking import link, settle_doubts
from ocrner.page import Name


def with_doubts(named, *indexes):
    sure = tuple(name for i, name in enumerate(named.names) if i not in indexes)
    return replace(named, names=sure, doubtful=tuple(named.names[i] for i in indexes))


def test_a_doubtful_name_of_a_known_person_is_accepted(page):
    named = page("[ASA REED] came first. Later [Asa Reed] met [Red River] and [Reed].")
    (settled,) = settle_doubts(link([with_doubts(named, 0, 2, 3)])).pages
    accepted, sure = settled.names
    assert (accepted.start, accepted.entity, accepted.voters) == (0, sure.entity, ("linker",))
    assert settled.doubtful == named.names[2:]


def test_a_name_of_two_people_or_of_another_book_stays_in_doubt(page):
    twice = with_doubts(page("[Asa Reed], son of [Asa Reed], met [Asa Reed]."), 2)
    elsewhere = [page("[Ann Case] came.", "second"), with_doubts(page("[Ann Case]", "third"), 0)]
    linked = link([twice, *elsewhere])
    assert settle_doubts(linked) == linked


def test_names_never_come_to_overlap(page):
    linked = link([replace(page("[Mr. Asa Reed] came."), doubtful=(Name(4, 12),))])
    assert settle_doubts(linked) == linked
