"""Whose expired rows stay: those of people under a legal hold, and those that an erasure request has yet to find."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.erasure.purge.planning import Planned, linking
from airflow_provider_dgs.erasure.purge.subjects import SubjectList, owners_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.reach import ReachChange
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.expiring import HELD, WAITING
from airflow_provider_dgs.stores.matching import IdKey, Spared
from airflow_provider_dgs.stores.ordering import closure


def owed_by(ledger: Ledger, targets: Iterable[Planned]) -> dict[str, int]:
    """Give the version of each open request that one of some targets has yet to serve."""
    requests = [each for each in ledger.requests.unlifted() if each.is_open]
    ids = [each.target.id for each in targets if each.target] if requests else []
    return {each.id: each.version for target in ids for each in ledger.purges.owed(target, requests)}


class SparedPeople(SubjectList):
    """The people whose rows a sweep leaves. The links that targets show count, but are not recorded.

    :param targets: All purge targets. Those with ``identifies`` are searched for links.
    :param owed: The requests to which rows are left.
    """

    def __init__(self, work: Workspace, targets: Sequence[Planned], owed: Mapping[str, int]) -> None:
        ledger, search = work.ledger, LinkSearch(work, LinkEvidence())
        self._linking = [each for each in targets if each.spec.identifies]
        self.owed = owed
        self._holds = ledger.retentions.subject_holds()
        # Read before the links are, so that a hold which comes meanwhile is noticed as new.
        self._known = ledger.holds.all_subjects()
        changes = self._follow_links(ledger, search)
        owners = owners_of(ledger, owed, {each.request: each for each in changes if each.entries})
        gained = ledger.holds.would_gain(search.evidence) if search.evidence and self._holds else set()
        super().__init__(ledger, owners, None, gained)
        self.note_holds(ledger)
        self._held_met: set[bytes] = set()

    def _follow_links(self, ledger: Ledger, search: LinkSearch) -> list[ReachChange]:
        changes: list[ReachChange] = []
        first = set(self.owed) - ledger.purges.ever_searched([each.target.id for each in self._linking if each.target])

        def consult() -> set[bytes]:
            changes[:], consulted = ledger.requests.foresee(self.owed, search.evidence, first)
            return consulted | (ledger.holds.consulted(search.evidence) if self._holds else set())

        searched = linking(self._linking) if self.owed or self._holds else []
        for location, error in search.follow(searched, consult).items():
            raise RetryableError(
                f"The purge target {location} may know other identifiers of people whose rows must not expire yet, but "
                f"could not be searched. Mend or unregister it. {error}"
            )
        return changes

    def _answers(self, kind: str, keys: list[IdKey]) -> list[Any]:
        answers = super()._answers(kind, keys)
        held = [key for key, answer in zip(keys, answers, strict=True) if isinstance(answer, Spared)]
        self._held_met.update(one for hashes in self._hashes(kind, held) for one in hashes)
        return [each and Spared(frozenset([HELD if isinstance(each, Spared) else WAITING])) for each in answers]

    def has_changed(self, ledger: Ledger, targets: Iterable[Planned]) -> bool:
        """Whether more people are held than at first, or some targets owe more."""
        return not (
            ledger.holds.all_subjects() <= self._known and owed_by(ledger, targets).items() <= self.owed.items()
        )

    def holds_met(self) -> set[int]:
        """The holds on the people who were come across. One of whom only a new link is known may be under any."""
        known = set[int]().union(*self._ledger.holds.of_subjects(self._held_met).values()) if self._held_met else set()
        return known or ({each.id for each in self._holds} if self._held_met else set())

    def holds_beyond(self, kinds: Collection[str]) -> set[int]:
        """The holds whose people cannot be told by some kinds of identifier, since nothing links theirs to those."""

        def beside(kind: str) -> list[str]:
            return [other for each in self._linking if kind in each.spec.identifies for other in each.spec.identifies]

        reached = {other for kind in kinds for other in (kind, *closure(kind, beside))}
        is_tracked = not reached.isdisjoint(self._ledger.subjects.kinds())
        return {
            each.id for each in self._holds if reached.isdisjoint(each.kinds) and not (each.has_others and is_tracked)
        }
