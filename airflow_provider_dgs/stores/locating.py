"""The identity of a table, file, folder or service that the ledger need not know."""

from __future__ import annotations

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.services import External, Resource
from airflow_provider_dgs.stores.services import external, plugins
from airflow_provider_dgs.stores.sql.connect import open_database, require_table


def locate(connections: Connections, described: object) -> Location:
    """A table, file or folder must exist, or a misspelt name would stand for nothing."""
    if isinstance(described, SqlTable):
        return _table(connections, described)
    if isinstance(described, Files):
        return _files(connections, described)
    if isinstance(described, External):
        return external.location_of(described.name)
    if isinstance(described, Resource):
        return plugins.locate(described)
    raise InvalidError(
        f"A resource is a SqlTable, Files, an External, a Resource or an id, not a {type(described).__name__}."
    )


def _table(connections: Connections, described: SqlTable) -> Location:
    if described.where is not None:
        raise InvalidError(
            "where= cannot narrow this: it takes a whole table. Leave it out, or name subjects or items."
        )
    with open_database(connections, described.conn_id) as database:
        table = require_table(database, described.conn_id, described.table)
    # Its rows would be deleted under another table's name.
    if table.is_view or table.is_heir:
        raise InvalidError(f"{table.location} will not do, because {table.unwritable}. Name the table with its rows.")
    return table.location


def _files(connections: Connections, described: Files) -> Location:
    from airflow_provider_dgs.stores.files import naming
    from airflow_provider_dgs.stores.files.connect import open_writable
    from airflow_provider_dgs.stores.files.filesystem import failing

    address = naming.Address.of(described)
    if "*" in address.path:
        raise InvalidError(f"{described.url} is a glob. Name one file or one folder.")
    store = open_writable(connections, address)
    with failing("Opening", described.url):
        path = store.real(address.absolute)
        if not path.endswith("/") and store.is_file(path):
            return store.location(naming.parts_of(path) or path)  # a writer's part files are one resource
        if store.has_folder(folder := path.rstrip("/") + "/"):
            return store.location(folder)
    raise InvalidError(f"There is no file or folder at {described.url}. Check the name, and the connection.")
