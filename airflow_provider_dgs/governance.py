"""The DAGs that set access by what checks find, and that register data products."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, chain, task_group

from airflow_provider_dgs.model.defaults import CONN_ID, DETECTION_SECONDS, PRODUCTS_TAG
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators import DgsAccessOperator, DgsCatalogOperator
from airflow_provider_dgs.operators.base import patterns
from airflow_provider_dgs.operators.factories import FailTheRun, new_dag
from airflow_provider_dgs.operators.governance import DETECT, QUALITY, ListTables, RateTable, ScanTable, SettleTags

if TYPE_CHECKING:
    from airflow_provider_dgs.model.descriptions import SqlTable

__all__ = ["governance_dag", "product_dag"]


def governance_dag(
    dag_id: str,
    sources: str | SqlTable | Sequence[str | SqlTable],
    *,
    policies: Mapping[str, Any],
    rules: str | Mapping[str, str] | None = None,
    references: Mapping[str, Any] | None = None,
    bands: Mapping[str, float] | None = None,
    max_seconds: int = DETECTION_SECONDS,
    names_model: str | None = None,
    exclude: str | Sequence[str] = (),
    preview: bool | str = False,
    fail_on_bypass: bool = False,
    schedule: Any = "@daily",
    dgs_conn_id: str = CONN_ID,
    **dag_arguments: Any,
) -> DAG:
    """Make a DAG that crawls a PostgreSQL database, checks its quality, detects personal data and sets privileges.

    See docs/guides/access.md.

    :param dag_id: The DAG's id.
    :param sources: The tables to govern, as for ``DgsAccessOperator``. (templated)
    :param policies: What each role may read, as for ``DgsAccessOperator``. (templated)
    :param rules: A ruleset for every table, or a mapping of patterns of names to rulesets, as in ``{"sales.*":
        "sales.dqdl"}``. A table gets the first that fits. By default quality is not checked. (templated)
    :param references: Other data for rules to compare with, as for ``DgsQualityOperator``. (templated)
    :param bands: The classes of quality, as for ``DgsQualityOperator``.
    :param max_seconds: How long detection may read one table. (templated)
    :param names_model: A spaCy model that finds names in free text, as for ``DgsDetectOperator``.
    :param exclude: Names of tables to leave out. They may have ``*``.
    :param preview: Only report the privileges that would change. The checks still run, and update the catalog.
        (templated)
    :param fail_on_bypass: Fail, once the privileges are set, if a role can still read more than its policy allows.
    :param schedule: Any schedule that ``DAG`` takes, such as the Asset that a load updates.
    :param dgs_conn_id: The Airflow connection of the ledger.
    :param dag_arguments: Passed to ``DAG``.
    :return: The DAG.
    """
    rulesets = {"*": rules} if isinstance(rules, str) else rules or {}
    if not (isinstance(rulesets, Mapping) and all(isinstance(x, str) for pair in rulesets.items() for x in pair)):
        raise InvalidError('rules is a ruleset, or maps names of tables to rulesets, as in {"sales.*": "sales.dqdl"}.')
    ledger: dict[str, Any] = {"dgs_conn_id": dgs_conn_id}
    chosen = {"sources": sources, "exclude": patterns(exclude), **ledger}
    # A failed check must not keep `access` from running, since that would leave columns open.
    anyway: dict[str, Any] = {"trigger_rule": "all_done"}
    mapped = {"map_index_template": "{{ task.table['label'] }}", **ledger}
    description = "Set access by quality and personal data."
    with new_dag(dag_id, **{"description": description, "schedule": schedule, **dag_arguments}) as dag:
        steps: list[Any] = [DgsCatalogOperator(task_id="crawl", **chosen)]
        if rulesets:
            with_rules = ListTables(task_id="tables_with_rules", patterns=list(rulesets), **chosen, **anyway)
            quality = RateTable.partial(
                task_id=QUALITY, rulesets=dict(rulesets), references=references, bands=bands, **mapped
            ).expand(table=with_rules.output)
            steps += [with_rules, quality]
        tables = ListTables(task_id="tables", patterns=["*"], **chosen, **anyway)
        scanning = ScanTable.partial(task_id=DETECT, max_seconds=max_seconds, names_model=names_model, **mapped)
        detect = scanning.expand(table=tables.output)
        tags = SettleTags(task_id="tags", patterns=list(rulesets), **chosen, **anyway)
        access = DgsAccessOperator(
            task_id="access", policies=policies, preview=preview, fail_on_bypass=fail_on_bypass, **chosen
        )
        chain(*steps, tables, detect, tags, access)
        outcome = "some tables may be closed"
        [*steps, tables, detect] >> FailTheRun(task_id="report_failure", trigger_rule="one_failed", outcome=outcome)
    return dag


def product_dag(
    dag_id: str = "dgs_products",
    schedule: Any = timedelta(minutes=5),
    *,
    assigned_users: Any = None,
    notifiers: Any = None,
    response_timeout: timedelta | None = None,
    dgs_conn_id: str = CONN_ID,
    **dag_arguments: Any,
) -> DAG:
    """Make the DAG that enriches each PENDING data product, asks a person to approve it, and launches it.

    The DAG starts unpaused. See docs/guides/products.md.

    :param dag_id: The DAG's id.
    :param schedule: Any schedule that ``DAG`` takes.
    :param assigned_users: The users who may answer a review, as for Airflow's ``HITLOperator``. By default, anyone whom
        Airflow allows to.
    :param notifiers: Airflow notifiers that tell of a new review, as for ``HITLOperator``.
    :param response_timeout: How long a review waits for its answer before it fails. By default there is no limit.
    :param dgs_conn_id: The Airflow connection of the ledger.
    :param dag_arguments: Passed to ``DAG``.
    :return: The DAG.
    """
    from airflow_provider_dgs.operators.products import Claim, Deploy, Enrich, Review, Withdraw

    defaults = {
        "description": "Enrich, review and launch data products.",
        "schedule": schedule,
        "max_active_runs": 100,  # a run stays active while it waits for a review
        "is_paused_upon_creation": False,
    }
    asking = {"assigned_users": assigned_users, "notifiers": notifiers, "response_timeout": response_timeout}
    # A retry never asks again. It resumes with the answer that ``review_listener`` has saved from a failed try.
    retrying: dict[str, Any] = {"retries": 2, "retry_delay": timedelta(seconds=5), "email_on_retry": False}

    @task_group(group_id="product")
    def register(product: Any) -> None:
        enrich = Enrich(task_id="enrich", given=product, dgs_conn_id=dgs_conn_id)
        review = Review(task_id="review", given=enrich.output, execution_timeout=None, **asking, **retrying)
        deploy = Deploy(task_id="deploy", given=review.output, dgs_conn_id=dgs_conn_id)
        withdraw = Withdraw(task_id="withdraw", given=product, trigger_rule="one_failed", dgs_conn_id=dgs_conn_id)
        [enrich, review, deploy] >> withdraw

    with new_dag(dag_id, **defaults | dag_arguments) as dag:
        register.expand(product=Claim(task_id="claim", dgs_conn_id=dgs_conn_id).output)
    dag.tags.add(PRODUCTS_TAG)
    return dag
