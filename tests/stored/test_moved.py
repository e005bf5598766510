"""A SQLite ledger with every feature in use goes on working after `dgs db copy`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

import pytest
import sqlalchemy as sa

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.moving import move_ledger
from tests.stored import story, test_stored
from tests.stored.archive import World
from tests.support.rig import settings_for


def contents(database):
    """Each table's rows, read without the provider."""

    def plain(value):
        return value.hex if isinstance(value, UUID) else int(value) if isinstance(value, bool) else value

    found = {}
    with database.engine().connect() as connection:
        schema = "datagovernancesystem" if database.kind == "postgresql" else "main"
        for table in sa.inspect(connection).get_table_names(schema):
            rows = connection.exec_driver_sql(f"SELECT * FROM {schema}.{table}").mappings()
            found[table] = sorted(repr(sorted((name, plain(value)) for name, value in row.items())) for row in rows)
    return found


@pytest.fixture
def move(new_database, tmp_path):
    """Gives a rig on the moved ledger, as the fixture `old` does, once its contents have been compared."""
    world, rigs = World("sqlite", new_database, None, tmp_path), []

    def move(origin):
        notes = story.tell(world) if origin == "today" else world.load(Path(__file__).parent / origin / "sqlite")
        old, new = world.databases["ledger"], new_database("postgresql")
        settings = settings_for(old, subject_secret=world.secret)
        with closing(Ledger(settings, unlock=False)) as ledger:
            ledger.setup.migrate()
            ledger.setup.finish_migration()
        before = contents(old)
        with closing(sqlite3.connect(old.url.database)) as connection:
            given_ids = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
        move_ledger(settings, settings_for(new, subject_secret=None), "tester", lambda *_: None)
        after = contents(new)
        # Any other table of PostgreSQL's alone would have to be filled by the move.
        assert after.pop("dgs_deleted_events") == after.pop("dgs_deleted_items") == []
        (entry,) = set(after["dgs_changes"]) - set(before["dgs_changes"])
        after["dgs_changes"].remove(entry)
        assert after == before
        world.databases["ledger"] = new
        rigs.append(rig := world.open())
        rig.area, rig.notes = world.area, notes
        _check_sequences(rig, given_ids)
        return rig

    yield move
    for rig in rigs:
        rig.close()


def _check_sequences(rig, given_ids):
    owned = rig.sql(
        """SELECT t.relname, pg_sequence_last_value(s.oid) FROM pg_class s
           LEFT JOIN pg_depend d ON d.objid = s.oid AND d.deptype IN ('a', 'i')
           LEFT JOIN pg_class t ON t.oid = d.refobjid WHERE s.relkind = 'S'"""
    )
    last = {table: value or 0 for table, value in owned}
    assert None not in last, "The move sets only the sequences that belong to a column."
    assert len(given_ids) > 10
    assert [table for table, given in given_ids.items() if last[table] < given] == []


@pytest.mark.extended
@pytest.mark.parametrize("origin", ["today", *(each.name for each in test_stored.RELEASES)])
def test_it_keeps_its_records_and_erases_as_before(origin, move, new_rig):
    moved = move(origin)
    test_stored.test_a_ledger_migrates_to_a_new_ones_schema_with_its_history_and_catalog(moved, new_rig)
    test_stored.test_its_batches_are_read_and_passed_on(moved)
    test_stored.test_it_erases_and_finishes_what_was_under_way(moved)
    assert moved.warehouse.column("more", "name") == ["zoé"]


def test_it_knows_erased_rows_and_restores_backups(move):
    test_stored.test_it_knows_an_erased_row_that_comes_back_and_restores_a_purges_backups(move("0.1.0"))
