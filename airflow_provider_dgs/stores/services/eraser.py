"""Delete through users' functions."""

from __future__ import annotations

import inspect
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError, without_values
from airflow_provider_dgs.model.places import Location, Removal
from airflow_provider_dgs.stores.base import STILL_THERE, Eraser, Fence
from airflow_provider_dgs.stores.services.keys import Keys

OnKeys = Callable[[list[Any]], Any]
#: How long one page may be searched for the keys that make a function fail.
_SEARCH_SECONDS = 60


def refuse_async(result: object) -> None:
    if inspect.iscoroutine(result):
        result.close()
    if inspect.isawaitable(result) or inspect.isasyncgen(result):
        raise InvalidError("The function is async, so it did nothing. Call it with asyncio.run in a plain function.")


def finished(result: object) -> None:
    """A generator or a coroutine has done nothing yet, which must not pass for having done it all."""
    refuse_async(result)
    if inspect.isgenerator(result) or isinstance(result, (map, filter)):
        for _ in result:
            pass


class ServiceEraser(Eraser):
    """Deletes with one of a user's functions, and reads back with another if there is one."""

    def __init__(self, location: Location, key: Sequence[str], delete: OnKeys, exists: OnKeys | None, size: int):
        self._location = location
        self._key = key
        self._delete = delete
        self._exists = exists
        self.verifies = exists is not None
        self.page_size = size

    def present(self, places: list[str], how: Removal) -> set[str] | None:
        return None if self._exists is None else self.search(places, how.key_types)

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> dict[str, str]:
        """An error is traced to its keys by halving."""
        keys = Keys(self._key, self._location, how.key_types)
        failed: dict[str, str] = {}
        todo, deadline = [places], time.monotonic() + _SEARCH_SECONDS
        while todo:
            some = todo.pop()
            fence()
            error = self._try(keys, some)
            try:
                left = self._present(keys, some) if self._exists else some if error else []
            except Exception as problem:  # whatever was deleted, nothing can be shown to be gone
                reason = problem if isinstance(problem, InvalidError) else without_values(problem)
                failed |= dict.fromkeys(some, f"reading back failed: {reason}")
                continue
            if error and len(some) > 1 and time.monotonic() < deadline:
                todo += filter(None, [left[len(left) // 2 :], left[: len(left) // 2]])
            else:
                failed |= dict.fromkeys(left, error or STILL_THERE)
        return failed

    def search(self, places: list[str], key_types: tuple[str, ...]) -> set[str]:
        """Those of the places that have a record."""
        return set(self._present(Keys(self._key, self._location, key_types), places))

    def _try(self, keys: Keys, places: list[str]) -> str | None:
        try:
            finished(self._delete(list(map(keys.value, places))))
        except Exception as error:
            return str(error if isinstance(error, InvalidError) else without_values(error))
        return None

    def _present(self, keys: Keys, places: list[str]) -> list[str]:
        answer = self._exists(list(map(keys.value, places))) if self._exists else None
        if isinstance(answer, Iterable) and not isinstance(answer, (str, bytes, Mapping)):
            found = list(answer)
            if len(found) == len(places) and all(isinstance(each, bool) for each in found):
                return [place for place, there in zip(places, found, strict=True) if there]
            if (present := set(map(keys.place, found))) <= set(places):
                return [place for place in places if place in present]
        raise InvalidError("exists gets a list of keys, and must return a list of those that are still there.")
