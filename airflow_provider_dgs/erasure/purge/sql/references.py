"""What foreign keys mean for purging some tables of one database."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.erasure.purge.sql.scanning import TableRows
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Reference, Table, table_clause

#: For each table, those that must be purged before it.
Graph = Mapping[Location, set[Location]]


def source_of(database: SqlDatabase, reference: Reference) -> Location:
    """The table that has the referring rows, which for a partition is the table that it is a part of."""
    return database.locate(*reference.whole)


def graph(database: SqlDatabase, tables: Iterable[Table]) -> Graph:
    """Each table with those among them that refer to it."""
    own = {table.location: table for table in tables}
    return {at: {source_of(database, each) for each in database.references(own[at])} & own.keys() for at in own}


def _reach(edges: Graph, start: Location) -> set[Location]:
    seen, todo = {start}, [start]
    while todo:
        todo += (new := edges[todo.pop()] - seen)
        seen |= new
    return seen


def families(edges: Graph) -> list[list[Location]]:
    """The sets of tables that foreign keys tie together."""
    both = {at: set(others) for at, others in edges.items()}
    for at, others in edges.items():
        for other in others:
            both[other].add(at)
    found: list[list[Location]] = []
    done: set[Location] = set()
    for at in edges:
        if at not in done:
            done |= (family := _reach(both, at))
            found.append(sorted(family, key=str))
    return found


def steps(edges: Graph) -> list[list[Location]]:
    """Referring tables come first. Those in a loop are one step."""
    reach = {at: frozenset(_reach(edges, at)) for at in edges}
    loops: dict[frozenset[Location], list[Location]] = {}
    for at in sorted(edges, key=lambda at: len(reach[at])):
        loops.setdefault(reach[at], []).append(at)
    return list(loops.values())


def cascade(database: SqlDatabase, reference: Reference) -> set[Location]:
    """The tables whose rows the database may change when it follows a reference."""
    seen: set[Location] = set()
    todo = [reference]
    walked = set()
    while todo:
        seen.add(source_of(database, each := todo.pop()))
        at = each.schema, each.table
        if not each.detaches and at not in walked and (table := database.find(each.schema, each.table)):
            walked.add(at)
            todo += [further for further in database.references(table) if further.follows_delete]
    return seen


def referred(
    rows: TableRows, going: Iterable[Any], reference: Reference, others: tuple[TableRows, Iterable[Any]] | None
) -> Iterator[Any]:
    """The signatures of going rows to which a staying row refers.

    :param others: The referring table and its going rows, if those have yet to be deleted.
    """
    own = rows.table.clause()
    columns = others[0].table.columns if others else reference.columns
    other = table_clause(reference.schema, reference.table, columns).alias("dgs_other")
    query = sa.select(rows.signature(own)).select_from(
        own.join(other, sa.and_(*rows.database.joins(reference, own, other)))
    )
    query = query.where(rows.among(own, list(going)))
    if others and (leaving := list(others[1])):
        query = query.where(sa.case((others[0].among(other, leaving), 0), else_=1) == 1)
    # A locking read also sees the rows that are newer than the transaction's snapshot.
    query = query.with_for_update(read=True) if rows.database.cascades_past_snapshot else query.distinct()
    with rows.database.connection.execute(query, execution_options={"stream_results": True}) as result:
        yield from result.scalars()
