"""Which subjects are one person's: follow links as far as they lead, but never to or from a shared value.

Requests, legal holds, the purger, previews and traces all ask here. The rules:

- From a value, go to a linked one only if that has no other value of the first one's kind. Values that are linked to
  each other, as two addresses on one row are, count as one.
- An id may have had several contact values, since those change.
- A contact value with several ids of one kind is shared. The sessions of one of its ids count as that id.
- A phone or a session with several people's addresses is shared, and so is a session with several ids of one kind.
- A value with very many contact values of one kind is shared, as is an id whose contact values lead to different ids.
- An id such as 0 or -1 is shared as soon as it has two people's contact values.
- An erased id that may have been given to someone new is shared until a person decides. If it was, its links to the
  erased person no longer count. It stays shared from that person's side, and for an erasure that asks for it.

Release 0.1.0 did not store kinds. Until a row or a request shows a hash's kind, it may be of any.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, twin
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.ledger.subjects.index import SubjectEntries
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence, Spelling, SubjectLink
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.subjects import CONTACT_KINDS, DUMMY_IDS, is_lasting_kind, is_session_kind

#: So many links of one value are read at first. A dummy address can have millions, and two show that it is shared.
_FIRST_LINKS = 200
#: More values than this are several people's, even if they are all linked to each other.
_ON_ONE_ROW = 20
#: Nobody has had more addresses or phones than this. An id with more is a dummy, as customer 0 is for all guests.
_OWN_CONTACTS = 10
#: The states of a request's id that may have been given to someone new, and of one that a person says was.
REUSED, REASSIGNED = "reused", "reassigned"


@dataclass
class Person:
    """Where one subject leads."""

    #: The subject and those that are linked to it, unless it is shared.
    subjects: set[bytes] = field(default_factory=set)
    #: From the other hashes under which release 0.1.0 stored those, to today's.
    spellings: dict[bytes, bytes] = field(default_factory=dict)
    #: The linked values that were not followed, because other people have them too.
    shared: set[bytes] = field(default_factory=set)
    #: If the subject itself is shared, how many people have it. It then leads nowhere.
    people: int = 0

    @property
    def hashes(self) -> set[bytes]:
        return self.subjects.union(self.spellings)


class LinkGraph:
    """The links around some subjects, read from the ledger as they are needed.

    :param unstored: Evidence that counts as if the ledger had it.
    """

    def __init__(self, tx: Tx, unstored: LinkEvidence | None = None) -> None:
        self._tx = tx
        self.has_former_hashes = tx.keyring.has_former_hashes
        self._kinds: dict[bytes, str] = {}
        self._link_kinds: subject_links.NumberedKinds = {}
        self._linked: dict[bytes, set[bytes]] = {}
        #: The neighbours that ``_linked`` leaves out, because the link is severed.
        self._severed: dict[bytes, set[bytes]] = defaultdict(set)
        self._partly_read: set[bytes] = set()
        self._people: dict[bytes, int] = {}
        self._current: dict[bytes, bytes] = {}
        self._formers: dict[bytes, set[bytes]] = defaultdict(set)
        self._spelled: set[bytes] = set()
        self._dummies: dict[str, set[bytes]] = {}
        self._unstored: dict[bytes, list[SubjectLink]] = defaultdict(list)
        for link in unstored.each_link() if unstored else ():
            self._unstored[link.one].append(link)
            self._unstored[link.other].append(link)
        self._note_spellings(unstored.spellings if unstored else ())
        #: What a hash without a kind may be.
        self._possible_kinds = Subjects(tx).kinds() if self.has_former_hashes else set()

    @property
    def consulted(self) -> set[bytes]:
        """The hashes whose links the answers so far depend on."""
        return self.with_spellings(self._linked)

    def links_read(self) -> set[SubjectLink]:
        """The links that the answers so far depend on, apart from those with an end of unknown kind."""
        pairs = (sorted([one, other]) for one, others in self._linked.items() for other in others)
        kinds = self._kinds
        return {SubjectLink(a, b, kinds[a], kinds[b]) for a, b in pairs if a in kinds and b in kinds}

    def with_spellings(self, subjects: Iterable[bytes]) -> set[bytes]:
        found = set(subjects)
        return found.union(*(self._formers[one] for one in self._formers.keys() & found))

    def current(self, hashes: Collection[bytes]) -> dict[bytes, bytes]:
        """Today's hash for each of some stored ones. It is the same one, unless 0.1.0 spelled the value otherwise."""
        self._read_spellings(hashes)
        found = {one: self._current.get(one, one) for one in hashes}
        self._read_spellings(set(found.values()))
        return found

    def people(
        self,
        asked: Collection[bytes],
        *,
        confirmed: Collection[bytes] = (),
        lifted: Collection[bytes] = (),
        to_erase: Collection[bytes] = (),
    ) -> dict[bytes, Person]:
        """Follow the links of each subject.

        :param confirmed: Those of them that lead to all who have them, even if they are shared.
        :param lifted: Subjects that are neither reached nor passed through.
        :param to_erase: Those of them that an erasure asks for. An id that has changed hands may mean either owner.
        """
        starts, counts = self.current(asked), self.count_people(asked)
        reassigned = {one for one, _ in self._reuse[1]} if to_erase else set()
        counts |= {one: max(counts[one], 2) for one in asked if starts[one] in reassigned and one in to_erase}
        found, level = {one: Person() for one in asked}, []
        for one, start in starts.items():
            if counts[one] > 1 and one not in confirmed:
                found[one].people = counts[one]
            else:
                found[one].subjects.add(start)
                level.append((found[one], start))
        while level:
            level = self._advance(level, lifted)
        for person in found.values():
            person.spellings = {former: one for one in person.subjects for former in self._formers.get(one, ())}
            person.shared -= person.subjects
        return found

    def count_people(self, asked: Collection[bytes]) -> dict[bytes, int]:
        """How many people have each subject, as far as links tell."""
        starts = self.current(asked)
        self._read(starts.values(), whole=True)
        self._count_people(starts.values())
        return {one: self._people[start] for one, start in starts.items()}

    def counted(self, subjects: Iterable[bytes]) -> dict[bytes, int]:
        """At least how many people have each of some values that ``people`` has met. No more links are read."""
        return {one: self._people.get(one, 1) for one in subjects}

    def kinds(self, subjects: Collection[bytes]) -> dict[bytes, str]:
        """The kinds of those subjects that a link or a spelling tells."""
        self._read(subjects, whole=False)
        return {one: self._kinds[one] for one in subjects if one in self._kinds}

    @fault_point("identity.follow_link")
    def _advance(self, level: list[tuple[Person, bytes]], lifted: Collection[bytes]) -> list[tuple[Person, bytes]]:
        steps = [
            (person, source, target)
            for person, source in level
            for target in self._linked[source]
            if target not in person.subjects and target not in lifted
        ]
        for person, source in level:  # rows under a former id may still be the person's
            former = (one for one in self._severed.get(source, ()) if (one, source) in self._reuse[1])
            person.shared.update(one for one in former if one not in lifted)
        open_steps, reached = self.passable({(source, target) for _, source, target in steps}), []
        for person, source, target in steps:
            if (source, target) not in open_steps:
                person.shared.add(target)
            elif target not in person.subjects:
                person.subjects.add(target)
                reached.append((person, target))
        return reached

    def is_severed(self, one: bytes, other: bytes) -> bool:
        """Whether a link joins an id that was given to someone new with a subject of its erased owner."""
        return (one, other) in self._reuse[1] or (other, one) in self._reuse[1]

    @cached_property
    def _reuse(self) -> tuple[set[bytes], set[tuple[bytes, bytes]]]:
        """The erased ids that may be someone else's now, and each one that is with each subject of its former owner."""
        sql = f"""SELECT s.hash, s.state, r.hash FROM dgs_request_subjects s
                  LEFT JOIN dgs_request_subjects r ON s.state = '{REASSIGNED}' AND r.request = s.request
                      AND r.via = s.via AND (r.state IS NULL OR r.state = 'paused')
                  WHERE s.state IS NOT NULL
                      AND (s.state = '{REASSIGNED}' OR (s.state = '{REUSED}' AND s.confirmed IS NOT TRUE))"""
        rows = self._tx.rows(sql)
        today = self.current({digest(one) for row in rows for one in (row[0], row[2]) if one})
        doubted = {today[digest(one)] for one, state, _ in rows if state == REUSED}
        # A request that asked for nothing but the id pairs it with itself.
        pairs = ((one, other or one) for one, state, other in rows if state == REASSIGNED)
        return doubted, {(today[digest(one)], today[digest(other)]) for one, other in pairs}

    def count_unmatched(self, asked: Collection[bytes], found: SubjectEntries) -> int:
        """How many of some subjects none of the items has, in any spelling."""
        carried = set(self.current(set(found["hash"].tolist())).values())
        return sum(one not in carried for one in self.current(asked).values())

    def linked(self, subjects: Collection[bytes]) -> dict[bytes, set[bytes]]:
        """The direct neighbours of each subject, also over severed links."""
        self._read(subjects, whole=True)
        return {one: self._linked[one].union(self._severed.get(one, ())) for one in subjects}

    def passable(self, steps: set[tuple[bytes, bytes]]) -> set[tuple[bytes, bytes]]:
        """The steps that may be taken, of some from a subject whose links were read to one of its neighbours."""
        for whole in (False, True):  # what the first links forbid, all the links forbid too
            targets = {target for _, target in steps}
            self._read(targets, whole=whole)
            self._count_people(targets)
            steps = {step for step in steps if self._may_step(*step)}
        return steps

    def _may_step(self, source: bytes, target: bytes) -> bool:
        kind = self._kinds.get(source)
        if self._people[target] > 1:
            return False
        if kind in CONTACT_KINDS:
            if self._may_have_had_others(target, kind):
                return True
            if self._have_other_ids(source, target):
                return False
        own = self._linked[source]
        rivals = (other for other in self._linked[target] if other != source and other not in own)
        return not any(kind is None or self._kinds.get(other, kind) == kind for other in rivals)

    def _may_have_had_others(self, subject: bytes, contact_kind: str | None) -> bool:
        """Whether a subject is surely an id, whose other contact values are then the same person's.

        The addresses of a session are told apart by their kind, so all of its neighbours must have one.
        """
        if (kind := self._kinds.get(subject)) is None:
            others = self._possible_kinds - {contact_kind}
            return not any(each in CONTACT_KINDS or is_session_kind(each) for each in others)
        return kind not in CONTACT_KINDS and not (is_session_kind(kind) and self._without_kind(subject))

    def _without_kind(self, subject: bytes) -> set[bytes]:
        return {other for other in self._linked[subject] if other not in self._kinds}

    def _have_other_ids(self, one: bytes, other: bytes) -> bool:
        """Whether two contact values belong to different ids of one kind."""
        own, theirs = self._ids(one), self._ids(other)
        return any(own[kind].isdisjoint(theirs[kind]) for kind in own.keys() & theirs.keys() if kind)

    def _ids(self, contact: bytes) -> dict[str | None, set[bytes]]:
        """The neighbours that may be ids, by kind. Those of unknown kind may be of any of the kinds."""
        by_kind = defaultdict(set)
        for other in self._linked[contact]:
            if (kind := self._kinds.get(other)) not in CONTACT_KINDS:
                by_kind[kind].add(other)
        return {kind: ids | by_kind.get(None, set()) for kind, ids in by_kind.items()}

    def _contacts(self, subject: bytes) -> dict[str, set[bytes]]:
        """The neighbours that are contact values, by kind."""
        by_kind = defaultdict(set)
        for other in self._linked[subject]:
            if (kind := self._kinds.get(other)) in CONTACT_KINDS:
                by_kind[kind].add(other)
        return dict(by_kind)

    def _lasting_ids(self, subject: bytes) -> set[bytes]:
        """The neighbours that are known to be ids, other than sessions."""
        kinds = ((other, self._kinds.get(other)) for other in self._linked[subject])
        return {other for other, kind in kinds if kind and is_lasting_kind(kind)}

    def _count_people(self, subjects: Iterable[bytes]) -> None:
        """Work out how many people have each of some subjects whose links were read, at least in part."""
        uncounted = {one for one in subjects if one not in self._people}
        counts = {one: self._evident_count(one) for one in uncounted}
        doubtful = [one for one in uncounted if counts[one] == 1 and one in self._kinds and len(self._linked[one]) > 1]
        self._read(doubtful, whole=True)
        near = set[bytes]().union(*map(self._telling_neighbours, doubtful))
        self._read(near, whole=False)
        self._read([one for one in near & self._partly_read if self._evident_count(one) == 1], whole=True)
        self._people |= counts | {one: max(self._evident_count(one), self._close_count(one)) for one in doubtful}
        for one in (one for one in uncounted if self._linked[one] and one in self._reuse[0]):
            self._people[one] = max(self._people[one], 2)

    def _evident_count(self, subject: bytes) -> int:
        """How many people have a subject, if its neighbours are too many for one row. Otherwise 1."""
        if self._possible_kinds & CONTACT_KINDS and (unknown := len(self._without_kind(subject))):
            most = unknown + max(map(len, self._contacts(subject).values()), default=0)
            if most > (1 if self._looks_like_dummy(subject) else _OWN_CONTACTS):  # they may all be addresses
                return most
        if len(self._linked[subject]) <= _ON_ONE_ROW:
            return 1
        groups = [*self._contacts(subject).values()]
        if self._names_one_id(subject):
            groups += [ids for kind, ids in self._ids(subject).items() if not is_session_kind(kind)]
        return max((len(group) for group in groups if len(group) > _ON_ONE_ROW), default=1)

    def _names_one_id(self, subject: bytes) -> bool:
        """Whether a subject is of a kind that belongs to one id of each kind, unless it is shared."""
        return (kind := self._kinds.get(subject)) in CONTACT_KINDS or is_session_kind(kind)

    def _telling_neighbours(self, subject: bytes) -> set[bytes]:
        """The neighbours whose own links ``_close_count`` needs."""
        contacts, ids = self._contacts(subject).values(), self._ids(subject).values()
        if not self._names_one_id(subject):
            found = set[bytes]().union(*contacts)
            return found if len(found) > 1 else set()
        several = [group for group in (*contacts, *ids) if len(group) > 1]
        found = set[bytes]().union(*(group for group in several if len(group) <= _ON_ONE_ROW))
        found |= self._lasting_ids(subject) if several else set()
        return found if self._kinds[subject] in CONTACT_KINDS else found.union(*contacts)

    def _close_count(self, subject: bytes) -> int:
        """How many people have a subject, by the links of its neighbours."""
        kind, contacts = self._kinds[subject], self._contacts(subject)
        counts = [self._apart(group) for group in contacts.values() if len(group) > _OWN_CONTACTS]
        if kind not in CONTACT_KINDS:
            counts.append(self._owners_of_contacts(subject))
            if self._looks_like_dummy(subject):
                every = set[bytes]().union(*contacts.values())
                counts += [self._apart(contacts.get("email", set())), self._apart(every)]
        if self._names_one_id(subject):
            owners = self._lasting_ids(subject)
            for own, ids in self._ids(subject).items():
                if not is_session_kind(own):
                    counts.append(self._apart(ids))
                elif kind in CONTACT_KINDS:
                    counts.append(self._apart(ids, owners))
            if kind != "email":  # an address with two phones is far more often one person's than the reverse
                counts += [self._apart(group, owners) for own, group in contacts.items() if own != kind]
        return max(counts, default=1)

    def _apart(self, values: set[bytes], owners: Collection[bytes] = ()) -> int:
        """How many people some values of one kind are. Those on one row, or of one of the owners, are one."""
        if len(values) < 2:
            return 1
        together = [self._linked[owner] & values for owner in owners if not self._is_dummy(owner)]
        if len(values) <= _ON_ONE_ROW:
            together += [self._linked[one] & values | {one} for one in values]
        return count_groups(together) + len(values.difference(*together))

    def _is_dummy(self, owner: bytes) -> bool:
        most = 1 if self._looks_like_dummy(owner) else _OWN_CONTACTS
        return any(len(group) > most for group in self._contacts(owner).values())

    def _looks_like_dummy(self, subject: bytes) -> bool:
        kinds = {self._kinds[subject]} if subject in self._kinds else self._possible_kinds
        for kind in kinds - self._dummies.keys():
            self._dummies[kind] = set(self._tx.keyring.digests(f"subject {kind}", DUMMY_IDS))
        return any(subject in self._dummies[kind] for kind in kinds)

    def _owners_of_contacts(self, subject: bytes) -> int:
        """How many people an id's contact values belong to, by their ids of some other kind."""
        kind, contacts = self._kinds[subject], set[bytes]().union(*self._contacts(subject).values())
        if is_session_kind(kind):
            owned = [self._ids(one) for one in (subject, *contacts)]
        elif len(contacts) > 1:  # a contact value that other ids of this kind have too says nothing about this one
            owned = [ids for ids in map(self._ids, contacts - self._partly_read) if len(ids.get(kind, ())) < 2]
        else:
            return 1
        others = {other for ids in owned for other in ids if other and other != kind and not is_session_kind(other)}
        return max((count_groups(ids.get(other, set()) for ids in owned) for other in others), default=1)

    def _read(self, subjects: Iterable[bytes], *, whole: bool) -> None:
        unread = {one for one in subjects if one not in self._linked or (whole and one in self._partly_read)}
        self._read_spellings(unread)
        todo = list(pages(subject_links.in_stored_order(unread), STEP))
        while todo:
            some = todo.pop()
            hashes, limit = self.with_spellings(some), None if whole else _FIRST_LINKS + 8 * len(some)
            hashes |= set(map(twin, hashes.difference(some)))
            links = subject_links.touching(self._tx, hashes, limit, self._link_kinds)
            is_partial = limit is not None and len(links) >= limit
            if is_partial and len(some) > 1:
                todo += [some[: len(some) // 2], some[len(some) // 2 :]]
                continue
            self._note_links(some, links + [link for one in some for link in self._unstored.get(one, ())])
            (self._partly_read.update if is_partial else self._partly_read.difference_update)(some)

    def _note_links(self, subjects: Collection[bytes], links: list[SubjectLink]) -> None:
        linked: dict[bytes, set[bytes]] = {one: set() for one in subjects}
        pairs = {frozenset(link[:2]) for link in links if link.one_kind}
        for one, other, one_kind, other_kind in links:
            if one_kind and other_kind:
                self._kinds[one], self._kinds[other] = one_kind, other_kind
        former = {frozenset(link[:2]) for link in links if not link.one_kind} - pairs
        self._read_spellings({one for pair in former for one in pair})
        pairs |= {frozenset(self._current.get(one) or self._current.get(twin(one), one) for one in p) for p in former}
        for pair in (pair for pair in pairs if len(pair) == 2):
            for one in filter(linked.__contains__, pair):
                (self._severed if self._reuse[1] and self.is_severed(*pair) else linked)[one] |= pair - {one}
        self._linked |= linked
        for one in subjects:
            self._people.pop(one, None)

    def _read_spellings(self, hashes: Collection[bytes]) -> None:
        if self.has_former_hashes and (unread := set(hashes) - self._spelled):
            self._note_spellings(subject_links.spellings(self._tx, "hash", unread))
            self._note_spellings(subject_links.spellings(self._tx, "former", unread.union(map(twin, unread))))
            self._spelled |= unread

    def _note_spellings(self, spellings: Iterable[Spelling]) -> None:
        for former, one, kind in spellings:
            self._kinds[one] = kind
            if former != one:
                self._current[former] = one
                self._formers[one].add(former)


def count_groups(sets: Iterable[set[bytes]]) -> int:
    """How many sets are left when the empty ones are dropped, and those that overlap are joined."""
    groups: list[set[bytes]] = []
    for one in filter(None, sets):
        apart = [group for group in groups if group.isdisjoint(one)]
        groups = [*apart, one.union(*(group for group in groups if not group.isdisjoint(one)))]
    return len(groups)


def everyone(people: Iterable[Person]) -> Person:
    """What several subjects lead to together."""
    total = Person()
    for person in people:
        total.subjects |= person.subjects
        total.spellings |= person.spellings
        total.shared |= person.shared
    total.shared -= total.subjects
    return total
