"""A shop whose tables hang together by foreign keys, and a look at what a purge has left of it."""

from airflow_provider_dgs import PurgeTarget, SqlTable
from tests.support.purging import ADA, KIT, NOOR, fill


def refers(column, to, *, null=False, rule=""):
    return f"{column} integer{'' if null else ' NOT NULL'}, FOREIGN KEY ({column}) REFERENCES {to} (id) {rule}"


def make(database, name, *columns, rows=()):
    """Make a table with the key `id`. SQLite wants its constraints after all columns."""
    parts = [part for column in columns for part in column.split(", ")]
    fill(database, name, ", ".join(["id integer PRIMARY KEY", *sorted(parts, key=lambda p: "FOREIGN" in p)]), *rows)


def shop(database):
    """Ada is customer 1, and Kit customer 2. Each id begins with its customer's."""
    people = [(1, ADA, "Ada"), (2, KIT, "Kit"), (3, NOOR, "Noor")]
    make(database, "customers", "email varchar(80)", "name varchar(80)", rows=people)
    make(database, "orders", refers("customer_id", "customers"), rows=[(10, 1), (20, 2), (21, 2)])
    make(database, "items", refers("order_id", "orders"), rows=[(100, 10), (200, 20), (210, 21), (211, 21)])
    make(database, "engravings", refers("item_id", "items"), rows=[(1000, 100), (2110, 211)])


def customers(**options):
    options = {"subjects": {"email": "email", "customer": "id"}, "follow_references": True, **options}
    return PurgeTarget(SqlTable("shop", "customers", allow_cascade=options.pop("allow_cascade", False)), **options)


def ids(database, *tables):
    return [sorted(database.column(name, "id")) for name in tables]
