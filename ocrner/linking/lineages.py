"""Lineages: the "(Seth3, John2)" after a name, each the parent of the one before."""

from collections import Counter
from collections.abc import Sequence

from ocrner.linking import phrases
from ocrner.linking.lexicon import is_surname, key_of
from ocrner.linking.mentions import Mention, Role


class LineageReader:
    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.surnames = Counter(key_of(m.parts.surname) for m in mentions if m.parts.surname)
        self.ancestors: list[Mention] = []
        self.descendant: Mention | None = None

    def takes(self, mention: Mention, previous: Mention) -> bool:
        """Add the name to a lineage if it starts or continues one, or else finish the last."""
        cues = mention.before.cues
        if self.ancestors:
            if not phrases.NEXT_IN_LINEAGE.match(cues):
                self.finish()
                return False
        elif phrases.LINEAGE_START.match(cues):
            if is_surname(key_of(mention.parts.surname)) and not mention.generation:
                return False
            self.descendant = previous.children[0] if previous.role is Role.PARENT else previous
        else:
            return False
        mention.role = Role.ANCESTOR
        self.ancestors.append(mention)
        return True

    def finish(self) -> None:
        line, child, self.ancestors = self.ancestors, self.descendant, []
        if not (line and child):
            return
        if (line[0].generation or 9) < (line[-1].generation or 0):
            line.reverse()
        if child.parents:
            # The lineage is that of the parent who belongs to the book's own family.
            child = max(child.parents, key=lambda p: self.surnames[key_of(p.parts.surname)])
        for ancestor in line:
            child.add_parent(ancestor)
            child = ancestor
