"""A criterion whose source nearly names a field."""

import json

import pytest

from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.filtering.engine import RowFilter, try_on
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.filters import mask, rule, run_filter

RECORD = {"id": 1, "email": "kit", "date_of_birth": "x", "user": {"cards": [{"number": "4"}]}, "doc": '{"phone": "5"}'}


def tried(*criteria):
    return try_on(RowFilter(parse(criteria), "Row", "ALLOW"), RECORD)["record"]


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        *((source, "email") for source in ("emial", "emal", "emaill", "emeil", "e-mail", "E_Mail", "emails")),
        *((source, "date_of_birth") for source in ("dateOfBirth", "dat_of_brith")),
        ("usr.cards.number", "user"),
        ("user.crads.number", "cards"),
        ("user.cards.Number", "number"),
        ("user.cards.0.nmuber", "number"),
        ("doc.phoen", "phone"),
    ],
)
@pytest.mark.parametrize("criterion", [mask, lambda source: rule("REMOVE", source), lambda s: rule("DISCARD", s)])
def test_a_slip_is_refused(source, meant, criterion):
    with pytest.raises(InvalidError, match=f"matches no field, but the items have '{meant}'"):
        tried(criterion(source))


@pytest.mark.parametrize("source", ["ip", "phone", "email_2nd", "user.name", "date_of_death"])
def test_a_field_that_these_items_simply_lack_is_not(source):
    assert tried(mask(source)) == RECORD


def test_only_a_like_criterion_shows_that_both_spellings_are_meant():
    assert tried(mask("email2"), mask("email"))["email"] == "X"
    with pytest.raises(InvalidError, match="the items have 'email'"):
        tried(mask("emial"), rule("ALLOW", "email"))


def test_the_task_fails_unless_some_item_has_the_path(new_rig):
    rig = new_rig("sqlite")
    rig.shop.run("CREATE TABLE t (email text, doc text)", f"INSERT INTO t VALUES ('a', '{json.dumps({'mail': 1})}')")
    for source in ("emial", "doc.mial"):
        with pytest.raises(InvalidError, match="matches no field"):
            run_filter(rig, rig.read("t"), mask(source))
    rig.shop.run(f"INSERT INTO t VALUES ('b', '{json.dumps({'mial': 1})}')")
    assert rig.items(run_filter(rig, rig.read("t", chunk_size=1), mask("doc.mial")))[1]["doc"] == '{"mial": "X"}'
