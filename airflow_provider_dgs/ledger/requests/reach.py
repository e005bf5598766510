"""Keep a request's subjects and suppressions in step with what links say about them.

A subject of a request is erased and suppressed, unless it has one of these states:

- ``shared``: other people have it too, so the request does nothing with it.
- ``paused``: the value that was asked for turned out to be shared after it had led to someone. That person stays
  suppressed, but nothing more is deleted.
- ``reused``: it is an id that may have been given to someone new. It is let in, and the person's other subjects are
  still erased. A confirmation erases it again, with all that it then leads to.
- ``reassigned``: a person has said that it was. The request does nothing with it any more.

A reused id awaits confirmation, and so does a value that was asked for and is shared or paused. A confirmation is for
as many people as had the value then. If more come, it lapses: the value is paused, and those whom it had reached are
still erased.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.requests import packages
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.records import KEPT_OUT, UNDECIDED, SubjectVia
from airflow_provider_dgs.ledger.requests.reuse import ReuseCheck
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, rows_with, twin
from airflow_provider_dgs.ledger.subjects.identity import REASSIGNED, REUSED, LinkGraph, Person
from airflow_provider_dgs.ledger.subjects.index import SubjectEntries
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.packed_arrays import among, of_hashes
from airflow_provider_dgs.model.pages import pages

SHARED, PAUSED = "shared", "paused"


class SubjectState(NamedTuple):
    """What a request does with one subject."""

    state: str | None = None
    #: How many people have it, if it was asked for and is shared or confirmed.
    people: int | None = None
    spelling: bool | None = None


@dataclass
class ReachChange:
    """The entries of one request that differ from those in the ledger."""

    request: str
    entries: dict[SubjectVia, SubjectState] = field(default_factory=dict)

    @property
    def gained(self) -> set[bytes]:
        """The subjects that are to be erased, and were not."""
        return {one for (one, _), entry in self.entries.items() if entry.state is None}

    def without_gains(self) -> ReachChange:
        return ReachChange(self.request, {link: entry for link, entry in self.entries.items() if entry.state})


class _SubjectRow(NamedTuple):
    """One of a request's subjects, as the ledger has it."""

    state: str | None
    people: int | None
    spelling: bool | None
    lifted: bool | None
    #: False if a confirmation has lapsed.
    confirmed: bool | None
    former: bool | None

    @property
    def is_given_up(self) -> bool:
        """Whether it is an id that is, or may be, someone else's now."""
        return self.state == REASSIGNED or (self.state == REUSED and not self.confirmed)


#: A request's rows, by the subject that was asked for and then by their own.
_Rows = dict[bytes, dict[bytes, _SubjectRow]]


def _rows_where(tx: Tx, condition: str, /, **params: object) -> dict[str, _Rows]:
    found: dict[str, _Rows] = defaultdict(lambda: defaultdict(dict))
    columns = ["request", "via", "hash", *_SubjectRow._fields]
    for request, via, one, *row in zip(
        *tx.lists(columns, f"dgs_request_subjects WHERE {condition}", **params), strict=True
    ):
        found[request][digest(via)][digest(one)] = _SubjectRow(*row)
    return found


def _rows(tx: Tx, request: str, asked: Collection[bytes]) -> _Rows:
    return _rows_where(tx, "request = :id AND via IN :asked", id=request, asked=asked)[request]


def _unlifted(rows: _Rows) -> _Rows:
    return {via: own for via, own in rows.items() if via in own and not own[via].lifted}


def change(
    tx: Tx, graph: LinkGraph, request: str, asked: Collection[bytes], reuse: ReuseCheck | None = None
) -> ReachChange:
    """Follow the links of some subjects that a request asked for, and compare the result with its rows.

    :param reuse: Give it when the graph has new links. Later it is not known where they came from.
    """
    found = ReachChange(request)
    for some in pages(asked, STEP):
        rows = _unlifted(_rows(tx, request, some))
        found.entries |= _give_up_reused(graph, request, rows, reuse) if reuse else {}
        found.entries |= _differences(graph, rows, is_first_search=False)
    return found


