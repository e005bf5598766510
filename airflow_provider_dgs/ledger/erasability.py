"""What an erasure could do to the copies in a resource, going by their writes, their items and their ancestry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from airflow_provider_dgs.ledger.copies import sampling
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.items.lineage import ItemLineage, without_parents
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.model.id_sets import IdSet

#: How many parents of one generation are followed. An aggregate can have millions.
_MAX_PARENTS = 50_000
#: How many items of a chunk show whether its reader had subjects.
_NEIGHBOURS = 256
_REGISTERED = """SELECT first_item, last_item, resource, dag_id, task_id FROM dgs_history
                 WHERE last_item >= :first AND first_item <= :last AND action IN ('registered', 'received')"""


class BareOrigin(NamedTuple):
    """A task that registered items with neither a subject nor a parent."""

    dag_id: str | None
    task_id: str | None
    #: What it read, if it is a reader.
    resource: int | None
    #: Whether the items around them have subjects, so that only these rows' fields were empty.
    had_subjects: bool


class CopyGroup(NamedTuple):
    """Copies that an erasure would treat alike. Columns are in lower case."""

    columns: frozenset[str]
    #: The columns that revoking them overwrites. None deletes their rows.
    blank: frozenset[str] | None
    is_retained: bool
    is_keyed: bool
    is_linked: bool
    #: Whether their items or some ancestors of those have a subject.
    has_subject: bool
    #: Where the lines of their ancestry begin that have no subject all the way.
    bare_origins: frozenset[BareOrigin]


class _Ancestry(NamedTuple):
    has_subject: bool = True
    bare_origins: frozenset[BareOrigin] = frozenset()


class Erasability(LedgerPart):
    """The evidence for the coverage report."""

    @query
    def groups_in(self, tx: Tx, resource: int) -> set[CopyGroup]:
        """Tell what sorts of copies a resource has. In a large one, it goes by a sample that has every write."""
        copies = sampling.sample(tx, resource)
        ancestry = _ancestry(tx, IdSet(each.item for each in copies if not each.is_revoked))
        return {
            CopyGroup(c.columns, c.blank, c.is_retained, c.is_keyed, c.is_linked, *ancestry.get(c.item, _Ancestry()))
            for c in copies
        }


def _ancestry(tx: Tx, ids: IdSet) -> dict[int, _Ancestry]:
    """Follow items upwards as far as the first subjects. Items that have one themselves are left out."""
    parents, roots = defaultdict[int, list[int]](list), IdSet()
    seen = level = ids
    while level := level - _with_subjects(tx, level):
        roots |= without_parents(tx, level)
        pairs = ItemLineage(tx).pairs_above(level, _MAX_PARENTS)
        for item, parent in pairs:
            parents[item].append(parent)
        level = IdSet(parent for _, parent in pairs) - seen
        seen |= level
    found = {item: _Ancestry(False, origin) for items, origin in _origins(tx, roots) for item in items}
    for item in sorted(parents):  # a parent is older than its child
        above = {found.get(parent, _Ancestry()) for parent in parents[item]}
        origins = frozenset[BareOrigin]().union(*(each.bare_origins for each in above))
        found[item] = _Ancestry(any(each.has_subject for each in above), origins)
    return found


def _with_subjects(tx: Tx, ids: IdSet) -> IdSet:
    return IdSet.union(IdSet(subject_index.of_items(tx, some)["item"]) for some in ids.pages(STEP))


def _origins(tx: Tx, roots: IdSet) -> Iterable[tuple[IdSet, frozenset[BareOrigin]]]:
    """Group items without subjects and parents by who registered them. History may have been trimmed of that."""
    yield roots, frozenset([BareOrigin(None, None, None, had_subjects=False)])
    rows = tx.rows(_REGISTERED, first=roots.first, last=roots.last) if roots else ()
    chunks = [(row, own) for row in rows if (own := roots & IdSet(range(row.first_item, row.last_item + 1)))]
    starts = {row: IdSet(range(row.first_item, row.last_item + 1)[:_NEIGHBOURS]) for row, _ in chunks}
    personal = _with_subjects(tx, IdSet.union(starts.values()))
    for row, own in chunks:
        yield own, frozenset([BareOrigin(row.dag_id, row.task_id, row.resource, bool(personal & starts[row]))])
