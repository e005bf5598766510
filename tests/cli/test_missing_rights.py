"""A task's error and `dgs doctor` name the right that a PostgreSQL role lacks, and giving it is enough."""

import json
import re
from pathlib import Path

import pytest

from airflow_provider_dgs import Blank, DgsError
from tests.support import purging
from tests.support.databases import Database
from tests.support.writing import fail_to_remove, named, put, remove, table

DOCS = Path(__file__).parents[2] / "docs/guides/erasure.md"


@pytest.fixture
def plant(new_plant):
    """Its shop and warehouse are one database, reached as a role that has the usual four privileges on its tables."""
    rig = new_plant("sqlite", "postgresql")
    rig.owner = owner = rig.warehouse
    rig.role = role = f"r_{owner.url.database}"
    owner.run(
        f"CREATE ROLE {role} LOGIN PASSWORD 'x'",
        f"ALTER DEFAULT PRIVILEGES GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO {role}",
        "CREATE TABLE t (id int PRIMARY KEY, name text)",
    )
    for conn_id in ("shop", "warehouse"):
        rig.connect(conn_id, Database("postgresql", owner.url.set(username=role, password="x")))
    yield rig
    owner.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")


@pytest.fixture
def follow_the_doctor(plant, dgs):
    """Runs the statements that the doctor advises, and returns them. It must then be content."""

    def advice():
        checks = json.loads(dgs("doctor", "--json").out)["checks"]
        steps = [finding["next_step"] for check in checks for finding in check["findings"]]
        return [step.partition("run: ")[2] for step in steps if "administrator" in step]

    def follow():
        if statements := advice():
            plant.owner.run(*statements)
        assert advice() == []
        return [re.sub(r"\b(r_)?t[0-9a-f]{12}\b", "x", each) for each in statements]

    return follow


def allow_every_row(database, name):
    database.run(f"ALTER TABLE {name} ENABLE ROW LEVEL SECURITY", f"CREATE POLICY every ON {name} USING (true)")


@pytest.mark.extended
def test_a_policy_that_allows_every_row_still_takes_bypassrls(plant, follow_the_doctor):
    ids = put(plant, named(1, 2))
    assert follow_the_doctor() == []
    allow_every_row(plant.owner, "t")
    with pytest.raises(DgsError, match="BYPASSRLS"):
        put(plant, named(3))
    fail_to_remove(plant, ids[0], match="BYPASSRLS")
    assert follow_the_doctor() == ["ALTER ROLE x BYPASSRLS"]
    remove(plant, ids[0])
    assert plant.owner.column("t", "id") == [2]
    assert "BYPASSRLS" in DOCS.read_text()


@pytest.mark.extended
def test_so_does_a_purge_target(plant, follow_the_doctor):
    target = purging.people(plant.owner)
    allow_every_row(plant.owner, "people")
    purging.erase(plant, email=purging.KIT)
    with pytest.raises(DgsError, match="BYPASSRLS"):
        purging.purge(plant, target)
    assert follow_the_doctor() == ["ALTER ROLE x BYPASSRLS"]
    purging.purge(plant, target)
    assert plant.owner.column("people", "id") == [1, 3]


@pytest.mark.extended
def test_updating_rows_takes_temp(plant, follow_the_doctor):
    plant.owner.run(f"REVOKE TEMPORARY ON DATABASE {plant.owner.url.database} FROM PUBLIC")
    put(plant, named(1))
    with pytest.raises(DgsError, match="GRANT TEMPORARY ON DATABASE"):
        put(plant, named(1, name="new"))
    assert follow_the_doctor() == ["GRANT TEMPORARY ON DATABASE x TO x"]
    put(plant, named(1, name="new"))
    assert plant.owner.rows("t") == [(1, "new")]
    assert "GRANT TEMPORARY" in DOCS.read_text()


@pytest.mark.sampled
@pytest.mark.parametrize(("on_revoke", "lacking"), [("delete", "UPDATE, DELETE"), (Blank(["name"]), "UPDATE")])
def test_the_doctor_asks_only_for_the_privileges_that_removal_takes(plant, follow_the_doctor, on_revoke, lacking):
    ids = put(plant, named(1), table(on_revoke=on_revoke))
    plant.owner.run(
        "CREATE TABLE notes (id int REFERENCES t)",
        f"REVOKE UPDATE, DELETE ON t FROM {plant.role}",
        f"REVOKE ALL ON notes FROM {plant.role}",
    )
    assert follow_the_doctor() == [f'GRANT {lacking} ON "public"."t" TO x', 'GRANT SELECT ON "public"."notes" TO x']
    remove(plant, *ids)
