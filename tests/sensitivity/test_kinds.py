"""Each kind of personal data, and what merely looks like it."""

import pyarrow as pa
import pytest

from airflow_provider_dgs.sensitivity.scanning import scan
from airflow_provider_dgs.stores.abilities import SampledRows

GIVEN = ["Maria", "John", "Anna", "Peter", "Fatima", "Carlos", "Emma", "Lukas", "Sofia", "David"]
UNLISTED = ["Zwarn", "Plibber", "Quonset", "Drobb", "Vexley", "Thrumm", "Gribble", "Snade", "Wopple", "Yarrick"]
BIRTHDAYS = [f"{1945 + n}-{n % 12 + 1:02}-{n % 28 + 1:02}" for n in range(60)]


def kinds(name, values):
    (finding,) = scan((each for each in [SampledRows(pa.table({name: values}))]), 60).findings.values()
    return " ".join(sorted(finding.kinds))


@pytest.mark.parametrize(
    ("name", "values", "wanted"),
    [
        ("c1", ["Maria Lopez", "MILLER, JOHN", "Dr K. Zwarn"], "person_name"),
        ("c1", GIVEN, "person_name"),
        ("c1", [f"{a} {b}" for a, b in zip(GIVEN, UNLISTED, strict=True)], "person_name"),
        ("c1", [f"{each}owska" for each in UNLISTED], "person_name"),
        ("nameLast", UNLISTED, "person_name"),
        ("c1", ["Maria Lopez / John Miller", "Anna Smith, Peter Brown; Emma Jones"], "person_name"),
        ("c1", ["Maria Lopez <m@example.test>", "John Miller <j@example.test>"], "email person_name"),
        ("c1", ["/reset?user=kit%40example.test"], "email"),
        ("c1", ["+44 20 7946 0958", "+1 212 555 0188"], "phone"),
        ("c1", ["(212) 555-0188", "212-555-0143"], "phone"),
        ("tfno", [612345678], "phone"),
        ("c1", ["fine"] * 500 + ["please ring 0171 2345678 tomorrow"], "phone"),
        ("c1", ["742 Evergreen Terrace", "Hauptstraße 5", "12 rue de la Paix"], "address"),
        ("c1", [f"{each} Street" for each in GIVEN], "address"),
        ("c1", ["4111-1111-1111-1111", "378282246310005"], "card"),
        *(
            ("c1", [each], "card")
            for each in ("4111111111111111.0", "4,111,111,111,111,111", "378\u202f282\u202f246\u202f310\u202f005")
        ),
        ("phone", ["2125550188.0"], "phone"),
        ("dob", [22507, 27417], "birth_date"),
        ("c1", ["paid by card 4111111111111111 today"], "card"),
        ("c1", ["refund to DE89 3704 0044 0532 0130 00 please"], "iban"),
        ("c1", ["219-09-9999", "078-05-1121"], "national_id"),
        ("c1", ["12345678Z", "00000001R", "99999999R", "11111111H", "87654321X"], "national_id"),
        ("c1", ["203.0.113.7:443", "2001:db8::1"], "ip_address"),
        ("c1", ["Failed password from 203.0.113.7 port 22", "Started"], "ip_address"),
        ("PAT_BRTH_DT", ["04-Aug-1961"], "birth_date"),
        ("c1", BIRTHDAYS, "birth_date"),
    ],
)
def test_a_kind_is_found(name, values, wanted):
    assert kinds(name, values) == wanted


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("name", ["Oslo", "Rome", "Vienna", "Paris", "Berlin", "Sydney", "Madrid", "Lisbon"]),
        ("name", ["Miller and Sons Ltd", "John Lewis Group", "Thomas Cook PLC"]),
        ("answer", ["Too Little", "About Right", "Too Much"]),
        ("email", ["yes", "no"]),
        ("file", ["logo@2x.png", "git@example.test:a/b.git"]),
        ("phone_type", ["home", "work"]),
        ("order_no", ["212-555-0188", "212-555-0143"]),
        ("note", ["Order 212-555-0188 came on 2024-03-01 for 1 204 500.50"]),
        ("c1", [1_700_000_000 + 86_400 * n for n in range(50)]),
        ("c1", ["490154203237518", "356938035643809"]),
        ("c1", ["DE00370400440532013000"]),
        ("c1", ["1.2.3.4", "2.0.1.17"]),
        ("c1", ["Mozilla/5.0 Chrome/120.0.0.0 Safari/537.36", "now on version 91.2.0.4"]),
        ("founded", BIRTHDAYS),
    ],
)
def test_a_lookalike_is_not(name, values):
    assert kinds(name, values) == ""
