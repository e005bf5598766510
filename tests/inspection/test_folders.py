"""Inspecting folders on disks and in buckets: all that is there is searched, or is counted as unreadable."""

import gzip
import io
import json
import os
import random
import zipfile
from datetime import date
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.files.kind import FilesKind
from airflow_provider_dgs.stores.inspecting import KnownFields, SearchPlan, UnreadableError
from airflow_provider_dgs.stores.seeking import Seeker, SoughtIndex
from tests.support import inspections
from tests.support.certificates import ADA, KIT, ask, certify, load, verdict
from tests.support.files import InBucket
from tests.support.interruptions import at
from tests.support.lakes import FORMATS, encode

PHONE, DEVICE = "+12025550143", "0a1b2c3d-1111-4222-8333-abcdef012345"
SOUGHT = {"email": {KIT}, "customer": {"42"}, "phone": {PHONE}, "device": {DEVICE}}
KNOWN = KnownFields({"buyer": {"customer"}}, {"customerid": {"customer"}, "email": {"email"}})
PDF = b"%PDF-1.7\n\x00\x9c\xff stream"


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite")


@pytest.fixture
def lake(rig, new_bucket):
    bucket = new_bucket(versioned=True)
    rig.storage["lake"] = bucket.options
    return InBucket(bucket)


@pytest.fixture(params=["disk", "lake"])
def area(request):
    return request.getfixturevalue(request.param)


class Search:
    """All the relations of an area. Each search also checks that a search by hash is offered what it finds."""

    def __init__(self, rig, described, sought=SOUGHT, written=None, **plan):
        kind, self.rows, self.unreadable = FilesKind(), [], None
        area = kind.area_of_written(written) if written else kind.area_around(described, None)
        plan = SearchPlan(KNOWN, written=written, **plan)
        with kind.open_inspector(rig, area) as inspector:
            self.relations = inspector.relations()
            for relation in self.relations:
                offered, start = set(), len(self.rows)
                try:
                    self.rows.extend(inspector.search(relation, sought, plan))
                except UnreadableError as error:
                    self.unreadable = str(error)
                try:
                    for name, values in inspector.identifiers(relation, set(sought), plan):
                        offered.update((name, normal_value(name, value)) for value in values)
                except UnreadableError:
                    assert self.unreadable
                exact = (each for row in self.rows[start:] for each in row.occurrences if each.manner != "near")
                assert offered >= {each[1:3] for each in exact}

    @property
    def found(self):
        """The file's last name, the field, the kind and the manner, once for each row."""
        return sorted(
            (row.file.name.rpartition("/")[2], each.field, each.kind, each.manner.value)
            for row in self.rows
            for each in row.occurrences
            for _ in range(row.rows)
        )


def search(rig, area, files, sought=SOUGHT, **options):
    for name, data in files.items():
        area.put(f"data/{name}", data)
    return Search(rig, area.files("data/", **options), sought)


def fields(rig, area, name, data, **options):
    """What one file has, which must be readable."""
    done = search(rig, area, {name: data}, **options)
    assert done.unreadable is None
    return [each[1:] for each in done.found]


@pytest.mark.sampled
@pytest.mark.parametrize("format", FORMATS)
def test_rows_are_judged_by_field(rig, area, format):
    rows = [{"Customer ID": n, "visits": 42, "contact": f"ni{KIT}", "note": "none"} for n in range(100, 400)]
    rows[7] |= {"Customer ID": 42, "contact": KIT.upper()}
    rows[9] |= {"note": f"call (202) 555-0143, or {DEVICE.upper()}"}
    done = search(rig, area, {f"a.{format}": encode(format, rows)})
    assert [each[1:] for each in done.found] == [
        ("Customer ID", "customer", "whole"),
        ("contact", "email", "whole"),
        ("note", "device", "inside"),
        ("note", "phone", "near"),
    ]
    assert [{each.value for each in row.beside} for row in done.rows] == [set(), {"109", f"ni{KIT}"}]
    assert done.unreadable is None


@pytest.mark.parametrize("format", ["parquet", "orc", "jsonl"])
def test_nested_fields_are_whole_only_where_a_purge_reaches(rig, disk, format):
    def row(number, address):
        user = {"customer_id": number, "tags": [address]}
        return {"user": user, "lines": [{"customer_id": number}], "raw": json.dumps({"email": address})}

    rows = [row(1, ADA), {"user": None, "lines": None, "raw": None}, row(42, KIT)]
    assert fields(rig, disk, f"a.{format}", encode(format, rows)) == [
        ("lines.customer_id", "customer", "inside"),
        ("raw.email", "email", "inside"),
        ("user.customer_id", "customer", "whole"),
        ("user.tags", "email", "inside"),
    ]


