"""MariaDB and MySQL hide the foreign keys of tables on which a user has no right, but follow them."""

import uuid

import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.model.errors import DgsError
from tests.support import databases, purging
from tests.support.databases import Database
from tests.support.expiry import OLD, expiring
from tests.support.purging import KIT


@pytest.fixture(params=["mariadb", pytest.param("mysql", marks=pytest.mark.extended)])
def rig(request, new_rig):
    """The connection `limited` has rights on the shop's table `my-people` alone. `rig.grant` gives it more."""
    rig, user = new_rig("sqlite", request.param), f"u{uuid.uuid4().hex[:8]}"
    accounts = f"{user}@'127.0.0.1', {user}@localhost"
    rig.grant = lambda what: rig.shop.run(f"GRANT {what} TO {accounts}")
    purging.people(rig.shop)
    rig.shop.run(
        'CREATE TABLE "my-people" (id integer PRIMARY KEY, email varchar(80) UNIQUE, note text)',
        "INSERT INTO \"my-people\" SELECT *, 'note' FROM people",
        f"CREATE USER {accounts}",
    )
    rig.grant('SELECT, INSERT, UPDATE, DELETE ON "my-people"')
    rig.databases["limited"] = Database(request.param, rig.shop.url.set(username=user))
    yield rig
    rig.shop.run(f"DROP USER {accounts}")


def orders(rig, rule="ON DELETE CASCADE"):
    rig.shop.run(
        f'CREATE TABLE "my-orders" (who varchar(80), FOREIGN KEY (who) REFERENCES "my-people" (email) {rule})',
        'INSERT INTO "my-orders" SELECT email FROM people',
    )


def erase(rig, on_revoke="delete"):
    target = SqlTable("limited", '"my-people"', key=["id"], on_revoke=on_revoke)
    rig.write(rig.read(SqlTable("shop", "people"), subjects={"email": "email"}), target)
    rig.erase(email=KIT)


def purge(rig):
    target = purging.PurgeTarget(SqlTable("limited", '"my-people"'), subjects={"email": "email"})
    purging.purge(rig, target, **purging.id_table(rig, KIT))


def has_kit(rig):
    return KIT in rig.shop.column('"my-people"', "email"), KIT in rig.shop.column('"my-orders"', "who")


@pytest.mark.parametrize("remove", [erase, purge])
def test_a_hidden_cascade_is_refused_until_the_key_can_be_judged(rig, remove):
    orders(rig)
    with pytest.raises(DgsError, match="GRANT REFERENCES ON" if rig.shop.kind == "mariadb" else "my-orders"):
        remove(rig)
    rig.grant("REFERENCES ON *.*")
    with pytest.raises(DgsError, match="my-orders"):
        remove(rig)
    assert has_kit(rig) == (True, True)
    rig.grant('SELECT ON "my-orders"')
    rig.shop.run(f"DELETE FROM \"my-orders\" WHERE who = '{KIT}'")
    remove(rig)
    assert has_kit(rig) == (False, False)


def test_a_cascade_from_another_database_is_refused(rig, tmp_path):
    shop = rig.shop.url.database
    rig.grant(f"ALL ON {shop}.*")
    with databases.create(rig.shop.kind, rig.shop.url, tmp_path) as billing:
        key = f'FOREIGN KEY (who) REFERENCES {shop}."my-people" (email) ON DELETE CASCADE'
        billing.run(f"CREATE TABLE invoices (who varchar(80), {key})", f"INSERT INTO invoices VALUES ('{KIT}')")
        with pytest.raises(DgsError, match=r"REFERENCES ON \*\.\*" if rig.shop.kind == "mariadb" else "invoices"):
            purge(rig)
        rig.grant("REFERENCES ON *.*")
        with pytest.raises(DgsError, match="invoices"):
            purge(rig)
        assert billing.column("invoices", "who") == [KIT]


def test_with_process_a_hidden_key_that_acts_is_refused(rig):
    orders(rig, "ON UPDATE CASCADE")
    rig.grant("PROCESS ON *.*")
    with pytest.raises(DgsError, match=r"GRANT SELECT ON `\w+`.`my-orders`"):
        erase(rig, Blank(["email"]))
    assert has_kit(rig) == (True, True)


def test_with_process_a_hidden_key_that_only_refuses_needs_no_more(rig):
    orders(rig, "ON UPDATE CASCADE")
    rig.grant("PROCESS ON *.*")
    rig.shop.run(f"DELETE FROM \"my-orders\" WHERE who = '{KIT}'")
    purge(rig)
    assert has_kit(rig) == (False, False)


def test_retention_refuses_too(rig):
    orders(rig)
    rig.shop.run(f"ALTER TABLE \"my-people\" ADD at date DEFAULT '{OLD}'")
    with pytest.raises(DgsError, match="GRANT"):
        purging.purge(rig, expiring(SqlTable("limited", '"my-people"')))
    assert has_kit(rig) == (True, True)


def test_a_column_to_which_no_key_can_refer_is_blanked_without_more_rights(rig):
    orders(rig, "ON UPDATE CASCADE")
    target = SqlTable("limited", '"my-people"', key=["id"], on_revoke=Blank(["note"]))
    rig.write(rig.read('"my-people"', subjects={"email": "email"}), target)
    rig.erase(email=KIT)
    assert rig.shop.rows('"my-people"', "id, note") == [(1, "note"), (2, None), (3, "note")]
