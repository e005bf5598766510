"""Creating, opening and upgrading a ledger."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from pydantic import ValidationError

from airflow_provider_dgs.ledger import migrate
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.interleaving import Killed, kill
from tests.support.ledgers import ledger_text, new, states, stored
from tests.support.rig import Rig, settings_for

FIRST_USE = """
import json, sys
import alembic.command
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.ledger.ledger import Ledger
settings = LedgerSettings(**json.loads(sys.argv[1]))
print("ready", flush=True)
sys.stdin.read()
ledger = Ledger(settings)
print(ledger.id, ledger.keyring.hashes("kind", ["value"])[0], ledger.items.take_ids(1)[0])
"""


@pytest.fixture(params=["postgresql", "sqlite"])
def database(request, new_database):
    return new_database(request.param)


@pytest.fixture
def open_rig(new_database):
    with ExitStack() as stack:

        def make(database, **settings):
            rig = Rig(database, lambda: new_database("sqlite"), **settings)
            stack.callback(rig.close)
            return rig

        yield make


@pytest.mark.extended
def test_processes_that_start_at_once_share_one_new_ledger(database):
    hidden = {"password": database.url.password, "subject_secret": "shared"}
    settings = json.dumps({**settings_for(database).model_dump(), **hidden})
    program, pipes = [sys.executable, "-c", FIRST_USE, settings], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        workers = [stack.enter_context(subprocess.Popen(program, text=True, **pipes)) for _ in range(3)]
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 3
        for worker in workers:
            worker.stdin.close()
        ledgers, hashes, ids = zip(*(worker.stdout.read().split() for worker in workers), strict=True)
    assert (len(set(ledgers)), len(set(hashes)), sorted(ids)) == (1, 1, ["1", "2", "3"])


@pytest.mark.extended
def test_an_interrupted_creation_leaves_nothing_in_the_way(database, open_rig, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(command, "upgrade", lambda *arguments: kill(upgrade(*arguments)))
        open_rig(database)
    db = Ledger(settings_for(database), unlock=False)
    assert db.setup.migrate() is None
    db.close()
    assert new(open_rig(database).ledger()) == 1


@pytest.mark.extended
def test_migrating_again_changes_nothing(rig, ledger):
    new(ledger, subjects={"name": "ann"})
    before = ledger_text(rig)
    assert [rig.core.setup.migrate() for _ in range(2)] == [HEAD] * 2
    assert ledger_text(rig) == before


def test_an_older_or_newer_schema_is_refused_and_left_alone(rig):
    for version, advice in (("0000", "dgs db migrate"), ("9999", "Upgrade airflow-provider-dgs")):
        rig.sql("UPDATE dgs_version SET version_num = :version", version=version)
        with pytest.raises(InvalidError, match=advice):
            Ledger(rig.core.settings)
        assert rig.sql("SELECT version_num FROM dgs_version") == [(version,)]
    with pytest.raises(InvalidError, match="newer"):
        rig.core.setup.migrate()


def test_head_is_the_newest_migration():
    assert ScriptDirectory(str(Path(migrate.__file__).with_name("migrations"))).get_heads() == [HEAD]


@pytest.mark.sampled
def test_a_new_ledger_without_a_secret_is_refused(database, open_rig):
    with closing(Ledger(settings_for(database), unlock=False)) as db:
        for schema in (None, HEAD):
            with pytest.raises(InvalidError, match=r"is new.*no subject_secret.*Run `dgs init`"):
                open_rig(database, subject_secret=None)
            assert db.setup.migrate() == schema
    assert new(open_rig(database).ledger()) == 1


@pytest.mark.extended
def test_a_given_secret_is_not_kept_and_must_stay_the_same(database, open_rig):
    rig = open_rig(database, subject_secret="secret-one")
    item = new(rig.ledger(), subjects={"name": "ann"})
    assert "secret-one" not in ledger_text(rig)
    for secret, problem in (("secret-two", "another subject_secret"), (None, "lacks the subject_secret")):
        with pytest.raises(InvalidError, match=f"{problem}.*Put the original secret back") as caught:
            open_rig(database, subject_secret=secret)
        assert "secret-" not in str(caught.value)
    open_rig(database, subject_secret="secret-one").ledger().erase({"name": "ann"})
    assert states(rig.ledger(), item) == ["REVOKED"]


@pytest.mark.extended
@pytest.mark.parametrize("name", ["select", 'My "Odd" 100% :name, it\'s; é.x'])
def test_any_schema_name_works_and_is_folded(new_database, open_rig, name):
    rig = open_rig(new_database("postgresql"), dgs_schema=name)
    stored(rig, "ann", "bob")
    rig.erase(name="ann")
    assert rig.warehouse.column("out", "name") == ["bob"]
    assert rig.ledger_database.run("SELECT schemaname FROM pg_tables WHERE tablename = 'dgs_item_states'") == [
        (name.lower(),)
    ]
    assert open_rig(rig.ledger_database, dgs_schema=name.upper()).core.id == rig.core.id


@pytest.mark.parametrize("name", ["", "x" * 64, "é" * 32, "PG_ledger", "$user", "a\0b"])
def test_a_schema_name_that_postgresql_would_misread_is_refused(name):
    with pytest.raises(ValidationError, match="dgs_schema"):
        LedgerSettings(dgs_schema=name)


@pytest.mark.extended
def test_two_ledgers_in_one_database_share_nothing(new_database, open_rig):
    database = new_database("postgresql")
    one, two = (open_rig(database, dgs_schema=name, subject_secret=name) for name in ("one", "two"))
    ids = [new(rig.ledger(), subjects={"name": "ann"}) for rig in (one, two)]
    with two.core._db.lock_resource(1, 0), one.core._db.lock_resource(1, 0):
        one.ledger().erase({"name": "ann"})
    assert states(one.ledger(), ids[0]) + states(two.ledger(), ids[1]) == ["REVOKED", "REGISTERED"]
    assert one.sql("SELECT entries FROM dgs_subjects") != two.sql("SELECT entries FROM dgs_subjects")


def test_a_sqlite_ledger_needs_an_absolute_path_to_a_database(tmp_path):
    for host in (None, "ledger.db", ":memory:", str(tmp_path / "missing" / "ledger.db")):
        with pytest.raises(InvalidError, match="absolute path"):
            Ledger(LedgerSettings(backend="sqlite", host=host))
    (notes := tmp_path / "notes.txt").write_text("not a database " * 20)
    with pytest.raises(RetryableError, match="not a database"):
        Ledger(LedgerSettings(backend="sqlite", host=str(notes)))
    assert notes.read_text() == "not a database " * 20
