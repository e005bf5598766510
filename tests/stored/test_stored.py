"""What each release has stored must work in this version. Never edit those files to make a test pass."""

import json
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.erasure import notices, requesting
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.erasure.purge import backups
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import Setup
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline.filter import apply_filter
from airflow_provider_dgs.quality import checking
from tests.stored import story
from tests.stored.archive import KINDS, World, local_paths
from tests.stored.story import PEOPLE, VALUES, address
from tests.support import exports, holds, purging
from tests.support.catalogs import EMAIL, catalog_of, found, sources, stored
from tests.support.layout import all_copies, item_ids
from tests.support.restoring import recheck
from tests.support.rig import settings_for
from tests.support.waiting import END_WAITS

RELEASES = sorted(each for each in Path(__file__).parent.glob("[0-9]*"))


def ledgers_of(releases):
    return [pytest.param(each / kind, id=f"{each.name}-{kind}") for each in releases for kind in KINDS]


FIRST_RELEASE = pytest.mark.parametrize("old", ledgers_of(RELEASES[:1]), indirect=True)
LATER_RELEASES = pytest.mark.parametrize("old", ledgers_of(RELEASES[1:]), indirect=True)


@pytest.fixture(params=ledgers_of(RELEASES))
def old(request, new_database, new_bucket, tmp_path):
    """A rig on a release's ledger after `dgs db migrate`, with its `area` and its `notes`."""
    world = World(request.param.name, new_database, new_bucket, tmp_path)
    notes = world.load(request.param)
    settings = settings_for(world.databases["ledger"], subject_secret=world.secret)
    with closing(Ledger(settings, unlock=False)) as db:
        db.setup.migrate()
        db.setup.finish_migration()
    with closing(world.open()) as rig:
        rig.area, rig.notes = world.area, notes
        yield rig


def schema_of(rig):
    if rig.ledger_database.kind == "sqlite":
        return sorted(rig.sql("SELECT name, sql FROM sqlite_master"))
    own, space = "current_schema()", "CAST(current_schema() AS regnamespace)"
    queries = [
        f"""SELECT table_name, column_name, data_type, is_nullable, column_default, collation_name
            FROM information_schema.columns WHERE table_schema = {own}""",
        f"SELECT indexdef FROM pg_indexes WHERE schemaname = {own}",
        f"SELECT conname, contype FROM pg_constraint WHERE connamespace = {space}",
        f"SELECT proname, prosrc FROM pg_proc WHERE pronamespace = {space}",
    ]
    return [sorted(rig.sql(query)) for query in queries]


def whereabouts(rig):
    """Who is in each store, by a look at the store itself."""
    ids = {name: rig.warehouse.column(name, "id") for name in ("customers", "typed", "joined", "late")}
    ids["mailing"] = rig.warehouse.column("mailing WHERE email LIKE '%@%'", "id")
    ids["accounts"] = rig.warehouse.column("accounts WHERE email IS NOT NULL", "id")
    ids |= {name: rig.area.ids(name) for name in ("people.csv", "export/")}
    return {name: sorted(PEOPLE[int(each)] for each in own) for name, own in ids.items()}


def test_a_ledger_migrates_to_a_new_ones_schema_with_its_history_and_catalog(old, new_rig):
    new = new_rig(old.ledger_database.kind)
    assert schema_of(old) == schema_of(new)
    assert [[each.item_id, each.action] for each in old.ledger().history(range(1, 100))] == old.notes["history"]
    catalog_of(new).load(old.notes["catalog"])
    for catalog in map(catalog_of, (old, new)):
        assert {EMAIL, stored("customers", "email")} <= set(found(catalog, "tags:pii"))
        assert sources(catalog, stored("customers", "email")) == {EMAIL: "copied"}
        assert found(catalog, "owner.team:sales") == [EMAIL]
        assert catalog.settings().rules[0].tags == ["contact"]
    result = checking.check(old.work("check"), "Rules = [RowCount = max(last(3))]", SqlTable("shop", "people"))
    assert result.score == 1


def test_its_batches_are_read_and_passed_on(old):
    handles, unrevoked = old.notes["handles"], ["kit", "sam", "zoé"]
    for name in ("people", "in_objects"):
        assert [item["email"] for item in old.items(handles[name])] == list(map(address, unrevoked))
    assert [{name: item[name] for name in VALUES} for item in old.items(handles["typed"])] == [VALUES] * 3
    (again,) = apply_filter(old.work("filter"), handles["people"], "f", "ALLOW")
    for masked in (handles["masked"], again.model_dump()):
        assert [(item["name"], item["email"]) for item in old.items(masked)] == [(name, "x") for name in unrevoked]
    old.write(handles["in_objects"], "more")
    assert old.warehouse.column("more", "name") == unrevoked


def test_it_erases_and_finishes_what_was_under_way(old):
    records = {int(key): name for key, name in old.notes["service"].items()}
    before = whereabouts(old)
    assert all({"kit", "noor", "sam", "zoé"} <= set(there) for there in before.values())
    request = old.ledger().erase({"customer": 2}).id
    story.maintain(old, records)
    assert whereabouts(old) == {store: ["noor", "zoé"] for store in before}
    holds.release(old, 1)
    story.maintain(old, records)
    assert whereabouts(old) == {store: ["zoé"] for store in before}
    assert list(records.values()) == ["zoé"]
    assert purging.maintain(old) == []
    assert (old.shop.column("leads", "email"), old.shop.column("visits", "email")) == ([], [address("zoé")])
    assert old.ledger().statuses([old.notes["items"]["kit"]]).popitem()[1] == "DELETED"
    # Those who were erased stay out of later loads.
    again = old.read("people", subjects={"email": "email"})
    assert [item["name"] for item in old.items(again)] == ["sam", "lee", "zoé"]
    certificate = signing.verify(
        issuing.of_request(old.core, request), signing.parse_public_key(old.notes["public_key"])
    )
    assert [entry["kind"] for entry in certificate["remaining"]] == ["purge_backups"]


