"""Look in a store whether a resource's tracked copies are still where the ledger has them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain

from airflow_provider_dgs.ledger.copies.lookup import Intent, RecordedCopy
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, hiding_values
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Find
from airflow_provider_dgs.stores.base import Finder, UnsearchableError


def still_has_rows(work: Workspace, resource: RecordedResource, writes: Sequence[Intent]) -> bool | None:
    """Whether any of its copies is where the ledger says. None if that place is out of reach."""
    if (kind := registry.find(Find, resource)) is None:
        return None
    connections = kind.most_direct(work.connections.unchecked, resource.location)
    with ExitStack() as stack:
        try:
            finder = stack.enter_context(open_finder(connections, resource))
        except UnsearchableError as error:
            raise InvalidError(f"{resource.location} is still there, and may have the rows. {error}") from None
        except DgsError:
            return None
        return any(is_there for _, is_there in search_copies(work, finder, writes))


def search_copies(work: Workspace, finder: Finder, writes: Sequence[Intent]) -> Iterator[tuple[RecordedCopy, bool]]:
    """Yield each copy of these writes, and whether its place is there."""
    for page in pages(chain.from_iterable(map(work.ledger.copies.of_write, writes)), finder.page_size):
        by_types = defaultdict(list)
        for copy in page:
            by_types[copy.write.removal.key_types].append(copy)
        for types, alike in by_types.items():
            found = finder.present(sorted({copy.place for copy in alike}), types)
            yield from ((copy, copy.place in found) for copy in alike)


@contextmanager
def open_finder(connections: Connections, resource: RecordedResource) -> Iterator[Finder]:
    """Open a resource as its deleter would, but only to see which places it has."""
    with hiding_values(), registry.require(Find, resource).examine(connections, resource) as finder:
        yield finder
