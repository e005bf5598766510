"""Use every feature, and leave some work unfinished. Only add to it: the tests expect the same of every version."""

import json
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.access.applying import govern
from airflow_provider_dgs.erasure import notices
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.items import transitions
from airflow_provider_dgs.ledger.revocation import Revocations
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.quality import checking
from airflow_provider_dgs.stores import registry
from tests.support import exports, holds, jars, notepads, products, purging, tracking
from tests.support.catalogs import EMAIL, MASK, catalog_of, stored
from tests.support.certificates import accept_findings
from tests.support.filters import run_filter, work_of
from tests.support.restoring import recheck
from tests.support.roles import Roles
from tests.support.services import Service
from tests.support.writing import put, revoke, table

#: Ada and Max are erased, Noor is erased but held, Sam's revocation is unfinished, and Lee's is held back by a run.
PEOPLE = dict(enumerate(("ada", "kit", "max", "noor", "sam", "lee", "zoé"), 1))
CENTURY = timedelta(days=36_500)
#: One of each type that staging keeps.
VALUES = {
    "amount": Decimal("12.50"),
    "at": datetime(2020, 3, 1, 12, 30, tzinfo=timezone.utc),
    "day": date(2020, 3, 1),
    "token": UUID(int=7),
    "raw": b"\x00\xff",
    "huge": 2**80,
    "nested": {"tags": ["a", 1, None], 2: (timedelta(days=1), {0.5})},
}
#: Their spelling as a key is stored too.
KEY = ["id", "amount", "at", "day", "token", "raw"]


def address(name):
    return f"{name}@example.test"


def tell(world):
    """Returns the notes that the tests need."""
    rig = world.open(staging_hours=CENTURY.days * 24)
    notes = _load(rig, world)
    _describe(rig)
    _govern(rig, world)
    notes |= _erase(rig, world, notes["service"])
    notes["public_key"] = signing.public_pem(signing.private_key(rig.core).public_key())
    _reuse_a_key(rig)
    _leave_old_versions(rig)
    _delete_at_the_source(rig)
    _tell(rig)
    _wait_and_withdraw(rig)
    exports.ask(rig, email=address("kit"))
    _leave_unfinished(rig, notes["items"])
    notes["catalog"] = catalog_of(rig).export()
    notes["history"] = [[each.item_id, each.action] for each in rig.ledger().history(range(1, 100))]
    rig.close()
    return notes


def _load(rig, world):
    rows = [(number, address(name), name) for number, name in PEOPLE.items()]
    purging.fill(rig.shop, "people", "id integer PRIMARY KEY, email text, name text", *rows)
    purging.fill(rig.warehouse, "accounts", "id integer PRIMARY KEY, email text, name text")
    subjects = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}
    people = rig.read(SqlTable("shop", "people", key="id"), expires_in=CENTURY, detect_deletes=True, **subjects)
    typed = rig.transform(lambda item: {"id": item["id"], **VALUES}, people)
    joined = rig.transform(lambda own, _: {"id": own[0]["id"]}, people, typed, per="group", by="id", frame="dicts")
    for task, items, target in [
        ("customers", people, "customers"),
        ("accounts", people, table("accounts", on_revoke=Blank(["email", "name"]))),
        ("typed", typed, table("typed", key=KEY, columns=KEY)),
        ("joined", joined, "joined"),
        ("file", people, world.area.target("people.csv")),
        ("folder", people, world.area.target("export/", format="parquet")),
    ]:
        rig.write(items, target, task=task, mode="replace")
    (crm := Service(rig)).write(people)
    rig.warehouse.run(*(f"CREATE TABLE {name} (id bigint, email text)" for name in ("mailing", "late")))
    tracking.tracked(rig, "INSERT INTO mailing SELECT id, email FROM customers", table("customers"), table("mailing"))
    catalog_of(rig).tag(EMAIL, "pii")
    masked = run_filter(rig, people, {**MASK, "filterID": "f"})
    work_of(rig, "partner", "receive").open(masked)
    elsewhere = world.open(staging_hours=CENTURY.days * 24, staging_url=f"{world.area.url}/staging")
    in_objects = elsewhere.transform(lambda item: item, people, task="to_objects")
    elsewhere.close()
    return {
        "handles": {"people": people, "typed": typed, "masked": masked, "in_objects": in_objects},
        "items": {item["name"]: item["dgsId"] for item in rig.items(people)},
        "service": crm.records,
    }


def _describe(rig):
    catalog, work = catalog_of(rig), rig.work("check")
    catalog.load_template({"template": [{"name": "owner", "fields": [{"field": "team", "type": "string"}]}]})
    catalog.attach(EMAIL, "owner", {"team": "sales"})
    catalog.configure({"rules": [{"tags": ["contact"], "field": ["email"]}]})
    work.ledger.tasks.declare_prune_delay(work.actor, 60)
    work.ledger.tasks.begin(work.actor, "checker", named=True)
    checking.check(work, "Rules = [RowCount >= avg(last(3))]", SqlTable("shop", "people"))
    work.ledger.tasks.end(work.actor, work.account.as_json(), None)


def _govern(rig, world):
    catalog_of(rig).load_template(products.template_with("data_retention_period", ["100_years"]))
    products.launch(rig, stored("mailing"), "100_years")
    if world.kind == "postgresql":
        catalog_of(rig).tag(stored("customers", "id"), properties={"col_class": "public"})
        govern(rig.work("access"), "warehouse", {Roles(rig.warehouse).create("analyst"): {"col_class": "public"}})