def change_of_each(
    tx: Tx, graph: LinkGraph, requests: Collection[str], first: Collection[str], reuse: ReuseCheck
) -> list[ReachChange]:
    """Do as ``change`` does for all that some requests asked for. They share each look-up.

    :param first: The requests for which the graph has links that purge targets had all along.
    """
    found = []
    for some in pages(requests, STEP):
        stored = _rows_where(tx, "request IN :ids", ids=some)
        rows = {request: _unlifted(stored[request]) for request in some}
        together = {via: own for each in rows.values() for via, own in each.items()}
        _differences(graph, together, is_first_search=False)  # the graph keeps the links that it reads for this
        for each in some:
            reused = _give_up_reused(graph, each, rows[each], reuse)
            found.append(ReachChange(each, reused | _differences(graph, rows[each], is_first_search=each in first)))
    return found


def _give_up_reused(graph: LinkGraph, request: str, rows: _Rows, reuse: ReuseCheck) -> dict[SubjectVia, SubjectState]:
    """Return the entries of the ids that may have been given to someone new, and mark them in ``rows``."""
    found = {}
    for via, own in rows.items():
        kept_out = {one for one, row in own.items() if not row.lifted and row.state in (None, PAUSED)}
        if own[via].confirmed is not None and graph.count_people([via])[via] > 1:
            kept_out.discard(via)  # it was known to be shared, and one more person lets its confirmation lapse
        for one in reuse.among(request, kept_out, own):
            own[one] = own[one]._replace(state=REUSED, people=2, confirmed=None)
            found[one, via] = SubjectState(REUSED, 2, own[one].spelling)
    return found


def _differences(graph: LinkGraph, rows: _Rows, *, is_first_search: bool) -> dict[SubjectVia, SubjectState]:
    """Follow links from the subjects that were asked for, and find the entries that differ from a request's rows.

    :param is_first_search: Whether the graph has links that purge targets had all along, which a confirmation covers.
    """
    # 0.1.0 may have stored, under this hash, someone whose value is now known to have another.
    twins = graph.current([twin(via) for via, own in rows.items() if own[via].former])
    starts = {via: [via] for via in rows}
    for stand_in, one in twins.items():
        if one != stand_in:
            starts[twin(stand_in)].append(one)
    given_up = {one for own in rows.values() for one, row in own.items() if row.is_given_up}
    given_up.update(graph.current(given_up).values())
    # Links no longer lead through such an id, so the person's other subjects are each followed by themselves.
    cut_off = {
        via: [one for one, row in own.items() if one != via and row.state is None and not row.lifted]
        for via, own in rows.items()
        if not given_up.isdisjoint(own)
    }
    counts = graph.count_people({one for via, own in starts.items() if rows[via][via].confirmed for one in own})
    covered, found = {}, {}
    for via in (via for via, own in rows.items() if own[via].confirmed):
        count, agreed = max(counts[one] for one in starts[via]), rows[via][via].people
        if is_first_search or count <= (agreed or count):
            covered[via] = max(count, agreed or count)
    people = graph.people(
        {one for own in (*starts.values(), *cut_off.values()) for one in own} - given_up,
        confirmed={one for via in covered for one in starts[via]},
        lifted={one for own in rows.values() for one, row in own.items() if row.lifted} | given_up,
        to_erase={one for own in starts.values() for one in own},
    )
    for via, own in rows.items():
        reached = [people[start] for start in starts[via] if start not in given_up]
        for one in set(cut_off.get(via, ())) - given_up:
            reached.append(Person(shared={one}) if people[one].people else people[one])
        entries = _entries(graph, via, reached, own)
        if via in covered:
            entries[via] = SubjectState(people=covered[via])
        for one, entry in entries.items():
            row = own.get(one)
            if row is None or not (row.lifted or row.is_given_up or (row.state, row.people) == entry[:2]):
                found[one, via] = entry
    return found


