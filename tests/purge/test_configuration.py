"""Allow-lists, descriptors, id tables and Gobblin's job file."""

import json

import pytest

from airflow_provider_dgs import DgsError, Files, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge import specs
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.job_files import job_file_arguments, parse_properties
from airflow_provider_dgs.model.purges import FIELD_PATH, Job
from tests.support.files import OnDisk
from tests.support.purging import ADA, KIT, NOOR, erase, fill, id_table, people, purge, table

GOBBLIN = r"{\"complianceSpec\" : {\"identifierField\" : \"metadata.guestid\" }}"
JOB = """
gobblin.compliance.dataset.whitelist=tracking.event
dataset.descriptor.fieldPath=complianceSpec.identifierField
gobblin.compliance.complianceIdTable=u_purger.guestIds
gobblin.compliance.complianceId=guestId
"""


def described(database, name, comment):
    """A table with the guests 1 and 2."""
    rows = [json.dumps({"guestid": guest}) for guest in (1, 2)]
    fill(database, name, f"metadata json /* {comment} */", *rows)
    quoted = "'" + (comment.replace("\\", "\\\\") if database.kind == "mariadb" else comment) + "'"
    statements = {
        "postgresql": f"COMMENT ON TABLE {name} IS {quoted}",
        "mariadb": f"ALTER TABLE {name} COMMENT {quoted}",
    }
    if database.kind in statements:
        database.run(statements[database.kind])


def test_a_whole_schema_goes_by_its_tables_comments(any_shop):
    rig = any_shop
    described(rig.shop, "event", GOBBLIN)
    described(rig.shop, "visit", "Visits: " + json.dumps({"dataset.descriptor": GOBBLIN.replace("\\", "")}))
    described(rig.shop, "rooms", '{"subjects": {}}')
    described(rig.shop, "tmp_1", GOBBLIN)
    described(rig.shop, "forgotten", "No descriptor.")
    fill(rig.shop, "ids", '"guestId" integer', 1)
    rig.shop.run("CREATE VIEW seen AS SELECT * FROM event")
    schema = {"postgresql": "public", "sqlite": "main"}.get(rig.shop.kind, rig.shop.url.database)
    target = PurgeTarget(SqlTable("shop", f"{schema}.*"), exclude="tmp_*")
    with pytest.raises(InvalidError, match=r"^[^\n]*forgotten has no descriptor[^\n]*$"):
        purge(rig, target, id_table=SqlTable("shop", "ids"), id_column="guestid")
    left = {name: len(rig.shop.rows(name, "1")) for name in ("event", "visit", "rooms", "tmp_1", "forgotten", "ids")}
    assert left == {"event": 1, "visit": 1, "rooms": 2, "tmp_1": 2, "forgotten": 2, "ids": 1}


def test_exclude_spells_tables_as_it_does_for_references(new_rig):
    rig, tables = new_rig("sqlite", "postgresql"), ("audit", "event", "tmp_1")
    for name in tables:
        fill(rig.shop, name, "email text", KIT)
    erase(rig, email=KIT)
    exclude = ["public.audit", "tmp_?", "pub*"]
    purge(rig, PurgeTarget(SqlTable("shop", "public.*"), subjects={"email": "email"}, exclude=exclude))
    assert [name for name in tables if rig.shop.rows(name)] == ["audit", "tmp_1"]


@pytest.mark.parametrize("misspelt", ["audit_logs", "auditlog", "Audit-Log", "main.audit_lgo", "mian.audit_log"])
def test_a_misspelt_exclude_is_refused_and_one_of_a_dropped_table_is_not(small_rig, misspelt):
    rig, tables = small_rig, ("audit_log", "events_2024", "events_2025")
    for name in tables:
        fill(rig.shop, name, "email text", KIT)
    erase(rig, email=KIT)

    def run(*exclude):
        purge(rig, PurgeTarget(SqlTable("shop", "*"), subjects={"email": "email"}, exclude=exclude))

    with pytest.raises(InvalidError, match=f"exclude names '{misspelt}'.*would purge 'audit_log'"):
        run(misspelt)
    assert all(map(rig.shop.rows, tables))
    run("main.audit_log", "audit_logs", "countries", "events_2023")
    assert [name for name in tables if rig.shop.rows(name)] == ["audit_log"]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le"])
def test_a_job_file_in_another_encoding_is_refused(tmp_path, encoding):
    (file := tmp_path / "job.pull").write_bytes(f"{JOB}# Gäste".encode(encoding))
    with pytest.raises(InvalidError, match="Save it as UTF-8"):
        job_file_arguments(file, "dw")