def maintain(rig, records):
    """Delete everywhere. `records` are the service's."""
    (crm := Service(rig)).records = records
    crm.delete()
    rig.delete()


def _erase(rig, world, records):
    ada = rig.ledger().erase({"email": address("ada")}, reference="T-1", reason="Article 17").id
    maintain(rig, records)
    purging.fill(rig.warehouse, "complaints", "sender text", address("ada"))
    rig.prune()
    accept_findings(rig)
    certificate = issuing.of_request(rig.core, ada)
    html = issuing.render_page(certificate, signing.private_key(rig.core))
    signed = {"certificate.json": json.dumps(certificate), "certificate.html": html}
    holds.place(rig, resources=[SqlTable("shop", "people")], email=address("noor"))
    rig.write(again := rig.read("people", subjects={"email": "email"}), "revised", task="revise")
    rig.warehouse.run("UPDATE revised SET name = 'edited'")
    rig.write(again, "revised", task="revise")  # which keeps a version of Noor's row
    rig.ledger().erase({"email": [address("max")]})
    rig.ledger().erase({"email": [address("noor")]})
    maintain(rig, records)
    restored = f"INSERT INTO customers VALUES (3, '{address('max')}', 'max')"
    rig.warehouse.run(restored, "INSERT INTO mailing VALUES (3, 'someone else')")
    recheck(rig)
    leads = [address(name) for name in ("ada", "kit", "max")]
    purging.fill(rig.shop, "leads", "email text", *leads)
    world.area.put("leads/all.csv", "\n".join(["email", *leads, ""]))
    files = PurgeTarget(world.area.files("leads/"), subjects={"email": "email"})
    purging.purge(rig, purging.table("leads", email="email"), files, **_backups(world))
    purging.fill(rig.shop, "logins", "at date", "1999-01-01", None)
    purging.purge(rig, PurgeTarget(SqlTable("shop", "logins"), expires_in=CENTURY, expiry_field="at"))
    # A signed text cannot have its paths replaced, and on SQLite it would have some.
    return {"signed": signed if world.kind == "postgresql" else {}}


def _reuse_a_key(rig):
    """Ivy's key goes to someone else and is copied on. Her request is held, released and left in doubt."""
    purging.fill(rig.shop, "guests", "id integer, email text", (1, address("ivy")))
    rig.write(rig.read("guests", subjects={"email": "email"}), "guests", task="guests")
    rig.warehouse.run("UPDATE guests SET email = 'someone@example.test'")
    rig.write(rig.read(SqlTable("warehouse", "guests")), "guest_list", task="guest_list")
    hold = holds.place(rig, email=address("ivy"))
    rig.ledger().erase({"email": address("ivy")})
    holds.release(rig, hold)


def _leave_old_versions(rig):
    """Two stores that keep their history for a century have lost a row. No later version has to open them."""
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setitem(registry.KINDS, "jar", jars.REGISTRATION)
        revoke(rig, *put(rig, [{"id": 1}], jars.new_jar(Path("history.json"), keep_days=CENTURY.days)))
        rig.delete()
        patch.setitem(registry.KINDS, "notepad", notepads.REGISTRATION)
        pad = notepads.new_notepad(Path("pad.json"), [{"guest": "g1"}], keep_days=CENTURY.days)
        purging.purge(rig, PurgeTarget(pad, subjects={"guest": "guest"}), **purging.id_table(rig, "g1"))


def _delete_at_the_source(rig):
    purging.fill(rig.shop, "tickets", "id integer, gone integer", (1, 0), (2, 0))
    tickets = SqlTable("shop", "tickets", key="id", where="id > 0")
    rig.write(rig.read(tickets, task="tickets", detect_deletes=True), "tickets", task="write_tickets")
    rig.shop.run("UPDATE tickets SET gone = 1 WHERE id = 1")
    rig.read(tickets, task="tickets", deleted_field="gone", subjects={"ticket": "id"})


def _tell(rig):
    """One notifier has had the notices, and another has not."""
    notices.review(rig.core, 60)
    with pytest.raises(RetryableError):
        notices.deliver(rig.work("notify"), "", {"mail": str, "chat": int}, since=0)


def _wait_and_withdraw(rig):
    """The request that waits is for someone without data, so that the day on which it begins changes nothing."""
    terms = Terms.of(None, None, None, None, "14d")
    _, wrong = (rig.core.requests.erase(rig.work().actor, {"email": address(name)}, terms) for name in ("una", "kit"))
    rig.core.waiting.withdraw(wrong.id, "test", "Wrong person")


def _backups(world):
    return {"backup_days": 3650, "backup_folder": world.area.files("backups/")}


def _leave_unfinished(rig, items):
    purging.fill(rig.shop, "visits", "email text", address("ada"), address("zoé"))
    purging.plan(rig, purging.table("visits", email="email"))
    tracking.begin(rig, table("customers"), table("late"), task="killed")
    rig.warehouse.run("INSERT INTO late SELECT id, email FROM customers")
    revoke(rig, items["lee"])
    rig.delete()
    tracking.lapse(rig)
    with rig.core._db.write(Lock.EXCLUSIVE) as tx:
        transitions.take_on_trust(tx, IdSet([items["sam"]]))
        Revocations(tx).enqueue(revocation.begin(tx, rig.work().actor, Action.REVOKED), IdSet([items["sam"]]))
