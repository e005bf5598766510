"""Purge a collection. Documents are judged here and deleted by ``_id``, so no identifier goes to the server."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.subjects import require_one_person
from airflow_provider_dgs.stores.matching import MAX_STEPS, Label
from airflow_provider_dgs.stores.mongo.connect import MongoDatabase
from airflow_provider_dgs.stores.mongo.documents import PAGE, DocumentState, OpenCollection
from airflow_provider_dgs.stores.mongo.identifiers import DocumentJudge, branches, values_at
from airflow_provider_dgs.stores.mongo.keyed import extended_json
from airflow_provider_dgs.stores.purging import (
    FoundRow,
    Matches,
    Purged,
    Purger,
    PurgeScope,
    PurgeTerms,
    Staged,
    require_same,
)
from airflow_provider_dgs.stores.selection import RowTally, Selection

#: How many documents one commit takes. The rest wait for the next search.
MOST_AT_ONCE = 100_000
#: How many documents that may be large are kept at a time.
_JUDGED_AGAIN = 100
_Going = list[tuple[DocumentState, set[Label]]]


class CollectionPurger(Purger):
    descriptor_at = "descriptor= of its PurgeTarget"

    def __init__(self, database: MongoDatabase, scope: PurgeScope) -> None:
        self.location = database.locate(scope.described.collection)
        require_same(scope.location or self.location, self.location)
        self._collection = OpenCollection.named(database, self.location.name).require_deletable()
        self._scope = scope
        #: The fields that documents have had, though the last of those may have been purged by now.
        self._seen = set(scope.seen)

    def descriptor(self) -> None:
        return None

    def require_fields(self, fields: Sequence[tuple[str, str]]) -> None:
        if odd := [name for _, name in fields if name.count(".") > MAX_STEPS or not all(name.split("."))]:
            raise InvalidError(
                f"The identifier field {names(odd)} of {self.location} has an empty step, or more than {MAX_STEPS}. "
                "Write it like 'contacts.email'."
            )

    def _judge(self, selection: Selection) -> DocumentJudge:
        return DocumentJudge([name for _, name in self._scope.fields], selection, self.location)

    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> AbstractContextManager[Matches]:
        judge, tally, ids = self._judge(selection), RowTally(), list[Any]()
        for page in self._collection.scan():
            going, counted = judge(page)
            tally.add(counted)
            ids += [page[position]["_id"] for position in going][: MOST_AT_ONCE - len(ids)]
        self._require_usable(judge, has_documents=bool(tally.rows))
        going_now = [] if terms.preview else self._still_going(ids, judge)
        return nullcontext(_DocumentMatches(self._collection, terms, tally, going_now, self._seen))

    def _require_usable(self, judge: DocumentJudge, *, has_documents: bool) -> None:
        """Refuse the identifier fields in which a scan could have found nobody."""
        for path in judge.paths:
            path.require_usable()
        self._seen |= {path.name for path in judge.paths if path.is_seen}
        lacking = [path.name for path in judge.paths if path.name not in self._seen]
        if lacking and has_documents and not self._scope.sparse:
            raise InvalidError(
                f"No document of {self.location} has the identifier field {names(lacking)}. Correct it or, if it may "
                "be in none, give the target sparse=True."
            )

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        judge, has_documents = self._judge(selection), False
        for page in self._collection.scan():
            has_documents |= bool(page)
            for document in (page[position] for position in judge(page).going):
                ids = [(kind, one) for kind, name in self._scope.fields for one in _ids_in(values_at(document, name))]
                yield FoundRow(extended_json(document), ids)
        self._require_usable(judge, has_documents=has_documents)

    def _still_going(self, ids: Sequence[Any], judge: DocumentJudge) -> _Going:
        """Judge documents again just before they go, since a busy one will have changed during a long scan."""
        found: _Going = []
        for some in pages(ids, PAGE):
            for page in pages(self._collection.matching({"_id": {"$in": some}}), _JUDGED_AGAIN):
                going, _ = judge([document for document, _ in page])
                found += [(page[position][1], labels) for position, labels in going.items()]
        return found

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        judge = self._judge(selection)
        for page in self._collection.scan():
            if going := [page[position] for position in judge(page).going]:
                branched = {name for _, name in self._scope.fields if any(branches(each, name) for each in going)}
                require_one_person(self._scope.fields, branched, self.location)
                yield [(kind, [_ids_in(values_at(each, name)) for each in going]) for kind, name in self._scope.fields]


def _ids_in(values: Sequence[Any]) -> list[Any]:
    return [each for each in values if not isinstance(each, (dict, list, bool))]


class _DocumentMatches(Matches):
    def __init__(
        self, collection: OpenCollection, terms: PurgeTerms, tally: RowTally, going: _Going, seen: set[str]
    ) -> None:
        self._collection = collection
        self._terms = terms
        self._tally = tally
        self._going = going
        self.seen = seen

    def may_have_spared(self) -> bool:
        return bool(self._tally.spared)

    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        """Delete the documents that are as they were judged. The next search verifies that, and takes the others."""
        collection, terms, tally, removed = self._collection, self._terms, self._tally, RowTally()
        if terms.preview:
            return [Purged(tally)]
        if not tally.rows_removed:
            collection.await_majority()
            return [Purged(tally)]
        if count := len(self._going):
            labels = Counter(label for _, own in self._going for label in own)
            terms.approve(Staged(str(collection.location), tally.rows, count, tally.rows - count, 0, False, labels))
            with terms.guard() as guard:
                for page in pages(self._going, PAGE):
                    are_gone = collection.delete([state for state, _ in page], guard.fence)
                    gone = [own for (_, own), is_gone in zip(page, are_gone, strict=True) if is_gone]
                    removed.removed.update(label for own in gone for label in own)
                    removed.rows_removed += len(gone)
        has_more = tally.rows_removed > MOST_AT_ONCE and removed.rows_removed > 0
        return [Purged(removed, is_verified=False, has_more=has_more)]