@pytest.mark.parametrize("key", ["buyer", "CustomerId", "customer_id_old", "customer_id_2"])
def test_an_id_is_found_under_each_known_key_of_json(rig, disk, key):
    rows = [{key: 420, "visits": 42}, {key: 42}]
    assert fields(rig, disk, "a.jsonl", encode("jsonl", rows)) == [(key, "customer", "whole")]


def test_every_type_of_parquet_is_searched(rig, disk):
    table = {
        "buyer": pa.array([None, Decimal("42.000")]),
        "customer_id": [7.5, 42.0],
        "bytes": [b"\xff", UUID(DEVICE).bytes],
        "uuid": pa.array([None, UUID(DEVICE).bytes], pa.uuid()),
        "map": pa.array([None, [(KIT, "x"), ("customer_id", "42")]], pa.map_(pa.string(), pa.string())),
        "category": pa.array([ADA, KIT]).dictionary_encode(),
        "pair": pa.array([[ADA, ADA], [ADA, KIT]], pa.list_(pa.string(), 2)),
        "far": pa.array([[{"at": 2**62}]] * 2, pa.list_(pa.struct({"at": pa.timestamp("us")}))),
        "day": [date(2024, 1, 1)] * 2,
    }
    assert [each[:2] for each in fields(rig, disk, "000000_0", encode("parquet", pa.table(table)))] == [
        *[("buyer", "customer"), ("bytes", "device"), ("category", "email"), ("customer_id", "customer")],
        *[("map", "email"), ("map.customer_id", "customer"), ("pair", "email"), ("uuid", "device")],
    ]


def test_all_under_the_folder_is_searched(rig, area):
    rows = f"id,email\n1,{KIT}\n"
    files = {
        "deep/er/a.csv.gz": gzip.compress(rows.encode()),
        "_temporary/0/b.csv": rows,
        ".dgs-draft-1": encode("parquet", [{"customer_id": 42}]),
        "c.csv.bak": rows,
        "run.log": f"sent to {ADA}\nsent to <{KIT}>\nfailed for {KIT}, customer 42\n",
        "export.json": json.dumps([{"buyer": 7}, {"buyer": 42}], indent=2),
        "titled.csv": f"Orders of {KIT}\n\nid,total\n1,2\n",
        f"letters/{KIT}.txt": "Dear customer",
        f"letters/ni{KIT}.txt": "",
        "_SUCCESS": "",
        ".a.csv.crc": b"crc\x00\xff",
    }
    area.put("other/a.csv", rows)
    done = search(rig, area, files)
    assert done.found == [
        (".dgs-draft-1", "customer_id", "customer", "inside"),
        ("a.csv.gz", "email", "email", "whole"),
        ("b.csv", "email", "email", "inside"),
        ("c.csv.bak", "email", "email", "whole"),
        ("export.json", "buyer", "customer", "inside"),
        (f"{KIT}.txt", "(file name)", "email", "inside"),
        ("run.log", "(content)", "email", "inside"),
        ("titled.csv", "(header)", "email", "inside"),
    ]
    (relation,) = done.relations
    assert (done.unreadable, relation.bytes) == (None, sum(map(len, files.values())))


def test_a_partition_gives_its_value_to_each_row(rig, area):
    files = {
        "customer_id=42/a.csv": "total\n1\n2\n",
        "customer_id=42/_SUCCESS": "",
        "customer_id=420/b.csv": f"total,note\n1,{KIT}\n",
        "email=kit%40example.test/_SUCCESS": "",
        "day=42/c.csv": "total\n1\n",
    }
    done = search(rig, area, files)
    assert done.found == [
        ("_SUCCESS", "email", "email", "inside"),
        *[("a.csv", "customer_id", "customer", "whole")] * 2,
        ("b.csv", "note", "email", "whole"),
    ]
    assert [each.value for row in done.rows for each in row.beside] == ["420"]


def test_an_empty_folder_that_is_named_after_someone_is_found(rig, disk):
    (disk.root / "data" / "customer_id=42").mkdir(parents=True)
    assert search(rig, disk, {}).found == [("", "customer_id", "customer", "whole")]


def test_old_versions_are_searched(rig, lake):
    for name in ("rewritten.csv", "deleted.csv"):
        lake.put(f"data/{name}", f"email\n{KIT}\n")
    lake.bucket.call("delete_object", Key="data/deleted.csv")
    found = search(rig, lake, {"rewritten.csv": f"email\n{ADA}\n"}).found
    assert found == [(name, "email", "email", "whole") for name in ("deleted.csv", "rewritten.csv")]


