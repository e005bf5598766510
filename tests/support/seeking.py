"""Who is sought in the tests of inspectors, and how their results are compared."""

from collections import Counter
from contextlib import contextmanager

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
