"""Call the function that writes to an ``External``, and judge the keys that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import ID
from airflow_provider_dgs.stores.functions import Keys, refuse_async

Send = Callable[[list[dict[str, Any]]], object]
_SUCCESS_CODES = frozenset(map(str, range(200, 209)))


@dataclass(frozen=True)
class Answer:
    #: The items that were sent, and the place that each returned value stands for, if any.
    ids: list[int]
    said: list[str | None]
    #: Whether the function sorted its list in place.
    reordered: bool
    failure: BaseException | None

    def agrees_with(self, places: Mapping[int, str]) -> bool:
        """Whether it names no other key than each item has already."""
        return all(place in (None, places.get(item)) for item, place in zip_longest(self.ids, self.said))

    def doubt(self, given: Mapping[int, str] | None, *, has_key_fields: bool) -> str | None:
        """Why an answer of the right length may still give an item another's key.

        :param given: The items' own places, unless the service is known to assign them.
        """
        if self.reordered:
            return "it changed the order of its list"
        if has_key_fields and len(set(self.said)) < len(self.said):  # more likely status codes than merged records
            return "some are empty or repeated"
        if given is not None and {None, *given.values()}.issuperset(self.said):
            return "they are the items' own keys in another order"
        if given is not None and _SUCCESS_CODES.issuperset(self.said):
            return "they look like HTTP status codes"
        return None

    def places(self) -> dict[int, str]:
        """Keys that stop short of an error are still in order. Any other miscount leaves it open whose key is whose."""
        count, sent = len(self.said), len(self.ids)
        if count == sent or (self.failure is not None and count < sent):
            return {item: place for item, place in zip(self.ids, self.said, strict=False) if place}
        return {}


def ask(function: Send, rows: list[dict[str, Any]], keys: Keys) -> Answer:
    """What the function raises is in the answer, with the keys that it had yielded by then."""
    ids, own, returned, failure = [row[ID] for row in rows], list(rows), [], None
    try:
        for key in _values(function(own)) if rows else ():
            returned.append(key)
    except BaseException as error:
        failure = error
    before, after = list(map(id, rows)), list(map(id, own))
    return Answer(ids, list(map(keys.of_new, returned)), before != after and sorted(before) == sorted(after), failure)


def _values(result: object) -> Iterator[object]:
    refuse_async(result)
    if isinstance(result, Iterable) and not isinstance(result, (str, bytes, Mapping, set, frozenset)):
        yield from result
    elif result is not None:
        raise InvalidError(
            f"The function returned a {type(result).__name__}. Return a list with the service's key for each item, "
            "in order, or nothing if the items have their keys already."
        )
