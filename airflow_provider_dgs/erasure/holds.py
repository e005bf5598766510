"""Place and release legal holds, after checking what a user asks for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.ledger.holds.placing import HoldScope
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, cannot_be_used
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.releases import ReleasePreview
from airflow_provider_dgs.model.requests import LegalHold
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.model.text import check_reason, number_in, one_line
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Find, StoreKind

MAX_NAME = 500


def place(
    work: Workspace,
    *,
    who: str,
    reason: str,
    reference: str | None = None,
    subjects: Mapping[str, Any] | None = None,
    items: object = (),
    resources: object = (),
) -> LegalHold:
    """Place a legal hold, with the links between identifiers that only purge targets know.

    If anything that it names cannot be held, nothing is. If a target cannot be searched, it places the hold and fails.
    """
    who, reason = one_line("by", who, MAX_NAME), check_reason(reason)
    reference = None if reference is None else one_line("reference", reference, MAX_NAME)
    several = resources if isinstance(resources, Sequence) and not isinstance(resources, str) else [resources]
    people = work.ledger.subjects.named({} if subjects is None else subjects)
    scope = HoldScope(
        subjects=people.hashes,
        evidence=people.evidence,
        kinds=set(map(normal_kind, subjects or ())),
        items=IdSet(item_ids(items)),
        resources=list(dict.fromkeys(_locate(work, each) for each in several)),
    )
    if subjects and not scope.subjects:
        raise InvalidError(
            "Every subject's value is empty or a placeholder, so nothing was held. Give at least one kind and value."
        )
    if not (scope.subjects or scope.items or scope.resources):
        raise InvalidError("There is nothing to hold. Name subjects, items or resources.")
    work.ledger.subjects.mentions(scope.kinds, scope.subjects).refuse(
        {"reason": reason, "reference": reference or "", "by": who}
    )
    failure = None
    try:
        if people.hashes:
            LinkSearch(work, people.evidence, people.values).for_holds(people.hashes)
    except RetryableError as error:
        scope, failure = replace(scope, awaits_links=True), error
    number = work.ledger.holds.place(scope, who, reason, reference)
    if failure:
        raise RetryableError(
            f"Legal hold {number} is placed, but may not cover all of its people's data yet. Each maintenance run "
            f"searches again. Deleters and purges fail until one succeeds. {failure}"
        )
    work.ledger.progress.refresh()  # so that lists know which requests wait for it
    return listed(work.ledger, hold=number)[0]


def release(work: Workspace, hold: object, *, who: str, reason: str) -> LegalHold:
    who, reason, number = one_line("by", who, MAX_NAME), check_reason(reason), hold_number(hold)
    work.ledger.holds.mentions(number).refuse({"reason": reason, "by": who})
    work.ledger.holds.release(number, who, reason)
    (released,) = listed(work.ledger, hold=number)
    work.ledger.progress.refresh(released.requests)  # or lists would go on calling them held
    return released


def listed(ledger: Ledger, *, released: bool = False, hold: int | None = None) -> list[LegalHold]:
    """List the holds in force, all, or one, each with its requests. Oldest first."""
    with ledger.snapshot() as view:
        return view.releases.holds(released=released, hold=hold)


def preview_release(ledger: Ledger, hold: object) -> ReleasePreview:
    with ledger.snapshot() as view:
        return view.releases.preview(hold_number(hold))


def hold_number(given: object) -> int:
    if (number := _number(given)) is None:
        raise InvalidError("Give the hold's number, as `dgs holds list` shows it.")
    return number


def _number(value: object) -> int | None:
    return number_in(str(value).strip()) if isinstance(value, (int, str)) else None


def _locate(work: Workspace, described: object) -> Location:
    known = {each.id: each.location for each in work.ledger.resources.known() if each.location.name}
    if isinstance(described, (int, str)):
        if (location := known.get(_number(described) or 0)) is None:
            raise InvalidError("No resource has that id, so nothing was held. Look for it in the list of resources.")
        return location
    if (kind := registry.find(StoreKind, described)) is None:
        raise cannot_be_used(type(described).__name__, "a resource is a SqlTable, Files, External, Resource or id")
    location = kind.locate(work.connections, described)
    if not registry.find(Find, location) and location not in known.values():  # nothing else shows that it exists
        raise InvalidError(f"{location} was never read or written, so nothing was held. Check its name.")
    return location
