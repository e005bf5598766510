"""The ability to purge: to remove rows by the identifiers in them, where the ledger has no record of each row.

A store finds, backs up, removes and reads back. It knows nothing of the ledger. Whose rows go comes as a ``Selection``,
and what may be committed as ``PurgeTerms``. The caller tries again after a race, and keeps the accounts.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, cannot_be_used
from airflow_provider_dgs.model.places import Deleted, Location
from airflow_provider_dgs.model.ties import KeyColumns, Ties
from airflow_provider_dgs.stores.abilities import StoreKind
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.expiring import Expiry, Swept
from airflow_provider_dgs.stores.matching import Label
from airflow_provider_dgs.stores.selection import RowTally, Selection

#: The reference of the only part of a target that is not split.
WHOLE = ""
#: Given a pattern with ``*``, the names that exist and where they do, it picks those to purge.
ChooseNames = Callable[[str, list[str], Location], list[str]]


class OvertakenError(RetryableError):
    """What was staged rests on something that has changed since, so a new try may work at once."""


class MissingTableError(InvalidError):
    """The database of a target is the one on record, and has no table of its name."""


class CommitRefusedError(RetryableError):
    """A staged result was dropped, and its source is as it was."""


class PackageFullError(InvalidError):
    """A person's rows are more than may be kept in memory."""

    def __init__(self) -> None:
        super().__init__("With its rows, the package would be over its size limit. Export them from the store itself.")


class FormerRows(list[tuple[str, list[Any]]]):
    """A chunk of the identifiers of rows that a store still has and no longer shows. They may have been corrected."""


class FoundRow(NamedTuple):
    """A whole row that a selection has found. Each identifier is given after its kind, as it is written."""

    #: A JSON object, spelled as an ``Examiner`` does.
    content: bytes
    #: The identifiers that say whose it is: in its own fields, or in the rows that it belongs to.
    owners: Sequence[tuple[str, Any]]
    #: Those of the people to whose rows it refers.
    mentioned: Sequence[tuple[str, Any]] = ()
    #: The fields that it has only by the names of its folders.
    partition: Mapping[str, str | None] = {}


class Expanded(NamedTuple):
    """One resource that an entry of an allow-list stands for."""

    described: Any
    #: Where a pattern found it. None if it was named outright.
    location: Location | None = None
    #: Whether it is left out, rather than a failure, if the job cannot purge it. Its rows are then some other's.
    is_optional: bool = False


class Relatives:
    """The targets that keys tie together. Each can be asked about its rows, whether or not it is being purged."""

    def __init__(self) -> None:
        #: By key, the targets that tell whose its values are, and those that refer to it.
        self.having: dict[str, list[tuple[PurgeScope, KeyColumns]]] = defaultdict(list)
        self.referring: dict[str, list[PurgeScope]] = defaultdict(list)

    def add(self, scope: PurgeScope) -> None:
        for each in scope.ties.keys:
            self.having[each.key].append((scope, each))
        for key in {each.key for each in scope.ties.references}:
            self.referring[key].append(scope)


@dataclass(frozen=True)
class PurgeScope:
    """A resource to purge, and the fields in it that identify people."""

    described: Any
    #: Where its name must still lead, if it has been opened before.
    location: Location | None = None
    #: Each identifier field, after its kind.
    fields: Sequence[tuple[str, str]] = ()
    #: Whether a field may be in no row, and the nested fields that rows are known to have had.
    sparse: bool = False
    seen: frozenset[str] = frozenset()
    #: Keys the references to parts, whose names can be personal.
    secret: bytes = field(default=b"", repr=False)
    #: Takes a line about the progress of a search.
    log: Callable[[str], object] = field(default=lambda _: None, repr=False)
    #: The rest is for tables. The columns to overwrite instead of deleting a row, or whether rows are only counted.
    blank: Mapping[str, Any] | None = None
    is_kept: bool = False
    #: Whether its job follows the references to it.
    follows: bool = False
    ties: Ties = field(default_factory=Ties)
    relatives: Relatives = field(default_factory=Relatives, repr=False)


class PurgePart(NamedTuple):
    """What is committed as a whole, such as a partition. Neither text shows an identifier."""

    #: Unique in its target. The ledger stores it.
    ref: str = WHOLE
    name: str = ""