def _entries(
    graph: LinkGraph, via: bytes, people: list[Person], rows: dict[bytes, _SubjectRow]
) -> dict[bytes, SubjectState]:
    """The states that the subjects which one has led to are to have.

    Subjects that were once reached stay in the request, unless they have turned out to be shared.
    """
    kept_out = {one: row for one, row in rows.items() if row.state != SHARED}
    if count := max((person.people for person in people), default=0):
        if rows[via].confirmed is not None and rows[via].state != SHARED:
            return {via: SubjectState(PAUSED, count)}
        has_led_on = any(one != via and not row.spelling for one, row in kept_out.items())
        state = PAUSED if has_led_on else SHARED
        return {
            one: SubjectState(state, count if one == via else None, row.spelling) for one, row in kept_out.items()
        } | {via: SubjectState(state, count)}
    entries = {one: SubjectState(spelling=row.spelling) for one, row in kept_out.items()}
    for person in people:
        entries |= dict.fromkeys(person.shared, SubjectState(SHARED))
        entries |= dict.fromkeys(rows.keys() & graph.with_spellings(person.shared), SubjectState(SHARED))
    for person in people:
        entries |= dict.fromkeys(person.subjects, SubjectState())
        for former, one in person.spellings.items():  # of two hashes of one value, the later to come is the spelling
            entries |= {former: SubjectState(spelling=True), one: SubjectState(spelling=former in rows or None)}
    return entries | {via: SubjectState()}


def apply(tx: Tx, change: ReachChange) -> None:
    """Record a change, and open its request again. Needs the lineage lock; after gains, call ``suppress`` under it."""
    if not change.entries:
        return
    request = change.request
    request_records.reopen(tx, [request])  # first, since its row lock keeps two registrations apart
    if change.gained:
        tx.run("UPDATE dgs_requests SET version = version + 1 WHERE id = :id", id=request)
    rows = _rows(tx, request, {via for _, via in change.entries})
    groups: dict[SubjectState, list[SubjectVia]] = defaultdict(list)
    for (one, via), entry in sorted(change.entries.items()):
        if rows[via][via].lifted:
            continue
        if one not in rows[via]:
            groups[entry].append((one, via))
        else:
            sql = """UPDATE dgs_request_subjects SET state = :state, people = :people, confirmed = confirmed AND :stands
                     WHERE request = :id AND via = :via AND hash = :one"""
            stands = entry.state is None or not rows[via][one].confirmed
            values = {"state": entry.state, "people": entry.people, "stands": stands}
            tx.run(sql, **values, id=request, via=via.hex(), one=one.hex())
    for entry, links in groups.items():
        request_records.add_subjects(tx, request, links, **entry._asdict())
    unsuppress(tx, {one for (one, _), entry in change.entries.items() if entry.state in (SHARED, REUSED)})


def extend_confirmations(tx: Tx, change: ReachChange) -> None:
    """Let confirmations cover the people whom the first search of purge targets has found."""
    sql = """UPDATE dgs_request_subjects SET people = :people
             WHERE request = :id AND via = :via AND hash = via AND confirmed"""
    for (one, via), entry in sorted(change.entries.items()):
        if one == via and entry.state is None and entry.people:
            tx.run(sql, people=entry.people, id=change.request, via=via.hex())


@fault_point("requests.suppress")
def suppress(tx: Tx, request: str, asked: Collection[bytes]) -> None:
    """Keep out the subjects that a request has through these. Needs the lineage lock exclusively."""
    sql = f"""INSERT INTO dgs_suppressions (hash, via, revocation) SELECT hash, via, request FROM dgs_request_subjects
              WHERE request = :id AND via IN :asked AND {KEPT_OUT} ON CONFLICT DO NOTHING"""
    tx.run(sql, id=request, asked=asked)
    packages.drop_erased(tx, [request])


def unsuppress(tx: Tx, hashes: Collection[bytes]) -> None:
    """Delete those suppressions of these subjects that no request stands behind any more."""
    sql = f"""DELETE FROM dgs_suppressions AS s WHERE s.hash IN :hashes AND (
                  SELECT 1 FROM dgs_request_subjects r
                  WHERE r.hash = s.hash AND r.via = s.via AND {KEPT_OUT} LIMIT 1) IS NULL"""
    for some in pages(hashes, STEP):
        tx.run(sql, hashes=some)


