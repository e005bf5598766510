"""``DgsHook``: the ledger for users' own code."""

from __future__ import annotations

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseHook

from airflow_provider_dgs.hooks.access_requests import AccessRequestMethods
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.hooks.ledger_access import (
    CONN_TYPE,
    WORKING,
    LedgerAccess,
    catalog_of,
    inspection_settings,
    running_task,
    who,
)
from airflow_provider_dgs.hooks.lookup import find_connection
from airflow_provider_dgs.model.defaults import CONN_ID, CUSTODIAN
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.findings import Finding
from airflow_provider_dgs.model.handles import SQL_ROW, checked_item_type
from airflow_provider_dgs.model.items import Actor, Change, Erasure
from airflow_provider_dgs.model.releases import ReleasePreview
from airflow_provider_dgs.model.requests import LegalHold, Request, Terms, checked_text

# The core is imported only when it is used, because every DAG file imports this module.
if TYPE_CHECKING:
    from airflow_provider_dgs.catalog.api import Catalog
    from airflow_provider_dgs.context_ledger import ContextLedger
    from airflow_provider_dgs.model.descriptions import External, Files, Resource, SqlTable

_HOLDS_ACTOR = Actor("dgs holds", CUSTODIAN)
_ERASE_ACTOR = Actor("dgs erase", CUSTODIAN)
_FINDINGS_ACTOR = Actor("dgs findings", CUSTODIAN)


@dataclass(frozen=True)
class CurrentRun:
    """What a task can learn about its own DAG run."""

    #: The run's entity, to tag and show like any other.
    entity: dict[str, str]
    #: By task id, the counts of its governed tasks that have ended, summed over their mapped instances.
    counts: dict[str, dict[str, int]]
    #: In a governed task, each field of its inputs with its type, and with its tags in lower case.
    types: dict[str, str | None]
    tags: dict[str, list[str]]


