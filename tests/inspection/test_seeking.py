"""Which of the sought identifiers a cell has, and that the cheap ways to look lose none of them."""

import json
import random
import re
import unicodedata
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pytest

from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.records.json_values import JsonText
from airflow_provider_dgs.stores.files.sifting import ColumnSieve
from airflow_provider_dgs.stores.gathering import Gatherer
from airflow_provider_dgs.stores.inspecting import KnownFields, Manner, SearchPlan
from airflow_provider_dgs.stores.matching import normal_ids
from airflow_provider_dgs.stores.seeking import Seeker, SoughtIndex
from airflow_provider_dgs.stores.sieve import DISGUISED, Sieve, SieveKeys
from tests.support.seeking import GUEST, KIT, KNOWN, PHONE, PLAN, SOUGHT, messy_text, some_people


def sieve_for(sought=SOUGHT, plan=PLAN):
    return Sieve(SieveKeys(index := SoughtIndex(sought)), Seeker(index, plan))


def seen(value, column="c", sought=SOUGHT):
    sieve = sieve_for(sought)
    found = {(each.field, each.kind, each.manner.value) for each in sieve.seeker.occurrences(column, value)}
    assert sieve.passes(column, value) or not found
    return found


CELLS = {
    ("email", "whole"): [
        *(KIT, " KIT@Example.test ", "Kit <KIT@Example.test>", f"mailto:{KIT}", f"'{KIT}'", f"sam@x.test; {KIT}"),
        *("k\u200bit@example.test", KIT.encode()),
    ],
    ("email", "inside"): [
        *(f"Write to {KIT}.", f"?email={KIT}&x=1", "kit%40example.test", "to%3Dkit%2540example.test", f"(7,{KIT},x)"),
        *(f"exports/{KIT}.csv", f"{KIT}.JSON.gz"),
        *(f"Hi,\\n{KIT}", "kit\\u0040example.test", "kit&#64;example.test", f"email='{KIT}'", f"b'{KIT}'"),
        *(f"...{KIT}", f"メールは{KIT}です", f"<a>{KIT}</a>", f'{{"cut off": "{KIT}', b"\xb0" + KIT.encode() + b"\0"),
    ],
    ("email", "near"): ["kit+shop@example.test", "to Kit+a+b@example.test", "kit%2Bshop%40example.test"],
    ("phone", "whole"): [PHONE, "+1 (202) 555-0143", "+1.202.555.0143", "\uff0b\uff11 202\u2013555\u20130143"],
    ("phone", "inside"): [f"tel:{PHONE}", "Call +1 202 555 0143 2 times", f"+442079460958 / {PHONE}", "%2B12025550143"],
    ("phone", "near"): ["(202) 555-0143", "call 2025550143", "0012025550143", "1-202-555-0143", "room 12 202 555 0143"],
    ("guest", "whole"): [GUEST.upper(), GUEST.replace("-", ""), UUID(GUEST), UUID(GUEST).bytes],
    ("guest", "inside"): [f"/guests/{GUEST}/cart", f"guest_{GUEST.replace('-', '').upper()}", f"{{{GUEST}}}"],
}
LOOK_ALIKES = [
    *(f"ni{KIT}", f"{KIT}.uk", f"{KIT}ing", f"a.{KIT}", f"o'{KIT}", f"'o'{KIT}'", f"a_{KIT}", f"é{KIT}", "kit@example"),
    *(f"{PHONE}9", "912025550143", "+44 202 555 0143", "2025550143.00", "20255501.43", "2,025,550,143", "$2025550143"),
    *("202.55.50.143", "ab2025550143cd", '{"at": 2025550143}', 12025550143, "555-0143"),
    *(f"a{GUEST}", f"{GUEST}0", f"00{GUEST.replace('-', '')}", 42, "42", '{"order_id": 42}', '{"customer_id": 420}'),
    *(None, True, float("nan"), '{"customer_id": 1e999999999}', "[" * 100_000),
]


@pytest.mark.parametrize(("kind", "manner"), CELLS)
def test_an_unmistakable_identifier_is_found_in_any_text(kind, manner):
    assert [each for each in CELLS[kind, manner] if seen(each) != {("c", kind, manner)}] == []


def test_look_alikes_raise_nothing():
    assert [each for each in LOOK_ALIKES if seen(each)] == []


@pytest.mark.parametrize(
    ("kind", "value", "cell", "manner"),
    [
        ("email", "zoë@bücher.test", "to ZOE\u0308@xn--bcher-kva.test!", "inside"),
        ("email", "kit+shop@example.test", KIT, "near"),
        ("email", "k it@x.test", "was K it@x.test then", "inside"),
        ("email", "nick@x.test", "SHOP\\nick@x.test", "inside"),
        ("login", "Kit@shop.test", "Kit@shop.test", "whole"),
        ("login", "Kit@shop.test", "kit@shop.test", "inside"),
        ("phone", "07911123456", "+44 (0)7911 123456", "near"),
        ("phone", "+447911123456", "07911 123456", "near"),
        ("phone", "+12024123110", "2024-12-31 10:15", None),
        ("phone", "+491700000000", "at 1700000000", None),
        ("phone", "5550143", "5550143", None),
    ],
)
def test_other_people(kind, value, cell, manner):
    assert seen(cell, sought={kind: {value}}) == ({("c", kind, manner)} if manner else set())