def test_a_file_that_is_replaced_after_the_listing_is_searched_as_it_is_then(rig, area):
    with at("inspection.files.open", lambda: area.put("data/a.csv", f"email\n{KIT}\n")):
        assert len(search(rig, area, {"a.csv": f"email\n{ADA}\n"}).found) == 1


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f"Ada Birch,London\n{KIT},x\n"),
        ("a.csv", f"buyer,{ADA}\n1,{KIT}\n"),
        ("a.jsonl", json.dumps({ADA: {"friend": KIT}})),
        ("a.jsonl", json.dumps({"u10071": {"customer_id": 42}})),
        ("a.parquet", encode("parquet", [{ADA: KIT}])),
        (f"{ADA}={KIT}/a.csv", "total\n1\n"),
    ],
)
def test_a_name_that_may_be_personal_is_no_field(rig, disk, name, data):
    assert [(field, manner) for field, _, manner in fields(rig, disk, name, data)] == [("(unnamed field)", "inside")]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.csv", f"buyer,{KIT}\n1,2\n"), ("a.jsonl", json.dumps({KIT: 1})), ("a.parquet", encode("parquet", [{KIT: 1}]))],
)
def test_a_name_is_searched(rig, disk, name, data):
    assert fields(rig, disk, name, data) == [("(header)", "email", "inside")]


@pytest.mark.parametrize("data", ['buyer,name\n8,"Bo\n42,Kit\n9,Cy"\n', 'name,buyer\nBo,8\n"Kit,42",\n'])
def test_a_row_inside_a_cell_is_found(rig, disk, data):
    assert fields(rig, disk, "a.csv", data) == [("buyer", "customer", "inside")]


