"""Agglomerative clustering of profiles, surest first.

A merged profile pools its members' names, facts and vetoes, so it must suit all of them at once:
this is complete-link clustering, and nothing chains through an initial.
"""

import math
from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush, nlargest
from operator import attrgetter, itemgetter

from ocrner.linking.blocking import Pair
from ocrner.linking.judge import Judge, Verdict
from ocrner.linking.name_evidence import BY_INITIAL
from ocrner.linking.profiles import Merge, Profile

# In log-odds: a weaker lead is forgotten, and a rival weaker by the margin is no rival.
_WEAKEST_LEAD, _PLAUSIBLE, _RIVAL_MARGIN = -3.5, -1.5, 2.5
_MOST_LEADS = 4


class Clusters:
    """Profiles, and which of them each mention has gone into."""

    def __init__(self, profiles: Sequence[Profile], judge: Judge) -> None:
        self.judge = judge
        self.owners: dict[int, Profile] = {}
        self.adopt(profiles)

    def adopt(self, profiles: Sequence[Profile]) -> None:
        """Put these in the place of the profiles that held their mentions."""
        self.owners.update((s.serial, profile) for profile in profiles for s in profile.sightings)

    def profiles(self) -> list[Profile]:
        """In order of first mention."""
        return sorted(set(self.owners.values()), key=attrgetter("serial"))

    def merge_surest_first(self, pairs: Iterable[Pair]) -> None:
        queue = []
        for earlier, later in pairs:
            verdict = self.judge.weigh(earlier, later)
            if verdict and verdict[0] > _WEAKEST_LEAD:
                earlier.leads[later.serial] = later.leads[earlier.serial] = verdict[0]
                if verdict[0] > _PLAUSIBLE:
                    queue.append((-verdict[0], later.serial, -earlier.serial))
            elif earlier.leads:
                earlier.leads.pop(later.serial, None)
                later.leads.pop(earlier.serial, None)
        for profile in self.owners.values():
            profile.changed = False
            _trim_leads(profile)
        heapify(queue)
        while queue:
            promised, second, first = heappop(queue)
            earlier, later = _in_order(self.owners[-first], self.owners[second])
            is_hopeful = (
                earlier.changed or later.changed or _chance(-promised) > self.judge.threshold
            )
            if earlier is later or not is_hopeful:
                continue
            if not (verdict := self.judge.weigh(earlier, later)):
                continue
            odds, evidence = verdict
            if odds < -promised - 0.5:
                # Evidence pooled since has weakened the pair: it must wait its turn.
                heappush(queue, (-odds, second, first))
            elif (probability := self._probability(earlier, later, verdict)) > self.judge.threshold:
                self.join(earlier, later, probability, self.judge.reasons(evidence))

    def candidates(self, profile: Profile) -> list[int]:
        """The serials of those whom a profile may well be, likeliest first."""
        leads = sorted(
            (-odds, serial) for serial, odds in profile.leads.items() if odds > _PLAUSIBLE
        )
        weighed = ((s, self.judge.weigh(*_in_order(profile, self.owners[s]))) for _, s in leads)
        return [serial for serial, verdict in weighed if verdict and verdict[0] > _PLAUSIBLE]

    def open_pairs(self) -> list[Pair]:
        """The leads of the profiles that have changed since they were last weighed."""
        pairs = {
            _in_order(profile, self.owners[serial]): None
            for profile in self.profiles()
            if profile.changed
            for serial in sorted(profile.leads)
        }
        return [(earlier, later) for earlier, later in pairs if earlier is not later]

    def join(self, one: Profile, other: Profile, probability: float, why: tuple[str, ...]) -> None:
        earlier, later = _in_order(one, other)
        merge = Merge(earlier.last_before(later.serial).serial, later.serial, probability, why)
        # The one with more mentions lives on, so that few mentions change hands.
        few, many = sorted((later, earlier), key=lambda profile: len(profile.sightings))
        for sighting in few.sightings:
            self.owners[sighting.serial] = many
        many.absorb(few)
        many.merges.append(merge)
        many.leads = {s: odds for s, odds in many.leads.items() if self.owners.get(s) is not many}
        _trim_leads(many)

    def _probability(self, one: Profile, other: Profile, verdict: Verdict) -> float:
        """The pair's share of belief, beside neither being the other or one being a third."""
        odds, evidence = verdict
        alone = _chance(odds)
        if alone <= self.judge.threshold:
            return alone
        rivalry = max(self._rivalry(one, other, odds), self._rivalry(other, one, odds))
        if rivalry and BY_INITIAL in evidence:
            # An initial that fits two people decides nothing.
            rivalry = max(rivalry, 1)
        return 1 / (1 / alone + rivalry)

    def _rivalry(self, profile: Profile, match: Profile, odds: float) -> float:
        """The odds, against `match`, that `profile` is somebody whom `match` is not."""
        weakest = max(odds - _RIVAL_MARGIN, _PLAUSIBLE)
        leads = (self.owners.get(s) for s, was in sorted(profile.leads.items()) if was > weakest)
        rivalry = 0.0
        for rival in dict.fromkeys(leads):
            if rival and rival is not profile and rival is not match:
                both = self.judge.weigh(*_in_order(rival, match))
                if not both or both[0] < _PLAUSIBLE:
                    verdict = self.judge.weigh(*_in_order(rival, profile))
                    rivalry += math.exp(min(verdict[0] - odds, 50)) if verdict else 0
        return rivalry


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(min(-odds, 50)))


def _in_order(one: Profile, other: Profile) -> Pair:
    return (one, other) if one.serial <= other.serial else (other, one)


def _trim_leads(profile: Profile) -> None:
    if len(profile.leads) > _MOST_LEADS:
        profile.leads = dict(nlargest(_MOST_LEADS, profile.leads.items(), key=itemgetter(1, 0)))
