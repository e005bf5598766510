"""Erased people's rows on their way through transforms and filters, to a writer with `Blank`."""

import itertools
from zlib import crc32

import pyarrow.compute as pc
import pytest

from airflow_provider_dgs import Blank, SqlTable
from tests.support.blanking import ALL, KIT, LIVE, Load, mentions_kit, open_shop, staged_text, totals, watching
from tests.support.filters import mask, rule
from tests.support.matrix import extended


@pytest.fixture
def load(lite):
    open_shop(lite).erase(email=KIT)
    return Load(lite)


def tidy(item):
    first, last = item["name"].split(" ")
    return {**item, "name": f"{last.upper()}, {first}", "email": item["email"].lower(), "total": item["total"] * 2}


@pytest.mark.extended
@pytest.mark.parametrize(
    ("function", "options"),
    [
        (tidy, {}),
        (lambda rows: list(map(tidy, rows)), {"per": "chunk", "frame": "dicts"}),
        (lambda rows: rows.set_column(4, "total", pc.multiply(rows["total"], 2)), {"per": "chunk"}),
        (lambda rows: rows.assign(total=rows.total * 2, name=rows.name.str.title()), {"per": "all", "frame": "pandas"}),
        (lambda rows: rows.with_columns(rows["total"] * 2), {"per": "group", "by": "email", "frame": "polars"}),
    ],
)
def test_a_function_computes_the_totals_and_never_sees_the_person(load, function, options, caplog):
    seen = []
    made = load.transform(dict, load.transform(watching(function, seen), load.read(), **options))
    assert [item["id"] for item in load.rig.items(made)] == [2, 4]
    assert load.write(made) == {"in": 4, "out": 2, "dropped": 0, "removed": 0, "blanked": 2}
    assert totals(load.rig.warehouse) == {key: 2 * total for key, total in ALL.items()}
    assert load.rig.warehouse.rows("invoices", "id, customer_id, name")[0] == (1, 1, None)
    assert not mentions_kit([seen, staged_text(load.rig), load.rig.warehouse.rows("invoices"), caplog.text])


@pytest.mark.extended
def test_values_that_blank_does_not_name_arrive_as_they_left(load):
    load.rig.shop.run("ALTER TABLE invoices ADD street text", "UPDATE invoices SET street = ' Birch Lane ' || id")
    seen = []
    renamed = watching(lambda item: {**item, "to": f"<{item['street']}>", "street": None}, seen)
    load.write(load.transform(renamed, load.read()))
    assert load.rig.warehouse.rows("invoices", 'id, "to"')[0] == (1, "< Birch Lane 1>")
    assert "Lane 1" not in str(seen)


@pytest.mark.extended
def test_nested_values_dates_and_numbers_are_hidden_too(new_rig):
    rig = new_rig("postgresql")
    rig.shop.run(
        "CREATE TABLE invoices (id int, buyer jsonb, born date, card int, total int)",
        f"""INSERT INTO invoices VALUES (1, '{{"mail": "{KIT}", "vat": 2}}', '1983-04-05', 778899, 10),
            (2, '{{"mail": "sam@example.test", "vat": 3}}', '1990-01-01', 5, 10)""",
    )
    rig.erase(email=KIT)
    blank, seen = Blank(["born", "card"]), []
    load = Load(rig, blank)
    taxed = watching(lambda item: {**item, "buyer": None, "total": item["total"] * item["buyer"]["vat"]}, seen)
    made = load.transform(taxed, load.read(subjects={"email": "buyer.mail"}))
    load.write(made, SqlTable("warehouse", "invoices", key="id", on_revoke=blank))
    assert rig.warehouse.rows("invoices", "id, born, card, total")[0] == (1, None, None, 20)
    assert not any(text in str(seen) for text in (KIT, "1983", "778899"))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("on", "per"), [("customer_id", "all"), ("email", "group"), *extended(("customer_id", "group"), ("email", "all"))]
)
def test_a_join_of_erased_customers_with_orders_that_name_no_subject(load, on, per):
    load.rig.shop.run(
        "CREATE TABLE customers AS SELECT DISTINCT customer_id, name, email FROM invoices",
        f"CREATE TABLE orders AS SELECT id, {on}, total FROM invoices",
    )
    load.writers["write"].add("customer_id")
    customers = load.transform(lambda item: {**item, "name": item["name"].upper()}, load.read("customers"))
    options = {"per": per, "frame": "pandas", **({"by": on} if per == "group" else {})}
    made = load.transform(lambda a, b: b.merge(a, on=on), customers, load.read("orders", shards=1), **options)
    target = SqlTable("warehouse", "invoices", key="id", on_revoke=Blank(["name", "email", "customer_id"]))
    assert "left_out" not in load.write(made, target)
    assert (totals(load.rig.warehouse), mentions_kit(load.rig.warehouse.rows("invoices"))) == (ALL, False)