@dataclass(frozen=True)
class Staged:
    """The result of purging one partition or table, before anyone can see it. A ``CommitPolicy`` is given this.

    :param name: Names the partition or table in messages, with nothing personal.
    :param rows_before: How many rows it had before the purge.
    :param rows_removed: How many rows the purge removed or blanked.
    :param rows_after: How many rows were counted in the result itself.
    :param matches_left: How many rows in the result should have gone.
    :param source_changed: Whether something else has changed the partition or table meanwhile.
    :param removed: The purger's own count of the rows that go, by label. A label that only old versions of files have
        is here with a count of 0.
    :param refreshed: Whether the result was computed anew, as a materialized view is. Other rows may then have come,
        gone or changed too.
    """

    name: str
    rows_before: int
    rows_removed: int
    rows_after: int
    matches_left: int
    source_changed: bool
    removed: Counter[Label] = field(default_factory=Counter, repr=False)
    refreshed: bool = False


class CommitGuard(Protocol):
    """The right to commit. No legal hold can be placed while it lasts."""

    def fence(self) -> None:
        """Raise if the right was lost. Call it just before each change takes effect."""

    def allows_cascade(self, referrer: Location, reach: Set[Location], detached: Set[Location]) -> bool:
        """Whether the store may follow a reference from ``referrer``, and so change rows in all of ``reach``.

        :param detached: Those of them whose rows would stay, and lose a value.
        """


class BackupTerms(NamedTuple):
    #: Where they go, for a kind that ``needs_backup_folder``.
    folder: Files | None
    #: Call it before a backup is made, with its *place*: JSON that finds it again, with nothing personal in it.
    record: Callable[[Mapping[str, Any]], object]
    #: Call it if the backup that was recorded is known not to exist after all.
    forget: Callable[[], None]


@dataclass(frozen=True)
class PurgeTerms:
    """On what conditions the rows that were found may be removed."""

    #: Raises :class:`CommitRefusedError` unless a result is valid, and agreed to.
    approve: Callable[[Staged], None]
    #: Enter it around all that a commit changes. Targets that go together have the same one.
    guard: Callable[[], AbstractContextManager[CommitGuard]]
    backups: BackupTerms | None = None
    #: Change nothing, and say what would happen.
    preview: bool = False
    #: Whether a label's rows are still to be removed from the target's sources, so that a refresh would keep them.
    is_too_early: Callable[[Any], bool] = lambda _: False
    #: Whether ``approve`` needs counts of the whole part. If not, and if the store knows that removing rows can change
    #: no others, it may count only the matching rows.
    needs_totals: bool = True


class BlockedRows(NamedTuple):
    """Rows that are to go, but stay because other rows refer to them."""

    label: Label
    rows: int
    referrer: Location
    reason: str


@dataclass
class Purged:
    """What one try did to one part or, in a preview, what it would do."""

    tally: RowTally = field(default_factory=RowTally)
    #: Whether the part was read back, with nothing left to remove. If not, the caller must search it again, and only
    #: the removed rows count. ``has_more`` then says that more were found than one commit takes.
    is_verified: bool = True
    has_more: bool = False
    blocked: list[BlockedRows] = field(default_factory=list)
    #: Other people's rows in which a reference to a going row was cleared.
    cleared: Counter[Label] = field(default_factory=Counter, repr=False)
    #: The rows that are to go, but stay because the target's sources still have them.
    recomputed: Counter[Label] = field(default_factory=Counter, repr=False)
    #: How many old versions stay because they also have spared rows, and how many files were not searched.
    versions_spared: int = 0
    hidden: int = 0
    #: The labels whose rows are to go and are still in old versions or logs that the store keeps: those that this try
    #: removed, and those that anyone removed before, as a killed try may have. ``history`` says until when.
    in_old_versions: Set[Label] = field(default=frozenset(), repr=False)
    history: Deleted = field(default_factory=Deleted)
    #: Whether the part no longer exists, and whether the whole target has nothing that could have rows.
    missing: bool = False
    empty: bool = False


class Restored(NamedTuple):
    #: How many "rows" or "files" came back.
    unit: str
    number: int
    #: Its removed rows are those that stay out.
    tally: RowTally


class Matches(ABC):
    """The rows of one part that a selection has found. No reader sees a change yet."""

    #: The nested fields that some row has.
    seen: Set[str] = frozenset()
    #: The labels of the rows that are to change, if rows of others are met on the way and need nothing done.
    affected: Set[Any] | None = None

    def may_have_spared(self) -> bool:
        """False if it is certain that no row is spared. It may search the part again, even after the removal."""
        return True

    @abstractmethod
    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        """Back up and remove the rows, once the terms approve. Returns a result for this, then one for each tied.

        :param tied: The matches of the other targets in a loop of references, which are committed with these.
        """


