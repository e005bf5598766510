"""Hashes that release 0.1.0 stored: its spellings, its placeholders, and its links without kinds."""

import unicodedata
from contextlib import contextmanager
from uuid import UUID

import pyarrow as pa
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

from airflow_provider_dgs import PurgeTarget
from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrations.versions import r0012_identity, r0018_stored_sources, r0026_packed_subjects
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.subjects import hashing
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.requests import Terms
from tests.support import holds, purging
from tests.support.files import OnDisk
from tests.support.identities import Shop
from tests.support.interruptions import inject
from tests.support.ledgers import new, states

PHONE, PLAIN_PHONE = "+1 202-555-0143", "+12025550143"
SHARP, DOUBLE, KIT, OLD, NONE = "kit@maße.test", "kit@masse.test", "kit@x.test", "old@x.test", "noemail@x.test"
ADDED = {
    "dgs_request_subjects": ["state", "people", "confirmed", "spelling", "former"],
    "dgs_held_subjects": ["former"],
    "dgs_legal_holds": ["awaits_links"],
    "dgs_ledger": ["former_items", "former_placeholders"],
}


def as_released(kind, value):
    text = unicodedata.normalize("NFC", str("" if value is None else value).strip())
    return text.casefold() if kind == "email" else text


@contextmanager
def before_the_upgrade(rig):
    """Hash as 0.1.0 did. Afterwards, take out all that it did not store, and migrate."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashing, "normal_value", as_released)
        patch.setattr(hashing, "_plain_texts", lambda _, column: pa.chunked_array([pa.nulls(len(column), pa.string())]))
        patch.setattr(hashing, "each_value", lambda _, value: [value])
        yield
    with rig.core._db.migration() as tx:
        tx.run("DROP INDEX ix_dgs_request_subjects_state")
        for table in ("dgs_link_buckets", "dgs_link_kinds", "dgs_link_reviews", "dgs_spellings", "dgs_request_sources"):
            tx.run(f"DROP TABLE {table}")
        for table, column in ((table, column) for table, columns in ADDED.items() for column in columns):
            tx.run(f"ALTER TABLE {table} DROP COLUMN {column}")
        with Operations.context(MigrationContext.configure(tx.connection)):
            r0012_identity.upgrade()
            r0018_stored_sources.upgrade()
            r0026_packed_subjects.pack_links()
    rig.close()
    rig.core = Ledger(rig.core.settings)


def old_request(rig, asked, **linked):
    """Record a request for one subject as 0.1.0 did, with the subjects that one hop reached."""
    (via,), hashes = rig.core.subjects.named(asked).hashes, rig.core.subjects.named(linked).hashes
    with rig.core._db.write() as tx:
        request = revocation.begin(tx, rig.work().actor, Action.ERASED)
        request_records.create(tx, request, Terms(), asked, 1)
        request_records.add_subjects(tx, request, [(via, via)])
        request_records.add_subjects(tx, request, [(one, via) for one in hashes])
        tx.run(
            "INSERT INTO dgs_suppressions SELECT hash, via, request FROM dgs_request_subjects WHERE request = :id",
            id=request,
        )


def is_kept_out(rig, **given):
    return states(rig.ledger(), new(rig.ledger(), subjects=given)) == ["REVOKED"]


@pytest.mark.extended
def test_a_request_finds_old_items_and_links_and_no_one_else_in_new_data(rig):
    shop = Shop(rig, "tracked")
    with before_the_upgrade(rig):
        shop.add("calls", "customer phone", {1: ("1", PHONE)}).add("customers", "customer email", {2: ("2", SHARP)})
        shop.add("orders", "customer", {1: "1", 2: "2", 3: "3"}).add("signups", "email", {1: SHARP})
    shop.add("later", "email", {1: SHARP, 2: DOUBLE})
    made = shop.erase(phone=PHONE, email=SHARP)
    assert shop.left() == {"calls": [], "customers": [], "orders": [3], "signups": [], "later": [2]}
    assert (made.unmatched_subjects, made.linked_subjects, is_kept_out(rig, email=DOUBLE)) == (0, 2, False)


def test_a_request_finds_the_usual_old_spellings_of_a_uuid_and_a_domain(rig):
    token = UUID(int=0xABCDEF)
    with before_the_upgrade(rig):
        ids = [new(rig.ledger(), subjects={"token": each}) for each in (token.hex, token.hex.upper(), str(token))]
        ids += [new(rig.ledger(), subjects={"email": each}) for each in ("kit@xn--bcher-kva.test", SHARP)]
    rig.ledger().erase({"token": token, "email": ["kit@bücher.test", "kit@xn--mae-6ka.test"]})
    assert states(rig.ledger(), *ids) == ["REVOKED"] * 5


@pytest.mark.extended
def test_a_reload_ties_old_hashes_to_new_ones_without_making_anyone_look_shared(rig):
    shop, token = Shop(rig, "tracked"), "0A1B2C3D00004000800000000000ABCD"
    with before_the_upgrade(rig):
        shop.add("customers", "token email", {1: (token, SHARP)}).add("orders", "token", {1: token})
        shop.add("calls", "phone", {1: PHONE})
    shop.load("customers").add("phones", "phone", {1: PHONE}).add("later", "email", {1: DOUBLE})
    shop.erase(email=DOUBLE.replace("kit", "ada"), phone=PLAIN_PHONE)
    assert shop.erase(email="kit@xn--mae-6ka.test").awaiting_confirmation == []
    assert shop.left() == {"customers": [], "orders": [], "calls": [], "phones": [], "later": [1]}


@pytest.mark.extended
def test_old_requests_keep_out_and_purge_their_people_until_they_are_lifted(rig, tmp_path):
    with before_the_upgrade(rig):
        old_request(rig, {"phone": PHONE}), old_request(rig, {"email": SHARP})
    shop, disk = Shop(rig, "purged"), OnDisk(tmp_path / "lake")
    shop.add("calls", "phone", {1: PHONE, 2: "+1 202-555-0199"}).add("signups", "email", {1: SHARP, 2: KIT}).maintain()
    disk.put("a.csv", f"id,phone,email\n1,{PHONE},\n2,,{SHARP}\n3,,{KIT}\n")
    purging.purge(rig, PurgeTarget(disk.files("a.csv"), subjects={"phone": "phone", "email": "email"}))
    assert (shop.left(), disk.ids()) == ({"calls": [2], "signups": [2]}, ["3"])
    given = [{"phone": PHONE}, {"phone": PLAIN_PHONE}, {"email": SHARP}]
    assert [is_kept_out(rig, **each) for each in given] == [True] * 3
    assert rig.ledger().lift_suppression({"phone": PHONE, "email": SHARP}) >= 2
    assert [is_kept_out(rig, **each) for each in given] == [False] * 3


def test_a_new_request_does_not_reach_someone_whom_the_old_spelling_confused_with_its_subject(rig):
    with before_the_upgrade(rig):
        new(rig.ledger(), subjects={"email": KIT})
    shop = Shop(rig).add("signups", "email", {1: SHARP, 2: DOUBLE})
    shop.erase(email=DOUBLE)
    assert shop.load("signups").keys("signups") == [1]


@pytest.mark.extended
def test_an_old_hold_covers_new_data_and_a_new_hold_old_data(rig):
    shop = Shop(rig)
    with before_the_upgrade(rig):
        holds.place(rig, phone=PHONE, email=SHARP)
        shop.add("logins", "login", {1: "\u200bkit", 2: "ada"})
    holds.place(rig, login="\u200bkit")
    shop.add("calls", "phone", {1: PHONE}).add("signups", "email", {1: SHARP})
    shop.erase(phone=PLAIN_PHONE, email=SHARP, login=["kit", "ada"])
    assert [rig.warehouse.column(name, "id") for name in shop.kinds] == [[1]] * 3
    assert [rig.shop.column(name, "id") for name in ("calls", "signups")] == [[1]] * 2


@pytest.mark.extended
@pytest.mark.parametrize("dummy", ["N/A", NONE])
def test_old_placeholders_and_shared_values_delete_and_suppress_nobody(rig, dummy):
    shop = Shop(rig)
    with before_the_upgrade(rig):
        shop.add("customers", "customer email", {n: (str(n), dummy) for n in range(1, 5)})
        shop.add("signups", "email", {1: dummy})
        old_request(rig, {"customer": 1}, email=dummy)
        old_request(rig, {"phone": "n/a"}, customer=[3, 4])
    assert [is_kept_out(rig, customer=n) for n in (1, 3)] + [is_kept_out(rig, email=dummy)] == [True, False, False]
    shop.erase(customer=2)
    assert rig.shop.column("customers", "id") == [3, 4]
    assert shop.load("customers").left() == {"customers": [3, 4], "signups": [1]}


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["account", "guest"])
def test_old_links_are_followed_to_their_end_and_a_shared_address_waits(rig, kind):
    shop = Shop(rig, "tracked")
    with before_the_upgrade(rig):
        shop.add("customers", "customer email", {1: ("1", KIT), 2: ("1", OLD), 3: ("3", NONE), 4: ("4", NONE)})
        shop.add("guests", f"customer {kind}", {1: ("1", "g1")}).add("events", kind, {1: "g1", 2: "g2"})
        shop.add("signups", "email", {1: OLD})
    made = shop.erase(email=[KIT, NONE])
    assert made.awaiting_confirmation == [2]
    if kind == "guest":  # customer 1 may be a guest id that two people used, until a reader shows its kind
        assert (shop.keys("signups"), shop.verdict(made)[1]["shared"]) == ([1], 1)
        shop.add("again", "customer email", {1: ("1", KIT), 2: ("1", OLD)}).add(
            "more", "customer guest", {1: ("1", "g1")}
        )
        shop.maintain()
        del shop.kinds["again"], shop.kinds["more"]
    assert shop.left() == {"customers": [3, 4], "guests": [], "events": [2], "signups": []}


@pytest.mark.extended
@pytest.mark.parametrize("has_new_rows", [False, True])
@pytest.mark.parametrize(("kind", "value", "count"), [("customer", "0", 30), ("device", "tablet", 2)])
def test_old_links_do_not_lead_through_a_dummy_id_or_a_shared_device(rig, kind, value, count, has_new_rows):
    shop, people = Shop(rig, "tracked"), {n: f"g{n}@x.test" for n in range(count)}
    with before_the_upgrade(rig):
        shop.add("orders", f"email {kind}", {n: (email, value) for n, email in people.items()})
        shop.add("signups", "email", people)
    if has_new_rows:
        shop.add("later", f"email {kind}", {1: (people[0], value)})
    shop.erase(email=people[0])
    assert shop.keys("signups") == list(people)[1:]


def test_the_upgrade_does_not_widen_an_old_request_through_a_dummy_id(rig):
    shop, people = Shop(rig), {n: f"g{n}@x.test" for n in range(30)}
    with before_the_upgrade(rig):
        shop.add("orders", "email customer", {n: (email, "0") for n, email in people.items()})
        shop.add("signups", "email", people)
        old_request(rig, {"email": people[0]}, customer="0")
    shop.maintain()
    assert set(people) - {0} <= {*rig.warehouse.column("signups", "id")} & {*rig.shop.column("signups", "id")}


@pytest.mark.extended
def test_the_upgrade_follows_an_old_holds_links_to_their_end(rig):
    shop = Shop(rig, "tracked")
    with before_the_upgrade(rig), pytest.MonkeyPatch.context() as patch:
        shop.add("customers", "customer email", {1: ("1", KIT)}).add("guests", "customer guest", {1: ("1", "g1")})
        shop.add("events", "guest", {1: "g1", 2: "g2"})
        inject(patch, "identity.follow_link", lambda *_: [])  # no further than the address
        holds.place(rig, email=KIT)
        patch.undo()
    shop.erase(guest=["g1", "g2"])
    assert rig.warehouse.column("events", "id") == [1]


def test_an_old_text_of_several_addresses_is_found_by_each_after_a_reload(rig):
    shop, both = Shop(rig, "tracked"), f"{KIT}; {OLD}"
    with before_the_upgrade(rig):
        shop.add("monday", "email", {1: both, 2: NONE})
    shop.add("tuesday", "email", {1: both, 2: NONE}).erase(email=KIT)
    assert shop.left() == {"monday": [2], "tuesday": [2]}