@pytest.mark.parametrize(
    "make", [str.upper, str.swapcase, lambda text: str(crc32(text.encode()))], ids=["upper", "swapped", "hashed"]
)
def test_a_join_by_what_an_earlier_function_made_of_an_address(load, make):
    rows = ", ".join(
        f"({n}, '{make(email)}', {total})" for n, email, total in load.rig.shop.rows("invoices", "id, email, total")
    )
    load.rig.shop.run(
        "CREATE TABLE customers AS SELECT DISTINCT customer_id, name, email FROM invoices",
        "CREATE TABLE orders (id int, email text, total int)",
        f"INSERT INTO orders VALUES {rows}",
    )
    customers = load.transform(lambda item: {**item, "email": make(item["email"])}, load.read("customers"))
    orders = load.read("orders", shards=1)
    result = load.write(
        load.transform(lambda a, b: b.merge(a, on="email"), customers, orders, per="all", frame="pandas")
    )
    assert (result.get("left_out"), totals(load.rig.warehouse)) == ((None, ALL) if make is str.upper else (1, LIVE))


def test_a_sum_for_each_person_is_stored_and_one_over_several_people_is_reported(load, caplog):
    def add_up(rows):
        return {"id": rows[0]["by"], "name": rows[0]["name"], "email": "", "total": sum(row["total"] for row in rows)}

    def summed(by):
        keyed = load.transform(lambda item: {**item, "by": by(item)}, load.read())
        return load.write(load.transform(add_up, keyed, per="group", by="by", frame="dicts"))

    assert summed(lambda item: item["customer_id"])["blanked"] == 1
    assert totals(load.rig.warehouse) == {1: 130, 2: 20, 3: 4}
    assert summed(lambda item: 9)["left_out"] == 2
    assert totals(load.rig.warehouse)[9] == 24
    assert "sum up revoked and live items together" in caplog.text


@pytest.mark.parametrize(
    ("function", "warning"),
    [
        (lambda item: {**item, "domain": item["email"].split("@")[1]}, "makes 'domain' from personal values"),
        (lambda item: {**item, "letters": len(item["name"])}, "makes 'letters' from personal values"),
        (lambda item: {**item, "staff": item["email"].startswith("sam@")}, "makes 'staff' from personal values"),
        (lambda item: item if item["email"].endswith(".test") else None, "chooses its rows by personal values"),
        (lambda item: {**item, "x": {"Sam Ash": 1, "Ada Elm": 2}[item["name"]]}, "raised 'KeyError' on stand-ins"),
    ],
)
def test_a_function_that_needs_the_personal_values_is_never_silently_wrong(load, function, warning, caplog):
    made = load.transform(dict, load.transform(function, load.read()))
    assert load.write(made)["left_out"] == 2
    assert totals(load.rig.warehouse) == LIVE
    assert warning in caplog.text
    assert "2 rows of revoked items were NOT stored" in caplog.text


def test_with_no_live_row_to_try_a_row_that_the_function_drops_counts_as_left_out(load, caplog):
    kits = load.read(SqlTable("shop", "invoices", where="customer_id = 1"))
    assert load.write(load.transform(lambda item: item if ".test" in item["email"] else None, kits))["left_out"] == 2
    assert "no live item by which to check" in caplog.text


@pytest.mark.extended
def test_a_field_that_differs_from_call_to_call_is_no_obstacle(load):
    numbers = itertools.count()
    assert load.write(load.transform(lambda item: {**item, "at": next(numbers)}, load.read()))["blanked"] == 2


@pytest.mark.extended
def test_retained_results_never_come_from_erased_rows(load):
    assert load.write(load.transform(dict, load.read(), retain=True))["left_out"] == 2
    assert totals(load.rig.warehouse) == LIVE


def test_filters_judge_and_change_the_rows_by_their_real_values(load):
    load.rig.shop.run("ALTER TABLE invoices ADD note text", "UPDATE invoices SET note = 'n' || id")
    first = load.filter(load.read(), rule("DISCARD", "note", pattern="n3"), mask("note", "n1"))
    second = load.filter(first, rule("DISCARD", "email", pattern="ada@.*"))
    assert (second["count"], load.write(second)["blanked"]) == (1, 1)
    assert load.rig.warehouse.rows("invoices", "id, name, note") == [(1, None, "X"), (2, "Sam Ash", "n2")]
    assert not mentions_kit(staged_text(load.rig))


def test_a_filter_does_not_judge_by_what_was_made_from_stand_ins(load, caplog):
    passed = load.filter(load.transform(tidy, load.read()), rule("DISCARD", "name", pattern="ELM.*"))
    assert load.write(passed)["left_out"] == 2
    assert "Filter before that transform" in caplog.text


@pytest.mark.extended
@pytest.mark.parametrize("step", range(3))
def test_an_erasure_with_its_maintenance_between_any_two_tasks(rig, step):
    load = Load(open_shop(rig))
    batch = load.read()
    for number, task in enumerate(
        [lambda b: load.filter(b, mask("name", "Sam")), lambda b: load.transform(tidy, b), load.write]
    ):
        if number == step:
            rig.erase(email=KIT)
        batch = task(batch)
    assert (batch["blanked"], totals(rig.warehouse)) == (2, {key: 2 * total for key, total in ALL.items()})
    assert not mentions_kit([staged_text(rig), rig.warehouse.rows("invoices")])
