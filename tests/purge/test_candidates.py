"""The database finds the same rows as plain Python does, without reading more than it must or being told who."""

import json
import logging
import random
import socket
import threading
import time
from contextlib import contextmanager, suppress
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pytest
import sqlalchemy as sa

from airflow_provider_dgs import DgsError, PurgePolicy, SqlTable
from airflow_provider_dgs.model.subjects import each_value, former_spelling, normal_value
from airflow_provider_dgs.stores.matching import MAY_BE_REWRITTEN, Matcher
from airflow_provider_dgs.stores.normalising import plain_normal_values
from airflow_provider_dgs.stores.sql import candidates
from tests.purge.test_committing import after_scan
from tests.support.databases import Database
from tests.support.engines import OTHER_ENGINES
from tests.support.purging import ADA, KIT, erase, fill, hold, people, purge, table
from tests.support.roles import Roles

#: MariaDB's UUID type cannot store the last.
TOKENS = [
    "0b9c7d52-3f1e-4a68-9d27-5c4e8a1f6b30",
    "ab9c7d52-3f1e-4a68-9d27-5c4e8a1f6b3f",
    "1436587a-9cbe-d4f7-193a-1c3e547698ba",
]
VALUES = {
    "email": [
        KIT,
        ADA,
        "k.it+a@x.test",
        "o'k@x.test",
        "kit@bücher.test",
        "kit@maße.test",
        "kit@masse.test",
        "zoë@x.test",
    ],
    "customer": ["0", "7", "42", "042", "-42", "420", "42.5", "1001", "kit", "Kit", "k it", "c.42", "a'b", *TOKENS],
    "surname": ["Zoë", "Zoe", "Kö", "Nan", "9" * 17, "1" * 32],
    "phone": ["+12025550143", "2025550143", "+442079460000", "+4402079460000"],
}
#: Each makes of a text another spelling of it, or someone else's.
CHANGES = [
    *(str, str.upper, str.title, "{}x".format, "0{}".format, "{}.0".format, "{}.00".format, " {}".format),
    *("{} ".format, "\t{}\n".format, "\x1c{}".format, "\ufeff{}\xa0".format, lambda text: text.replace("-", "")),
    lambda text: text.replace("ë", "e\u0308").replace("K", "\u212a"),
    lambda text: text.replace("bücher", "XN--bcher-kva").replace("maße", "xn--mae-6ka"),
]
AROUND = {
    "email": ["Kit <{}>", "mailto:{}", '["{}"]', "'{}'", "'{}", f"{{}}; {ADA}", "a@x.test,{}", "k {}", "{} (home)"],
    "phone": ["({})", "{}-", "tel:{}"],
}
TEXT_TYPES = {
    "postgresql": ["text", 'varchar(200) COLLATE "en-x-icu"', "char(200)", 'text COLLATE "C"'],
    "sqlite": ["text", "text COLLATE NOCASE", "", "uuid"],
    "mariadb": ["varchar(200)", "varchar(200) COLLATE utf8mb4_unicode_ci", "text", "varchar(200) COLLATE utf8mb4_bin"],
    "mysql": ["varchar(200)", "varchar(200) COLLATE utf8mb4_unicode_ci", "text"],
    "duckdb": ["text", "text COLLATE NOCASE.NOACCENT"],
    "unknown": ["text", "varchar(200)"],
}
NUMBERS = [0, 7, -7, 42, -42, 420, 1001, 2025550143, int("9" * 17)]


def spelling(chance, kind):
    text = chance.choice(VALUES[kind] * 4 + ["n/a", "NULL", "", "-"])
    if kind == "phone":
        text = chance.choice([text, f"{text[:2]} ({text[2:5]}) {text[5:8]}-{text[8:]}", text.replace("+44", "+44 (0)")])
    if kind in AROUND and chance.random() < 0.3:
        text = chance.choice(AROUND[kind]).format(text)
    for change in chance.choices(CHANGES, k=chance.choice([0, 1, 1, 2])):
        text = change(text)
    if text and chance.random() < 0.3:
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["\u200b", "\U000e0001", "", "", ""]) + text[at].swapcase() + text[at + 1 :]
    return text


def spellings(chance, kind, count):
    texts = (spelling(chance, kind) for _ in range(count))
    return [text for text in texts if kind == "email" or not MAY_BE_REWRITTEN.match(text)]


def subjects_in(kind, cell):
    values = cell if isinstance(cell, list) else [cell]
    return {normal_value(kind, one) for value in values for one in each_value(kind, value)} - {""}


