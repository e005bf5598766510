"""Compare a source's keys with those of a reader's earlier items, and revoke the items whose rows are gone.

Only reads that had finished before this one began are compared, so a row that came later cannot pass for deleted.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.source_keys import KNOWN, SourceRead
from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.pipeline.deletes.flags import DeletedField
from airflow_provider_dgs.pipeline.deletes.returns import ReturnedRows
from airflow_provider_dgs.pipeline.deletes.spill import Hashed, HashSpill, among, count_keys, in_parts
from airflow_provider_dgs.records.tables import ID
from airflow_provider_dgs.runtime.workspace import Workspace, whole_number
from airflow_provider_dgs.staging.batches import Registered
from airflow_provider_dgs.stores.base import Source

#: The hash of each row's key, on the way to registration. As a tracking field it stays out of payloads.
_HASH = f"{ID}_of the key"
#: A row of the source.
_LISTED = np.dtype([("hash", "<u8"), ("is_deleted", "?")])
_SPOOLED_BYTES = 2**23
#: Up to so many rows may be more than a tenth of a source.
_FEW_ROWS = 100


@dataclass(frozen=True, kw_only=True)
class DeleteOptions:
    detect_deletes: bool = False
    deleted_field: str | None = None
    allow_deletes: int | str | None = None
    source_name: str | None = None
    #: The time that the run stands for, in seconds since the epoch. By default, the present.
    as_of: float | None = None
    #: The ids of the tasks that the DAG has now, if they are known.
    dag_tasks: Collection[str] | None = None

    def looks_for_deletes(self) -> bool:
        """Check the options, and tell whether they ask for anything."""
        if not isinstance(self.detect_deletes, bool):
            raise InvalidError(f"detect_deletes must be True or False, not {self.detect_deletes!r}.")
        for name, value in (("deleted_field", self.deleted_field), ("source_name", self.source_name)):
            if value is not None and not (isinstance(value, str) and value.strip() and value.isprintable()):
                raise InvalidError(f"{name} must be one name, of printable characters. Correct it, or leave it out.")
        is_on = self.detect_deletes or self.deleted_field is not None
        if not is_on and (self.source_name or self.allowed):
            raise InvalidError("source_name and allow_deletes need detect_deletes=True or deleted_field. Add one.")
        return is_on

    @property
    def allowed(self) -> int:
        is_none = str(self.allow_deletes).strip() in ("None", "", "0")  # as a template may render it
        return 0 if is_none else whole_number("allow_deletes", self.allow_deletes, 10**12)


class DeleteDetector(ExitStack):
    """Follows one read. Make it before anything is fetched, and leave it to remove its temporary files.

    :param origin: The source's id in the ledger.
    :param is_driven: Whether the source is read once for each input item.
    """

    def __init__(
        self, work: Workspace, source: Source, options: DeleteOptions, batch: str, origin: int, *, is_driven: bool
    ) -> None:
        super().__init__()
        self._work, self._options, self._where = work, options, source.location
        self._allowed = options.allowed
        flags = [options.deleted_field] if options.deleted_field else []
        self._flag = DeletedField(flags[0], work.ledger.now) if flags else None
        self._keys = keys = source.key_listing(flags, sees_all=options.detect_deletes)
        #: The fields that the source must fetch.
        self.fields = [*keys.fields, *flags]
        self._require_whole(is_driven)
        as_of = work.ledger.now() if options.as_of is None else options.as_of
        spelling = json.dumps([keys.fields, keys.types])
        self._read = SourceRead(batch, origin, keys.conn_id or "", options.source_name or "", spelling, as_of)
        self._earlier = self._comparable(work.ledger.source_keys.reads_of(work.actor) or self._inherited())
        self._returned = ReturnedRows(work, self._earlier, self._spill)
        self._fetched = self._spill(_LISTED)
        self._compares = bool(self._earlier or self._flag)
        self._notes_fetched = bool(self._returned) or (self._compares and not keys.is_filtered)
        self._soft_deleted = 0
        #: Whether the source has soft-deleted rows, inside the filter or not.
        self._has_marked = False

    def _spill(self, entry: np.dtype[np.void]) -> HashSpill:
        return HashSpill(self.enter_context(SpooledTemporaryFile(_SPOOLED_BYTES)), entry)

    def _require_whole(self, is_driven: bool) -> None:
        """Refuse a read that may be of only a part of the source, unless the whole can be listed."""
        if is_driven and not self._keys.is_filtered:
            raise InvalidError(
                f"With input items, {self._where} is read in parts, so its deleted rows cannot be told. Read it "
                "whole, or use a SqlTable whose where has the placeholders."
            )
        is_part = self._options.source_name or not self._keys.can_scan
        if self._options.detect_deletes and self._work.actor.map_index >= 0 and is_part:
            raise InvalidError(
                f"Each instance of this mapped task may read only a part of {self._options.source_name or self._where}"
                ", and would take the rest for deleted. Read it in one task, and use shards to work in parallel."
            )

    def _inherited(self) -> list[SourceRead]:
        """On a task's first run, take over the reads of the source by the one task that its DAG no longer has.

        Any other reader keeps its own, since it may be timed to miss the source's loads, and this one not.
        """
        actor, keys, tasks = self._work.actor, self._work.ledger.source_keys, self._options.dag_tasks
        if keys.has_read_before(actor):
            return []
        others = keys.other_readers(actor, self._read)
        if tasks is not None:
            others = [each for each in others if each.dag_id != actor.dag_id or each.task_id not in tasks]
            former = [each for each in others if (each.context, each.dag_id) == (actor.context, actor.dag_id)]
            if len(former) == 1 and (reads := keys.take_over(actor, former[0].task_id, self._read)):
                self._work.log.info(f"Took over the keys that the former task {former[0].task_id!r} had read.")
                return reads
        for each in others:
            self._work.log.warning(
                f"Task {each.task_id!r} of DAG {each.dag_id!r} in context {each.context!r} has read {self._where} too. "
                "This task does not notice the deletion of those rows. If it takes that one's place, load all rows "
                "again."
            )
        return []

    def _comparable(self, reads: list[SourceRead]) -> list[SourceRead]:
        """Choose the reads whose keys the source should still have, and log what is not known."""
        own, log = self._read, self._work.log

        def is_here(read: SourceRead) -> bool:
            return (read.resource, read.conn_id) == (own.resource, own.conn_id)

        same = [read for read in reads if (read.name == own.name if read.name else is_here(read))]
        alike = [read for read in same if read.spelling == own.spelling]
        if len(alike) < len(same):
            log.warning(
                f"Earlier items of {self._where} were read under another key or key type, so their rows' deletion is "
                "not noticed. Load all its rows again."
            )
        elif not same and self._work.ledger.source_keys.has_read_before(self._work.actor):
            log.warning(
                f"No keys of {self._where} are on record for this task. What its earlier runs read from another place, "
                "or without looking for deletions, is not revoked when it is deleted. Load all rows again. If the "
                "source's name changes from run to run, set source_name."
            )
        # A backfill reads an older file, and a standby may be behind the server that an earlier run read from.
        replayed = self._keys.replayed()
        older = [read for read in alike if is_here(read) or read.as_of < own.as_of]
        chosen = [read for read in older if replayed is None or read.log_position <= replayed]
        if newer := len(alike) - len(chosen):
            log.warning(f"{self._where} is older than what {counted(newer, 'other read')} saw. Their items are left.")
        return chosen

    def _listed(self, rows: pa.Table) -> tuple[Hashed, NDArray[np.bool_]]:
        """Give each row's entry, and whether it has a key."""
        places, entries = self._keys.places(rows) if len(rows) else [], np.zeros(len(rows), _LISTED)
        has_key = np.array([place is not None for place in places], np.bool_)
        entries["hash"][has_key] = self._work.ledger.source_keys.hashes(each for each in places if each is not None)
        if self._flag:
            entries["is_deleted"] = self._flag.marks(rows)
            self._has_marked |= bool(entries["is_deleted"].any())
        return entries, has_key

    def sift(self, rows: pa.Table) -> tuple[pa.Table, pa.Table]:
        """Take note of fetched rows, and return the live ones and the soft-deleted ones."""
        entries, has_key = self._listed(rows)
        is_deleted = np.ascontiguousarray(entries["is_deleted"])
        if not (has_key | is_deleted).all():
            raise InvalidError(
                f"The key {names(self._keys.fields)} of {self._where} is NULL, empty, missing or no plain value in "
                "some rows, whose deletion could not be noticed. Nothing was revoked. Correct the key, or fill it in "
                "those rows, or leave them out."
            )
        if self._notes_fetched:
            self._fetched.add(entries[has_key])
        self._soft_deleted += int(is_deleted.sum())
        rows = rows.append_column(_HASH, pa.array(np.ascontiguousarray(entries["hash"]).view(np.int64)))
        if not is_deleted.any():
            return rows, rows.slice(0, 0)
        return rows.filter(pa.array(~is_deleted)), rows.filter(pa.array(is_deleted))

    def recorder(self, rows: pa.Table) -> Callable[[Registered], None]:
        """Make the step that records the keys of sifted rows, once these are registered."""
        hashes = rows[_HASH].to_numpy().view(np.uint64)
        return lambda done: self._work.ledger.source_keys.add(self._read.batch, done.ids, hashes)

    def finish(self, *, has_subjects: bool) -> None:
        """Revoke the items of the rows that are gone, and let this read count for later ones."""
        work, position = self._work, self._keys.written()
        if self._flag:
            self._flag.require_seen()
            work.account.add({"soft_deleted": self._soft_deleted})
            work.log.info(f"Left out {counted(self._soft_deleted, 'soft-deleted row')}.")
        rows, items = self._revoke_gone() if self._compares else (0, 0)
        if has_subjects and self._has_marked:
            work.ledger.source_keys.note_marked(self._read.resource)
        work.ledger.source_keys.finish(work.actor, self._read._replace(log_position=position))
        self._returned.record(self._read.as_of)
        work.account.add({"deleted_at_source": rows, "revoked": items})
        work.log.info(
            f"Deleted at the source since they were read: {counted(rows, 'row')}. Revoked: {counted(items, 'item')}."
        )

    @fault_point("deletes.scan")
    def _scan(self) -> HashSpill:
        listed = self._spill(_LISTED)
        for entries, has_key in map(self._listed, self._keys.scan(SCAN_ROWS)):
            listed.add(entries[has_key])
        return listed

    def _is_gone(self, known: Hashed, listed: Hashed) -> NDArray[np.bool_]:
        """Tell for each item whether its row is gone. A key stays for as long as any live row has it."""
        is_gone = ~among(known, listed[~listed["is_deleted"]])
        return is_gone if self._options.detect_deletes else is_gone & among(known, listed[listed["is_deleted"]])

    def _revoke_gone(self) -> tuple[int, int]:
        """Returns how many keys are gone, and how many items were revoked."""
        listed = self._scan() if self._keys.is_filtered else self._fetched
        known, gone = self._spill(KNOWN), self._spill(KNOWN)
        for entries in self._work.ledger.source_keys.known(self._earlier):
            known.add(entries)
        if self._returned:
            self._returned.require_loaded(
                self._where, listed, self._fetched, known, as_of=self._read.as_of, allowed=self._allowed
            )
        had = lost = torn = 0
        for items, rows in in_parts(known, listed):
            gone.add(missing := items[self._is_gone(items, rows)])
            had, lost = had + count_keys(items[items["is_live"]]), lost + count_keys(missing[missing["is_live"]])
            flagged = rows[rows["is_deleted"]]
            torn += count_keys(flagged[among(flagged, rows[~rows["is_deleted"]])]) if len(flagged) else 0
        if torn:
            self._work.log.warning(
                f"{self._where} has both a soft-deleted and a live row for {counted(torn, 'key')}. Those stay."
            )
        if not gone.count:
            return 0, 0
        self._require_plausible(had, lost, is_empty=not listed.count)
        if self._keys.can_scan:
            self._require_still_gone(gone)
        if self._keys.is_filtered:  # first, so that no kill leaves a revoked row without it
            read = self._read._replace(log_position=self._keys.written())
            for (entries,) in in_parts(gone):
                self._work.ledger.source_keys.add_gone(self._work.actor, read, entries["hash"][entries["is_live"]])
        return lost, self._work.ledger.source_keys.revoke(self._work.actor, _ids(gone))

    def _require_plausible(self, had: int, lost: int, *, is_empty: bool) -> None:
        is_most = lost > max(had / 2, 1)
        if lost > self._allowed and (is_empty or is_most or lost > max(had / 10, _FEW_ROWS)):
            state = "empty" if is_empty else "mostly gone" if is_most else "much smaller"
            raise RetryableError(
                f"{self._where} is {state}: of the {counted(had, 'row')} that this "
                f"task has read, {lost:,} would count as deleted. Nothing was revoked. If it is being loaded, retry "
                f"after that. If they really were deleted, run the task once with allow_deletes={lost}."
            )

    def _require_still_gone(self, gone: HashSpill) -> None:
        """Look a second time, since a source that is being filled lacks rows too."""
        if not all(self._is_gone(items, rows).all() for items, rows in in_parts(gone, self._scan())):
            raise RetryableError(
                f"Rows that were missing from {self._where} came back while it was read, so it may be in the middle "
                "of a load. Nothing was revoked. Retry after that."
            )


def _ids(gone: HashSpill) -> Iterator[IdSet]:
    return (IdSet(entries["item"]) for (entries,) in in_parts(gone))