class DgsHook(BaseHook, AccessRequestMethods):
    """Reach the ledger: its items, erasure and access requests, findings, certificates, holds, catalog and filters.

    Wherever a method takes a request's id, its reference serves too if no other request has it.

    :param dgs_conn_id: A connection of type ``dgs``.
    """

    conn_name_attr = "dgs_conn_id"
    default_conn_name = CONN_ID
    conn_type = CONN_TYPE
    hook_name = "Data Governance System"

    def __init__(self, dgs_conn_id: str = CONN_ID) -> None:
        super().__init__()
        self.dgs_conn_id = dgs_conn_id

    @cached_property
    def _access(self) -> LedgerAccess:
        return LedgerAccess(self.dgs_conn_id)

    def test_connection(self) -> tuple[bool, str]:
        """Open the ledger, and check its secret. An empty PostgreSQL ledger gets its schema."""
        try:
            return True, f"Ledger {self._access.ledger.id} is ready: {self._access.ledger.label}."
        except DgsError as error:
            return False, str(error)
        finally:
            self._access.close()

    def migrate(self) -> dict[str, str | None]:
        """Create or upgrade the ledger's schema, from a task where there is no shell for ``dgs db migrate``.

        Returns the schema's version before, as ``from``, and now, as ``to``. It is safe to repeat. The connection must
        have its ``subject_secret``, because a task could show a new one only in its log.
        """
        from airflow_provider_dgs.ledger.ledger import Ledger
        from airflow_provider_dgs.ledger.migrate import HEAD

        if (settings := self._access.settings()).subject_secret is None:
            raise InvalidError(
                f"Connection {self.dgs_conn_id!r} has no subject_secret. Nothing was changed. For a new ledger, add "
                "a long random one. For one that is in use, run `dgs db migrate` at a terminal, which shows its own."
            )
        with closing(Ledger(settings, unlock=False)) as ledger:
            before = ledger.setup.migrate()
            ledger.setup.finish_migration(lambda what, done, total: self.log.info(f"Packed {done} of {total} {what}."))
            ledger.unlock()
        return {"from": before, "to": HEAD}

    def ledger(self, context: str, *, custodian: str = CUSTODIAN) -> ContextLedger:
        """Open the ledger for registering and managing the items of one context.

        :param context: The context whose items it registers: a DAG's ``dgs.context``, or else its id.
        :param custodian: The system that has the items.
        """
        from airflow_provider_dgs.context_ledger import ContextLedger

        return ContextLedger(self._access.workspace(Actor(context, custodian), self.log), who())

    def erase(
        self,
        subjects: Mapping[str, Any],
        *,
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        include_shared: bool = False,
        wait: timedelta | str | None = None,
    ) -> Erasure:
        """Make an erasure request: revoke the subjects' items in all contexts, and suppress the subjects.

        ``reference``, ``reason`` and ``requested_by`` are kept for ever, so they must name nobody. Read the result's
        ``warnings``.

        :param subjects: Each kind of identifier, such as ``email``, with a value or a list of values.
        :param reference: Your own name for the request, such as a ticket's number.
        :param reason: Why the request is made.
        :param requested_by: A role, such as "The person". By default the running task, or the operating system's user.
        :param due: By default one calendar month from today.
        :param include_shared: Erase everyone who has a value that several people share. Without it, the request leaves
            such a value alone and stays open until :meth:`confirm_shared`.
        :param wait: Such as ``"3d"``. Until then the request does nothing, and :meth:`withdraw_request` can end it.
        """
        from airflow_provider_dgs.erasure.requesting import make

        terms = Terms.of(reference, reason, requested_by, due, wait)
        work = self._access.workspace(_ERASE_ACTOR, self.log)
        return make(work, subjects, terms, who(), include_shared=include_shared)

    def withdraw_request(self, request_id: str, *, reason: str, by: str | None = None) -> Request:
        """End a request that is still waiting, with nothing lost. One that has begun is refused.

        :param request_id: The request's id, or its reference.
        :param reason: It is kept for ever, so it must name nobody.
        :param by: Who decided. By default, the running task or the operating system's user.
        """
        return self.request(self._access.ledger.waiting.withdraw(request_id, checked_text("by", by) or who(), reason))

    def begin_request(self, request_id: str) -> Request:
        """Begin a waiting request now. It can then no longer be withdrawn.

        :param request_id: The request's id, or its reference.
        """
        from airflow_provider_dgs.erasure.requesting import begin

        return self.request(begin(self._access.workspace(_ERASE_ACTOR, self.log), request_id, who()))

    def confirm_shared(self, request_id: str) -> int:
        """Erase everyone who has the shared values that a request asked for. Returns how many values there were.

        :param request_id: The request's id, or its reference.
        """
        return self._access.ledger.requests.confirm_shared(_ERASE_ACTOR, request_id, who())

    def preview_erasure(self, subjects: Mapping[str, Any], *, include_shared: bool = False) -> dict[str, Any]:
        """Count what :meth:`erase` would reach, by resource and purge target. Nothing is changed.

        :param subjects: Each kind of identifier, such as ``email``, with a value or a list of values.
        :param include_shared: Also count everyone who has a value that several people share.
        """
        from airflow_provider_dgs.erasure.reports.preview import preview

        return preview(self._access.workspace(_ERASE_ACTOR, self.log), subjects, Terms(), include_shared=include_shared)

    def requests(self, *, closed: bool = False) -> list[Request]:
        """List the erasure requests that are neither closed nor withdrawn, oldest first.

        :param closed: Also list those that are closed or withdrawn.
        """
        return self._access.ledger.progress.listing(closed=closed)

    def request(self, request_id: str) -> Request:
        """Tell where one erasure request stands now.

        :param request_id: The request's id, or its reference.
        """
        found = self._access.ledger.requests.named(request_id)
        return self._access.ledger.progress.refresh([found.id])[0]

    def lift_request(self, request_id: str) -> int:
        """Let new data of a request's subjects in again. What was revoked stays so. Returns how many were lifted.

        :param request_id: The request's id, or its reference.
        """
        return self._access.ledger.requests.lift_request(request_id, who())

    def inspect(self, subjects: Mapping[str, Any], stores: Sequence[str | Files] = ()) -> dict[str, Any]:
        """Count the rows that have people's identifiers, by table and field. Nothing is changed or recorded.

        :param subjects: Each kind of identifier, such as ``email``, with a value or a list of values.
        :param stores: Databases' connection ids, and folders. With these, no ledger is needed. By default, all that an
            erasure is inspected in.
        """
        from airflow_provider_dgs.erasure.inspection.locating import locate

        named: Sequence[Any] = stores if isinstance(stores, (list, tuple)) else [stores]
        if named and self.dgs_conn_id == CONN_ID and find_connection(CONN_ID) is None:
            return locate(None, AirflowConnections(), inspection_settings(), subjects, named, self.log)
        work = self._access.workspace(_FINDINGS_ACTOR, self.log)
        return locate(work.ledger, work.connections, work.ledger.settings.inspection, subjects, named, self.log)

    def findings(self, request_id: str | None = None, *, settled: bool = False) -> list[Finding]:
        """List where inspections have found the people of all requests, or of one. Oldest first.

        :param request_id: List only the findings of the request with this id or reference.
        :param settled: Also list those that are accepted or gone, and the rows that were meant to stay.
        """
        from airflow_provider_dgs.erasure.inspection import decisions

        return decisions.listed(self._access.ledger, request_id, only_open=not settled)

    def purge_finding(self, finding_id: int | str, *, anyway: bool = False) -> Finding:
        """Make a finding's table or folder a purge target by its field. Maintenance then deletes the whole rows.

        :param finding_id: The finding's id, from :meth:`findings`.
        :param anyway: Do so although the rows also have someone else's identifier.
        """
        from airflow_provider_dgs.erasure.inspection import decisions

        return decisions.purge(self._access.workspace(_FINDINGS_ACTOR, self.log), finding_id, who(), anyway=anyway)

    def accept_finding(self, finding_id: int | str, *, reason: str, always: bool = False) -> Finding:
        """Let a finding's rows stay, as an exception on the certificate.

        :param finding_id: The finding's id, from :meth:`findings`.
        :param reason: It goes on the certificate, so it must name no subject.
        :param always: Accept whatever is found in that field from now on, for every request.
        """
        from airflow_provider_dgs.erasure.inspection import decisions

        return decisions.accept(self._access.ledger, finding_id, who(), reason, always=always)

    def reopen_finding(self, finding_id: int | str) -> Finding:
        """Take back a finding's acceptance, also one for always. Its request opens again.

        :param finding_id: The finding's id, from :meth:`findings`.
        """
        from airflow_provider_dgs.erasure.inspection import decisions

        return decisions.reopen(self._access.ledger, finding_id, who())

    def certificate(self, request_id: str) -> dict[str, Any]:
        """Issue a signed statement of where a request stands now, as JSON. Its ``outcome`` sums it up.

        :param request_id: The request's id, or its reference.
        """
        from airflow_provider_dgs.erasure.certificates.issuing import of_request

        return of_request(self._access.ledger, request_id)

    def period_certificate(
        self,
        context: str,
        *,
        since: datetime | date | str | None = None,
        until: datetime | date | str | None = None,
        cause: str | None = None,
    ) -> dict[str, Any]:
        """Issue a certificate for the items of a context whose expiry or revocation was carried out in a period.

        :param context: The context whose items the certificate covers.
        :param since: In UTC, unless it has a zone. By default the beginning.
        :param until: A date includes that day. By default now.
        :param cause: ``"expiry"`` or ``"revocation"``. By default both.
        """
        from airflow_provider_dgs.erasure.certificates.issuing import of_period
        from airflow_provider_dgs.model.times import period_bound

        start = None if since is None else period_bound(str(since), "since")
        end = None if until is None else period_bound(str(until), "until", end=True)
        return of_period(self._access.ledger, context, start, end, cause)

    def certificate_page(self, certificate: Mapping[str, Any]) -> str:
        """Render one of this ledger's certificates as HTML, which is signed too.

        :param certificate: What :meth:`certificate` or :meth:`period_certificate` returned.
        """
        from airflow_provider_dgs.erasure.certificates import issuing, signing

        return issuing.render_page(certificate, signing.private_key(self._access.ledger, create=False))

    def verify_certificate(self, certificate: Mapping[str, Any] | str) -> dict[str, Any]:
        """Check a certificate, its JSON or its page. Return it if this ledger's key signed it as it is, or raise.

        :param certificate: The certificate as a mapping, or the text of its JSON or of its page.
        """
        from airflow_provider_dgs.erasure.certificates import signing

        return signing.verify(certificate, signing.private_key(self._access.ledger, create=False).public_key())

    def public_key(self) -> str:
        """Return the key with which others check this ledger's certificates, as PEM."""
        from airflow_provider_dgs.erasure.certificates.signing import private_key, public_pem

        return public_pem(private_key(self._access.ledger).public_key())

    def place_hold(
        self,
        *,
        reason: str,
        subjects: Mapping[str, Any] | None = None,
        items: Iterable[int] = (),
        resources: Sequence[SqlTable | Files | External | Resource | int] = (),
        reference: str | None = None,
        by: str | None = None,
    ) -> LegalHold:
        """Place a legal hold on subjects, items and resources. When it returns, no deletion of them is under way.

        :param reason: Why the data must be kept.
        :param subjects: The people to hold: each kind of identifier with a value or a list of values.
        :param items: Item ids. Their descendants are held too.
        :param resources: Whole tables, files, folders or services, or their ids in ``dgs resources list``.
        :param reference: Your own name for the matter. Certificates show it, unless it could name a person.
        :param by: Who decided. By default, the running task or the operating system's user.
        """
        from airflow_provider_dgs.erasure.holds import place

        return place(
            self._access.workspace(_HOLDS_ACTOR, self.log),
            who=who() if by is None else by,
            reason=reason,
            reference=reference,
            subjects=subjects,
            items=items,
            resources=resources,
        )

    def release_hold(self, hold_id: int | str, *, reason: str, by: str | None = None) -> LegalHold:
        """Release a legal hold. Maintenance then deletes what is due, unless another hold covers it.

        :param hold_id: The hold's id, from :meth:`holds`.
        :param reason: Why the hold ends.
        :param by: Who decided. By default, the running task or the operating system's user.
        """
        from airflow_provider_dgs.erasure.holds import release

        return release(
            self._access.workspace(_HOLDS_ACTOR, self.log), hold_id, who=who() if by is None else by, reason=reason
        )

    def holds(self, *, released: bool = False) -> list[LegalHold]:
        """List the legal holds in force, oldest first.

        :param released: Also list those that have ended.
        """
        from airflow_provider_dgs.erasure.holds import listed

        return listed(self._access.ledger, released=released)

    def preview_release(self, hold_id: int | str) -> ReleasePreview:
        """Count what would be deleted after :meth:`release_hold`. Nothing is changed.

        :param hold_id: The hold's id, from :meth:`holds`.
        """
        from airflow_provider_dgs.erasure.holds import preview_release

        return preview_release(self._access.ledger, hold_id)

    def redact(
        self, texts: str | Sequence[str], *, request: str | None = None, hold: int | str | None = None
    ) -> list[str]:
        """Take texts of a request or a hold out of the ledger for good. Returns the names of those that there were.

        :param texts: Their names, such as ``reference``, ``reason`` or ``requested_by``.
        :param request: The id or reference of an erasure request or an access request. Give this or ``hold``.
        :param hold: The id of a legal hold.
        """
        from airflow_provider_dgs.erasure import redaction

        ledger = self._access.ledger
        return redaction.redact(ledger, redaction.named(ledger, request=request, hold=hold), texts, who())

    def catalog(self, *, team: str | None = None) -> Catalog:
        """Open the catalog: tags, templates, search and lineage. In a task, it acts for the teams that have the DAG.

        :param team: Outside a task, act for this team, and so change only what it owns.
        """
        return catalog_of(self._access, "hook", team)

    def current_run(self) -> CurrentRun:
        """Describe the DAG run so far. Each call asks the ledger, so keep it out of a loop over items."""
        from airflow_provider_dgs.catalog import trails
        from airflow_provider_dgs.records import tables

        if (ti := running_task()) is None:
            raise InvalidError("There is no current run outside a task. Name one as dag=DAG_ID,run=RUN_ID.")
        counts = defaultdict[str, Counter[str]](Counter)
        for task_id, account in self._access.ledger.tasks.accounts(ti.dag_id, ti.run_id):
            counts[task_id].update(json.loads(account)["counts"])
        inputs = work.inputs if (work := WORKING.get()) else []
        return CurrentRun(
            entity={"dag": ti.dag_id, "run": ti.run_id},
            counts={task_id: dict(count) for task_id, count in counts.items()},
            types={name: kind for batch in inputs for name, kind in tables.types_in(batch.schema).items()},
            tags={name: sorted(tags) for name, tags in trails.tags_of(work, inputs).items()} if work else {},
        )

    def load_filters(
        self, criteria: str | os.PathLike[str] | Mapping[str, Any] | Sequence[Mapping[str, Any]]
    ) -> dict[str, int]:
        """Replace the filters that the criteria name, all or none. Returns how many criteria each now has.

        :param criteria: One criterion, a list of them, or the path of a JSON or YAML file with either.
        """
        from airflow_provider_dgs.filtering.criteria import checked_criteria

        checked = checked_criteria(criteria, self.log)
        return self._access.ledger.filters.replace(who(), checked)

    def filters(self, filter_id: str | None = None) -> dict[str, list[dict[str, Any]]]:
        """List the criteria of one filter or of all, in the order in which they apply.

        :param filter_id: List only this filter. By default all.
        """
        return self._access.ledger.filters.definitions(filter_id)

    def test_filter(
        self,
        filter_id: str,
        record: Mapping[str, Any],
        *,
        item_type: str | None = None,
        default_action: str = "DISCARD",
        tags: Mapping[str, str | Sequence[str]] | None = None,
    ) -> dict[str, Any]:
        """Tell what a filter would do to a record. Nothing is registered or kept.

        Returns the ``action``, the criterion that it was ``decided_by`` (None for the default action), those that it
        was ``changed_by``, the ``record`` that is passed on, and ``warnings``.

        :param filter_id: The filter's id.
        :param record: Each field's name with its value.
        :param item_type: The record's item type, which criteria may ask for. By default that of a row from SQL.
        :param default_action: What happens to a record on which no criterion decides.
        :param tags: The tags that the record's fields are to have.
        """
        from airflow_provider_dgs.filtering.criteria import by_tags
        from airflow_provider_dgs.filtering.engine import RowFilter, try_on

        criteria = self._access.ledger.filters.criteria_of(filter_id)
        listed = {name: [given] if isinstance(given, str) else given for name, given in (tags or {}).items()}
        criteria = by_tags(criteria, {name: [tag.casefold() for tag in given] for name, given in listed.items()})
        return try_on(RowFilter(criteria, checked_item_type(item_type) or SQL_ROW, default_action), record)

    def remove_filter(self, filter_id: str) -> None:
        """Remove a filter. Tasks that use it fail from now on.

        :param filter_id: The filter's id.
        """
        self._access.ledger.filters.remove(who(), filter_id)

    def filter_history(self, filter_id: str | None = None) -> list[Change]:
        """List the changes to one filter or to all, oldest first. Each ``detail`` has the new ``criteria``.

        :param filter_id: List only the changes to this filter. By default all.
        """
        return self._access.ledger.filters.history(filter_id)


def access_of(hook: DgsHook) -> LedgerAccess:
    """Return the access to the ledger that a hook's methods use. It is not public."""
    return hook._access
