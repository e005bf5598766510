"""The records of erasure requests: their subjects, and the items that they answer for.

A request has the id of its revocation. Its *members* are its subjects' items and all that descends from those, whoever
revoked them: a cascade passes over what an earlier one has marked, so a revocation's own history would leave out copies
that are still there.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.holds.queries import HoldIds
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.packed_ids import packed, unpacked
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, requests_by_hash, twin
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.times import day_of

#: What the history of changes files requests under.
REQUEST_CHANGES = "request"
#: A subject of a request, and the one that was asked for: itself, or one linked to it.
SubjectVia = tuple[bytes, bytes]
#: Conditions on a request's subject: it is suppressed; it is also erased. ``reach`` has the states.
KEPT_OUT = "(lifted IS NULL AND (state IS NULL OR state = 'paused'))"
ERASED = "lifted IS NULL AND state IS NULL"
_LINKED = "(hash <> via AND spelling IS NULL AND (state IS NULL OR state <> 'shared'))"
#: It awaits a person's decision.
UNDECIDED = "state IS NOT NULL AND (state = 'reused' OR (hash = via AND state <> 'reassigned')) AND lifted IS NULL"
_UNCONFIRMED = f"FROM dgs_request_subjects WHERE {UNDECIDED}"
_REOPEN = "closed_at = NULL, seen = NULL, only_held = NULL, openings = openings + 1"
#: Conditions on a request. One that waits is open too. One that was withdrawn is neither open nor closed.
_BEGUN, _OPEN = "waits_until IS NULL", "closed_at IS NULL AND withdrawn_at IS NULL"
#: Fewer characters would be in many ids by chance. Pages and notices show an id's first eight.
_PART_OF_ID, _SHORT_ID = 4, 8
_CHOICES = {
    "all": "TRUE",
    "open": _OPEN,
    "waiting": f"{_OPEN} AND waits_until IS NOT NULL",
    "withdrawn": "withdrawn_at IS NOT NULL",
    "open or uninspected": f"{_BEGUN} AND (closed_at IS NULL OR (inspected IS NULL AND lifted_at IS NULL))",
    "overdue": f"{_OPEN} AND due < :today",
    "closed": "closed_at IS NOT NULL",
    "suppressing": f"{_BEGUN} AND lifted_at IS NULL",
}


class RequestVersion(NamedTuple):
    id: str
    #: It grows whenever the request gains subjects.
    version: int


class RecordedRequest(NamedTuple):
    id: str
    at: float
    terms: Terms
    due: date
    #: How many subjects were asked for, and of which kinds. The ledger does not know the kinds of linked ones.
    subjects: int
    kinds: tuple[str, ...]
    closed_at: float | None
    lifted_at: float | None
    #: It grows whenever the request gains subjects.
    version: int
    #: How many of the subjects that were asked for no item had. None until they have been searched for.
    unmatched: int | None
    openings: int
    #: When it was last looked at (``at``) and what was ``remaining``, and whether only a legal hold kept it open.
    seen: dict[str, Any] | None
    only_held: bool
    #: Its basis when every store had last been inspected for it.
    inspected: str | None
    #: When it is to begin, or was if it has been withdrawn. None once it has begun.
    waits_until: float | None
    #: When it began, if it has waited.
    began_at: float | None
    withdrawn_at: float | None
    withdrawn_by: str | None
    withdrawal_reason: str | None

    @property
    def is_open(self) -> bool:
        return self.closed_at is None and self.withdrawn_at is None

    @property
    def has_begun(self) -> bool:
        return self.waits_until is None

    @property
    def since(self) -> float:
        """Since when a request that has begun has been erasing."""
        return self.began_at or self.at


class Requests(LedgerPart):
    """The requests as they are on record. Lists of them have the oldest first."""

    @query
    def named(self, tx: Tx, name: object) -> RecordedRequest:
        """The request with an id, or else the only one with that reference in any letter case, or that start of an id.

        Part of a reference is not enough, because whoever means DSR-1 must never act on DSR-10.
        """
        text = str(name).strip()
        found = []
        if text.isprintable():
            found = _select(tx, "id = :id", id=text.lower()) or _select(tx, "reference = :text", text=text)
            found = found or by_ids(tx, loosely_named(tx, "dgs_requests", text))
            found = [each for each in found if each.withdrawn_at is None] or found  # a correction takes its reference
        if len(found) > 1:
            raise InvalidError(f"{len(found)} requests have that reference. Give the id of one of them.")
        if not found:  # what was given is not repeated, since it may be a subject
            raise NotFoundError("No erasure request has that id or reference. `dgs requests --all` lists them.")
        return found[0]

    @query
    def matching(self, tx: Tx, text: str) -> list[str]:
        """The ids of the requests whose id or reference has some text in any letter case. Whole matches come first."""
        return matching(tx, "dgs_requests", text)

    @query
    def several(self, tx: Tx, ids: Sequence[str]) -> list[RecordedRequest]:
        """Some requests, in the order of their ids here."""
        found = {each.id: each for some in pages(ids, STEP) for each in by_ids(tx, some)}
        return [found[each] for each in ids]

    @query
    def listed(self, tx: Tx, chosen: str) -> list[RecordedRequest]:
        """The requests in one of ``_CHOICES``."""
        return _select(tx, _CHOICES[chosen], today=day_of(tx.now).isoformat())

    @query
    def references(self, tx: Tx, ids: Collection[str]) -> dict[str, str | None]:
        return {each.id: each.terms.reference for each in by_ids(tx, ids)}

    @query
    def open_with_links(self, tx: Tx) -> list[str]:
        """The ids of the open requests to which links have added subjects."""
        linked = exists(f"dgs_request_subjects s WHERE s.request = r.id AND {_LINKED}")
        return tx.column(f"SELECT id FROM dgs_requests r WHERE closed_at IS NULL AND lifted_at IS NULL AND {linked}")

    @query
    def members_of(self, tx: Tx, ids: Collection[str]) -> IdSet:
        """The members that are on record for some requests."""
        return IdSet.union(recorded_members_of_each(tx, ids).values())

    @query
    def unlifted(self, tx: Tx) -> list[RecordedRequest]:
        """Those with a subject that is still suppressed, open or not."""
        return _select(tx, _CHOICES["suppressing"])

    @query
    def searched(self, tx: Tx) -> list[RequestVersion]:
        """The unlifted ones whose linked subjects are all known."""
        sql = f"""SELECT id, version FROM dgs_requests
                  WHERE {_CHOICES["suppressing"]} AND id NOT IN (SELECT id FROM dgs_revocations WHERE searching)
                  ORDER BY at, id"""
        return [RequestVersion(*row) for row in tx.rows(sql)]

    @query
    def kinds_asked(self, tx: Tx, ids: Collection[str]) -> set[str]:
        """The kinds of subject that some requests name."""
        listed = tx.column("SELECT DISTINCT kinds FROM dgs_requests WHERE id IN :ids", ids=ids)
        return {kind for kinds in listed for kind in json.loads(kinds)}

    @query
    def page(self, tx: Tx, chosen: str, limit: int, offset: int) -> list[RecordedRequest]:
        """A page of the requests in one of ``_CHOICES``. Open ones come first, by due date, and then the newest."""
        order = f"NOT ({_OPEN}), CASE WHEN {_OPEN} THEN due END, at DESC, id"
        sql = f"SELECT * FROM dgs_requests WHERE {_CHOICES[chosen]} ORDER BY {order} LIMIT {limit:d} OFFSET {offset:d}"
        return list(map(_stored, tx.rows(sql, today=day_of(tx.now).isoformat())))

    @query
    def count(self, tx: Tx, chosen: str) -> int:
        """How many requests are in one of ``_CHOICES``."""
        sql = f"SELECT count(*) FROM dgs_requests WHERE {_CHOICES[chosen]}"
        return int(tx.value(sql, today=day_of(tx.now).isoformat()))

    @query
    def subjects(self, tx: Tx, request: str, *, lifted: bool = False) -> set[bytes]:
        """The hashes that a request erases. With ``lifted``, all that it has met, shared values too."""
        return _hashes(tx, request, "TRUE" if lifted else ERASED)

    @query
    def unlifted_subjects(self, tx: Tx, request: str) -> set[bytes]:
        """The hashes that a request erases, or would if their sharing were confirmed."""
        return _hashes(tx, request, "lifted IS NULL")

    @query
    def sought(self, tx: Tx, ids: Collection[str]) -> dict[str, set[bytes]]:
        """By request, the hashes that it erases, and the stand-ins of those that release 0.1.0 stored."""
        found = {request: set[bytes]() for request in ids}
        for some in pages(ids, STEP):
            source = f"dgs_request_subjects WHERE request IN :ids AND {ERASED}"
            for request, one, is_former in zip(*tx.lists(["request", "hash", "former"], source, ids=some), strict=True):
                found[request].update([digest(one), twin(digest(one))] if is_former else [digest(one)])
        return found

    @query
    def owners(self, tx: Tx, hashes: Collection[bytes], among: Collection[str] | None = None) -> dict[bytes, set[str]]:
        """For those of the hashes that a request erases, the requests' ids."""
        found = requests_by_hash(tx, f"dgs_request_subjects WHERE {ERASED}", hashes)
        if among is None:
            return found
        return {one: own for one, requests in found.items() if (own := {each for each in requests if each in among})}

    @query
    def count_linked(self, tx: Tx, request: str) -> int:
        """How many subjects links have added to those that a request asked for."""
        return len(_hashes(tx, request, _LINKED) - _hashes(tx, request, "hash = via"))

    @query
    def count_lifted(self, tx: Tx, request: str) -> int:
        """How many of a request's subjects, linked ones included, were lifted."""
        own = f"(hash = via OR {_LINKED})"
        return len(_hashes(tx, request, own) - _hashes(tx, request, f"{own} AND lifted IS NULL"))

    @query
    def count_unlinked(self, tx: Tx, request: RecordedRequest) -> int:
        """How many of the subjects that were asked for have led to no other."""
        sql = f"SELECT count(DISTINCT via) FROM dgs_request_subjects WHERE request = :id AND {_LINKED}"
        return request.subjects - int(tx.value(sql, id=request.id))

    @query
    def count_unlifted(self, tx: Tx, request: str) -> int:
        """How many subjects a request still keeps out, linked ones included."""
        sql = f"SELECT count(DISTINCT hash) FROM dgs_request_subjects WHERE request = :id AND {KEPT_OUT}"
        return int(tx.value(sql, id=request))

    @query
    def count_shared(self, tx: Tx, request: str) -> int:
        """How many linked values a request has left alone, because other people have them too."""
        sql = """SELECT count(DISTINCT hash) FROM dgs_request_subjects s
                  WHERE request = :id AND state IS NOT NULL AND state = 'shared' AND spelling IS NULL AND (
                      SELECT 1 FROM dgs_request_subjects r WHERE r.hash = s.hash AND r.request = s.request
                      AND (r.state IS NULL OR r.hash = r.via) LIMIT 1) IS NULL"""
        return int(tx.value(sql, id=request)) + len(_hashes(tx, request, "state = 'reassigned'"))

    @query
    def reused_ids(self, tx: Tx, request: str) -> set[bytes]:
        """The ids that a request has let go of until a person decides, because they may be someone else's now."""
        return _hashes(tx, request, "state = 'reused' AND lifted IS NULL")

    @query
    def awaiting_confirmation(self, tx: Tx, request: str) -> list[int]:
        """For each shared value that a request asked for and has left alone, how many people have it."""
        return awaiting_confirmation_of_each(tx, [request])[request]

    @query
    def count_unconfirmed(self, tx: Tx) -> dict[str, int]:
        """By request, how many shared values it asked for and has left alone. Those with none are left out."""
        return dict(map(tuple, tx.rows(f"SELECT request, count(DISTINCT hash) {_UNCONFIRMED} GROUP BY request")))

    @query
    def count_members(self, tx: Tx, request: str) -> int:
        """About how many of a request's members are on record, without reading them."""
        return count_members_of_each(tx, [request])[request]

    @query
    def released_holds(self, tx: Tx, request: str) -> HoldIds:
        """The legal holds that kept a request open until their release."""
        return set(tx.column("SELECT hold FROM dgs_request_holds WHERE request = :request", request=request))


