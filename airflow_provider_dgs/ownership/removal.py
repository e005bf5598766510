"""Decide what to do at each place where copies must go, given the other copies there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.ledger.copies.lookup import CHANGED, CONTESTED, DECIDED, INHERITED, RecordedCopy, by_write
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.ownership.owners import Evidence, is_better
from airflow_provider_dgs.records.fingerprints import Likeness

_Copies = list[RecordedCopy]


@dataclass
class RemovalPlan:
    #: The places to treat in each way.
    removals: dict[Removal, list[str]] = field(default_factory=lambda: defaultdict(list))
    #: By place: the copies that this removes, and the live ones whose data may go with them.
    going: dict[str, _Copies] = field(default_factory=dict)
    lost: dict[str, _Copies] = field(default_factory=dict)
    #: By place, where a write was not confirmed: the copies, live or due, that the row has proved not to be.
    beaten: dict[str, _Copies] = field(default_factory=dict)
    displaced: dict[str, _Copies] = field(default_factory=dict)
    #: By the reason, the copies that stay because their rows may be someone else's.
    doubts: dict[str, _Copies] = field(default_factory=lambda: defaultdict(list))
    #: Places left alone for now, because a write may yet land there.
    waiting: set[str] = field(default_factory=set)
    #: Places that a confirmed write reached.
    landed: set[str] = field(default_factory=set)
    #: The copies, as item and place, whose rows no one has seen.
    unseen: set[tuple[int, str]] = field(default_factory=set)

    def outcome(self, failed: Collection[str]) -> dict[Action, _Copies]:
        """Sort the copies that are gone by what history calls their going, if all but ``failed`` were cleared."""
        by_action = defaultdict(list)
        for removal, places in self.removals.items():
            how = Action.REMOVED if removal.blank is None else Action.BLANKED
            for place in (place for place in places if place not in failed):
                for copy in self.lost.get(place, ()):
                    by_action[Action.LOST].append(copy)
                for copy in self.going[place]:
                    if self.unseen and (copy.item, place) in self.unseen and copy.revoked:
                        by_action[Action.ABSENT if _is_confirmed(copy) else Action.UNWRITTEN].append(copy)
                    else:
                        by_action[how if copy.revoked else Action.REPLACED].append(copy)
        for place, others in (*self.beaten.items(), *self.displaced.items()):
            for copy in others if place not in failed else ():
                by_action[Action.SUPERSEDED if _is_confirmed(copy) else Action.UNWRITTEN].append(copy)
        return by_action


def plan(
    found: Iterable[RecordedCopy],
    places: Collection[str],
    evidence: Evidence,
    is_old: Callable[[RecordedCopy], bool] = lambda copy: False,
    filled: frozenset[str] = frozenset(),
    *,
    whole_records: bool = False,
) -> RemovalPlan:
    """Plan to remove the revoked and the old copies at some places.

    :param found: At least every copy at those places, as looked up under the resource's present lock.
    :param filled: The table's columns, its key apart, that have a value only if someone writes one.
    :param whole_records: Whether the resource can only remove all of a place.
    """
    at = defaultdict(list)
    for copy in found:
        if copy.place in places:
            at[copy.place].append(copy)
    result = RemovalPlan()
    # Nearly always a place has one copy, which is revoked and certain. Those are settled in bulk.
    alone = (here[0] for here in at.values() if len(here) == 1 and here[0].revoked)
    plain = (copy for copy in alone if evidence.of(copy) >= Likeness.UNKNOWN and copy.item not in evidence.heirs)
    for write, group in by_write(plain).items():
        if write.state == "confirmed":
            certain = [copy.place for copy in group]
            result.removals[write.removal] += certain
            result.landed.update(certain)
            result.going.update((place, at.pop(place)) for place in certain)
    for place, here in at.items():
        going = [copy for copy in here if copy.revoked or is_old(copy)]
        if any(copy.write.state == "open" for copy in here):
            result.waiting.add(place)
        elif going:
            _Place(result, evidence, going, [copy for copy in here if copy not in going], whole_records).plan(filled)
    return result


@dataclass
class _Place:
    """One place's copies. A staying copy is a *rival* if an unconfirmed write leaves open which of them the row is."""

    result: RemovalPlan
    evidence: Evidence
    going: _Copies
    staying: _Copies
    whole_records: bool

    def plan(self, filled: frozenset[str]) -> None:
        result, place = self.result, self.going[0].place
        if any(map(_is_confirmed, (*self.going, *self.staying))):
            result.landed.add(place)
        # Without a row, nobody's data can be lost.
        has_row = self.evidence.present is None or place in self.evidence.present
        rivals = [copy for copy in self.staying if self._is_rival(copy)] if has_row else []
        is_decided = any(copy.doubt == DECIDED for copy in self.going)
        if has_row and not is_decided and (why := self._doubt(rivals)):
            if why == CONTESTED and not any(copy.revoked for copy in self.going):
                result.waiting.add(place)  # only a revocation is worth a person's time
            else:
                result.doubts[why] += self.going
            return
        if not self.going:
            return
        columns = _columns(self.going)
        covered = self.staying if self.whole_records else [copy for copy in rivals if copy.columns <= columns]
        if self.whole_records:
            removal = max(self.going + self.staying, key=lambda c: (_is_confirmed(c), c.write.id)).write.removal
        else:
            removal = _removal(self.going, filled, shared=len(covered) < len(self.staying))
        if has_row and covered and removal.blank is None:  # after mere blanking their data may remain
            is_proved = not is_decided and self._best(self.going) > self._best(covered)
            if not (is_proved or any(copy.revoked for copy in self.going)):
                result.waiting.add(place)  # only a revocation is worth a record that a service merged with others
                return
            (result.beaten if is_proved else result.lost)[place] = covered
        result.removals[removal].append(place)
        result.going[place] = self.going

    def _is_rival(self, staying: RecordedCopy) -> bool:
        return any(
            self._overlap(staying, copy) and not (_is_confirmed(staying) and _is_confirmed(copy)) for copy in self.going
        )

    def _overlap(self, one: RecordedCopy, other: RecordedCopy) -> bool:
        return self.whole_records or not (one.columns and other.columns and one.columns.isdisjoint(other.columns))

    def _best(self, some: _Copies) -> int:
        return max(map(self.evidence.of, some))

    @fault_point("deleter.doubt")
    def _doubt(self, rivals: _Copies) -> str | None:
        """Tell why the going copies must wait for a decision. What a rival has proved to have is taken out first."""
        if rivals:
            contested = [copy for copy in self.going if any(self._overlap(copy, rival) for rival in rivals)]
            ours, theirs = self._best(contested), self._best(rivals)
            # If both are identical to the row, it is just as if the rival's write had been the last.
            if theirs == Likeness.IDENTICAL or is_better(theirs, ours):
                self._give_way([rival for rival in rivals if self.evidence.of(rival) == theirs])
                rivals.clear()
            elif not (ours > theirs and ours >= Likeness.UNKNOWN) and any(c.write.recipe for c in contested):
                return CONTESTED
        if any(map(self._is_changed, self.going)):
            return CHANGED
        is_inherited = self.going and all(copy.item in self.evidence.heirs for copy in self.going)
        return INHERITED if is_inherited else None

    def _give_way(self, winners: _Copies) -> None:
        taken = _columns(winners)
        left = {copy: frozenset() if self.whole_records else copy.columns - taken for copy in self.going}
        self.result.displaced[self.going[0].place] = [copy for copy, columns in left.items() if not columns]
        self.going = [copy._replace(columns=columns) for copy, columns in left.items() if columns]
        # What is left of them cannot be told from the row, whose telling columns are the winners' now.
        self.evidence = self.evidence._replace(likeness={})

    def _is_changed(self, copy: RecordedCopy) -> bool:
        """Whether the row differs from a copy, and no other copy accounts for that."""
        likeness = self.evidence.of(copy)
        if likeness == Likeness.ANOTHERS:
            return not any(self.evidence.of(each) >= Likeness.SAME for each in self.going if self._overlap(copy, each))
        # Replacing takes an old row of the task's own, however it was edited, unless it names someone else.
        return likeness == Likeness.CHANGED and copy.revoked and self._best(self.going + self.staying) < Likeness.SAME


