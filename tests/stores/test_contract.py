"""What the provider relies on in a kind of store. Each test runs on every kind that declares the ability it needs."""

import json
from dataclasses import replace

import pytest

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Deleted, Location
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Crawl, Delete, Describe, Examine, Find, Query, Read, StoreKind, Write
from airflow_provider_dgs.stores.base import QueryError
from airflow_provider_dgs.stores.tracking import Track
from airflow_provider_dgs.testing import ResourceContract
from tests.support import jars
from tests.support.engines import KEEPING_HISTORY
from tests.support.store_cases import CASES, Case
from tests.support.writing import put, remove, revoke, statuses

ABILITIES = (Read, Describe, Query, Write, Track, Find, Examine, Delete)


class LostLock(Exception):
    pass


def lost_lock():
    raise LostLock


def pytest_generate_tests(metafunc):
    if needs := getattr(metafunc.cls, "needs", None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(registry.KINDS, "jar", jars.REGISTRATION)
            able = [name for name, _ in registry.kinds_with(needs)]
        metafunc.parametrize("case", [case for name in able for case in CASES.get(name, ())], indirect=True)


@pytest.fixture
def case(request):
    return Case(request, request.param)


@pytest.fixture
def filled(case):
    """It has the rows of Kit and Sam, if it can be written."""
    if registry.find(Write, case.described):
        case.write([case.record("kit", "first"), case.record("sam", "second")])
    return case


def texts(case, rows):
    values = {row[case.key[0]]: row[case.field] for row in rows}
    return {key: value.decode() if isinstance(value, bytes) else value for key, value in values.items()}


def test_every_registered_kind_has_a_case():
    assert {name for name, cases in CASES.items() if cases} == set(registry.KINDS)


def test_whatever_can_be_written_can_be_deleted_and_looked_for():
    assert all(isinstance(kind, Delete) and isinstance(kind, Find) for _, kind in registry.kinds_with(Write))


def test_a_kind_that_names_its_locations_passes_for_no_table_or_plug_in():
    kinds = ("jar", "snowflake", "file")
    assert [registry.name_of(Location(kind, "host:1", "db", "", "t")) for kind in kinds] == ["jar", "table", "files"]
    assert [registry.name_of(Location(kind, "", "", "", "t")) for kind in ("jar", "shelf")] == ["jar", "plugin"]


def test_stored_descriptions_name_their_kind_unless_they_never_did():
    table, files, jar = SqlTable("shop", "t"), Files("/data/t.csv"), jars.Jar(path="/data/jar", key="id")
    assert [registry.dump(table), registry.dump(files)] == [{"conn_id": "shop", "table": "t"}, {"url": "/data/t.csv"}]
    assert [registry.load(json.loads(json.dumps(registry.dump(each)))) for each in (table, files, jar)] == [
        table,
        files,
        jar,
    ]
    with pytest.raises(InvalidError, match="no kind of store named 'newer'"):
        registry.load({**registry.dump(jar), "dgs_store": "newer"})


class TestEveryKind:
    needs = StoreKind

    def test_an_ability_that_it_lacks_is_refused(self, case):
        for ability in ABILITIES:
            if kind := registry.find(ability, case.described):
                assert registry.require(ability, case.described) is kind
            else:
                with pytest.raises(InvalidError, match="cannot be used this way, because target must be a SqlTable"):
                    registry.require(ability, case.described, "target")


def test_an_external_is_deleted_from_only_by_its_own_function(request):
    case = Case(request, "external")
    kit, _ = case.service.write([{"id": "kit", "name": "first"}, {"id": "sam", "name": "second"}])
    revoke(case.rig, kit)
    case.rig.delete()
    assert (statuses(case.rig, kit), len(case.service.records)) == (["REVOKED"], 2)
    case.service.delete()
    assert (statuses(case.rig, kit), case.service.records) == (["DELETED"], {"sam": "second"})


class TestRead:
    needs = Read

    @pytest.mark.sampled
    def test_detection_gets_the_rows_that_a_reader_does(self, filled):
        read = texts(filled, filled.rig.items(filled.rig.read(filled.described)))
        assert read["kit"] == "first"
        if filled.field == "content":
            with pytest.raises(InvalidError, match="needs columns"):
                next(filled.kind(Read).sample(filled.rig, filled.described, 10, 10))
        else:
            sampled = filled.kind(Read).sample(filled.rig, filled.described, 10, 1)
            assert texts(filled, (row for each in sampled for row in to_rows(each.rows))) == read


class TestDescribe:
    needs = Describe

    def test_it_has_a_site_fields_and_an_extent(self, filled):
        kind, rig = filled.kind(Describe), filled.rig
        schema = kind.describe(rig, filled.described)
        (crawled,) = kind.crawl(rig, filled.described, Crawl((), False, lambda *_: None))
        assert schema.site.location == crawled.site.location == filled.locate()
        assert set(schema.fields) == set(crawled.fields) == {*filled.key, filled.field, *filled.own_fields}
        assert (kind.extent(rig, filled.described).rows, any(kind.narrowing(filled.described))) == (2, False)


class TestQuery:
    needs = Query

    @pytest.mark.matrix
    def test_a_snapshot_sees_no_later_change_and_makes_none(self, filled):
        with filled.kind(Query).open_snapshot(filled.rig, {"t": filled.described}) as snapshot:
            assert (snapshot is not None) == (filled.locate().kind == "postgresql")
            for name, _ in snapshot.datasets.values() if snapshot else ():
                assert snapshot.run(f"SELECT count(*) FROM {name}")[1] == [(2,)]
                filled.rig.warehouse.run("DELETE FROM t")
                with pytest.raises(QueryError, match="tried to write"):
                    snapshot.run(f"DELETE FROM {name} RETURNING id")
                assert snapshot.run(f"SELECT count(*) FROM {name}")[1] == [(2,)]


class TestWriteAndDelete(ResourceContract):
    """The tests that plug-ins' authors get, and more."""

    needs = Write
    #: A file cannot be a folder too.
    keys = tuple(key.replace("kit/", "sam/") for key in ResourceContract.keys)

    @pytest.fixture
    def resource(self, case):
        return case.create()

    @pytest.fixture
    def lose_store(self, case):
        return case.lose

    def record(self, resource, key, text="first"):
        return resource.record(key, text or "-")

    @pytest.mark.extended
    def test_the_deleter_can_build_it_again(self, resource):
        """From what the ledger keeps, which is JSON."""
        self._fill(resource)
        resource.recorded = replace(resource.recorded, options=json.loads(json.dumps(resource.recorded.options)))
        assert registry.kind_of(resource.recorded) is resource.kind(Write)
        assert resource.recorded.location == resource.locate()
        forgets = resource.locate().kind not in KEEPING_HISTORY
        assert resource.erase(list(self.keys)) == Deleted({}, verified=forgets, versions_until=None)

    @pytest.mark.sampled
    def test_nothing_changes_once_the_lock_is_lost(self, filled):
        for change in (
            lambda: filled.write([filled.record("kit", "new")], lost_lock),
            lambda: filled.erase(["sam"], lost_lock),
        ):
            with pytest.raises(LostLock):
                change()
        assert texts(filled, filled.read()) == {"kit": "first", "sam": "second"}

    @pytest.mark.sampled
    def test_nothing_is_deleted_from_a_lost_store(self, filled):
        filled.lose()
        try:
            failed = filled.erase(["kit"]).failed
        except Exception:
            failed = {"kit": "it could not be opened"}
        assert list(failed) == ["kit"]

    def test_its_names_are_its_own(self, filled):
        kind, location = filled.kind(Write), filled.locate()
        other = replace(location, name=location.name.rstrip("/") + "2")
        assert registry.contains(location, location)
        assert (registry.contains(location, other), registry.contains(other, location)) == (False, False)
        assert kind.lineage_name(location, lambda: None) != kind.lineage_name(other, lambda: None)
        assert kind.entity(location) != kind.entity(other)

    @pytest.mark.sampled
    @pytest.mark.matrix
    def test_a_revocation_reaches_it_and_what_was_read_from_it(self, case):
        kit, sam = put(case.rig, [case.record("kit", "first"), case.record("sam", "second")], case.described)
        case.rig.write(case.rig.read(case.described), SqlTable("shop", "derived", key=case.key))
        if case.keeps_versions:
            revoke(case.rig, kit)
            case.rig.delete()
            assert statuses(case.rig, kit) == ["REVOKED"]
            case.rig.prune(delay=3600)
        remove(case.rig, kit)
        assert texts(case, case.read()) == {"sam": "second"}
        assert (case.rig.shop.column("derived", case.key[0]), statuses(case.rig, sam)) == (["sam"], ["STORED"])


class TestExamine:
    needs = Examine

    @pytest.mark.matrix
    def test_it_shows_the_rows_at_some_places_and_no_others(self, filled):
        with filled.examine() as examiner:
            assert {place for page in examiner.places() for place in page} == {"kit", "sam"}
            assert examiner.present(["kit", "ada"], wait=False) == {"kit"}
            seen = examiner.look(["kit", "ada"], [filled.field])
            assert (seen.places, seen.values[filled.field].cast("string").to_pylist()) == (["kit"], ["first"])
            assert [(row.place, b"first" in row.content) for row in examiner.rows(["kit", "ada"])] == [("kit", True)]
            assert sorted(row.place for row in examiner.rows(None)) == ["kit", "sam"]

    @pytest.mark.sampled
    def test_a_digest_follows_its_row_alone(self, filled):
        def digests():
            with filled.examine() as examiner:
                return examiner.digests(["kit", "sam", "ada"], examiner.columns)

        before = digests()
        filled.write([filled.record("kit", "new")])
        assert {place: digest == before[place] for place, digest in digests().items()} == {"kit": False, "sam": True}

    def test_it_refuses_another_place_than_the_one_on_record(self, filled):
        filled.recorded = replace(filled.recorded, location=replace(filled.recorded.location, server="elsewhere"))
        with pytest.raises(DgsError, match="now leads to"), filled.examine():
            pass


class TestTrack:
    needs = Track

    def test_a_scan_gives_the_places_that_its_key_as_a_source_does(self, filled):
        kind, (key,) = filled.kind(Track), filled.key
        *_, source = kind.source_key(filled.rig, filled.described, {key: key})
        source = kind.source_key_type.model_validate_json(source.model_dump_json())
        with kind.open_scanner(filled.rig, filled.described) as scanner:
            (page,) = scanner.scan([key], scanner.baseline(), 10)
        assert (scanner.location, sorted(page.places)) == (filled.locate(), ["kit", "sam"])
        assert source.reads(filled.recorded)
        assert list(source.places(filled.recorded, source.keys(page.fields)).values()) == list(page.places)