def matching(tx: Tx, table: str, text: str) -> list[str]:
    return [request for request, _ in sorted(_matches(tx, table, text), key=lambda match: not match[1])]


def loosely_named(tx: Tx, table: str, text: str) -> list[str]:
    """The ids of a table's requests that have some reference in any letter case, or some start of an id."""
    return [request for request, is_named in _matches(tx, table, text) if is_named]


def _matches(tx: Tx, table: str, text: str) -> Iterator[tuple[str, bool]]:
    """Yield, newest first, each request whose id or reference has some text, and whether that is enough to name it."""
    sought = " ".join(text.split()).casefold()  # SQLite's own lower() knows only ASCII
    for request, reference in tx.rows(f"SELECT id, reference FROM {table} ORDER BY at DESC, id") if sought else ():
        folded = (reference or "").casefold()
        if sought in folded or (sought in request and len(sought) >= _PART_OF_ID):
            yield request, sought == folded or (request.startswith(sought) and len(sought) >= _SHORT_ID)


def create(tx: Tx, request: str, terms: Terms, kinds: Iterable[str], subjects: int) -> None:
    """Record a request. Give it its subjects in the same transaction, so that an interruption loses none."""
    start = {"at": tx.now, "openings": 1, "due": terms.due_from(tx.now).isoformat(), "version": 1}
    start["waits_until"] = tx.now + terms.wait if terms.wait else None
    tx.insert("dgs_requests", id=request, kinds=json.dumps(sorted(kinds)), subjects=subjects, **start, **terms.texts)


