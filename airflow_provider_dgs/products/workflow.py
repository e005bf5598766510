"""The steps that take a product from PENDING to LAUNCHED.

One DAG run at a time has a claim on a product. A person who changes its status ends the claim, and then the rest of
that run changes nothing. So an approval only ever launches what its reviewer was shown.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from airflow_provider_dgs.catalog import products, retention, templates
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import Entries, Entry
from airflow_provider_dgs.catalog.products import CLAIM, DEPLOY, DRAFT, LAUNCHED, NOTE, PENDING, PERIOD, REVIEW
from airflow_provider_dgs.catalog.recording import recording
from airflow_provider_dgs.model.entities import Entity, printable
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.products import enrichment, review_text
from airflow_provider_dgs.products.enrichment import Filler
from airflow_provider_dgs.products.members import members_of
from airflow_provider_dgs.runtime.workspace import Workspace

_HOW = "products DAG"
#: Airflow maps a task over at most 1,024 values by default. The rest wait for the next run.
_AT_ONCE = 100


def _claim_of(work: Workspace) -> str:
    return f"{work.actor.dag_id}/{work.actor.run_id}"


def _move(editor: Editor, entry: Entry, status: str, note: str | None = None) -> None:
    fields = templates.every(editor.tx)[products.TEMPLATE].fields
    listed = [value for each in fields if each.field == products.STATUS for value in each.values]
    same = [each for each in listed if products.status_in({products.STATUS: each}) == status]
    spelled = status if status in same or not same else same[0]
    label = entry.labels[products.KEY]
    editor.put(entry, label._replace(value={**label.value, products.STATUS: spelled}, how="", who="", at=0))
    editor.note(entry, NOTE, note and printable(" ".join(note.split()), 2000))
    if status in (DRAFT, LAUNCHED):
        editor.note(entry, CLAIM, None)


@contextmanager
def _claimed(work: Workspace, product: str, *statuses: str) -> Iterator[tuple[Editor, Entry | None]]:
    work.account.product = product
    with recording(work, _HOW) as (_, editor):
        entry = products.find(editor, Entity.stored(product))
        is_ours = entry and entry.fact(CLAIM) == _claim_of(work) and products.status_of(entry) in statuses
        if not is_ours:
            work.log.info(f"The status of {product} has changed since this run took it up, so it is left as it is.")
        yield editor, entry if is_ours else None


def claim(work: Workspace) -> list[str]:
    """Take up the products that are PENDING, and finish the launches that were interrupted."""
    with work.ledger.reading() as ledger:
        found = {each.entity: products.status_of(each) for each in products.every(Entries(ledger))}
    for entity in (entity for entity, status in found.items() if status == DEPLOY):
        _launch(work, entity)
    if PENDING not in found.values():
        return []
    with recording(work, _HOW) as (_, editor):
        ours = _claim_of(work)
        free = [
            each
            for each in products.every(editor)
            if products.status_of(each) == PENDING and each.fact(CLAIM) in (None, ours)
        ]
        for entry in free[:_AT_ONCE]:
            editor.note(entry, CLAIM, ours)
        return [str(each.entity) for each in free[:_AT_ONCE]]


def enrich(work: Workspace, product: str) -> dict[str, Any] | None:
    """Enrich a product's datasets. Returns what to ask the reviewer, or None if the claim has ended."""
    with _claimed(work, product, PENDING, REVIEW) as (_, entry):
        if entry is None:
            return None
    try:
        found = members_of(work, entry.entity)
        remarks = [remark for each in found for remark in enrichment.enrich(work, each)]
    except DgsError as error:
        with _claimed(work, product, PENDING, REVIEW) as (editor, entry):
            if entry:
                editor.note(entry, NOTE, printable(f"Enrichment failed. {error}", 2000))
        raise
    with _claimed(work, product, PENDING, REVIEW) as (editor, entry):
        if entry is None:
            return None
        Filler(editor).fill(entry, products.TEMPLATE, measured={"number_data_resources": len(found)}, inferred={})
        _move(editor, entry, REVIEW)
        return {
            "product": product,
            "period": entry.template_values(products.TEMPLATE).get(PERIOD, "none"),
            "subject": review_text.subject(entry),
            "body": review_text.body(editor, entry, [editor.ensure(each.entity) for each in found], remarks),
        }


def decide(work: Workspace, product: str, period: str, *, approved: bool, by: str, comment: str = "") -> str | None:
    """Launch a product, or send it back to DRAFT. Returns the new status, or None if the claim has ended.

    ``period`` is the one that the reviewer was shown.
    """
    with _claimed(work, product, REVIEW, DEPLOY) as (editor, entry):
        if entry is None:
            return None
        if not approved:
            _move(editor, entry, DRAFT, f"Rejected by {by}. {comment}")
            return DRAFT
        if (
            entry.template_values(products.TEMPLATE).get(PERIOD, "none") != period
        ):  # by an import, or a change of the template
            _move(editor, entry, DRAFT, f"Its retention period changed during the review. Set it to {PENDING} again.")
            return DRAFT
        editor.note(entry, products.APPROVED_BY, printable(by))
        editor.note(entry, products.APPROVED_PERIOD, period)
        _move(editor, entry, DEPLOY)
    _launch(work, entry.entity)
    return LAUNCHED


def _launch(work: Workspace, product: Entity) -> None:
    retention.apply(work)
    with recording(work, _HOW) as (_, editor):
        if (entry := editor.get(product)) and products.status_of(entry) == DEPLOY:
            _move(editor, entry, LAUNCHED)


def withdraw(work: Workspace, product: str) -> None:
    """Send a product back to DRAFT after a failed task, so that its owner sees why and it does not wait for ever."""
    with _claimed(work, product, PENDING, REVIEW) as (editor, entry):
        if entry:
            why = entry.fact(NOTE) or f"Its registration failed, or was not answered in time. See {_claim_of(work)}."
            _move(editor, entry, DRAFT, why)
