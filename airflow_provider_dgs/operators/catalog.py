"""``DgsCatalogOperator``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.operators.base import DgsOperator, flag

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.description import Description
    from airflow_provider_dgs.runtime.workspace import Workspace


class DgsCatalogOperator(DgsOperator):
    """Describe existing tables, views, files and plug-ins' records in the catalog. Returns its counts.

    :param sources: A SQL connection's id for its whole database, a ``SqlTable`` whose name may have ``*``,
        ``Files`` or a ``Resource``; or a list of them. (templated)
    :param exclude: Names of tables and files to leave out. They may have ``*``.
    :param count_rows: Also count each table's rows, which reads all of it.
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


def patterns(given: str | Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given or ()))