def require_begun(request: RecordedRequest) -> RecordedRequest:
    """Fail if a request has erased nobody, because it waits or was withdrawn."""
    if request.withdrawn_at is not None:
        raise InvalidError("The request was withdrawn before it began, so it erases nobody and keeps nobody out.")
    if not request.has_begun:
        raise InvalidError("The request is waiting, so it keeps nobody out yet. Withdraw it, or let it begin first.")
    return request


def add_subjects(tx: Tx, request: str, links: Collection[SubjectVia], **columns: object) -> None:
    hashes, vias = [one.hex() for one, _ in links], [via.hex() for _, via in links]
    tx.load("dgs_request_subjects", len(links), request=request, hash=hashes, via=vias, **columns)


def _hashes(tx: Tx, request: str, condition: str) -> set[bytes]:
    (hashes,) = tx.lists(["hash"], f"dgs_request_subjects WHERE request = :id AND {condition}", id=request)
    return set(map(digest, hashes))


def subjects_of_each(tx: Tx, ids: Collection[str]) -> dict[str, set[bytes]]:
    """By request, the hashes that it erases."""
    found = {request: set[bytes]() for request in ids}
    columns = tx.lists(["request", "hash"], f"dgs_request_subjects WHERE request IN :ids AND {ERASED}", ids=ids)
    for request, one in zip(*columns, strict=True):
        found[request].add(digest(one))
    return found