def test_an_id_is_found_where_its_kind_is_known():
    whole, inside = [42, 42.0, Decimal("42.00"), " 42", "42.0", [7, 42], JsonText("[42]")], ["41, 42", "{42}", "[42]"]
    assert [seen(each, "CustomerID") for each in whole] == [{("CustomerID", "customer", "whole")}] * len(whole)
    assert [seen(each, "customer_id") for each in inside] == [{("customer_id", "customer", "inside")}] * len(inside)
    assert [each for each in ("042", 420, "4 2", 42.5, "42,000") if seen(each, "customer_id")] == []
    assert seen(12025550143, "phone") == {("phone", "phone", "near")}


@pytest.mark.parametrize(
    ("document", "field", "manner"),
    [
        ({"old": {"email": KIT}}, "c.old.email", "whole"),
        ({"to": ["sam@x.test", KIT]}, "c.to", "whole"),
        ({"customer": {"id": 42}}, "c.customer.id", "whole"),
        ({"people": [{"customerId": "42"}]}, "c.people.customerId", "inside"),
        ({"body": json.dumps({"customer_id": 42})}, "c.body.customer_id", "inside"),
        ({KIT: 1}, "c", "inside"),
        ({"customer_id": {"42": True}}, "c.customer_id", "inside"),
        *(({"by": {key: {"email": KIT}}}, "c", "inside") for key in ("sam@x.test", "1234", "Sam Elm", "u77", "a.b")),
    ],
)
def test_a_field_is_a_path_that_a_purge_could_take_and_has_nothing_personal(document, field, manner):
    for cell in (document, json.dumps(document), JsonText(json.dumps(document, indent=2))):
        assert [(name, how) for name, _, how in seen(cell)] == [(field, manner)]


def test_a_repeated_key_hides_nothing():
    assert seen(f'{{"a": "{KIT}", "a": null}}') == {("c.a", "email", "whole")}


def test_a_row_comes_with_the_other_identifiers_in_its_known_fields_and_any_address():
    row = {"note": f"from {KIT}", "customer_id": 7, "email": "Sam@x.test", "phone": "n/a", "other": "noor@x.test"}
    found = sieve_for().seeker.judge(row)
    assert {each[:3] for each in found.beside} == {
        ("customer_id", "customer", "7"),
        ("email", "email", "sam@x.test"),
        ("other", "email", "noor@x.test"),
    }
    assert sieve_for(plan=SearchPlan(KNOWN, only_known=True)).seeker.judge(row) is None


def test_every_character_that_could_hide_a_number_is_doubtful():
    def hides(letter):
        is_like_ascii = re.search(r"[0-9\s().+/\u2010-\u2015\u2212-]", unicodedata.normalize("NFKC", letter))
        return unicodedata.category(letter) == "Cf" or is_like_ascii

    letters = re.sub(DISGUISED, "", "".join(map(chr, [*range(0x80, 0x20000), *range(0xE0000, 0xE0100)])))
    assert [hex(ord(each)) for each in letters if hides(each)] == []


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(40))
def test_no_shortcut_loses_what_the_judge_finds_nor_the_judge_what_a_purge_would(seed):
    chance = random.Random(seed)
    plan = SearchPlan(KnownFields({"c.user.ref": {"customer"}}, KNOWN.named))
    sieve, texts = sieve_for(sought := some_people(chance), plan), [messy_text(chance) for _ in range(80)]
    for column in ("c", "customer", "customer_id", "phone"):
        marked = ColumnSieve(sieve).rows(pa.table({column: texts}))
        gathered = {
            (kind, one)
            for kind, some in Gatherer(plan, sought.keys()).fresh_in_array(column, pa.chunked_array([texts]))
            for one in normal_ids(kind, some)
        }
        for text, is_marked in zip(texts, marked, strict=True):
            found = sieve.seeker.occurrences(column, text)
            assert not found or (is_marked and sieve.passes(column, text)), (column, text)
            for kind, values in sought.items():
                where = values if kind in plan.known.kinds_of([column]) else sieve.keys.index.unmistakable.get(kind, ())
                purged = normal_ids(kind, [text]).intersection(where)
                assert purged <= {each.value for each in found if each.manner is Manner.WHOLE}, (column, text)
            # A hash shows an odd spelling only where it is a whole value.
            plain = (
                each for each in found if each.manner is Manner.INSIDE and re.fullmatch("[a-z0-9@.+-]+", each.value)
            )
            hashed = {each[1:3] for each in (*plain, *(each for each in found if each.manner is Manner.WHOLE))}
            assert hashed <= gathered, (column, text)


def test_a_search_by_hash_sees_an_address_under_its_plus_tag():
    ((kind, values),) = Gatherer(PLAN, {"email"}).fresh("c", ["to Kit+shop@example.test"])
    assert KIT in {normal_value(kind, each) for each in values}
