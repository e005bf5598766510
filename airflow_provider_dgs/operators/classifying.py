"""The tasks of ``governance_dag``. They pass each table on as a dict, which is not templated, since it is a name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.operators.base import DgsOperator
from airflow_provider_dgs.operators.detect import DgsDetectOperator
from airflow_provider_dgs.operators.quality import DgsQualityOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

QUALITY, DETECT = "quality", "detect"


class ListTables(DgsOperator):
    template_fields: Sequence[str] = (*DgsOperator.template_fields, "sources")

    def __init__(self, *, sources: Any, exclude: Sequence[str], patterns: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sources = sources
        self.exclude = exclude
        self.patterns = patterns

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.access.classifying import listed

        return listed(work, self.sources, self.exclude, self.patterns)


class RateTable(DgsQualityOperator):
    custom_operator_name = "DgsQualityOperator"
    template_fields: Sequence[str] = (*DgsQualityOperator.template_fields, "rulesets")

    def __init__(self, *, table: Mapping[str, str], rulesets: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(rules="", source=None, **kwargs)
        self.table = table
        self.rulesets = rulesets

    def _run(self, work: Workspace, context: Context) -> Any:
        self.source, self.rules = _source(self.table), self.rulesets[self.table["pattern"]]
        # A reference that is missing must not close the tables whose rules do not name it.
        named = (alias for alias in self.references or {} if str(alias).casefold() in self.rules.casefold())
        self.references = {alias: (self.references or {})[alias] for alias in named}
        return {"table": self.table["table"], **super()._run(work, context)}


class ScanTable(DgsDetectOperator):
    custom_operator_name = "DgsDetectOperator"

    def __init__(self, *, table: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(source=None, **kwargs)
        self.table = table

    def _run(self, work: Workspace, context: Context) -> Any:
        self.source = _source(self.table)
        found = self._detect(work)
        return {"table": None if found.is_part else self.table["table"], "columns": found.columns}  # None: unfinished


def _source(table: Mapping[str, str]) -> SqlTable:
    return SqlTable(table["conn_id"], table["table"])


class SettleTags(ListTables):
    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.access.classifying import close_unchecked

        def finished(task_id: str) -> set[str]:
            """Given a list of ids, Airflow returns a list, however many map indexes left an output."""
            return {each["table"] for each in context["ti"].xcom_pull(task_ids=[task_id]) if each}

        rated, scanned = finished(QUALITY) if self.patterns else (), finished(DETECT)
        return close_unchecked(work, self.sources, self.exclude, self.patterns, rated=rated, scanned=scanned)
