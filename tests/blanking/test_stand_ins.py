"""What a transform's function gets of an erased person, and what it may do with that."""

import json
import re
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.pipeline.revoked import calls
from tests.support.blanking import ALL, BLANK, KIT, LIVE, Load, mentions_kit, open_shop, totals, watching

STAFF = {KIT.upper()}
RULES = SimpleNamespace(staff=re.compile(r"^kit\.\w+@"))


@pytest.fixture
def load(lite):
    open_shop(lite).erase(email=KIT)
    return Load(lite)


def with_field(load, kits, others):
    """Read the invoices with one more field, `x`."""
    load.rig.shop.run("ALTER TABLE invoices ADD x", f"UPDATE invoices SET x = iif(customer_id = 1, {kits}, {others})")
    return load.read()


@pytest.mark.parametrize(
    ("kits", "others"),
    [
        ("'Ring Mr Birch at home'", "NULL"),
        ("'kitb83'", "'sammy'"),
        ("'+31 6 778899 00'", "'+31 6 111111 00'"),
        ("""'{"who": ["Kit", 2], "by": {"kit@home.test": "card"}}'""", """'{"by": "card"}'"""),
        ("CAST('kit' AS blob)", "NULL"),
    ],
    ids=["free text", "odd name", "telephone", "JSON text", "bytes"],
)
def test_values_in_other_fields_are_hidden_and_arrive_as_they_left(load, kits, others):
    seen = []
    made = load.transform(watching(dict, seen), with_field(load, kits, others))
    assert load.write(made)["blanked"] == 2
    assert not mentions_kit(seen)
    assert "778899" not in str(seen)
    assert load.rig.warehouse.rows("invoices", "id, x") == load.rig.shop.rows("invoices", "id, x")


def test_nested_values_and_what_an_earlier_function_renamed_are_hidden(load):
    def nest(item):
        return {
            "id": item["id"],
            "total": item["total"],
            "a": {"b": [item["name"]], item["email"]: 1},
            "c": item["name"],
        }

    def flatten(item):
        return {"id": item["id"], "total": item["total"], "name": item["c"], "email": None}

    seen = []
    assert load.write(load.transform(watching(flatten, seen), load.transform(nest, load.read())))["blanked"] == 2
    assert not mentions_kit(seen)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kits", "others", "factor"),
    [
        ("'card'", "'card'", lambda x: len(x) // 2),
        ("'refund'", "'sale'", lambda x: 2 if x == "refund" else 1),
        ("'Order 2'", "'Order 11'", lambda x: int(x.split()[1])),
        ("'CHF'", "'EUR'", lambda x: ord(x[0]) - 65),
        ("""'{"n": 2, "for": "Kit"}'""", """'{"n": 1}'""", lambda x: json.loads(x)["n"]),
    ],
)
def test_ordinary_texts_are_there_to_compute_with(load, kits, others, factor):
    made = load.transform(
        lambda item: {**item, "total": item["total"] * factor(item["x"])}, with_field(load, kits, others)
    )
    assert load.write(made)["blanked"] == 2
    assert totals(load.rig.warehouse)[1] == 200


@pytest.mark.extended
def test_a_blanked_field_does_not_hide_the_same_word_in_another(load):
    load.rig.shop.run("UPDATE invoices SET name = 'refund' WHERE id = 3")
    signs = load.transform(
        lambda item: {**item, "total": item["total"] * (5 - len(item["x"]))}, with_field(load, "'refund'", "'refund'")
    )
    assert load.write(signs)["blanked"] == 2
    assert totals(load.rig.warehouse) == {key: -total for key, total in ALL.items()}


@pytest.mark.extended
def test_a_change_of_letter_case_is_made_to_the_real_value(load):
    made = load.transform(
        lambda item: {**item, "x": item["x"].strip().title()}, with_field(load, "' oak lane'", "'elm row'")
    )
    assert load.write(made)["blanked"] == 2
    assert load.rig.warehouse.rows("invoices", "id, x")[:2] == [(1, "Oak Lane"), (2, "Elm Row")]


def is_staff(item):
    return item["email"].upper() in STAFF