def awaiting_confirmation_of_each(tx: Tx, ids: Collection[str]) -> dict[str, list[int]]:
    """By request, how many people have each shared value that it asked for and has left alone. The most come first."""
    sql = f"SELECT request, max(people) {_UNCONFIRMED} AND request IN :ids GROUP BY request, hash ORDER BY 2 DESC"
    found = {request: list[int]() for request in ids}
    for request, people in tx.rows(sql, ids=ids):
        found[request].append(people)
    return found


def asked(tx: Tx, request: str) -> set[bytes]:
    """The subjects that a request asked for and that are not lifted, whether or not they are shared."""
    return _hashes(tx, request, "hash = via AND lifted IS NULL")


def mark_lifted(tx: Tx, request: str, asked: Collection[bytes], linked: Collection[bytes]) -> None:
    """Lift subjects that a request asked for with all that they led to, and single linked ones."""
    for column, hashes in (("via", asked), ("hash", linked)):
        for some in pages(hashes, STEP):
            sql = f"UPDATE dgs_request_subjects SET lifted = TRUE WHERE request = :id AND {column} IN :hashes"
            tx.run(sql, id=request, hashes=some)
    sql = """UPDATE dgs_requests AS r SET lifted_at = :now WHERE r.id = :id AND (
                 SELECT 1 FROM dgs_request_subjects s WHERE s.request = r.id AND s.lifted IS NULL LIMIT 1) IS NULL"""
    tx.run(sql, now=tx.now, id=request)


