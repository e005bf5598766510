"""``DgsAccessOperator``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.access.policies import parse
from airflow_provider_dgs.operators.base import DgsOperator, flag
from airflow_provider_dgs.operators.catalog import patterns

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.resources import SqlTable
    from airflow_provider_dgs.runtime.workspace import Workspace


class DgsAccessOperator(DgsOperator):
    """Let PostgreSQL roles read just the columns whose tags match their policies. Returns what it changed.

    :param sources: A connection's id for its whole database, a ``SqlTable`` whose name may have ``*``, or a list of
        them on one connection. (templated)
    :param policies: By role, a mapping of keys to the values that it may read, or a list of such. (templated)
    :param exclude: Names of tables to leave out. They may have ``*``.
    :param preview: Only report what would change. (templated)
    :param fail_on_bypass: Fail, once the privileges are set, if a role can still read more than its policy allows.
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
