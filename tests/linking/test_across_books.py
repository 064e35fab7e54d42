REGISTER = (
    "1. [EZRA HOLCOMB] was born 4 May, 1761; m. [Ann Case].\nChildren:\n"
    "i. [Mercy], b. 9 June, 1790.\nii. [John], b. 1792.\niii. [Zebulon], b. 1795.\n"
)
DICTIONARY = (
    "[HOLCOMB, EZRA], Granby, b. 4 May 1761, by w. [Ann] had [Mercy], b. 9 June 1790; "
    "[John]; and [Zebulon], 1795."
)
FILLER = "\n\n" + "The town grew. " * 500 + "\n\n"


def test_one_family_in_two_styles(identities):
    assert identities(REGISTER, DICTIONARY) == "abcde abcde"


def test_a_name_alone_does_not_join_two_books(identities):
    assert identities("[John Smith] sold the mill.", "[John Smith] preached at Hull.") == "a b"


def test_namesakes_go_each_to_their_own(identities):
    first = "[John Orr], b. 4 May, 1750, m. [Jane Bell].\n\n[John Orr], b. 9 June, 1781."
    second = "[John Orr] was born June 9, 1781.\n\n[Jno. Orr] was born May 4, 1750."
    assert identities(first, second) == "abc ca"


def test_namesakes_far_apart_in_one_book(identities):
    entry = "[JOHN ORR], son of [{} Orr] and [{}], was a farmer."
    parents = [("Asa", "Ruth Dow"), ("Eli", "Jane Bell")]
    assert identities(FILLER.join(entry.format(*pair) for pair in parents)) == "abcdef"


def test_a_couple_named_again_far_on(identities):
    entry = "[{} ORR], son of [Asa Orr] and [Ruth Dow], was a farmer."
    assert identities(FILLER.join(map(entry.format, ["JOHN", "ELI"]))) == "abcdbc"


def test_an_entry_number_finds_the_child_far_back(identities):
    children = "Children:\n82. [John].\n"
    text = f"[ASA ORR] farmed. {children}{FILLER}82. [JOHN ORR] farmed."
    assert identities(text) == "abb"