def forget_values(rig):
    """As closing the requests does."""
    rig.sql("DELETE FROM dgs_request_identifiers")


def messy_columns(chance, engine):
    """Yields a kind, a column's type, the field in it, and the cells as they are stored and as Python has them."""
    for kind in VALUES:
        for sql_type in TEXT_TYPES[engine] if kind in ("email", "customer") else TEXT_TYPES[engine][:1]:
            yield kind, sql_type, "v", [*spellings(chance, kind, 150), None], None
        cells = [*spellings(chance, kind, 60), None, *(spellings(chance, kind, 2) for _ in range(9))]
        cells += [*NUMBERS, 42.0, 42.5] * (kind != "email")
        documents = [json.dumps({"a": {"id": each}}, ensure_ascii=chance.random() < 0.5) for each in cells]
        if engine != "unknown":
            yield kind, chance.choice(["json", "text"]), "v.a.id", documents, cells
    for kind in ("customer", "phone", "surname"):
        yield kind, "bigint", "v", [*NUMBERS, None], None
    yield "customer", "decimal(20, 2)", "v", [*NUMBERS, 42.5, 42.25], None
    if engine == "unknown":
        return
    yield "customer", "double precision", "v", [0.0, 7.0, 42.0, 42.5, 4.2], None
    yield "customer", "char(36)" if engine == "mysql" else "uuid", "v", TOKENS[:2], None
    if engine == "sqlite":
        yield "customer", "integer", "v", [*NUMBERS, 42.5, *spellings(chance, "customer", 40)], None
    else:
        yield "surname", "decimal(38, 0)", "v", [int("1" * 32), 1], None


@pytest.mark.extended
@pytest.mark.parametrize(("seed", "by"), [(1, "value"), (2, "value"), (2, "hash")])
def test_the_database_finds_what_plain_python_finds(any_shop, seed, by):
    assert_as_plain_python(any_shop, seed, by)


@pytest.mark.sampled
@pytest.mark.parametrize("engine", OTHER_ENGINES)
def test_other_engines_find_what_plain_python_finds(new_rig, engine):
    assert_as_plain_python(new_rig("sqlite", engine), 1, "value")


