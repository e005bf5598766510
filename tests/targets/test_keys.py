"""A key finds its own row and no other, however it is spelled."""

from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pytest

from airflow_provider_dgs import Blank
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from tests.support.writing import fail_to_remove, named, put, recorded, remove, statuses, table, trigger

NOON = datetime(2024, 3, 1, 12)
EAST = timezone(timedelta(hours=5, minutes=30))
ONE = UUID("00000000-0000-4000-8000-00000000000a")
TWO = UUID("00000000-0000-4000-8000-00000000000b")
ODD = ["it's", 'a"b', "a\\b", "\\", "a\nb", "a\r\nb", "a\tb", "%", "_", "%s", ":id", "a,b", "{}", "NULL", "\\N", "\\."]
ODD += [
    "",
    " ",
    "a",
    "a ",
    "A",
    "é",
    "e\u0301",
    "名😀",
    "\ufeffa",
    '["a","b"]',
    "42",
    "042",
    "42.0",
    "42x",
    "a\n\\.\nb",
]

# A column type, a key, another spelling of that key, and a different key.
EVERYWHERE = [
    ("bigint", 2**63 - 1, str(2**63 - 1), 2**63 - 2),
    ("int", -42, -42.0, 42),
    ("int", 42, "042", 420),
    ("varchar(9)", "42", 42, "042"),
    ("numeric(10,2)", Decimal("1.50"), 1.5, Decimal("1.51")),
    ("numeric(10,2)", Decimal("1E+2"), 100, 1),
    ("date", date(2024, 3, 1), "2024-03-01", date(9999, 12, 31)),
    ("boolean", True, 1, False),
]
SPELLINGS = {
    "postgresql": [
        ("char(5)", "ab", "ab  ", "abc"),
        ("uuid", ONE, str(ONE).upper(), TWO),
        ("timestamp", NOON, "2024-03-01T12:00:00", NOON + timedelta(microseconds=1)),
        ("timestamptz", NOON.replace(tzinfo=EAST), "2024-03-01T06:30:00Z", NOON.replace(tzinfo=timezone.utc)),
        ("bytea", b"\0\xff", b"\0\xff", b"\0"),
        ("numeric", Decimal(10**40), 10**40, 10**40 + 1),
        ("mood", "sad", "sad", "glad"),
        ("tiny", 1, "1", 2),
    ],
    "sqlite": [
        ("", 42, 42.0, "42"),
        ("blob", b"\0\xff", b"\0\xff", b"\0"),
        ("uuid", ONE, str(ONE), TWO),
        ("timestamp", NOON, str(NOON), NOON + timedelta(microseconds=1)),
        ("text COLLATE RTRIM", "ab", "ab ", "abc"),
    ],
    "mariadb": [
        ("char(5)", "ab", "ab  ", "abc"),
        ("varchar(5)", "", " ", "a"),
        ("varchar(5)", "é", "É", "f"),
        ("uuid", ONE, str(ONE).upper(), TWO),
        ("datetime(6)", NOON, "2024-03-01T12:00:00", NOON + timedelta(microseconds=1)),
        ("timestamp", NOON.replace(tzinfo=EAST), "2024-03-01T06:30:00Z", NOON),
        ("varbinary(4)", b"\0\xff", b"\0\xff", b"\0"),
        ("enum('sad','glad')", "sad", "SAD", "glad"),
    ],
}
ALTERED = {
    "postgresql": [
        ("numeric(5,1)", Decimal("1.26")),
        ("timestamp(0)", NOON.replace(microsecond=7)),
        ("varchar(2)", "ab "),
    ],
    "sqlite": [("numeric", "042"), ("numeric", Decimal("0.12345678901234567890"))],
    "mariadb": [("numeric(5,1)", Decimal("1.26")), ("datetime", NOON.replace(microsecond=7)), ("binary(4)", b"a")],
}


