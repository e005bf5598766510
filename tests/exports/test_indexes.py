"""With the indexes that the docs give, an export scans no table, and still finds every spelling."""

from sqlalchemy import Engine, event

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDialect
from tests.support import purging
from tests.support.exports import ask, download
from tests.support.pages import blocks
from tests.support.purging import KIT


def test_no_statement_reads_the_whole_table(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.shop.run(
        "CREATE TABLE customers (id integer PRIMARY KEY, email varchar(80))",
        "INSERT INTO customers SELECT n, 'User' || n || '@example.test' FROM generate_series(10, 50000) n",
        f"INSERT INTO customers VALUES (1, '{KIT.upper()}'), (2, 'Kit <{KIT}>')",
        *blocks("docs/guides/access-requests.md", "sql"),
        "ANALYZE customers",
    )
    purging.purge(rig, PurgeTarget(SqlTable("shop", "customers"), subjects={"email": "email"}))
    plans = []

    def explain(connection, cursor, statement, parameters, *_):
        if "lower(" in statement and "customers" in statement:
            plans.append(str(cursor.connection.execute(f"EXPLAIN {statement}", parameters).fetchall()))

    event.listen(Engine, "before_cursor_execute", explain)
    try:
        assert download(rig, ask(rig, email=KIT)).column() == {"customers": [1, 2]}
    finally:
        event.remove(Engine, "before_cursor_execute", explain)
    assert plans
    assert [plan for plan in plans if "Seq Scan on customers" in plan] == []


def test_a_long_list_of_addresses_is_not_gone_through_for_each_row(new_rig, monkeypatch):
    rig, queries, stream = new_rig("sqlite", "postgresql"), [], PostgresDialect.stream_texts
    monkeypatch.setattr(PostgresDialect, "stream_texts", lambda db, query: queries.append(query) or stream(db, query))
    purging.purge(rig, purging.people(rig.shop))
    purging.erase(rig, email=[KIT, *(f"user{n}@example.test" for n in range(1000))])
    assert (purging.maintain(rig), rig.shop.column("people", "id")) == ([], [1, 3])
    assert {"= ANY" in each for each in map(str, queries) if "lower(" in each} == {False}