def test_a_folder_of_datasets_goes_by_their_side_files(small_rig, tmp_path):
    disk = OnDisk(tmp_path / "lake")
    for name, encoding in (("a", "utf-8-sig"), ("b", "utf-8")):
        disk.put(f"db/{name}/_descriptor.json", f"{GOBBLIN}\r\n".encode(encoding))
        disk.put(
            f"db/{name}/d=1/x.jsonl", '{"id": 1, "metadata": {"guestid": 1}}\n{"id": 2, "metadata": {"guestid": 2}}\n'
        )
    disk.put("db/ids/list.csv", "\ufeffNote;GuestId\r\nx; 1 \r\n")
    purge(small_rig, disk.files("db/*"), id_table=disk.files("db/ids/"), id_column="guestId")
    assert disk.ids("db/a/d") == disk.ids("db/b/d") == ["2"]


def test_a_pattern_that_fits_only_files_is_told_to_give_the_folder(small_rig, tmp_path):
    disk = OnDisk(tmp_path / "lake")
    disk.put("out/people_1.csv", f"id,email\n1,{KIT}\n")
    with pytest.raises(DgsError, match="fits only files"):
        purge(small_rig, PurgeTarget(disk.files("out/people_*"), subjects={"email": "email"}))


def test_a_descriptor_may_be_inline_or_a_file(small_rig, tmp_path):
    rig, document = small_rig, {"spec": {"id": "email", "identifierKind": "email"}}
    people(rig.shop)
    (tmp_path / "d.json").write_text(json.dumps(document))
    for email, given in ((ADA, document), (KIT, json.dumps(document)), (NOOR, tmp_path / "d.json")):
        erase(rig, email=email)
        assert purge(rig, PurgeTarget(SqlTable("shop", "people"), descriptor=given), field_path="spec.id")["rows"] == 1


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('{"complianceSpec": {"identifier": "id"}}', "neither 'complianceSpec.identifierField'"),
        ('{"complianceSpec": {"identifierField": 7}}', "must be a name"),
        ('{"subjects": {"a": "x"}, "identify": ["a"]}', "'identify' beside subjects"),
        ('{"subjects": {"a": "x"}, "identifies": ["b"]}', "not a kind in subjects"),
        ('{"subjects": ["x"]}', "must map"),
        ("{'subjects': {}}", "not valid JSON"),
        ("[" * 100_000, "too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_descriptor_is_refused(document, message):
    with pytest.raises(InvalidError, match=message):
        specs.parse_descriptor(document, FIELD_PATH, None)


def test_kinds_must_be_clear(small_rig):
    rig, by_email = small_rig, people(small_rig.shop)
    fill(rig.shop, "staff", "id integer", 1)
    unknown = PurgeTarget(SqlTable("shop", "people"), descriptor={"complianceSpec": {"identifierField": "email"}})
    with pytest.raises(InvalidError, match="does not say which kind"):
        purge(rig, unknown)
    ids = id_table(rig, "1")
    with pytest.raises(InvalidError, match="Say with kind="):
        purge(rig, by_email, table("staff", employee="id"), **ids)
    with pytest.raises(InvalidError, match="no identifier field of the ids' kind, 'guest'"):
        purge(rig, table("staff", employee="id"), kind="guest", **ids)
    assert rig.shop.rows("staff") == [(1,)]
    with pytest.raises(InvalidError, match="Only some of the ids"):
        purge(rig, unknown, **id_table(rig, KIT.upper(), "g42"))
    assert purge(rig, unknown, **id_table(rig, KIT.upper(), "n/a"))["rows"] == 1


def test_an_id_table_can_have_a_condition_and_is_never_purged_itself(small_rig):
    rig, target = small_rig, people(small_rig.shop)
    fill(rig.shop, "guests", "email text, has_left integer", (KIT, 1), (ADA, 0))
    ids = {"id_table": SqlTable("shop", "guests", where="has_left = 1"), "id_column": "email"}
    with pytest.raises(InvalidError, match="has the id table"):
        purge(rig, target, table("guests", email="email"), **ids)
    assert (rig.shop.column("people", "email"), len(rig.shop.rows("guests"))) == ([ADA, NOOR], 2)


@pytest.mark.parametrize(
    ("text", "message"), [("id\n1.0\n", "plain digits"), ("id\n1.2E+11\n", "plain digits"), ("guest\n1\n", "'id'")]
)
def test_a_file_of_ids_that_may_be_misread_is_refused(small_rig, tmp_path, text, message):
    fill(small_rig.shop, "t", "id integer", 1)
    (tmp_path / "ids.csv").write_text(text)
    with pytest.raises(DgsError, match=message):
        purge(small_rig, table("t", guest="id"), id_table=Files(tmp_path / "ids.csv"), id_column="id")


def test_the_sum_under_a_file_of_ids_is_nobodys_id(small_rig, tmp_path):
    fill(small_rig.shop, "t", "id integer", 1, 2, 3)
    (file := tmp_path / "ids.csv").write_text("name,id\nAda,1\nKit,2\nTotal,3\n")
    with pytest.raises(InvalidError, match="looks like a total"):
        purge(small_rig, table("t", guest="id"), id_table=Files(file), id_column="id")
    assert small_rig.shop.column("t", "id") == [1, 2, 3]
    file.write_text("name,id\nAda,1\nKit,2\nTotal,\n")
    purge(small_rig, table("t", guest="id"), id_table=Files(file), id_column="id")
    assert small_rig.shop.column("t", "id") == [3]


@pytest.mark.parametrize(("name", "message"), [("nobody", "has no table"), ("no*", "Nothing in"), ("v", "is a view")])
def test_what_is_no_table_is_refused(small_rig, name, message):
    people(small_rig.shop)
    small_rig.shop.run("CREATE VIEW v AS SELECT * FROM people")
    with pytest.raises(InvalidError, match=message):
        purge(small_rig, table(name, email="email"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"targets": []}, "nothing to purge"),
        ({"targets": "shop.people"}, "not a str"),
        ({"targets": SqlTable("shop", "t", where="old")}, "takes no 'where'"),
        ({"targets": SqlTable("shop", "t"), "id_column": "id"}, "both id_table and id_column"),
        ({"targets": SqlTable("shop", "t"), "backup_days": 0}, "above 0"),
        ({"targets": Files("/lake/"), "backup_days": 1}, "need a backup_folder"),
    ],
)
def test_a_job_that_makes_no_sense_is_refused_at_once(arguments, message):
    with pytest.raises(InvalidError, match=message):
        Job.of(**arguments)


