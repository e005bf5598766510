"""Short ways to run maintenance with its purges, to read findings, and to search a database without the product."""

import sqlalchemy as sa

from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.inspection import decisions
from tests.support import purging


def maintain(rig):
    """One run of the maintenance DAG."""
    errors = purging.maintain(rig)
    rig.delete()
    rig.prune()
    assert errors == []


def certify(rig, request):
    """Issue a certificate, with no inspection before it."""
    return issuing.of_request(rig.core, request)


def short(resource):
    return resource.rstrip("/").rpartition(":")[2].rpartition("/")[2].rpartition(".")[2]


def findings(rig, **which):
    return decisions.listed(rig.core, **which)


def found(rig, **which):
    """The open findings, as (table, field, manner, rows)."""
    return sorted((short(each.resource), each.field, each.manner, each.rows) for each in findings(rig, **which))


def states(rig):
    """The state of each finding, by table and field."""
    return {f"{short(each.resource)}.{each.field}": each.state for each in findings(rig, only_open=False)}


def purge_all(rig, **options):
    for each in findings(rig):
        decisions.purge(rig.work(), each.id, "alex", **options)


def everything(database):
    """By table or materialized view, in any schema, its rows as text."""
    with database.engine().connect() as connection:
        reflected = sa.inspect(connection)
        if database.kind == "postgresql":
            schemas = set(reflected.get_schema_names()) - {"information_schema"}
            lists = reflected.get_table_names, reflected.get_materialized_view_names
            tables = [f'"{schema}"."{name}"' for schema in schemas for names in lists for name in names(schema)]
        else:
            tables = [f'"{name}"' for name in reflected.get_table_names()]
    return {table.replace('"', ""): [repr(row) for row in database.run(f"SELECT * FROM {table}")] for table in tables}


def having(database, text):
    """The tables that have a text anywhere, in any letter case."""
    rows = everything(database)
    return sorted(table.rpartition(".")[2] for table in rows if any(text.lower() in row.lower() for row in rows[table]))
