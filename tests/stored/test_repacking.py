"""Packing the rows that ledgers before schema 0024 had for each item, link and copy."""

from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest

from airflow_provider_dgs import doctor
from airflow_provider_dgs.ledger import migrate, repacking
from airflow_provider_dgs.ledger.copies import segments
from airflow_provider_dgs.ledger.items.states import ItemNote
from airflow_provider_dgs.ledger.keyring import Sealer
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from tests.stored.archive import World
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import changed_states
from tests.support.rig import settings_for

RELEASE = Path(__file__).with_name("0.1.0")
ITEMS = "id, expires_at, revoked_at, deleted_at, scope, status, marked, spendable, scrubbed, revoked_by_id"
HASH = "0123456789abcdef" * 2
ALL = IdSet(range(10_000))


def vary(tx, secret):
    """Use every column that came after 0.1.0, and add items in several blocks."""
    tx.run("UPDATE dgs_items SET absent = TRUE, revoked_by_id = TRUE WHERE id % 5 = 0")
    tx.run("UPDATE dgs_items SET asserted = TRUE WHERE id % 4 = 0")
    more, flags = range(1000, 1600), {"scope": 1, "status": 1, "marked": False, "spendable": True}
    times = [4e9 + item / 7 if item % 2 else None for item in more]
    tx.load("dgs_items", len(more), id=more, parent=[item % 3 or None for item in more], expires_at=times, **flags)
    tx.load("dgs_links", 4, child=[1002, 1002, 1500, 1500], parent=[1, 1001, 2, 1300])
    write = tx.row("SELECT write_id, resource FROM dgs_copies ORDER BY item LIMIT 1")._asdict()
    tx.load("dgs_copies", len(more), item=more, place=[f"é {item}" for item in more], **write)
    tx.run("UPDATE dgs_copies SET fingerprint = :hash WHERE item % 2 = 0", hash=HASH)
    tx.run("UPDATE dgs_copies SET part = :hash, doubt = 'changed' WHERE item % 3 = 0", hash=HASH[::-1])
    tx.run("""UPDATE dgs_copies SET kept = '["name"]', replaced = TRUE, path_tags = 'ab cd' WHERE item % 5 = 0""")
    rows = tx.rows(
        "SELECT item, write_id, resource, place, part, fingerprint, kept, replaced, doubt, path_tags FROM dgs_copies"
    )
    sealer = Sealer(tx.value("SELECT id FROM dgs_ledger"), secret).places
    sealed = [{"item": row.item, "write": row.write_id, "place": sealer.seal([row.place])[0]} for row in rows]
    tx.run_for_each("UPDATE dgs_copies SET place = :place WHERE item = :item AND write_id = :write", sealed)
    tx.run("UPDATE dgs_ledger SET clear_in = 'files'")
    return {
        (
            *row[:4],
            row.part and str(row.part).replace("-", ""),
            row.fingerprint and HASH,
            row.kept,
            bool(row.replaced),
            *row[8:],
        )
        for row in rows
    }


def unpacked_copies(tx):
    for each in segments.load(tx, "TRUE"):
        for at, fingerprint in enumerate(each.hex_fingerprints()):
            own = each.places[at], each.parts and each.parts[at], fingerprint, each.kept, each.replaced, each.doubt
            yield each.items[at], each.write, each.resource, *own, each.path_tags and each.path_tags[at]


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_every_value_is_packed_though_each_run_is_killed(kind, new_database, new_bucket, tmp_path, monkeypatch):
    (world := World(kind, new_database, new_bucket, tmp_path)).load(RELEASE / kind)
    settings, told = settings_for(world.databases["ledger"], subject_secret=world.secret), []
    with closing(Ledger(settings, unlock=False)) as old:
        with monkeypatch.context() as patch:
            patch.setattr(migrate, "HEAD", "0023")
            old.setup.migrate()
        with old._db.write() as tx:
            copies = vary(tx, world.secret)
            items = tx.rows(f"SELECT {ITEMS} FROM dgs_items ORDER BY id")
            pairs = "SELECT id, parent FROM dgs_items WHERE parent > 0 UNION ALL SELECT child, parent FROM dgs_links"
            links = sorted(map(tuple, tx.rows(pairs)))
            notes = {note: set(tx.column(f"SELECT id FROM dgs_items WHERE {note}")) for note in ("asserted", "absent")}
        assert old.setup.migrate() == "0023"
        monkeypatch.setattr(repacking, "_ROWS", 200)
        for _ in range(4):  # each moves some rows, and then dies before a commit
            with monkeypatch.context() as patch, suppress(Killed):
                old.setup.finish_migration(lambda *_, patch=patch: once(patch, "ledger.pack", after=kill))
            with pytest.raises(InvalidError, match="Run `dgs db migrate`"):
                old.unlock()
        old.setup.finish_migration(lambda *progress: told.append(progress))
    assert told[-1][0] == "copies"
    assert told[-1][1] == told[-1][2] > 0

    with closing(world.open()) as rig, changed_states(rig) as own:
        assert np.array_equal(np.array(own.tolist(), float), expected(items), equal_nan=True)
    with closing(world.open()) as rig, rig.core._db.read() as tx:
        assert sorted(rig.core.lineage.pairs_above(ALL)) == links
        assert {note: set(ItemNote(note).among(tx, ALL)) for note in notes} == notes
        assert sorted(unpacked_copies(tx), key=lambda copy: copy[:2]) == sorted(copies, key=lambda copy: copy[:2])
        for resource in {copy[2] for copy in copies}:
            there = {(copy[0], copy[3]) for copy in copies if copy[2] == resource}
            found = segments.at_places(tx, resource, {place for _, place in there})
            assert {pair for each in found for pair in zip(each.items, each.places, strict=True)} == there


def test_a_half_packed_ledger_is_neither_judged_nor_deleted_from(new_database, new_bucket, tmp_path, monkeypatch):
    (world := World("postgresql", new_database, new_bucket, tmp_path)).load(RELEASE / "postgresql")
    settings = settings_for(world.databases["ledger"], subject_secret=world.secret)
    with closing(Ledger(settings, unlock=False)) as old:
        old.setup.migrate()
        with pytest.raises(Killed):
            old.setup.finish_migration(kill)
        for clear_in in ("files", None):  # the second is for a ledger that was encrypted before
            with old._db.write() as tx:
                tx.run("UPDATE dgs_ledger SET clear_in = :where", where=clear_in)
            _, schema, *later = doctor.examine(lambda: settings, None, 24)["checks"]
            assert [finding["next_step"] for finding in schema["findings"]] == ["Run `dgs db migrate`."]
            assert {check["status"] for check in later} == {"skipped"}
    for view in ("dataItems", "events"):  # they could not tell which items have copies in a held table
        with pytest.raises(Exception, match="migration is not finished"):
            world.databases["ledger"].run(f"DELETE FROM datagovernancesystem.{view}")


def expected(items):
    """The old rows as numbers. A flag that was unset is false."""
    values = np.array([tuple(row) for row in items], float)
    values[:, 4:] = np.nan_to_num(values[:, 4:])
    return values