def test_properties_are_read_as_java_reads_them():
    text = (
        "# comment \\\n! another\r\n  a = 1 \nb:2\rc 3\nd\n"
        "e = one, \\\n    two, \\\n  # three\n"
        "f\\ g\\=h = \\u00e9\\t\\\\\ni = = x\nj=\\ud83d\\ude00\\z\na=last\\"
    )
    expected = {"a": "last", "b": "2", "c": "3", "d": "", "e": "one, two, # three", "f g=h": "é\t\\", "i": "= x"}
    assert parse_properties(text) == expected | {"j": "😀z"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_each_key_of_a_job_file_has_its_argument(tmp_path, encoding):
    more = """# Gäste
    gobblin.compliance.dataset.whitelist = tracking.event|click*, \\
        hotel
    gobblin.compliance.purger.maxWorkunits : 8
    gobblin.compliance.purger.policy.class=org.apache.gobblin.compliance.purger.HivePurgerPolicy
    gobblin.compliance.purger.commit.policy.class=policies.Careful
    job.name=purge
    """
    (file := tmp_path / "job.pull").write_bytes((JOB + more).lstrip().replace("\n", "\r\n").encode(encoding))
    assert job_file_arguments(file, "dw") == {
        "targets": [SqlTable("dw", name) for name in ("tracking.event", "tracking.click*", "hotel.*")],
        "id_table": SqlTable("dw", "u_purger.guestIds"),
        "id_column": "guestId",
        "field_path": FIELD_PATH,
        "parallel": 8,
        "commit_policy": "policies.Careful",
    }
    in_lake = job_file_arguments(file, Files("s3://lake/hive/", conn_id="s3"))
    assert in_lake["targets"][2] == Files("s3://lake/hive/hotel/*/", conn_id="s3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (JOB.replace("complianceIdTable", "complianceIdTabel"), "does not know"),
        (JOB + "gobblin.compliance.dataset.blacklist=tracking.keep", "exclude"),
        (JOB.replace("=guestId", "="), "gives no gobblin.compliance.complianceId"),
        (JOB.replace("tracking.event", "tracking.event # mine"), "commas between"),
        (JOB.replace("tracking.event", "../up"), "commas between"),
        (JOB.replace("tracking.event", "${db}"), "another property"),
        (JOB.replace("u_purger.guestIds", "u_purger"), "one table"),
        (JOB + "gobblin.compliance.purger.maxWorkunits=0", "at least 1"),
        (JOB + "path=C:\\users", "hexadecimal"),
        ("#" * 300_000, "larger than"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_doubtful_job_file_is_refused(tmp_path, text, message):
    (tmp_path / "job").write_text(text)
    with pytest.raises(InvalidError, match=message):
        job_file_arguments(tmp_path / "job", "dw")
