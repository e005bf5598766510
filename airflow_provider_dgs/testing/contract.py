"""What the ledger relies on in a subclass of ``Resource``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import pytest

from airflow_provider_dgs.model.descriptions import Resource
from airflow_provider_dgs.records.keys import spell
from airflow_provider_dgs.stores.services import kinds


class ResourceContract:
    """Subclass this as ``Test...``, and define two fixtures.

    - ``resource``: your resource, on an empty real store, with one field as its ``key``.
    - ``lose_store``: a function that drops that store, or puts it out of reach.
    """

    #: At least four keys that the store can keep. These are easily taken for one another, or for patterns and paths.
    keys: Sequence[Any] = ("4", "42", "042", "kit", "Kit", "kit ", "kit/4", "k*", "k%", "k_t", "a'b\"c", "é?x=1#")

    def record(self, resource: Resource, key: Any, text: str | None = "first") -> dict[str, Any]:
        """Override this if the store needs particular fields. With ``text`` None, it has no such field."""
        (field,) = resource.key or ()
        return {field: key} if text is None else {field: key, "text": text}

    def _fill(self, resource: Resource) -> None:
        resource.write([self.record(resource, key) for key in self.keys])

    def _present(self, resource: Resource) -> list[str | None]:
        return sorted(map(spell, resource.exists(list(self.keys))), key=str)

    def _spelled(self, keys: Sequence[Any]) -> list[str | None]:
        return sorted(map(spell, keys), key=str)

    def _contents(self, resource: Resource) -> list[dict[str, Any]]:
        if type(resource).read is Resource.read:
            pytest.skip("This kind cannot be read.")
        return [dict(record) for record in resource.read()]

    def test_the_deleter_can_build_it_again(self, resource: Resource) -> None:
        self._fill(resource)
        assert kinds.locate(kinds.rebuilt(resource)) == kinds.locate(resource)

    def test_its_location_does_not_follow_its_contents(self, resource: Resource) -> None:
        before = resource.locate()
        self._fill(resource)
        assert resource.locate() == before
        resource.delete(list(self.keys))
        assert resource.locate() == before

    def test_exists_tells_written_keys_from_others(self, resource: Resource) -> None:
        assert self._present(resource) == []
        for count, key in enumerate(self.keys, 1):
            resource.write([self.record(resource, key)])
            assert self._present(resource) == self._spelled(self.keys[:count])

    def test_delete_takes_its_keys_and_no_others(self, resource: Resource) -> None:
        for key in self.keys:
            self._fill(resource)
            resource.delete([key])
            assert self._present(resource) == self._spelled([other for other in self.keys if other != key])

    def test_delete_takes_several_keys_of_which_some_are_gone(self, resource: Resource) -> None:
        self._fill(resource)
        resource.delete([self.keys[0]])
        resource.delete(list(self.keys[:3]))
        assert self._present(resource) == self._spelled(self.keys[3:])

    def test_deleting_no_keys_deletes_nothing(self, resource: Resource) -> None:
        self._fill(resource)
        resource.delete([])
        assert self._present(resource) == self._spelled(self.keys)

    def test_one_delete_undoes_repeated_writes(self, resource: Resource) -> None:
        self._fill(resource)
        self._fill(resource)
        resource.delete(list(self.keys))
        assert self._present(resource) == []

    def test_read_gives_the_keys_that_were_written_and_not_deleted(self, resource: Resource) -> None:
        self._fill(resource)
        resource.delete([self.keys[0]])
        (field,) = resource.key or ()
        assert self._spelled([record[field] for record in self._contents(resource)]) == self._spelled(self.keys[1:])

    def test_a_write_leaves_nothing_of_the_record_before(self, resource: Resource) -> None:
        resource.write([self.record(resource, self.keys[0], "overwritten")])
        assert "overwritten" in str(self._contents(resource))
        resource.write([self.record(resource, self.keys[0], None)])
        assert len(records := self._contents(resource)) == 1
        assert "overwritten" not in str(records)

    def test_a_lost_store_does_not_pass_for_an_empty_one(
        self, resource: Resource, lose_store: Callable[[], None]
    ) -> None:
        self._fill(resource)
        before = resource.locate()
        lose_store()
        try:
            answer = resource.locate(), self._present(resource)
        except Exception:
            return
        assert answer != (before, []), "The deleter would take these records for deleted."