class Purger(ABC):
    """A resource that is open for purging. Opening it has shown that it is the one on record, and can be purged."""

    location: Location
    #: Where users put its descriptor.
    descriptor_at: str

    @abstractmethod
    def descriptor(self) -> str | None:
        """Fetch the JSON in which the resource itself says which fields identify people."""

    def require_fields(self, fields: Sequence[tuple[str, str]]) -> None:  # noqa: B027 (most stores have no schema)
        """Refuse identifier fields in which nothing could be found, as far as that is plain without reading rows."""

    def parts(self) -> list[PurgePart]:
        """List at least one part. Several tasks may each purge some."""
        return [PurgePart()]

    def referrers(self) -> set[Location]:
        """Return the resources whose rows refer to its own, and so must be purged first."""
        return set()

    def sources(self) -> set[Location]:
        """Return the resources from which the store computes its rows, however indirectly. Most have none."""
        return set()

    def earlier(self) -> set[Location]:
        """Return the resources that must be purged before this one."""
        return self.referrers() | self.sources()

    @abstractmethod
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> AbstractContextManager[Matches]:
        """Search one part. After any failure or kill, it is safe to search and remove again."""

    @abstractmethod
    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        """Yield chunks of the matching rows: each identifier field's kind, and each row's id or list of ids there.

        Those of hidden rows and of old versions must come as ``FormerRows``, if at all.
        """

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        """Yield the present rows that have a selected identifier, or refer to one that has. Nothing is changed.

        A store that has to keep them all in memory raises ``PackageFullError`` at ``max_bytes``.
        """
        raise cannot_be_used(str(self.location), "its kind of store cannot give out whole rows")

    def count_unsearched(self) -> int:
        """Count the hidden files that ``rows`` has passed over."""
        return 0

    def restore(self, place: Mapping[str, Any], selection: Selection, terms: PurgeTerms) -> Restored:
        """Bring back the rows of a backup that the selection does not remove. Only for a kind that makes backups."""
        raise NotImplementedError

    def has_spared_versions(self, mark: str, selection: Selection) -> bool:
        """Whether the old versions that a ``Deleted`` spoke of have a spared row that is in no present one as it was.

        Removing them would then destroy what a legal hold keeps. The mark may be an eraser's of the same resource.
        """
        return False

    def expire_versions(self, mark: str, fence: Fence) -> datetime | None:
        """Do as ``Eraser.expire_versions`` does. The target is then searched again, its old versions included."""
        raise cannot_be_used("This store", "it cannot tell whether its old versions are gone")


class Purge(StoreKind):
    """Its untracked rows can be removed by the identifiers in them."""

    #: Whether it heeds ``PurgeTerms.backups``. If not, a target with ``backup_days`` is refused.
    makes_backups = True
    #: Whether its backups lie in a folder that the user names, rather than beside the resource.
    needs_backup_folder = False
    #: Whether a restore also purges the rest of its part, and so must respect all that a purge does.
    restore_purges = False

    @abstractmethod
    def given_name(self, described: Any) -> str:
        """Return a resource's name as its description spells it."""

    def expand(self, connections: Connections, described: Any, choose: ChooseNames) -> list[Expanded]:
        """List the resources that a description stands for. Its name may have ``*``."""
        return [Expanded(described)]

    @abstractmethod
    def open_purgers(
        self, connections: Connections, conn_id: Any
    ) -> AbstractContextManager[Callable[[PurgeScope], Purger]]:
        """Connect, and give a function that opens that connection's resources for purging."""

    def expire(
        self,
        connections: Connections,
        scope: PurgeScope,
        others: Mapping[Location, PurgeScope],
        expiry: Expiry,
        terms: PurgeTerms,
    ) -> Iterator[Swept]:
        """Remove a resource's expired rows, and read it back. Yields after each commit, and is safe to repeat.

        :param others: The tables that the references of ``expiry`` reach.
        """
        raise InvalidError(f"The rows of {scope.location} cannot expire. Take expiry_field off its PurgeTarget.")

    def backup_location(self, target: Location, place: Mapping[str, Any]) -> Location:
        """Say where a backup is, without looking."""
        raise NotImplementedError

    def drop_backup(self, connections: Connections, described: Any, target: Location, place: Mapping[str, Any]) -> None:
        """Destroy a backup, and return once it is seen to be gone. It is safe to repeat."""
        raise NotImplementedError


def require_same(known: Location, now: Location) -> None:
    """Refuse a purge target whose name and connection now lead somewhere else."""
    if now != known:
        was, there = (f"{each} (server {each.server})" if each.server else str(each) for each in (known, now))
        raise InvalidError(
            f"The purge target is {was}, but its name and connection now lead to {there}. Point them back or, if it "
            "moved for good, use `dgs purge unregister` and run its DAG again."
        )
