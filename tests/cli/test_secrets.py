"""A ledger's secrets belong in its connection, and its rows are encrypted under them."""

import json
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from airflow.models import Connection
from airflow.sdk._shared.secrets_masker import redact
from airflow.utils.session import create_session
from sqlalchemy import delete

from airflow_provider_dgs.erasure.certificates.signing import private_key, private_pem
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.lookup import find_connection
from airflow_provider_dgs.ledger import repacking
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.model.errors import InvalidError
from tests.stored.archive import World
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import all_copies
from tests.support.ledgers import files_under, ledger_bytes, people, staged_bytes
from tests.support.rig import Rig

RELEASE = Path(__file__).parents[1] / "stored/0.1.0"
MARKER, ARROW = "Zq8xK3vJ7wPm", b"dgsId"


@pytest.fixture
def store_connection(airflow_home):
    """Puts a connection in Airflow's database, and returns its id."""
    conn_id = f"ledger_{uuid.uuid4().hex}"

    def store(text):
        with create_session() as session:
            session.add(Connection.from_json(text, conn_id))
        return conn_id

    yield store
    with create_session() as session:
        session.execute(delete(Connection).where(Connection.conn_id == conn_id))


def extras(conn_id):
    return find_connection(conn_id).extra_dejson


def in_clear(database, *values):
    """Those of the values that the ledger's tables or files have, as they are or, if they are hex, as bytes."""
    found = ledger_bytes(database)
    raw = [bytes.fromhex(each) for each in values if isinstance(each, str) and len(each) == 64]
    return [each for each in (*values, *raw) if (each.encode() if isinstance(each, str) else each) in found]


@pytest.mark.extended
@pytest.mark.parametrize("command", [["init"], ["db", "migrate"]])
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_a_new_ledgers_secrets_go_to_its_connection(kind, command, new_database, store_connection, dgs):
    database = new_database(kind)
    conn_id = store_connection(database.connection("dgs", subject_secret=None))
    assert "`dgs init`" in dgs("status", "--conn-id", conn_id).error()
    done = dgs(*command, "--conn-id", conn_id)
    own = extras(conn_id)
    secret, pem = own["subject_secret"], own["certificate_private_key"]
    assert (done.code, "Keep a copy" in done.out, secret in done.out + done.err) == (0, True, False)
    assert (dgs(*command, "--conn-id", conn_id).code, extras(conn_id)) == (0, own)
    # Airflow's UI hides extras by their names, and its logs hide the values that a hook has read.
    assert redact(own) == {**own, "subject_secret": "***", "certificate_private_key": "***"}
    assert redact(f"{secret} {json.dumps(pem)}") == '*** "***"'

    with closing(Rig(database, lambda: new_database("sqlite"), subject_secret=secret)) as rig:
        people(rig, MARKER)
        assert MARKER.encode() in staged_bytes(rig)
        signing = private_key(rig.core)
        assert private_pem(signing) == pem
        hidden = secret, pem, signing.private_bytes_raw().hex(), rig.core.keyring._handle_key.hex()
        assert in_clear(database, MARKER, rig.core.id, *hidden) == [rig.core.id]


@pytest.mark.extended
def test_a_connection_that_cannot_be_written_is_told_what_to_add(airflow_home, new_database, monkeypatch, dgs):
    database = new_database("sqlite")
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", database.connection("dgs", subject_secret=None))
    told = dgs("init")
    assert (told.code, "run `dgs init` again" in told.out) == (1, True)
    (line,) = (line for line in told.out.splitlines() if '"subject_secret"' in line)
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", database.connection("dgs", **json.loads(f"{{{line}}}")))
    assert dgs("init", "--json").json()["certificate_key"] == dgs("public-key", "--json").json()["fingerprint"]


@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_the_ledger_alone_does_not_open_an_object_in_staging(kind, new_rig, tmp_path):
    rig = new_rig(kind, "sqlite", staging_url=str(tmp_path / "staging"))
    people(rig, MARKER)
    ((sealed,),), (file,) = rig.sql("SELECT object_key FROM dgs_chunks"), files_under(tmp_path / "staging")
    assert MARKER.encode() in staged_bytes(rig)
    assert ARROW not in file.read_bytes()
    assert in_clear(rig.ledger_database, MARKER, rig.core.keyring.sealer.unseal(sealed)) == []


def test_damaged_rows_are_refused(new_rig):
    rig = new_rig("sqlite")
    handle = people(rig, MARKER)
    rig.sql("UPDATE dgs_chunks SET data = :data", data=b"short")
    with pytest.raises(InvalidError, match=r"damaged.*clear the task"):
        rig.items(handle)


@pytest.fixture
def load_old(new_database, new_bucket, tmp_path):
    """Loads a ledger of 0.1.0, with all that it has in clear as `clear`."""

    def load(kind):
        world = World(kind, new_database, new_bucket, tmp_path)
        world.notes, world.ledger = world.load(RELEASE / kind), world.databases["ledger"]
        schema = "datagovernancesystem." * (kind == "postgresql")
        rows = world.ledger.run(f"SELECT secret, handle_key, certificate_key FROM {schema}dgs_ledger")
        rows += world.ledger.run(f"SELECT data, object_key FROM {schema}dgs_chunks")
        world.clear = [value[-300:] for row in rows for value in row if value]
        assert set(world.clear) == set(in_clear(world.ledger, *world.clear))
        return world

    return load


