"""What all of them share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from airflow_provider_dgs.catalog import flight
from airflow_provider_dgs.catalog.editor import Author, Editor, editing
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import TASK
from airflow_provider_dgs.catalog.recording import Recorder
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.items import task_in_words
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Origin, Site, Step
from airflow_provider_dgs.records.tables import common_schema, types_in
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch


@contextmanager
def recording(work: Workspace, how: str) -> Iterator[tuple[Recorder, Editor]]:
    with editing(work.ledger, Author(who(work), how, work.actor.dag_id)) as editor:
        yield Recorder(editor, work.actor), editor


def who(work: Workspace) -> str:
    actor = work.actor
    return task_in_words(actor.dag_id, actor.task_id, actor.run_id) if actor.dag_id else actor.context


def step(work: Workspace, what: str = "") -> Step:
    return Step(work.actor.dag_id, work.actor.task_id, what)


def task_site(work: Workspace) -> Site:
    """The task itself, for data that is no stored dataset."""
    return Site(Location(TASK, "", work.actor.dag_id or "", "", work.actor.task_id or ""))


def signed(work: Workspace, origins: Mapping[str, Sequence[Origin]], sites: Sequence[Site]) -> Trail:
    """A store does not know which task is asking."""
    fields = {
        name: [each._replace(steps=tuple(step(work, own.what) for own in each.steps)) for each in listed]
        for name, listed in origins.items()
    }
    return Trail(fields, list(sites))


def trail_of(batches: Sequence[Batch]) -> Trail:
    return Trail.merged(Trail.load(text) for text in dict.fromkeys(batch.trail for batch in batches))


def possible_tags(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    """The tags that each field may lack for want of a lineage."""
    with work.ledger.reading() as ledger:
        return flight.possible_tags(Entries(ledger), trail_of(batches))


def tags_of(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    with work.ledger.reading() as ledger:
        return flight.tags_of(
            Entries(ledger), trail_of(batches), types_in(common_schema(batch.schema for batch in batches))
        )
