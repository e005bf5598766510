"""``DgsEraseOperator``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Any

from airflow.sdk.exceptions import AirflowSkipException

from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.requests import Terms, notes_on
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.operators.base import DgsOperator, flag
from airflow_provider_dgs.operators.status import REVOCATIONS

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.description import Description
    from airflow_provider_dgs.runtime.workspace import Workspace


class DgsEraseOperator(DgsOperator):
    """Make one erasure request for all the people in a table or file, and return its id and counts.

    Their identifiers pass through neither conf nor XCom. If there are none, the task is skipped.
    The three texts are kept for ever and go on the certificate, so they must name no subject.

    :param source: Where the identifiers are. A query's ``sql`` may name a ``.sql`` file. (templated)
    :param subjects: A kind, such as ``email``, to the field or fields that have it.
    :param reference: Your own, such as a ticket's number. (templated)
    :param reason: Why. (templated)
    :param requested_by: By default this task. (templated)
    :param due: A date. By default one calendar month from today. (templated)
    :param include_shared: Erase everyone who has a value that several people share, without waiting for a person to
        confirm it. (templated)
    :param preview: Only return what would be reached, by resource. (templated)
    """

    template_fields: Sequence[str] = (
        *DgsOperator.template_fields,
        *("source", "reference", "reason", "requested_by", "due", "include_shared", "preview"),
    )
    template_ext: Sequence[str] = (".sql",)

    def __init__(
        self,
        *,
        source: Description,
        subjects: Mapping[str, str | Sequence[str]],
        reference: str | None = None,
        reason: str | None = None,
        requested_by: str | None = None,
        due: date | str | None = None,
        include_shared: bool | str = False,
        preview: bool | str = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.source = source
        self.subjects = subjects
        self.reference = reference
        self.reason = reason
        self.requested_by = requested_by
        self.due = due
        self.include_shared = include_shared
        self.preview = preview
        if preview is not True:
            self.outlets = [*(outlet for outlet in self.outlets if outlet != REVOCATIONS), REVOCATIONS]

    def execute(self, context: Context) -> Any:
        if (result := super().execute(context)) is None:
            raise AirflowSkipException("The source has no identifier, so no request was made.")
        return result

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.requests import lists, preview

        terms = Terms.of(self.reference, self.reason, self.requested_by, self.due)
        is_preview = flag("preview", self.preview)
        if not (subjects := lists.from_source(work.connections, self.source, self.subjects)):
            return None
        include_shared = flag("include_shared", self.include_shared)
        if is_preview:
            result = preview.preview(work.ledger, subjects, terms, include_shared=include_shared)
            reached = f"{counted(result['subjects'], 'subject')} would reach {counted(result['items'], 'item')}"
            self.log.info(f"Preview: {reached}. Nothing was changed.")
        else:
            who = f"task {self.task_id!r} of DAG {self.dag_id!r}"
            made = work.ledger.erasures.erase(work.actor, subjects, terms, who, include_shared=include_shared)
            result = {**asdict(made), "due": made.due.isoformat()}
            done = f"{counted(made.subjects, 'subject')} suppressed, {counted(made.revoked, 'item')} revoked"
            self.log.info(f"Request {made.id}: {done}.")
        if result["unknown_kinds"]:
            self.log.warning(f"No item has ever had a subject of the kind {names(result['unknown_kinds'])}.")
        if result["unmatched_subjects"]:
            self.log.warning(f"No tracked item matches {result['unmatched_subjects']:,} of the subjects.")
        for note in notes_on(result):
            self.log.warning(note)
        return result