def unless_named(word, item):
    return None if word in item["name"] else item


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (lambda item: None if is_staff(item) else item, {}),
        (lambda item: {**item, "total": 0 if RULES.staff.match(item["email"]) else item["total"]}, {}),
        (partial(unless_named, "Birch"), {}),
        (lambda rows: rows[~rows.email.str.startswith("kit.")], {"per": "all", "frame": "pandas"}),
    ],
)
def test_a_rule_that_singles_out_the_erased_person_is_noticed(load, function, options):
    made = load.transform(
        function, load.transform(lambda item: {**item, "email": item["email"].lower()}, load.read()), **options
    )
    assert (load.write(made)["left_out"], totals(load.rig.warehouse)) == (2, LIVE)


def test_a_rule_from_a_file_is_noticed_by_a_live_address_of_the_same_domain(load, tmp_path, monkeypatch):
    monkeypatch.setattr(calls, "_TRIED", 1)
    load.rig.shop.run("UPDATE invoices SET email = 'sam@other.test' WHERE id = 2")
    (staff := tmp_path / "staff").write_text("@example.test")
    made = load.transform(lambda item: None if item["email"].endswith(staff.read_text()) else item, load.read())
    assert (load.write(made)["left_out"], totals(load.rig.warehouse)) == (2, {2: 20})


@pytest.mark.sampled
@pytest.mark.parametrize("way", ["kept connection", "thread", "generator", "file", "for refunds only"])
def test_a_function_that_reaches_outside_does_so_for_live_rows_alone_and_once(load, tmp_path, caplog, way):
    with socket.socket(type=socket.SOCK_DGRAM) as service, socket.socket(type=socket.SOCK_DGRAM) as client:
        service.bind(("127.0.0.1", 0))
        (sent := tmp_path / "sent").touch()

        def send(item):
            if not client.getsockname()[1]:
                client.connect(service.getsockname())
            client.send(b"%d" % item["id"])
            return item

        def append(item):
            with sent.open("a") as file:
                file.write(str(item["id"]))
            return item

        def in_thread(item):
            with ThreadPoolExecutor() as pool:
                return pool.submit(send, item).result()

        function = {
            "kept connection": send,
            "thread": in_thread,
            "generator": lambda item: (send(each) for each in [item]),
            "file": append,
            "for refunds only": lambda item: append(item) if item["id"] == 3 else item,
        }[way]
        result = load.write(load.transform(function, load.read()))
        with socket.socket(type=socket.SOCK_DGRAM) as last:
            last.sendto(b".", service.getsockname())
        received = sent.read_text() + b"".join(iter(lambda: service.recv(9), b".")).decode()
    assert received == ("" if way == "for refunds only" else "24")
    assert (result["left_out"], totals(load.rig.warehouse)) == (2, LIVE)
    assert "so it is not called for revoked items" in caplog.text


def test_with_nobody_erased_the_function_is_called_once_for_each_row(lite):
    load, seen = Load(open_shop(lite)), []
    assert load.write(load.transform(watching(dict, seen), load.read()))["out"] == len(seen) == 4


@pytest.mark.extended
def test_reloads_with_random_keys_do_not_add_the_rows_again(lite, caplog):
    target = SqlTable("warehouse", "invoices", key="token", on_revoke=BLANK)
    open_shop(lite)
    for night in range(3):
        load = Load(lite)
        made = load.transform(dict, load.transform(lambda item: {**item, "token": uuid.uuid4().hex}, load.read()))
        load.write(made, target, mode="replace")
        if not night:
            lite.erase(email=KIT)
    assert sorted(lite.warehouse.rows("invoices", "id, total")) == list(ALL.items())
    assert "makes their key 'token' anew each time" in caplog.text


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_a_function_that_has_a_connection_open_writes_no_stand_in_through_it(load, new_database, kind):
    (seen := new_database(kind)).run("CREATE TABLE seen (id integer)")
    with closing(seen.engine().raw_connection()) as connection:

        def note(item):
            connection.cursor().execute(f"INSERT INTO seen VALUES ({item['id']:d})")
            connection.commit()
            return item

        result = load.write(load.transform(note, load.read()))
    assert seen.column("seen", "id") == [2, 4]
    assert result["left_out"] == 2
