"""Who is sought in the tests of inspectors, and how their results are compared."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from contextlib import contextmanager
from urllib.parse import quote

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.inspecting import Inspect, KnownFields, SearchPlan
from tests.support.databases import Database

KIT, PHONE, GUEST = "kit@example.test", "+12025550143", "550e8400-e29b-41d4-a716-446655440000"
SOUGHT = {"email": {KIT}, "phone": {PHONE}, "customer": {"42"}, "guest": {GUEST}}
KNOWN = KnownFields(named={"customerid": {"customer"}, "email": {"email"}, "phone": {"phone"}})
PLAN = SearchPlan(KNOWN)


class OneDatabase:
    """Connections that all lead to one database."""

    def __init__(self, database: Database):
        self.database = database

    def engine(self, conn_id):
        return self.database.engine()


@contextmanager
def inspecting(database, location=None):
    kind = registry.require(Inspect, described := SqlTable("shop", "*"))
    with kind.open_inspector(OneDatabase(database), kind.area_around(described, location)) as inspector:
        yield inspector


def named(inspector, name):
    (relation,) = (each for each in inspector.relations() if each.location.name == name)
    return relation


def counted(found):
    """The rows by field, kind and manner."""
    counts = Counter()
    for rows in found:
        counts.update({(each.field, each.kind, each.manner.value): rows.rows for each in rows.occurrences})
    return dict(counts)


def search(database, name, sought=SOUGHT, plan=PLAN):
    with inspecting(database) as inspector:
        return list(inspector.search(named(inspector, name), sought, plan))


#: Values that are written oddly, or are short, each with its kind.
ODD_PEOPLE = [
    *(("email", each) for each in (KIT, "zoë@bücher.test", "sam+shop@example.test", "o'neil@x.test", "k it@x.test")),
    *(("phone", each) for each in (PHONE, "07911123456", "5550143", "+50012345", "+12025550100x12")),
    *(("customer", each) for each in ("42", "0", "1001", "CUST-7", "Zoë", "1.5", "Kit@shop.test")),
    ("guest", GUEST),
]
_AROUND = (
    *("{}",) * 6,
    *(" {} ", "Kit <{}>", "mailto:{}", "'{}'", '"{}"', "see {}.", "(7,{},x)", "?to={}&x=1", "a@b.test; {}", "x\n{}"),
    *("n{}", "{}9", "{}.uk", "41,{}", "{}.0", "{}.00", "12 {} 3", "メール{}です", "a@b c@d e@f g@h i@j k@l m@n {}"),
)
_KEYS = (
    *("customer_id", "customerId", "Customer ID", "customer_id_", "cus_tomer_id", "old_customer_id", "customer:id"),
    *("email", "phone", "note", "id", "customer", "größe", "ref", "user", "user.ref"),
)


def _respelled(chance, value):
    """A value as some program or person might write it. It is mostly the same identifier still."""
    at = chance.randrange(len(value))
    ways = [
        *(lambda: value,) * 4,
        value.upper,
        lambda: unicodedata.normalize("NFD", value),
        lambda: value[:at] + chance.choice("\u200b\xad\ufeff -.(\xa0\u2013\t") + value[at:],
        lambda: value[:at] + chance.choice(("\\u{:04x}", "&#{};")).format(ord(value[at])) + value[at + 1 :],
        lambda: value[:at] + chr(ord(value[at]) + 0xFEE0 * value[at].isdigit()) + value[at + 1 :],
        lambda: quote(value, safe=""),
        lambda: value.replace("-", "").replace("+shop", "").replace("bücher", "xn--bcher-kva"),
        lambda: value.replace("@", "+news@"),
        lambda: value.replace("+1", chance.choice(("", "001", "+1 (0)"))).replace("+500", "+500 (0)"),
        lambda: re.sub(r"(\d{3})", rf"\1{chance.choice(' -./')}", value).replace("07", "+447"),
    ]
    return chance.choice(ways)()


def messy_text(chance):
    """A cell that has, or nearly has, one of `ODD_PEOPLE`, as plain text or somewhere in JSON."""
    value = chance.choice(_AROUND).replace("{}", _respelled(chance, chance.choice(ODD_PEOPLE)[1]))
    if chance.random() < 0.5:
        return value
    value = chance.choice([value, value, value, 42, 42.0, 1001, 1.5, 0, 12025550143, 43])
    for _ in range(chance.randint(1, 3)):
        key = chance.choice(_KEYS)
        wrapped = [{key: value}, {key: value, "n": 1}, {"a": None, key: [value]}, [value], {key: json.dumps(value)}]
        value = chance.choice([*wrapped, {"customer": {"id": value}}, {str(value): 1}])
    style = chance.choice([{}, {}, {"indent": 1}, {"separators": (",", ":")}, {"separators": (" , ", " : ")}])
    return json.dumps(value, ensure_ascii=chance.random() < 0.3, **style)


def some_people(chance):
    sought = defaultdict(set)
    for kind, value in chance.sample(ODD_PEOPLE, chance.choice((1, 2, 4, len(ODD_PEOPLE)))):
        sought[kind].add(value)
    return dict(sought)