def _stored(row: Any) -> RecordedRequest:
    terms = Terms(reference=row.reference, reason=row.reason, requested_by=row.requested_by)
    due, kinds = date.fromisoformat(row.due), tuple(json.loads(row.kinds))
    state = row.closed_at, row.lifted_at, row.version, row.unmatched, row.openings
    looks = json.loads(row.seen or "null"), bool(row.only_held), row.inspected
    wait = row.waits_until, row.began_at, row.withdrawn_at, row.withdrawn_by, row.withdrawal_reason
    return RecordedRequest(row.id, row.at, terms, due, row.subjects, kinds, *state, *looks, *wait)


def _select(tx: Tx, condition: str, /, **params: Any) -> list[RecordedRequest]:
    return list(map(_stored, tx.rows(f"SELECT * FROM dgs_requests WHERE {condition} ORDER BY at, id", **params)))


def by_ids(tx: Tx, ids: Collection[str]) -> list[RecordedRequest]:
    return _select(tx, "id IN :ids", ids=ids)


def lock(tx: Tx, ids: Collection[str]) -> None:
    """Lock some requests' rows in the order of their ids, so that two callers cannot deadlock."""
    if tx.db.locks_in_order:
        tx.run(f"SELECT id FROM dgs_requests WHERE id IN :ids {tx.db.locks_in_order.format('id')}", ids=ids)


def reopen(tx: Tx, ids: Collection[str]) -> None:
    """Open requests again. Call it in the transaction that gives them something to wait for, even if they are open."""
    if len(ids) > 1:
        lock(tx, ids)
    if ids:
        tx.run(f"UPDATE dgs_requests SET {_REOPEN} WHERE id IN :ids", ids=ids)


def search_again(tx: Tx, request: str) -> None:
    """Open a request again, and leave it to ``Erasures.resume`` to follow its links and find their items."""
    reopen(tx, [request])
    tx.run("UPDATE dgs_revocations SET searching = TRUE WHERE id = :id", id=request)


def note(tx: Tx, looks: Mapping[str, Mapping[str, Any]], only_held: Collection[str]) -> None:
    """Record what was seen of some locked requests, and which of them only a legal hold keeps open."""
    sql = f"""UPDATE dgs_requests AS r SET seen = look.value, only_held = CASE WHEN r.id IN :held THEN TRUE END
              FROM {tx.db.json_pairs.format(":looks")} AS look WHERE r.id = look.key"""
    tx.run(sql, looks=json.dumps({request: json.dumps(look) for request, look in looks.items()}), held=only_held)