def _is_confirmed(copy: RecordedCopy) -> bool:
    return copy.write.state == "confirmed"


def _columns(some: _Copies) -> frozenset[str]:
    return frozenset[str]().union(*(copy.columns for copy in some))


def _keeps_row(copy: RecordedCopy, filled: frozenset[str], *, with_owner: bool) -> bool:
    """Whether a ``Blank`` target has something in the row to keep."""
    if not (blank := dict(copy.write.removal.blank or ())):
        return False
    if copy.revoked:  # a copy that is blanked whole must not keep another's key from being deleted
        return not (with_owner and copy.columns <= blank.keys())
    return not with_owner and not filled <= copy.write.columns  # replacing takes only what the task wrote


def _removal(going: list[RecordedCopy], filled: frozenset[str], *, shared: bool) -> Removal:
    """Choose how to remove some copies: delete the row only if no live copy shares it and no ``Blank`` keeps it."""
    if len(going) == 1 and not shared and going[0].revoked:
        return going[0].write.removal
    allow_cascade = all(copy.write.removal.allow_cascade for copy in going)
    with_owner = any(copy.revoked and copy.write.removal.blank is None for copy in going)
    if not shared and not any(_keeps_row(copy, filled, with_owner=with_owner) for copy in going):
        return Removal(None, allow_cascade)
    blank: dict[str, Any] = {}
    for copy in going:
        values = dict(copy.write.removal.blank or ())
        if not (copy.revoked and values):
            values = {column: values.get(column) for column in copy.columns}
        blank.update({column: value for column, value in values.items() if not shared or column in copy.columns})
    return Removal.of(blank, allow_cascade)
