"""Judge the targets by the journal alone. Events are numbered in the journal's order, and "before" means that order."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from soaking.journal import Event, Journal
from soaking.targets import Place, Row, Site


@dataclass
class _Write:
    """One try of a writer."""

    version: str
    replaces: bool
    began: int
    began_at: float
    ended: float = math.inf
    ended_at: float = math.inf
    acknowledged: bool = False
    claims: dict[Place, _Claim] = field(default_factory=dict)


@dataclass
class _Claim:
    """What a write meant to leave at one place: some people's row or, if it replaces, perhaps none."""

    write: _Write
    people: frozenset[str]
    #: Those whose row may have been at the source's key while it was read. A reader must take them all for parents.
    neighbours: frozenset[str]
    #: Acknowledged before anyone's erasure could have kept it out.
    landed: bool = False


class Checker:
    def __init__(self, site: Site, journal: Journal, lease: float) -> None:
        self._site = site
        self._journal = journal
        self._lease = lease
        self._clock = 0
        self._asked: dict[str, int] = {}
        self._erased: dict[str, int] = {}
        self._claims: dict[Place, list[_Claim]] = defaultdict(list)
        self._writing: dict[str, _Write] = {}
        self._witnessing: dict[str, int] = {}
        self._reading: dict[str, dict[Place, set[str]]] = {}
        self._neighbours: dict[str, dict[int, set[str]]] = {}
        self.counts: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        #: Descriptions, which name each row once however often it is seen.
        self.escaped: set[str] = set()
        self.wrongly_deleted: set[str] = set()
        self.lost: set[str] = set()
        self.entangled: set[str] = set()

    def follow(self) -> None:
        for event in self._journal.news():
            self._clock += 1
            getattr(self, f"_on_{event['kind']}")(event)

    def _on_count(self, event: Event) -> None:
        self.counts.update(event["counts"])

    def _on_erasing(self, event: Event) -> None:
        self._asked.setdefault(event["person"], self._clock)

    def _on_erased(self, event: Event) -> None:
        self.counts["people erased"] += event["person"] not in self._erased
        self._erased.setdefault(event["person"], self._clock)

    def _on_reading(self, event: Event) -> None:
        places = [(event["source"], key) for key in range(*event["keys"])]
        near = {place: {one for claim in self._claims[place] for one in claim.people} for place in places}
        self._reading[event["worker"]] = near
        self._neighbours[event["version"]] = {key: people for (_, key), people in near.items()}

    def _on_writing(self, event: Event) -> None:
        self._reading.pop(event["worker"], None)
        write = _Write(event["version"], bool(event["replaces"]), self._clock, event["at"])
        self._writing[event["worker"]] = write
        neighbours = self._neighbours.get(write.version, {})
        rows = dict.fromkeys(range(*event["replaces"]) if write.replaces else (), "") | dict(event["rows"])
        for key, people in rows.items():
            place = event["target"], key
            claim = write.claims[place] = _Claim(write, frozenset(people.split()), frozenset(neighbours.get(key, ())))
            self._claims[place].append(claim)
            for near in self._reading.values():
                near.get(place, set()).update(claim.people)

    def _on_written(self, event: Event) -> None:
        write = self._writing.pop(event["worker"])
        write.ended, write.ended_at, write.acknowledged = self._clock, event["at"], True
        self._neighbours.pop(write.version, None)
        for place, claim in write.claims.items():
            if claim.people and not self._any_asked(claim.people | claim.neighbours):
                claim.landed = True
                self.counts["rows acknowledged"] += 1
                old = [each for each in self._claims[place] if self._is_over(each.write, write)]
                self.counts["rows overwritten"] += any(each.landed for each in old)
                self._claims[place] = [each for each in self._claims[place] if not self._is_over(each.write, write)]
        write.claims = {}

    def _is_over(self, old: _Write, new: _Write) -> bool:
        """A write that was not acknowledged leaves its rows in doubt for as long as its lease."""
        return old.ended < new.began and (old.acknowledged or old.ended_at + self._lease < new.began_at)

    def _on_stopped(self, event: Event) -> None:
        """A job failed, or its process is dead."""
        self._reading.pop(event["worker"], None)
        if write := self._writing.pop(event["worker"], None):
            write.ended, write.ended_at, write.claims = self._clock, event["at"], {}
            self.counts["writes interrupted"] += 1
        if error := event.get("error"):
            self.errors[error] += 1

    def _on_witnessing(self, event: Event) -> None:
        self._witnessing[event["worker"]] = self._clock

    def _on_witnessed(self, event: Event) -> None:
        self.counts["DELETED items looked for"] += event["deleted"]
        self.escaped.update(f"item {item} was DELETED while a target had its row" for item in event["present"])
        for person in event["live"]:
            if self._erased.get(person, math.inf) < self._witnessing[event["worker"]]:
                self.escaped.add(f"{person} was erased, and a stored item of theirs was not revoked")

    def _any_asked(self, people: Iterable[str]) -> bool:
        return any(person in self._asked for person in people)

    def _any_erased(self, people: Iterable[str], before: float) -> bool:
        return any(self._erased.get(person, math.inf) < before for person in people)

    def audit(self) -> None:
        """Look for wrongly deleted rows. This is sound while work goes on, so later writes need not mask them."""
        self.follow()
        looked = self._clock
        rows = self._site.rows()
        self.follow()  # whatever could have changed those rows has announced itself by now
        for place, claims in self._claims.items():
            if landed := [claim for claim in claims if claim.landed and claim.write.ended <= looked]:
                last = max(landed, key=lambda claim: claim.write.began)
                # A claim that landed after the look may have swept away the one that the row came from.
                if not self._any_asked(last.people) and not any(c.landed and c.write.ended > looked for c in claims):
                    self.counts["rows looked for"] += 1
                    self._judge(place, last, rows.get(place))

    def _judge(self, place: Place, last: _Claim, row: Row | None) -> None:
        others = [claim for claim in self._claims[place] if claim is not last]
        rivals = [claim for claim in others if claim.write.ended > last.write.began]
        if row and any((row.version, row.people) == (c.write.version, c.people) for c in (last, *rivals)):
            return
        name = f"{place[0]} {place[1]} of version {last.write.version}"
        if row:
            self.wrongly_deleted.add(f"{name} was blanked, or gave way to an older one")
        elif any(self._may_vacate(claim) for claim in rivals):
            return
        elif any(not claim.write.acknowledged and self._may_be_revoked(claim) for claim in others):
            self.lost.add(name)
        elif self._any_asked(last.neighbours):
            self.entangled.add(name)
        else:
            self.wrongly_deleted.add(f"{name} is missing")

    def _may_be_revoked(self, claim: _Claim) -> bool:
        """Whether it may have been recorded as a copy, and then revoked."""
        return self._any_asked(claim.people | claim.neighbours) and not self._any_erased(
            claim.people, claim.write.began
        )

    def _may_vacate(self, claim: _Claim) -> bool:
        if claim.write.replaces:
            return not claim.people or self._any_asked(claim.people)
        return self._may_be_revoked(claim)

    def audit_at_rest(self) -> None:
        """Also look for escaped copies. Nothing may be running, and maintenance must have nothing left to do."""
        self.audit()
        for (target, key), row in self._site.rows().items():
            if self._any_erased(row.people, math.inf):
                self.escaped.add(f"{target} {key} of version {row.version} is an erased person's")
        for name, person in self._site.people_in_files():
            if person in self._erased:
                self.escaped.add(f"the file {name} holds {person}, who was erased")