def assert_moved(world, conn_id):
    assert in_clear(world.ledger, *world.clear) == []
    assert DgsHook(conn_id).public_key() == world.notes["public_key"]
    with closing(world.open()) as rig:
        for name in ("people", "in_objects"):
            assert [item["name"] for item in rig.items(world.notes["handles"][name])] == ["kit", "sam", "zoé"]


@pytest.mark.extended
def test_a_task_upgrades_an_old_ledger_once_the_connection_has_its_secret(load_old, airflow_home, monkeypatch):
    world = load_old("sqlite")
    monkeypatch.setenv("AIRFLOW_CONN_OLD", world.ledger.connection("dgs", subject_secret=None))
    with pytest.raises(InvalidError, match="at a terminal"):
        DgsHook("old").migrate()
    [(secret,)] = world.ledger.run("SELECT secret FROM dgs_ledger")
    monkeypatch.setenv("AIRFLOW_CONN_OLD", world.ledger.connection("dgs", subject_secret=secret))
    assert [DgsHook("old").migrate()["from"] for _ in range(2)] == ["0011", HEAD]
    assert_moved(world, "old")


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_an_old_ledgers_secrets_move_out(kind, load_old, store_connection, dgs):
    world = load_old(kind)
    given = world.secret if kind == "postgresql" else None
    conn_id = store_connection(world.ledger.connection("dgs", subject_secret=given))
    done = dgs("db", "migrate", "--conn-id", conn_id)
    assert (done.code, "Keep a copy" in done.out, "earlier backups" in done.out) == (0, True, True)
    assert extras(conn_id).keys() == {
        "backend",
        "subject_secret",
        "certificate_private_key",
        "dgs_schema",
        "staging_url",
        "iam",
        "aws_conn_id",
    }
    assert_moved(world, conn_id)
    if kind == "postgresql":
        assert dgs("verify", RELEASE / kind / "certificate.html", "--conn-id", conn_id).code == 0


@pytest.mark.sampled
@pytest.mark.parametrize("step", ["secrets.add_to_connection", "secrets.seal_batches"], ids=["1", "2"])
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_kill_during_the_move_loses_nothing(step, when, load_old, store_connection, dgs, monkeypatch):
    world = load_old("sqlite")
    conn_id = store_connection(world.ledger.connection("dgs", subject_secret=None))
    once(monkeypatch, step, **{when: kill})
    with pytest.raises(Killed):
        dgs("db", "migrate", "--conn-id", conn_id)
    assert world.ledger.column("dgs_ledger", "secret") == [world.secret]
    assert dgs("db", "migrate", "--conn-id", conn_id).code == 0
    assert_moved(world, conn_id)


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_an_old_ledgers_keys_are_encrypted_once_in_spite_of_kills(kind, load_old, store_connection, dgs, monkeypatch):
    world = load_old(kind)
    copies = "datagovernancesystem." * (kind == "postgresql") + "dgs_copies"
    world.ledger.run(f"UPDATE {copies} SET place = 'Zq8xK3vJ7wPm' || place WHERE item % 2 = 0")
    sql = f"SELECT place FROM {copies} ORDER BY item, write_id"
    before = [place for (place,) in world.ledger.run(sql)]
    assert b"Zq8xK3vJ7wPm" in ledger_bytes(world.ledger)
    conn_id = store_connection(world.ledger.connection("dgs", subject_secret=world.secret))
    monkeypatch.setattr(repacking, "_ROWS", 3)
    for step, when in (
        ("secrets.seal_places", "after"),
        ("ledger.pack", "after"),
        ("ledger.rewrite_files", "before"),
    ):
        with monkeypatch.context() as patch:
            once(patch, step, **{when: kill})
            with pytest.raises(Killed):
                dgs("db", "migrate", "--conn-id", conn_id)
        assert "dgs db migrate" in dgs("status", "--conn-id", conn_id).error()
    assert [dgs("db", "migrate", "--conn-id", conn_id).code for _ in range(2)] == [0, 0]
    assert b"Zq8xK3vJ7wPm" not in ledger_bytes(world.ledger)
    with closing(world.open()) as rig:
        assert [copy.place for copy in all_copies(rig)] == before


def test_an_old_secret_stays_until_the_connection_gives_it_back(load_old, store_connection, dgs, monkeypatch):
    world = load_old("sqlite")
    conn_id = store_connection(world.ledger.connection("dgs", subject_secret=None))  # the environment hides it

    def migrate(secret):
        monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", world.ledger.connection("dgs", subject_secret=secret))
        return dgs("db", "migrate", "--conn-id", conn_id, "--json")

    told = migrate(None)
    assert (told.code, json.loads(told.out)["add_to_connection"]) == (1, {"subject_secret": world.secret})
    assert "dgs db migrate" in dgs("status", "--conn-id", conn_id).error()
    assert "in clear" in dgs("doctor", "--conn-id", conn_id).out
    assert "another subject_secret" in migrate("mistyped").error()
    with closing(sqlite3.connect(world.ledger.url.database)) as ledger:
        assert ledger.execute("SELECT secret FROM dgs_ledger").fetchall() == [(world.secret,)]
    assert migrate(world.secret).json()["secrets_moved"] is True
    assert_moved(world, conn_id)
