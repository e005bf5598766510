"""The operators that describe, check and class datasets and set access to them; and the tasks of ``governance_dag``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.access.policies import parse
from airflow_provider_dgs.model.defaults import DETECTION_ROWS, DETECTION_SECONDS
from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import figure
from airflow_provider_dgs.operators.base import DgsOperator, flag, patterns

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.descriptions import Description
    from airflow_provider_dgs.runtime.workspace import Workspace
    from airflow_provider_dgs.sensitivity.detection import Classes


QUALITY, DETECT = "quality", "detect"


class DgsCatalogOperator(DgsOperator):
    """Describe existing tables, views and files in the catalog, with their fields.

    See docs/guides/catalog.md.

    :param sources: What to describe: a SQL connection's id for its whole database, a ``SqlTable`` whose name may have
        ``*``, another resource such as ``Files``, or a list of them. (templated)
    :param exclude: Names of tables and files to leave out. They may have ``*``.
    :param count_rows: Also count each table's rows, which reads the whole table.
    :return: A dict with the numbers of ``datasets`` and ``fields`` that were described.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "sources")

    def __init__(
        self,
        *,
        sources: str | Description | Sequence[str | Description],
        exclude: str | Sequence[str] = (),
        count_rows: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.sources = sources
        self.exclude = exclude
        self.count_rows = count_rows

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.catalog.filling.crawling import crawl

        return crawl(work, self.sources, patterns(self.exclude), count_rows=flag("count_rows", self.count_rows))


class DgsQualityOperator(DgsOperator):
    """Check data against quality rules in DQDL, and keep the result in the catalog.

    See docs/guides/quality.md.

    :param rules: The text of a ruleset, or the name of a ``.dqdl`` file. (templated)
    :param source: The data to check: a resource such as a ``SqlQuery``, a dict of the arguments of a ``SqlTable`` or
        ``Files``, or handles. (templated)
    :param references: Other data for rules to compare with. It maps each alias to what ``source`` takes. (templated)
    :param fail_below: Fail the task if the score, from 0 to 1, is lower than this.
    :param bands: Maps each value of the catalog's property ``dq_class`` to the least score that it needs, one of them
        0. By default, five classes from ``DQ100`` to ``DQ_LT_50``.
    :return: A dict with the ``score``, which is the share of the rules that passed, and the ``rules``, each with its
        outcome and metric.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "rules", "source", "references")
    template_ext: Sequence[str] = (".dqdl", ".sql")

    def __init__(
        self,
        *,
        rules: str,
        source: Any,
        references: Mapping[str, Any] | None = None,
        fail_below: float = 0,
        bands: Mapping[str, float] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if type(fail_below) not in (int, float) or not 0 <= fail_below <= 1:
            raise InvalidError("fail_below is a score from 0 to 1.")
        self.rules = rules
        self.source = source
        self.references = references
        self.fail_below = fail_below
        self.bands = bands

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.quality.checking import check

        result = check(work, self.rules, self.source, self.references, self.bands)
        failed = [f"Failed: {each.rule}. {each.reason}" for each in result.rules if each.reason]
        for line in (*failed, *result.warnings):
            work.log.warning(line)
        work.log.info(f"{len(result.rules) - len(failed):,} of {len(result.rules):,} rules passed.")
        if result.score is not None and result.score < self.fail_below:
            raise InvalidError(
                "\n".join(
                    [f"The score is {figure(result.score, 3)}, below {self.fail_below}. Mend the data.", *failed[:10]]
                )
            )
        return result.model_dump(include={"score", "rules"})


class DgsDetectOperator(DgsOperator):
    """Find the columns that have personal data, and class each column in the catalog as public or sensitive.

    See docs/guides/detection.md.

    :param source: The data to look at: a resource such as a ``SqlQuery``, a dict of the arguments of a ``SqlTable`` or
        ``Files``, or handles. (templated)
    :param sample_rows: Read only a sample of a table that has more rows than this. (templated)
    :param max_seconds: Stop reading after this many seconds. (templated)
    :param reset: Forget what earlier runs found, so that a cleaned column can become public again. (templated)
    :param names_model: A spaCy model's name or folder, to find names in free text too. It needs the extra ``presidio``.
    :return: A dict that maps each column to the kinds of personal data found in it.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "source", "sample_rows", "max_seconds", "reset")
    template_ext: Sequence[str] = (".sql",)

    def __init__(
        self,
        *,
        source: Any,
        sample_rows: int | str = DETECTION_ROWS,
        max_seconds: int | str = DETECTION_SECONDS,
        reset: bool | str = False,
        names_model: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.source = source
        self.sample_rows = sample_rows
        self.max_seconds = max_seconds
        self.reset = reset
        self.names_model = names_model

    def _run(self, work: Workspace, context: Context) -> Any:
        return self._detect(work).columns

    def _detect(self, work: Workspace) -> Classes:
        from airflow_provider_dgs.sensitivity.detection import detect

        return detect(
            work,
            self.source,
            sample_rows=self.sample_rows,
            max_seconds=self.max_seconds,
            reset=flag("reset", self.reset),
            names_model=self.names_model,
        )


class DgsAccessOperator(DgsOperator):
    """Set PostgreSQL privileges, so that each role can read just the columns whose tags match its policy.

    See docs/guides/access.md.

    :param sources: The tables to govern: a connection's id for its whole database, a ``SqlTable`` whose name may have
        ``*``, or a list of them on one connection. (templated)
    :param policies: Maps each role to what it may read, as in ``{"analysts": {"col_class": "public"}}``. A role may
        have a list of such conditions. (templated)
    :param exclude: Names of tables to leave out. They may have ``*``.
    :param preview: Only report the statements that would run. (templated)
    :param fail_on_bypass: Fail, once the privileges are set, if a role can still read more than its policy allows.
    :return: A dict with the numbers of column privileges ``granted`` and ``revoked``, the ``changes``, the SQL
        ``statements``, and the ``bypasses`` by which a role can still read more.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "sources", "policies", "preview")

    def __init__(
        self,
        *,
        sources: str | SqlTable | Sequence[str | SqlTable],
        policies: Mapping[str, Any],
        exclude: str | Sequence[str] = (),
        preview: bool | str = False,
        fail_on_bypass: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if isinstance(policies, dict):  # otherwise it may be a task's output
            parse(policies)
        self.sources = sources
        self.policies = policies
        self.exclude = exclude
        self.preview = preview
        self.fail_on_bypass = fail_on_bypass

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.access.applying import govern

        flags = {name: flag(name, getattr(self, name)) for name in ("preview", "fail_on_bypass")}
        return govern(work, self.sources, self.policies, patterns(self.exclude), **flags)


class ListTables(DgsOperator):
    """Lists the tables for the mapped tasks. Each is a dict, so that its name is not rendered as a template."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "sources")

    def __init__(self, *, sources: Any, exclude: Sequence[str], patterns: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sources = sources
        self.exclude = exclude
        self.patterns = patterns

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.access.applying import listed

        return listed(work, self.sources, self.exclude, self.patterns)


class RateTable(DgsQualityOperator):
    """Checks one of those tables against the ruleset for its name."""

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
    """Detects personal data in one of those tables."""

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
    """Closes the tables whose checks did not finish in this run, before privileges are set."""

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.access.applying import close_unchecked

        def finished(task_id: str) -> set[str]:
            """Give the tables that a mapped task finished. For a list of ids, Airflow always returns a list."""
            return {each["table"] for each in context["ti"].xcom_pull(task_ids=[task_id]) if each}

        rated, scanned = finished(QUALITY) if self.patterns else (), finished(DETECT)
        return close_unchecked(work, self.sources, self.exclude, self.patterns, rated=rated, scanned=scanned)
