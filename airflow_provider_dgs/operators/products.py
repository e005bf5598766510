"""The tasks of ``product_dag``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import Param
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

APPROVE, REJECT = "Approve", "Reject"


class Claim(DgsOperator):
    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.products.workflow import claim

        return claim(work)


class _ProductStep(DgsOperator):
    """A step of a product's registration. ``given`` is the output of the step before."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "given")

    def __init__(self, *, given: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.given = given


class Enrich(_ProductStep):
    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.products.workflow import enrich

        return enrich(work, self.given)

    def execute(self, context: Context) -> Any:
        if (asked := super().execute(context)) is None:
            raise AirflowSkipException("There is nothing to review.")
        return asked


class Review(HITLOperator):
    template_fields: Sequence[str] = ("given",)

    def __init__(self, *, given: Any, **kwargs: Any) -> None:
        comment = Param("", type=["string", "null"], title="Comment", description="The owner sees it if you reject.")
        fixed: dict[str, Any] = {"subject": "", "options": [APPROVE, REJECT], "params": {"comment": comment}}
        super().__init__(**kwargs | fixed)
        self.given = given

    def execute(self, context: Context) -> Any:
        # Airflow would show the first try's text again, which may be about other values or another product.
        if context["ti"].try_number > 1:
            raise AirflowFailException("A review is asked for only once. Set the product's status to PENDING again.")
        self.subject, self.body = self.given["subject"], self.given["body"]
        return super().execute(context)

    def execute_complete(self, context: Context, event: dict[str, Any]) -> Any:
        answer = super().execute_complete(context, event)
        return {
            "product": self.given["product"],
            "period": self.given["period"],
            "approved": answer["chosen_options"] == [APPROVE],
            "by": (answer["responded_by_user"] or {}).get("name") or "someone",
            "comment": str(answer["params_input"].get("comment") or ""),
        }


class Deploy(_ProductStep):
    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.products.workflow import decide

        if self.given is None:  # the review was marked as a success
            raise InvalidError("The review has no answer. Set the product's status to PENDING again.")
        return decide(work, **self.given)


class Withdraw(_ProductStep):
    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.products.workflow import withdraw

        withdraw(work, self.given)

    def execute(self, context: Context) -> Any:
        super().execute(context)
        raise AirflowFailException("An earlier step failed, so the product was not launched. See its log.")
