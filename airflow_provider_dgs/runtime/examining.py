"""From an operator's ``source`` to the data that it examines."""

from __future__ import annotations

from collections.abc import Mapping

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.handles import holds_handle
from airflow_provider_dgs.model.purges import load
from airflow_provider_dgs.model.resources import SqlQuery, SqlTable
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.examined import Data


def data_of(work: Workspace, given: object) -> Data:
    """``given`` is a table or files, maybe as a dict of their arguments, or a query or handles."""
    if isinstance(given, (SqlTable, SqlQuery, Files)):
        return given
    if holds_handle(given) or given == []:
        return work.open(given)
    if not isinstance(given, Mapping):
        raise InvalidError("source is one SqlTable, SqlQuery or Files, or a task's output. For several, use expand().")
    fields = {name: value for name, value in given.items() if name != "type"}
    if "url" not in fields and not {"conn_id", "table"} <= fields.keys():
        raise InvalidError('A dict as source has a SqlTable\'s "conn_id" and "table", or the "url" of Files.')
    return load(fields)
