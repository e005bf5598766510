"""A filter that goes by a tag, and fields whose lineage nobody gave."""

import pytest

from airflow_provider_dgs import Files, SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.pipeline.read import ReadOptions, read_function
from airflow_provider_dgs.pipeline.track.session import TrackedTry
from airflow_provider_dgs.stores.sql.kind import TableKind
from tests.support.catalogs import EMAIL, MASK
from tests.support.dags import PEOPLE
from tests.support.filters import mask, rule, run_filter
from tests.support.tracking import tracked

PII = {**MASK, "filterID": "f"}
REFUSED = "'contact' may be made from a field with that tag.*field_lineage"


def contact(row):
    return {"id": row["id"], "contact": row["email"]}


def masked(rig, items, *criteria):
    return {row.get("contact") for row in rig.items(run_filter(rig, items, *(criteria or [PII])))}


def stored(rig, table):
    return rig.read(SqlTable("warehouse", table))


@pytest.mark.parametrize("criterion", [PII, rule("REMOVE", tag="p*"), rule("DISCARD", tag="pii", pattern="@")])
def test_a_new_field_does_not_get_past_a_criterion_by_tag(small, notes, criterion):
    items = small.transform(contact, small.read("people"))
    notes.tag(EMAIL, "pii")
    with pytest.raises(InvalidError, match=REFUSED) as caught:
        masked(small, items, criterion)
    assert PEOPLE[0] not in str(caught.value)


def test_nor_after_further_steps(small, notes):
    notes.tag(EMAIL, "pii")
    items = small.transform(lambda row: {"id": row["id"], "a": row["email"]}, small.read("people"))
    items = run_filter(small, small.transform(dict, items), rule("ALLOW"))
    items = small.transform(lambda row: {"contact": row["a"]}, items, field_lineage={"contact": "a"})
    with pytest.raises(InvalidError, match=REFUSED):
        masked(small, items)


@pytest.mark.extended
def test_nor_two_tables_later_until_its_lineage_is_given(shop, catalog):
    def load(**options):
        shop.write(shop.transform(contact, shop.read("people"), **options), "first", task="first")
        shop.write(stored(shop, "first"), "second", task="second")
        return stored(shop, "second")

    items = load()
    assert masked(shop, items) == set(PEOPLE)
    catalog.tag(EMAIL, "pii")
    with pytest.raises(InvalidError, match=REFUSED):
        masked(shop, items)
    assert masked(shop, load(field_lineage={"contact": []})) == set(PEOPLE)
    assert masked(shop, load(field_lineage={"contact": "email"})) == {"x"}


def test_filters_that_lose_nothing_by_it_go_on(small, notes):
    notes.tag(EMAIL, "pii")
    items = small.transform(contact, small.read("people"))
    assert masked(small, items, mask("id")) == masked(small, items, {**PII, "tag": "card"}) == set(PEOPLE)
    assert masked(small, items, PII, mask("contact")) == {"X"}
    assert masked(small, items, PII, rule("REMOVE", "contact")) == {None}
    without = small.read(SqlQuery("shop", "SELECT id, country FROM people"))
    assert "SE" in masked(small, small.transform(lambda row: {"contact": row["country"]}, without))


def test_a_reader_can_hand_on_its_input_items_field_too(small, notes):
    notes.tag(EMAIL, "pii")
    people = small.read("people")
    (by_function,) = read_function(small.work(), None, lambda row: [contact(row)], ReadOptions(), people)
    for items in (by_function.model_dump(), small.read(SqlQuery("shop", "SELECT :email AS contact"), people)):
        with pytest.raises(InvalidError, match=REFUSED):
            masked(small, items)


@pytest.fixture
def copied(small, notes):
    notes.tag(EMAIL, "pii")
    small.write(small.read("people"), "a")
    small.warehouse.run("CREATE TABLE b (id integer, contact text, note text DEFAULT 'new')")
    return small


def test_a_tracked_operators_new_column_does_not_get_past(copied):
    tracked(copied, "INSERT INTO b (id, contact) SELECT id, email FROM a", sql=None)
    with pytest.raises(InvalidError, match="'contact', 'note' may be made from"):
        masked(copied, stored(copied, "b"))


def test_columns_that_traced_sql_leaves_to_their_defaults_do(copied):
    sql = "INSERT INTO b (id, contact) SELECT id, email FROM a"
    said = Tracking.of(SqlTable("warehouse", "a"), SqlTable("warehouse", "b", key=["id"]), None, None, None)
    session = TrackedTry(copied.work(), said, sql)
    copied.warehouse.run(sql)
    session.succeeded()
    assert masked(copied, stored(copied, "b")) == {"x"}


def test_a_source_that_only_the_operator_can_read_keeps_its_tags(copied, notes, tmp_path):
    (file := tmp_path.resolve() / "a.csv").write_bytes(b"\x00\xff\x00")
    notes.tag(f"file={file},field=contact", "pii")
    tracked(copied, "INSERT INTO b (id, contact) VALUES (1, 'kit')", Files(file), on="id", sql=None)
    assert masked(copied, stored(copied, "b"), PII, mask("note")) == {"x"}


def test_a_target_that_cannot_be_given_its_tags_fails_the_task(copied, monkeypatch):
    def copy():
        copied.warehouse.run("INSERT INTO b (id, contact) SELECT id, email FROM a")
        monkeypatch.setattr(TableKind, "describe", lose_connection)

    def lose_connection(*_):
        raise RetryableError("The connection was lost.")

    with pytest.raises(InvalidError, match="lack the tags of 'email'"):
        tracked(copied, copy, sql=None)