def zipped(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", text)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "shows"),
    [
        ("secret.xlsx", zipped(KIT * 9), False),
        ("secret.pdf", PDF + f" ({KIT})".encode(), True),
        ("secret.png", b"\x89PNG\r\n\x1a\n\0\0", False),
        ("secret.csv", f"name,email\nZoë,{KIT}\n".encode("cp1252"), True),
        ("secret.csv", f"name,email\nZoe,{KIT}\n".encode("utf-16"), True),
        ("secret.csv", b"note\nx\n" + f"{KIT}\n".encode("utf-16-le"), True),
        ("secret.csv.gz", gzip.compress(b"id,email\n" * 99)[:-9], False),
        ("secret.parquet", encode("parquet", [{"id": 1}])[:-9], False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_text_is_counted_after_the_others_were_searched(rig, disk, name, data, shows):
    done = search(rig, disk, {name: data, "z.csv": f"email\n{KIT}\n", "a.csv": f"email\n{KIT}\n"}, {"email": {KIT}})
    assert [each[0] for each in done.found] == ["a.csv", *[name] * shows, "z.csv"]
    assert "except 1 file in a format that is no text" in done.unreadable
    assert "secret" not in done.unreadable


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", f"buyer,email\n1,{ADA}\n42,{KIT},extra\n"),
        ("a.csv", f"42,{KIT}\n"),
        ("a.csv", f'"buyer,email"\n"42,{KIT}"\n'),
        ("a.jsonl", f'{{"buyer": 1}}\n42,{KIT}\n'),
        ("a.jsonl", f'{{"buyer": 1}}\n{{"email": "{KIT}", "buyer": 4'),
    ],
)
def test_broken_rows_are_a_true_search_only_for_unmistakable_identifiers(rig, disk, name, data):
    for_address, for_all = search(rig, disk, {name: data}, {"email": {KIT}}), search(rig, disk, {})
    assert for_address.found == for_all.found == [(name, "(content)", "email", "inside")]
    assert for_address.unreadable is None
    assert "1 file with rows that cannot be parsed" in for_all.unreadable


def test_the_description_s_options_are_used_and_other_files_are_read_as_they_are(rig, disk):
    files = {
        "000000_0": "buyer;name\n42;Łukasz\n".encode("cp1250"),
        "commas.csv": "buyer,name\n42,Kit\n",
        "events.jsonl": '{"buyer": 42}',
        "README.txt": f"Notes\nask {KIT}; or me\n",
    }
    done = search(rig, disk, files, format="csv", encoding="cp1250", delimiter=";")
    assert [(name, field, manner) for name, field, _, manner in done.found] == [
        ("000000_0", "buyer", "whole"),
        ("README.txt", "(content)", "inside"),
        ("commas.csv", "buyer", "inside"),
        ("events.jsonl", "buyer", "inside"),
    ]
    assert done.unreadable is None


@pytest.mark.extended
def test_an_address_is_not_cut_where_a_long_line_is(rig, disk):
    line = f"ni{KIT} " * 130_000
    assert search(
        rig, disk, {"a.txt": line, "b.txt": line + KIT, "c.bin": b"\0" + line.encode()}, {"email": {KIT}}
    ).found == [("b.txt", "(content)", "email", "inside")]


def test_a_file_that_may_not_be_read_is_counted(rig, lake):
    rig.storage["lake"] = lake.bucket.anonymous(("s3:GetObject", "data/a.csv"))
    done = search(rig, lake, {"a.csv": "email\n", "b.csv": f"email\n{KIT}\n"})
    assert (len(done.found), "1 file that this connection may not read" in done.unreadable) == (1, True)


def test_a_link_is_counted_unless_it_leads_to_what_is_searched_anyway(rig, disk):
    disk.put("elsewhere/a.csv", f"email\n{KIT}\n")
    disk.put("data/a.csv", f"email\n{KIT}\n")
    for name, to in {"latest.csv": "a.csv", "loop": ".", "dangling": "nothing", "out": "../elsewhere"}.items():
        (disk.root / "data" / name).symlink_to(to)
    os.mkfifo(disk.root / "data" / "pipe")
    done = search(rig, disk, {})
    assert (len(done.found), "2 files being a symbolic link" in done.unreadable) == (1, True)


@pytest.mark.parametrize("format", FORMATS)
def test_only_known_fields_are_searched_in_a_large_folder(rig, disk, format):
    disk.put(f"data/a.{format}", encode(format, [{"buyer": 42, "note": KIT}, {"buyer": 1, "note": KIT}]))
    disk.put("data/b.txt", KIT)
    assert Search(rig, disk.files("data"), only_known=True).found == [(f"a.{format}", "buyer", "customer", "whole")]


def test_a_file_is_inspected_with_those_that_are_named_after_it(rig, area):
    beside = ["customers (1).csv", "customers.csv.bak", "customers_20240131.csv"]
    for name in [*beside, "customers.csv", f"customers {ADA}.csv", "orders.csv", "customers/a.csv"]:
        area.put(name, f"email\n{KIT}\n")
    done = Search(rig, area.files("customers.csv"))
    names = [each.location.name.rpartition("/")[2] for each in done.relations]
    assert names == [beside[0], "customers*", *beside[1:], "customers.csv"]
    assert [each.described.url.rpartition("/")[2] for each in done.relations] == names
    assert [each[0] for each in done.found] == sorted([*beside, "customers.csv", f"customers {ADA}.csv"])


def written(rig):
    (resource,) = rig.core.resources.written()
    return resource


@pytest.mark.sampled
@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_written_rows_come_with_their_places(rig, area, format):
    load(rig, area.target("out/", format=format, key=["id", "email"]))
    area.put("out/copy.csv", f"id,email\n2,{KIT}\n")
    done = Search(rig, None, written=written(rig))
    (relation,) = done.relations
    assert (relation.described.format, relation.parts) == (format, [written(rig).location])
    assert {row.place for row in done.rows} == {None, f'["{KIT}","2"]'}
    assert len(rig.core.copies.at_places(written(rig).id, [f'["{KIT}","2"]'])) == 1


@pytest.mark.parametrize("name", ["nothing/", "nothing", "nothing.csv", "*.csv"])
def test_what_is_missing_does_not_pass_for_empty(rig, area, name):
    area.put("a.csv", "id\n")
    with pytest.raises(NotFoundError, match="no proof that its data is gone"):
        Search(rig, area.files(name))


def test_a_missing_bucket_does_not_pass_for_empty(rig, lake):
    load(rig, lake.target("out.csv"))
    lake.bucket.drop()
    with pytest.raises(NotFoundError):
        Search(rig, None, written=written(rig))


def test_a_written_folder_without_any_file_may_be_a_disk_that_is_not_mounted(rig, disk):
    load(rig, disk.target("out/", format="csv"))
    disk.destroy(*disk.names())
    with pytest.raises(NotFoundError):
        Search(rig, None, written=written(rig))


def test_a_folder_that_now_leads_elsewhere_fails(rig, disk):
    load(rig, disk.target("out/", format="csv"))
    (disk.root / "out").rename(disk.root / "moved")
    (disk.root / "empty").mkdir()
    (disk.root / "out").symlink_to("empty")
    with pytest.raises(StoreError, match="not where its name and connection now lead"):
        Search(rig, None, written=written(rig))


def test_a_renamed_file_is_found_though_the_written_one_is_missing(rig, disk):
    load(rig, disk.target("out.csv"))
    disk.put("out.csv.bak", disk.get("out.csv"))
    request = ask(rig)
    rig.delete()
    disk.destroy("out.csv")
    with pytest.raises(Exception, match="could not be inspected"):
        rig.prune()
    assert ("bak", "email", "whole", 1) in inspections.found(rig)
    assert verdict(certify(rig, request))[0] == "incomplete"


@pytest.mark.extended
@pytest.mark.parametrize("name", ["people_{}.csv", "{}.csv"])
def test_an_earlier_export_of_a_dated_file_is_found_once(rig, area, name):
    for day in ("2026-01-01", "2026-01-02"):
        load(rig, area.target(name.format(day)))
    for other in (name.format("2025-12-31"), "orders_2025-12-31.csv", "2025/people.csv"):
        area.put(other, f"email\n{KIT}\n{ADA}\n")
    request = ask(rig)
    inspections.maintain(rig)
    (finding,) = inspections.findings(rig)
    assert finding.resource.endswith(name.format("2025-12-31"))
    inspections.purge_all(rig)
    inspections.maintain(rig)
    assert verdict(certify(rig, request)) == ("complete", {})
    assert area.get(name.format("2025-12-31")) == f"email\n{ADA}\n".encode()


def letters(rig, area):
    made = rig.transform(lambda row: {"path": f"{row['id']}.pdf", "content": PDF}, load(rig))
    rig.write(made, area.target("letters/", format="bytes"))


@pytest.mark.sampled
def test_the_ledger_answers_for_the_documents_that_it_tracks(rig, area):
    letters(rig, area)
    request = ask(rig)
    inspections.maintain(rig)
    assert verdict(certify(rig, request)) == ("complete", {})


def test_a_document_that_is_not_tracked_is_an_exception_and_keeps_no_finding_alive(rig, disk):
    letters(rig, disk)
    disk.put("letters/scan.pdf", PDF)
    disk.put("letters/to/note.txt", f"{KIT}\n{KIT}\n")
    assert [(row.place, row.rows) for row in Search(rig, None, written=written(rig)).rows] == [("to/note.txt", 1)]
    request = ask(rig)
    inspections.maintain(rig)
    assert inspections.found(rig) == [("letters", "(content)", "inside", 1)]
    disk.destroy("letters/to/note.txt")
    inspections.maintain(rig)
    certificate = certify(rig, request)
    assert certificate["outcome"] == "complete_with_exceptions"
    assert "except 1 file in a format that is no text" in json.dumps(certificate)


@pytest.mark.sampled
def test_a_folder_that_has_lost_its_last_document_is_empty(rig, area):
    made = rig.transform(lambda row: {"path": "a.pdf", "content": PDF}, load(rig, emails=[KIT]))
    rig.write(made, area.target("letters/", format="bytes"))
    request = ask(rig)
    inspections.maintain(rig)
    assert verdict(certify(rig, request)) == ("complete", {})


@pytest.mark.sampled
@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_the_sieve_loses_nothing_that_the_judge_would_find(rig, disk, format):
    parts = [
        KIT,
        KIT.upper(),
        "kit+a@example.test",
        "kit%40example.test",
        "k\u200bit@example.test",
        "\u212a",
        "ni",
        "4",
    ]
    parts += ["42", "42.0", "042", PHONE, "(202) 555-0143", "\uff12025550143", DEVICE, DEVICE.replace("-", "").upper()]
    parts += [
        '{"customer_id": 42}',
        '{"customer":{"id":"42"}}',
        "\\n",
        " ",
        ",",
        "\xa0",
        "é",
        "[",
        "]",
        '"',
        "",
        "",
        "",
    ]
    chance, names = random.Random(17), ["buyer", "email", "note"]
    rows = [dict.fromkeys(names, "x") for _ in range(1500)]
    for row in rows:
        row[chance.choice(names)] = "".join(chance.choices(parts, k=3))
    seeker = Seeker(SoughtIndex(SOUGHT), SearchPlan(KNOWN))
    expected = [{each[:3] for each in found.occurrences} for found in map(seeker.judge, rows) if found]
    disk.put(f"a.{format}", encode(format, rows))
    kind = FilesKind()
    with kind.open_inspector(rig, kind.area_around(Files(disk.root), None)) as inspector:
        found = inspector.search(*inspector.relations(), SOUGHT, SearchPlan(KNOWN))
        assert [{each[:3] for each in row.occurrences} for row in found] == expected
    assert 300 < len(expected) < 1200