@pytest.fixture
def folding(sql_rig):
    """A rig whose table `t` takes "Kit" and "kit" for one key, and has no unique index."""
    if sql_rig.warehouse.kind == "postgresql":
        sql_rig.warehouse.run(
            "CREATE COLLATION ci (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
            "CREATE TABLE t (id text COLLATE ci, name text)",
        )
    else:
        kind = "text COLLATE NOCASE" if sql_rig.warehouse.kind == "sqlite" else "varchar(9)"
        sql_rig.warehouse.run(f"CREATE TABLE t (id {kind}, name text)")
    return sql_rig


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["mariadb", "mysql"])
@pytest.mark.parametrize(("stored", "written"), [("josé", "jose"), ("e", "É")])
def test_a_key_does_not_overwrite_a_row_with_other_accents(new_rig, kind, stored, written):
    rig = new_rig("sqlite", kind)
    rig.warehouse.run(
        "CREATE TABLE t (id varchar(9) PRIMARY KEY, name text)", f"INSERT INTO t VALUES ('{stored}', 'theirs')"
    )
    with pytest.raises(InvalidError, match="spelled otherwise, as in accents"):
        put(rig, named(written))
    assert (rig.warehouse.column("t", "id"), rig.warehouse.column("t", "name")) == ([stored], ["theirs"])


@pytest.mark.extended
@pytest.mark.matrix
def test_two_spellings_of_a_key_are_one_place(sql_rig):
    rig, old, new = sql_rig, [], []
    if rig.warehouse.kind == "postgresql":
        rig.warehouse.run(
            "CREATE TYPE mood AS ENUM ('sad', 'glad')", "CREATE DOMAIN small AS int", "CREATE DOMAIN tiny AS small"
        )
    cases = {f"t{number}": case for number, case in enumerate(EVERYWHERE + SPELLINGS[rig.warehouse.kind])}
    for name, (kind, key, same, other) in cases.items():
        rig.warehouse.run(f"CREATE TABLE {name} (id {kind} PRIMARY KEY, name text)")
        old.append(put(rig, named(key, name="old") + named(other, name="other"), name)[0])
        new += put(rig, named(same, name="new"), name)
    for ids, left in [(old, ["new", "other"]), (new, ["other"])]:
        remove(rig, *ids)
        assert [case for name, case in cases.items() if rig.warehouse.column(name, "name") != left] == []


@pytest.mark.extended
@pytest.mark.parametrize("key", [["id"], ["name", "id"]])
def test_odd_characters_in_keys_match_only_themselves(sql_rig, key):
    rig = sql_rig
    rows = [{"id": text, "name": text} for text in ODD]
    put(rig, rows, table(key=key))
    ids = put(rig, rows, table(key=key))
    remove(rig, *ids[::2])
    assert rig.warehouse.rows("t", "id, name") == sorted((text, text) for text in ODD[1::2])
    remove(rig, *ids[1::2])
    assert rig.warehouse.rows("t") == []


def test_composite_keys_match_as_pairs_in_any_order_of_columns(sql_rig):
    rig = sql_rig
    rows = [{"region": region, "number": number} for region in "ns" for number in (3, 4)]
    old = put(rig, rows, table(key=["region", "number"]))
    new = put(rig, rows, table(key=["number", "region"]))
    remove(rig, *old, new[0], new[3])
    assert rig.warehouse.rows("t", "region, number") == [("n", 4), ("s", 3)]


def test_a_created_table_takes_a_key_of_many_text_columns(sql_rig):
    ids = put(sql_rig, [dict.fromkeys("abcde", text) for text in "xy"], table(key=list("abcde")))
    remove(sql_rig, ids[0])
    assert sql_rig.warehouse.rows("t") == [("y",) * 5]


@pytest.mark.extended
def test_more_keys_than_one_statement_binds(sql_rig):
    rig = sql_rig
    ids = put(rig, [{"a": n, "b": str(n % 7)} for n in range(2100)], table(key=["a", "b"]))
    remove(rig, *ids[1:])
    assert rig.warehouse.rows("t", "a, b") == [(0, "0")]


@pytest.mark.extended
@pytest.mark.matrix
def test_a_key_that_the_table_would_alter_is_refused(sql_rig):
    rig = sql_rig
    for number, (kind, key) in enumerate(ALTERED[rig.warehouse.kind]):
        rig.warehouse.run(f"CREATE TABLE t{number} (id {kind}, name text)")
        with pytest.raises(InvalidError, match="did not keep every key"):
            put(rig, named(key), f"t{number}")
        assert rig.warehouse.rows(f"t{number}") == recorded(rig) == []


