"""The search syntax and its options."""

import random
from datetime import datetime, timezone

import pytest

from airflow_provider_dgs import DgsError
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, found

TODAY = datetime.now(timezone.utc).date()
QUERIES = {
    "production": "a",
    "PROD*": "ab",
    "tags:prod*": "a",
    "stage:prod*": "b",
    "gold": "ac",
    "tags:gold": "a",
    "tags:gold-tier": "a",
    "class:high": "b",
    "high": "b",
    "tags:*": "ab",
    "properties:stage": "b",
    "stage:*": "b",
    "production producer": "ab",
    "+gold tier": "ac",
    "+gold +tier": "a",
    "note:coins": "c",
    '"old gold, coins."': "c",
    "rows:30": "b",
    "rows:==30.0": "b",
    "rows:>=30": "bc",
    "rows:>30": "c",
    "rows:<30": "a",
    "rows:<=-2.5": "a",
    "gold rows:>0": "cb",
    "rows:>many": "",
    "DATE:loaded:2025-03-01": "a",
    "DATE:2025-03-02": "b",
    "DATE:loaded:>2025-03-01": "b",
    "DATE:loaded:<=2025-03-01": "a",
    "DATE:<2025-03-02": "a",
    f"DATE:>={TODAY}": "abc",
    "DATE:2025-13-45": "",
    "thing:a": "a",
    "*": "abc",
    "'; --%_": "",
}


def test_the_syntax(catalog):
    catalog.tag("thing=a", "production", "Gold-Tier", properties={"rows": -2.5, "loaded": "2025-03-01"})
    catalog.tag(
        "thing=b", "class:high", properties={"stage": "Producer", "rows": 30, "loaded": "2025-03-01T23:30:00-02:00"}
    )
    catalog.tag("thing=c", properties={"note": "Old gold, coins.", "rows": "1e3"})
    assert {query: "".join(each[-1] for each in found(catalog, query)) for query in QUERIES} == QUERIES


def test_schemas_are_searched_by_field_and_type(shop, catalog):
    shop.read("people")
    assert found(catalog, "email") == [EMAIL, PEOPLE_TABLE]
    assert found(catalog, "id:integer", types="table") == [PEOPLE_TABLE]
    assert found(catalog, "email:integer") == []
    assert found(catalog, "+table:people +name:email") == [EMAIL]
    assert found(catalog, "type:table") == [PEOPLE_TABLE]


def test_numbers_compare_as_numbers(notes):
    chance = random.Random(1)
    numbers = [0, -0.0, *(chance.choice([-1, 1]) * 10 ** chance.uniform(-9, 9) for _ in range(40))]
    notes.load([{"entity": f"n={at}", "properties": {"x": number}} for at, number in enumerate(numbers)])
    for bound in numbers[:10]:
        for sign, holds in {"<": bound.__gt__, "<=": bound.__ge__, ">": bound.__lt__, ">=": bound.__le__}.items():
            wanted = sum(getattr(float(bound), holds.__name__)(float(number)) for number in numbers)
            assert notes.search(f"x:{sign}{bound}").total_entries == wanted


def test_options_and_paging(catalog):
    catalog.load([{"entity": f"shelf=s,book={name}", "tags": ["x"]} for name in ("d", "b", "_hidden", "c", "a")])
    catalog.tag("shelf=s2,book=e", "x")

    def names(**options):
        return "".join(each.name[0] for each in catalog.search("x", **options).entries)

    assert [names(sort=sort) for sort in ("name", "newest", "oldest")] == ["abcde", "eacbd", "dbcae"]
    assert (names(hidden=True, within="shelf=s", sort="name"), names(types=["shelf"])) == ("_abcd", "")
    assert names(sort="name", limit=2, offset=3) == "de"
    first = catalog.search("x", sort="name", limit=2)
    catalog.tag("shelf=s,book=0", "x")
    assert (first.total_entries, names(sort="name", limit=2, cursor=first.cursor)) == (5, "cd")
    assert catalog.search("x", limit=6).cursor is None


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("  ", "is empty"),
        ("pii + x", "character 5"),
        ('a "b c', "character 3 .* not closed"),
        ("x a*b", "character 3 .* only end"),
        ("owner:", "character 1"),
        ("a :b", "character 3"),
        ("a\0", "cannot be printed"),
        ("a " * 21, "character 41 .* 20 terms"),
        ("a" * 1001, "1,000 characters"),
    ],
    ids=range(9),
)
def test_a_malformed_query_is_refused_with_its_position(notes, query, words):
    with pytest.raises(DgsError, match=words):
        notes.search(query)


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"offset": -1}, {"sort": "best"}, {"scope": "mine"}, {"cursor": "x"}], ids=str
)
def test_a_bad_option_is_refused(notes, options):
    with pytest.raises(DgsError, match=next(iter(options))):
        notes.search("x", **options)


def test_a_qualified_name_finds_what_it_names(notes):
    entities = plain, sales, nested, other, in_file = [
        "database=shop,table=Customers,field=Email",
        "database=shop,schema=sales,table=customers,field=email",
        "database=shop,table=customers,field=home.email",
        "database=shop,table=old_customers,field=email",
        "folder=/in/,file=customers.csv,field=email",
    ]
    for entity in entities:
        notes.tag(entity, "a")
    for query, expected in {
        "CUSTOMERS.email": [plain, sales, in_file],
        '"sales"."Customers"."email"': [sales],
        "public.customers.email": [plain],
        "shop.sales.customers.email": [sales],
        "shop.customers.email": [plain, sales],
        "customers.home.email": [nested],
        "customers.csv.email": [in_file],
        "old_customers.*": [other],
        "+sales.customers.em* +tags:a": [sales],
        "sales.customers": ["database=shop,schema=sales,table=customers"],
        "orders.email": [],
        "customers.": [],
    }.items():
        assert {each.entity.lower() for each in notes.search(query).entries} == set(map(str.lower, expected)), query