def assert_as_plain_python(rig, seed, by):
    chance = random.Random(seed)
    erased = {kind: chance.sample(values, len(values) * 2 // 3) for kind, values in VALUES.items()}
    held = {kind: chance.sample(values, seed - 1) for kind, values in VALUES.items()}
    targets, staying = [], {}
    for number, (kind, sql_type, field, stored, cells) in enumerate(messy_columns(chance, rig.shop.kind)):
        charset = " CHARACTER SET utf8mb4" * (
            rig.shop.kind in ("mariadb", "mysql") and sql_type in ("text", "varchar(200)")
        )
        fill(rig.shop, name := f"t{number}", f"n integer PRIMARY KEY, v {sql_type}{charset}", *enumerate(stored))
        if field == "v" and not (charset and sql_type == "text"):
            rig.shop.run(f"CREATE INDEX i{number} ON {name} (v)")
        going, spared = subjects_in(kind, erased[kind]), subjects_in(kind, held[kind])
        found = [subjects_in(kind, cell) for cell in cells or [cell for _, cell in rig.shop.rows(name)]]
        staying[name, kind, sql_type] = [n for n, own in enumerate(found) if own & spared or not own & going]
        targets.append(table(name, **{kind: field}))
    if any(held.values()):
        hold(rig, subjects=held)
    erase(rig, **erased)
    if by == "hash":
        forget_values(rig)
    result = purge(rig, *targets)
    assert {key: rig.shop.column(key[0], "n") for key in staying} == staying
    assert result["rows"] > 300


@pytest.mark.parametrize("has_former", [False, True])
@pytest.mark.parametrize("kind", VALUES)
def test_a_plain_text_is_normalised_in_bulk_as_it_is_alone(kind, has_former):
    chance = random.Random(0)
    texts = [spelling(chance, kind) for _ in range(3000)] + ["NA", "nil", "NaT", "None", "000", "1,001", "1.001"]
    bulk = plain_normal_values(kind, pa.array(texts), has_former=has_former).to_pylist()
    plain = {text: normal for text, normal in zip(texts, bulk, strict=True) if normal is not None}
    assert plain == {text: normal_value(kind, text) for text in plain}
    assert len(plain) > 10
    assert not any(has_former and former_spelling(kind, text, normal) for text, normal in plain.items())


def test_values_of_any_type_are_met_and_odd_ones_passed_over():
    matcher = Matcher("customer", lambda keys: [key if key in ("7", "8", "9", TOKENS[0]) else None for key in keys])
    odd = [None, {}, True, float("nan"), Decimal("1e999999999"), 10**5000, "\ud800", object(), b"\xff", "1,001"]
    assert set(matcher.met([*odd, " 7", [8.0], Decimal(9), UUID(TOKENS[0]).bytes, 10])) == {"7", "8", "9", TOKENS[0]}


@pytest.mark.sampled
@pytest.mark.parametrize("index", ["", "PRIMARY KEY"])
def test_an_odd_row_among_many_plain_ones_still_fails_the_purge(any_shop, index):
    rig = any_shop
    fill(rig.shop, "t", f"id varchar(40) {index}", *(f"c{number}" for number in range(300)))
    erase(rig, customer=["c1", 1001])
    for odd in ("2,002", "-12'345", "1.23457E+11", '="0042"', ' "7"', "1.001", "1 001"):
        rig.shop.run("DELETE FROM t WHERE id NOT LIKE 'c%'", f"""INSERT INTO t VALUES ('{odd.replace("'", "''")}')""")
        with pytest.raises(DgsError, match="numbers written like 1,001"):
            purge(rig, table("t", customer="id"))
    assert len(rig.shop.rows("t")) == 301


def test_a_field_is_judged_by_all_its_rows_and_not_by_the_first(any_shop):
    rig = any_shop
    fill(rig.shop, "documents", "id text", *(json.dumps({"id": number}) for number in range(150)))
    fill(rig.shop, "mixed", "id text", *(json.dumps({"id": number}) for number in range(150)), "7", "8")
    fill(rig.shop, "numbers", "doc text", *['{"to": null}'] * 150, '{"to": 5}')
    erase(rig, customer=7, email=KIT)
    assert purge(rig, table("mixed", customer="id"))["rows"] == 1
    with pytest.raises(DgsError, match="JSON as text"):
        purge(rig, table("documents", customer="id"))
    with pytest.raises(DgsError, match="cannot match any of the ids"):
        purge(rig, table("numbers", email="doc.to"))


@contextmanager
def counting_reads(rig, monkeypatch):
    """Gives a list whose sum, afterwards, is about how many of the shop's rows were read."""
    shop, engine, reads = rig.shop, rig.shop.engine(), []

    @sa.event.listens_for(engine, "connect")
    def count_steps(connection, _):
        if shop.kind == "sqlite":
            connection.set_progress_handler(lambda: reads.append(25), 100)

    @sa.event.listens_for(engine, "close")
    def count_handlers(connection, _):
        if shop.kind == "mariadb":
            (cursor := connection.cursor()).execute("SHOW SESSION STATUS LIKE 'Rows_read'")
            reads.append(int(cursor.fetchone()[1]))

    def read_so_far():
        others = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        while shop.run(f"{others} AND backend_type = 'client backend'"):  # a session reports as it ends
            time.sleep(0.01)
        tables, indexes = "sum(seq_tup_read) FROM pg_stat_user_tables", "sum(idx_tup_read) FROM pg_stat_user_indexes"
        return int(shop.run(f"SELECT (SELECT {tables}) + (SELECT {indexes})")[0][0])

    before = shop.kind == "postgresql" and read_so_far()
    with monkeypatch.context() as patch:
        patch.setattr(rig, "engine", lambda conn_id: engine if conn_id == "shop" else rig.warehouse.engine())
        yield reads
    if shop.kind == "postgresql":
        reads.append(read_so_far() - before)


def many(shop, name, columns, values, rows):
    """Make a table whose values are computed from the numbers `n`."""
    numbers = {
        "postgresql": f"generate_series(1, {rows}) n",
        "mariadb": f"(SELECT seq n FROM seq_1_to_{rows}) s",
        "sqlite": f"(WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT {rows}) SELECT n FROM s)",
    }
    shop.run(f"CREATE TABLE {name} ({columns})", f"INSERT INTO {name} SELECT {values} FROM {numbers[shop.kind]}")
    shop.run(f"ANALYZE {'TABLE' * (shop.kind == 'mariadb')} {name}")


def test_no_step_scans_a_table_for_an_indexed_id(any_shop, monkeypatch):
    rig, shop, rows = any_shop, any_shop.shop, 30_000
    many(shop, "accounts", "id integer PRIMARY KEY, card bigint UNIQUE", "n, n + 1000000", rows)
    refers = "FOREIGN KEY (account) REFERENCES accounts (id)"
    many(shop, "notes", f"account integer UNIQUE, email varchar(40), {refers}", "n, 'a@x.test'", rows)
    accounts = table("accounts", identifies=["customer", "card"], customer="id", card="card")
    erase(rig, card=[1000007, 1000008])
    hold(rig, resources=[people(shop).resource])
    with counting_reads(rig, monkeypatch) as reads:
        assert purge(rig, accounts, table("notes", customer="account", email="email"), backup_days=1)["rows"] == 4
    assert 0 < sum(reads) < rows / 3


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("engine", "sql_type", "indexed"),
    [
        ("sqlite", "text", "id"),
        ("postgresql", 'text COLLATE "C"', "id"),
        ("postgresql", 'text COLLATE "en-x-icu"', "id text_pattern_ops"),
    ],
)
def test_no_step_scans_for_a_text_id_whose_index_sorts_by_code_point(new_rig, monkeypatch, engine, sql_type, indexed):
    rig, rows = new_rig("sqlite", engine), 150_000
    many(rig.shop, "t", f"id {sql_type}", "'c' || n", rows)
    odd = f"(' c7'), ('c\u200b7'), ('c7\u200b0'), ('{TOKENS[0][:9].upper()}{TOKENS[0][9:]}')"
    rig.shop.run(f"CREATE INDEX i ON t ({indexed})", f"INSERT INTO t VALUES {odd}")
    erase(rig, customer=["c7", TOKENS[0]])
    with counting_reads(rig, monkeypatch) as reads:
        assert purge(rig, table("t", customer="id"))["rows"] == 4
    assert 0 < sum(reads) < rows / 3


def test_an_address_without_an_index_takes_one_scan_and_one_to_read_back(new_rig, monkeypatch):
    rig, rows = new_rig("sqlite", "postgresql"), 20_000
    many(rig.shop, "t", "id integer PRIMARY KEY, email text", "n, n || '@x.test'", rows)
    erase(rig, email="7@x.test")
    with counting_reads(rig, monkeypatch) as reads:
        assert purge(rig, table("t", email="email"), backup_days=1)["rows"] == 1
    assert 2 * rows - 2 <= sum(reads) < 2.1 * rows


def test_a_row_that_moves_after_the_scan_goes_without_another_try(new_rig, monkeypatch):
    rig = new_rig("sqlite", "postgresql")
    target = people(rig.shop)
    erase(rig, email=KIT)
    after_scan(monkeypatch, lambda: rig.shop.run("UPDATE people SET email = email"), times=50)
    assert (purge(rig, target)["rows"], rig.shop.column("people", "id")) == (1, [1, 3])


@pytest.mark.parametrize("on", ["people", "notes"])
def test_a_trigger_that_takes_another_row_is_caught_also_behind_a_cascade(new_rig, on):
    rig = new_rig("sqlite", "postgresql")
    people(rig.shop)
    fill(rig.shop, "notes", "person integer REFERENCES people ON DELETE CASCADE", 2)
    body = "BEGIN DELETE FROM people WHERE id = 3; RETURN NULL; END"
    rig.shop.run(
        f"CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS '{body}'",
        f"CREATE TRIGGER t AFTER DELETE ON {on} FOR EACH ROW EXECUTE FUNCTION f()",
    )
    erase(rig, email=KIT)
    with pytest.raises(DgsError, match="has 1 rows, but 2 should stay"):
        purge(rig, table("people", allow_cascade=True, email="email"))


def test_a_hold_on_someone_else_lets_a_cascade_through(any_shop):
    rig = any_shop
    people(rig.shop)
    key = "FOREIGN KEY (person) REFERENCES people (id) ON DELETE CASCADE"
    fill(rig.shop, "notes", f"author varchar(40), person integer, {key}", (ADA, 2))
    hold(rig, subjects={"email": "other@example.test"})
    erase(rig, email=KIT)
    purge(rig, table("people", allow_cascade=True, email="email"), table("notes", email="author"))
    assert (rig.shop.rows("notes"), rig.shop.column("people", "id")) == ([], [1, 3])


@pytest.mark.parametrize("by", ["value", "hash"])
def test_more_values_than_a_statement_may_list(any_shop, monkeypatch, by):
    rig = any_shop
    monkeypatch.setattr(candidates, "BYTES_EACH", 2**17)
    fill(rig.shop, "t", "id integer, code varchar(9)", *((n, f"c{n}") for n in range(50)))
    erase(rig, customer=list(range(20)), coupon="c49")
    if by == "hash":
        forget_values(rig)
    assert purge(rig, table("t", customer="id", coupon="code"))["rows"] == 21
    assert rig.shop.column("t", "id") == list(range(20, 49))


def test_what_is_met_by_hash_or_by_a_link_is_sealed_but_not_in_a_preview(small_rig):
    rig = small_rig
    people(rig.shop)
    fill(rig.shop, "letters", "email text", ADA.upper())
    linking = table("people", identifies=["email", "customer"], email="email", customer="id")
    requests = erase(rig, email=KIT), erase(rig, email=ADA)
    forget_values(rig)

    def known():
        hashes = set().union(*map(rig.core.requests.subjects, requests))
        return {each.value for each in rig.core.identifiers.values_of(hashes).known.values()}

    purge(rig, linking, table("letters", email="email"), preview=True)
    assert known() == set()
    purge(rig, table("letters", email="email"))
    assert known() == {ADA}
    purge(rig, linking)
    assert known() == {ADA, KIT, "1", "2"}


def test_a_long_search_logs_its_progress(small_rig, monkeypatch, caplog):
    monkeypatch.setattr("airflow_provider_dgs.model.pacing.LOG_SECONDS", 0)
    caplog.set_level(logging.INFO)
    target = people(small_rig.shop)
    erase(small_rig, email=KIT)
    forget_values(small_rig)
    purge(small_rig, target)
    assert all(words in caplog.text for words in ("people by hash", "3 values compared so far", "Reading back"))
    assert KIT not in caplog.text


@contextmanager
def overheard(database):
    """Gives the same database behind a relay on the loopback, and all that clients send to it."""
    sent = bytearray()

    def carry(source, sink, log):
        with suppress(OSError):
            while data := source.recv(2**16):
                log += data
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def relay(client):
        with client, socket.create_connection((database.url.host, database.url.port)) as server:
            (answers := threading.Thread(target=carry, args=(server, client, bytearray()), daemon=True)).start()
            carry(client, server, sent)
            answers.join()

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield Database(database.kind, database.url.set(host="127.0.0.1", port=listener.getsockname()[1])), sent
        with suppress(OSError):
            listener.shutdown(socket.SHUT_RDWR)


class ByNote(PurgePolicy):
    fields = ("note",)


@pytest.mark.sampled
@pytest.mark.parametrize("driver", ["postgresql+psycopg", "postgresql+psycopg2", "mysql+pymysql"])
def test_no_value_reaches_the_server_in_clear_and_no_temporary_table_is_needed(new_rig, driver):
    pytest.importorskip(driver.partition("+")[2])
    rig, number = new_rig("sqlite", "mariadb" if "mysql" in driver else "postgresql"), 918273640
    shop, rows = rig.shop, [(number + n, f"marker{n}@x.test", f"marker-{n}", "marker") for n in range(6)]
    fill(shop, "visits", "id bigint PRIMARY KEY, email varchar(40), code varchar(40) UNIQUE, note text", *rows)
    fill(shop, "gone", "code text", "marker-4")
    user = shop
    if shop.kind == "postgresql":
        role = (roles := Roles(shop)).create("purger")
        shop.run(f"REVOKE TEMPORARY ON DATABASE {shop.url.database} FROM PUBLIC")
        shop.run(f"GRANT SELECT, UPDATE, DELETE ON visits, gone TO {role}", f"GRANT CREATE ON SCHEMA public TO {role}")
        user = roles.connected(role)
    target = table("visits", identifies=["email", "customer"], email="email", customer="id", coupon="code")
    with overheard(Database(user.kind, user.url.set(drivername=driver))) as (rig.databases["shop"], sent):
        erase(rig, email="marker0@x.test", customer=number + 1, coupon="marker-2")
        purge(rig, target, backup_days=1)
        erase(rig, coupon="marker-3")
        forget_values(rig)
        purge(rig, target, policy=ByNote)
        purge(rig, table("visits", coupon="code"), id_table=SqlTable("shop", "gone"), id_column="code")
    assert (shop.column("visits", "id"), b"visits" in sent) == ([number + 5], True)
    for marker in (b"marker", str(number // 10).encode()):
        assert marker not in sent
        assert marker.hex().encode() not in sent.lower()