def close(tx: Tx, requests: Collection[RecordedRequest], at: float) -> None:
    """Close locked requests and destroy their sealed identifiers, unless they were reopened since they were read."""
    sql = f"""UPDATE dgs_requests AS r SET closed_at = :at FROM {tx.db.json_pairs.format(":openings")} AS known
              WHERE r.id = known.key AND r.closed_at IS NULL AND r.openings = CAST(known.value AS integer)
              RETURNING id"""
    if closed := tx.column(sql, at=at, openings=json.dumps({each.id: each.openings for each in requests})):
        tx.run("DELETE FROM dgs_request_identifiers WHERE request IN :ids", ids=closed)
        # What it needs after a reopening is told again, even if no maintenance run sees it closed.
        tx.run("DELETE FROM dgs_request_notices WHERE request IN :ids AND sort <> 'closed'", ids=closed)


def _listed_by(tx: Tx, table: str, column: str, ids: Collection[str]) -> dict[str, IdSet]:
    """By request, the items of a table's packed rows that have its id in a column."""
    rows = defaultdict(list)
    sql = f"SELECT {column} AS request, first_item, last_item, ids FROM {table} WHERE {column} IN :requests"
    for row in tx.rows(sql, requests=ids):
        rows[row.request].append(row)
    return {request: unpacked(*rows[request]) for request in ids}


def recorded_members(tx: Tx, request: str) -> IdSet:
    return recorded_members_of_each(tx, [request])[request]


def recorded_members_of_each(tx: Tx, ids: Collection[str]) -> dict[str, IdSet]:
    return _listed_by(tx, "dgs_request_items", "request", ids)


def count_members_of_each(tx: Tx, ids: Collection[str]) -> dict[str, int]:
    """By request, about how many members are on record, without reading them."""
    sql = """SELECT request, sum(coalesce(length(ids) / 8, last_item - first_item + 1)) FROM dgs_request_items
             WHERE request IN :requests GROUP BY request"""
    return dict.fromkeys(ids, 0) | {request: int(count) for request, count in tx.rows(sql, requests=ids)}


def add_members(tx: Tx, request: str, ids: IdSet) -> None:
    add_members_of_each(tx, {request: ids})


def add_members_of_each(tx: Tx, newcomers: Mapping[str, IdSet]) -> None:
    rows = [{"request": request, **packed(some)} for request, ids in newcomers.items() for some in ids.pages(STEP)]
    if rows:
        tx.load("dgs_request_items", len(rows), **{column: [row[column] for row in rows] for column in rows[0]})


def members(tx: Tx, request: str, known: IdSet) -> IdSet:
    """All of a request's members, given those that are on record and those that carry a subject."""
    return members_of_each(tx, {request: known})[request]


def members_of_each(tx: Tx, known: Mapping[str, IdSet]) -> dict[str, IdSet]:
    revoked = _listed_by(tx, "dgs_history", "revocation", known.keys())
    return ItemLineage(tx).each_with_descendants({request: ids | revoked[request] for request, ids in known.items()})


def carrying(tx: Tx, owners: Mapping[bytes, Collection[str]]) -> dict[str, IdSet]:
    """By request, the items that have one of its subjects. One search serves them all."""
    found = defaultdict(list)
    for item, one, _ in subject_index.find(tx, owners).tolist():
        for request in owners[one]:
            found[request].append(item)
    return {request: IdSet(ids) for request, ids in found.items()}


def reopen_for(tx: Tx, ids: IdSet) -> None:
    """Open again the requests that answer for these revoked items, whose data is somewhere again or may be."""
    if not ids:
        return
    line = ItemLineage(tx).with_ancestors(ids)
    sql = "SELECT * FROM dgs_request_items WHERE last_item >= :low AND first_item <= :high"
    groups = tx.rows(sql, low=line.first, high=line.last)
    found = {row.request for row in groups if unpacked(row) & line}
    for some in line.pages(STEP):
        found.update(*Requests(tx).owners(set(subject_index.of_items(tx, some)["hash"].tolist())).values())
    reopen(tx, found)