def test_a_rounded_key_overwrites_no_neighbour(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run("CREATE TABLE t (id numeric(5,1) PRIMARY KEY, name text)")
    put(rig, named(1, 1.3))
    with pytest.raises(InvalidError, match="did not keep every key"):
        put(rig, named(1, 1.26, name="new"))
    assert rig.warehouse.column("t", "name") == ["x", "x"]


def test_a_key_that_a_trigger_changes_is_refused(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id varchar(9), name text)")
    if rig.warehouse.kind == "sqlite":
        rig.warehouse.run("CREATE TRIGGER fold AFTER INSERT ON t BEGIN UPDATE t SET id = lower(id); END")
    else:
        bodies = {"postgresql": "NEW.id = lower(NEW.id); RETURN NEW", "mariadb": "SET NEW.id = lower(NEW.id)"}
        trigger(rig.warehouse, "INSERT", "t", **bodies)
    with pytest.raises(InvalidError, match="did not keep every key"):
        put(rig, named("Kit"))
    assert rig.warehouse.rows("t") == recorded(rig) == []


@pytest.mark.sampled
@pytest.mark.matrix
def test_keys_that_cannot_be_matched_exactly_are_refused(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id float, name text)")
    for name, key, message in [("t", 0.1, "exactly"), ("new", 0.1, "exactly"), ("new", "k" * 2001, "longer than")]:
        with pytest.raises(InvalidError, match=message):
            put(rig, named(key), name)
    assert rig.warehouse.rows("t") == recorded(rig) == []
    assert not rig.warehouse.has_table("new")


@pytest.mark.extended
@pytest.mark.matrix
def test_a_folded_spelling_supersedes(folding):
    rig = folding
    (old,) = put(rig, named("Kit"))
    ids = put(rig, named("KIT", "lee", name="new"), mode="replace")
    remove(rig, old)
    assert rig.warehouse.rows("t") == [("Kit", "new"), ("lee", "new")]
    remove(rig, ids[0])
    assert rig.warehouse.rows("t") == [("lee", "new")]


@pytest.mark.sampled
@pytest.mark.matrix
def test_spellings_that_fold_together_are_a_repeated_key(folding):
    rig = folding
    for options in ({}, {"mode": "replace", "chunk_size": 1}):
        with pytest.raises(DgsError):
            put(rig, named("Kit", "kit"), **options)
        assert rig.warehouse.rows("t") == recorded(rig) == []
    with pytest.raises(InvalidError, match="repeated"):
        put(rig, named("Kit", "kit"), chunk_size=1)
    assert rig.warehouse.column("t", "id") == recorded(rig) == ["Kit"]


@pytest.mark.sampled
@pytest.mark.parametrize("on_revoke", ["delete", Blank(["name"])], ids=["delete", "blank"])
def test_a_row_that_may_be_someone_elses_is_not_touched(folding, on_revoke):
    rig = folding
    ids = put(rig, named("kit", "lee", "max"), table(on_revoke=on_revoke))
    rig.warehouse.run("UPDATE t SET id = 'KIT' WHERE id = 'kit'", "INSERT INTO t VALUES ('lee', 'theirs')")
    error = fail_to_remove(rig, *ids, match="spelled differently")
    assert "several rows" in str(error)
    assert statuses(rig, *ids) == ["REVOKED", "REVOKED", "DELETED"]
    assert [row for row in rig.warehouse.rows("t") if row[1]] == [("KIT", "x"), ("lee", "theirs"), ("lee", "x")]


def test_keys_with_times_do_not_depend_on_the_sessions_settings(new_rig):
    rig = new_rig("sqlite", "postgresql")
    ids = put(rig, named(NOON.replace(tzinfo=EAST), NOON.replace(tzinfo=timezone.utc)))
    setting = f"ALTER DATABASE {rig.warehouse.url.database} SET"
    rig.warehouse.run(f"{setting} timezone = 'Pacific/Auckland'", f"{setting} DateStyle = 'German'")
    remove(rig, ids[0])
    assert rig.warehouse.column("t", "id = '2024-03-01 12:00Z'") == [True]