def followed(*, has_former_hashes: bool) -> str:
    """The condition for the subjects of requests whose new links may change something."""
    # A shared value's own links cannot make it less shared, but learning the kinds of 0.1.0's hashes can.
    return "lifted IS NULL" + ("" if has_former_hashes else f" AND (hash = via OR {KEPT_OUT})")


def changes_from(tx: Tx, graph: LinkGraph, hashes: Collection[bytes], reuse: ReuseCheck) -> Iterator[ReachChange]:
    """The changes to requests that new links of some subjects bring, in the order of the requests' ids."""
    chosen = followed(has_former_hashes=graph.has_former_hashes)
    asked = defaultdict(set)
    for _, request, via in rows_with(tx, "request, via", f"dgs_request_subjects WHERE {chosen}", hashes):
        asked[request].add(digest(via))
    for request in sorted(asked):
        if (found := change(tx, graph, request, asked[request], reuse)).entries:
            yield found


def take_in(tx: Tx, changes: Iterable[ReachChange]) -> set[bytes]:
    """Spare at once what has turned out to be shared, and leave the gains to ``Erasures.resume``.

    Needs the lineage lock, shared. Returns the subjects that will be gained.
    """
    gained: set[bytes] = set()
    for each in changes:
        request_records.search_again(tx, each.request)
        apply(tx, each.without_gains())
        gained |= each.gained
    return gained


def confirm(tx: Tx, request: str) -> int:
    """Let a request go on with the values that await confirmation. Returns how many there were.

    Whose an id is does not depend on the request, so that answer holds for all that have asked.
    """
    sql = f"UPDATE dgs_request_subjects SET confirmed = TRUE WHERE request = :id AND {UNDECIDED} RETURNING hash"
    if not (hashes := set(map(digest, tx.column(sql, id=request)))):
        return 0
    sql = f"""UPDATE dgs_request_subjects SET confirmed = TRUE
              WHERE hash IN :hashes AND state = '{REUSED}' RETURNING request, lifted, hash"""
    reused = [row for some in pages(hashes, STEP) for row in tx.rows(sql, hashes=some)]
    others = {each for each, lifted, _ in reused if not lifted} | _leaving_alone(tx, {digest(row[2]) for row in reused})
    for each in sorted({request, *others}):
        request_records.search_again(tx, each)
    return len(hashes)


def reassign(tx: Tx, hashes: Collection[bytes]) -> dict[str, set[bytes]]:
    """Record that the reused ids among some hashes are someone else's now. Returns those, by request."""
    sql = f"""UPDATE dgs_request_subjects SET state = '{REASSIGNED}', people = NULL, confirmed = NULL
              WHERE hash IN :hashes AND state = '{REUSED}' RETURNING request, hash"""
    found = defaultdict(set)
    for request, one in (row for some in pages(hashes, STEP) for row in tx.rows(sql, hashes=some)):
        found[request].add(digest(one))
    for request in sorted(_leaving_alone(tx, set[bytes]().union(*found.values()))):
        request_records.search_again(tx, request)
    return dict(found)


def _leaving_alone(tx: Tx, ids: Collection[bytes]) -> set[str]:
    """The requests that links have led to some reused ids, and that took them for shared while nobody had decided."""
    sql = f"""SELECT request FROM dgs_request_subjects
              WHERE hash IN :hashes AND hash <> via AND state = '{SHARED}' AND lifted IS NULL"""
    return {request for some in pages(ids, STEP) for request in tx.column(sql, hashes=some)}


def suppressed_among(tx: Tx, subjects: SubjectEntries, gained: Collection[bytes] = ()) -> set[int]:
    """The items that have a suppressed subject, or one that a request is about to gain."""
    # The shorter list is the one to send.
    listed = tx.column(f"SELECT hash FROM dgs_suppressions LIMIT {len(subjects) // 4 + 1}")
    if len(listed) > len(subjects) // 4:
        hashes = set(subjects["hash"].tolist())
        listed = tx.column("SELECT hash FROM dgs_suppressions WHERE hash IN :hashes", hashes=hashes)
    if not (suppressed := set(map(digest, listed)).union(gained)):
        return set()
    return set(subjects["item"][among(subjects["hash"], of_hashes(suppressed))].tolist())