def test_its_products_retention_period_still_applies_and_can_be_withdrawn(old):
    def dated():
        return len({copy.item for copy in all_copies(old, "mailing")}.intersection(item_ids(old, "expires_at > 0")))

    assert found(catalog_of(old), "data_product.data_product_status:launched") == [stored("mailing")]
    assert dated() == 3  # Kit's, Sam's and Zoé's
    catalog_of(old).untag(stored("mailing"), templates=["data_product"])
    old.ledger().expire()
    assert dated() == 0


def test_it_knows_an_erased_row_that_comes_back_and_restores_a_purges_backups(old):
    old.warehouse.run(f"INSERT INTO customers VALUES (1, '{address('ada')}', 'ada')")
    result = recheck(old)
    in_doubt = 3 if old.warehouse.has_table("guests") else 1  # later stories leave two copies of Ivy's key in doubt
    assert (result["removed"], result["doubtful"]) == (1, in_doubt)
    assert "ada" not in whereabouts(old)["customers"]
    old.ledger().lift_suppression({"email": address("max")})
    backups.restore(old.work("restore"), purging.backups(old), "tester", preview=False)
    in_files = sorted(row["email"] for row in old.area.rows("leads/"))
    assert old.shop.column("leads", "email") == in_files == [address("kit"), address("max")]


@LATER_RELEASES
def test_its_access_package_opens_and_its_waiting_request_begins(old):
    old.sql("UPDATE dgs_exports SET expires_at = expires_at * 2")  # however long ago the release was
    ((request,),) = old.sql("SELECT id FROM dgs_exports")
    package = exports.download(old, request)
    assert [row["email"] for row in package.rows["customers"]] == [address("kit")]
    assert address("sam") not in package.text

    old.shop.run(f"INSERT INTO people VALUES (8, '{address('una')}', 'una')")
    old.sql(END_WAITS)
    requesting.begin_ready(old.work("get_revoked"))
    names = {item["name"] for item in old.items(old.read("people", subjects={"email": "email"}))}
    assert names & {"kit", "una"} == {"kit"}  # whose request was withdrawn


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
def test_a_certificate_and_its_page_are_verified(release):
    notes, text, page = (
        (release / "postgresql" / name).read_text("utf-8")
        for name in ("notes.json", "certificate.json", "certificate.html")
    )
    key, certificate = signing.parse_public_key(json.loads(notes)["public_key"]), json.loads(text)
    assert signing.verify(text, key) == signing.verify(page, key) == certificate
    assert (certificate["request"]["reference"], certificate["outcome"]) == ("T-1", "complete_with_exceptions")
    with pytest.raises(InvalidError, match="changed after it was signed"):
        signing.verify({**certificate, "outcome": "complete"}, key)


def test_the_story_for_the_next_release_fills_every_table(new_database, tmp_path):
    assert RELEASES
    story.tell(world := World("sqlite", new_database, None, tmp_path))
    ledger = world.databases["ledger"]
    empty = {name for name in sa.inspect(ledger.engine()).get_table_names() if not ledger.rows(name, "1")}
    # A cache for large ledgers, a note that each deleter writes anew, and what lasts only while a hold is placed.
    # Privileges are granted, and routes to clusters kept, only for PostgreSQL.
    # Spellings are kept only for hashes of 0.1.0. The others are work that maintenance finishes.
    passing = {"dgs_spellings", "dgs_link_reviews", "dgs_request_sources", "dgs_sightings", "dgs_inspection_rests"}
    passing.add("dgs_batch_waits")  # which a writer ends
    assert empty - passing == {"dgs_census", "dgs_held_back", "dgs_held_frontier", "dgs_access_grants", "dgs_routes"}


def test_no_stored_file_names_a_folder_of_the_machine_that_made_it():
    assert [found for release in RELEASES for found in local_paths(release)] == []


@FIRST_RELEASE
def test_coverage_calls_nothing_covered_that_stays_or_is_not_on_record(old):
    (catalog := catalog_of(old)).tag(stored("accounts", "id"), "pii")
    assert {gap.dataset: [(each.code, each.fields) for each in gap.reasons] for gap in catalog.coverage().entries} == {
        "database=shop,table=people": [("source", ["email"])],
        stored("accounts"): [("not_blanked", ["id"])],
        stored("mailing"): [("uncounted_rows", ["email"])],
        "service=crm": [("no_deleter", ["email"])],
    }
    old.erase(customer=2)
    assert [store for store, there in whereabouts(old).items() if "kit" in there] == []
    assert (2 in old.warehouse.column("accounts", "id"), address("kit") in old.shop.column("people", "email")) == (
        True,
        True,
    )


@pytest.fixture
def all_closed(monkeypatch):
    """Closes the release's requests, long after their due date, before the ledger is migrated."""
    migrate = Setup.migrate

    def close_and_migrate(setup):
        with setup._db.write() as tx:
            tx.run("UPDATE dgs_requests SET closed_at = at, due = '2020-01-01'")
        return migrate(setup)

    monkeypatch.setattr(Setup, "migrate", close_and_migrate)


@FIRST_RELEASE
def test_requests_that_closed_before_the_upgrade_are_not_told_of(all_closed, old):
    notices.review(old.core, None)
    assert old.core.requests.count("closed") == 3
    assert notices.unannounced(old.core, "", lambda _: ()) == []
