"""A source whose rows come and go, and a load that looks for deletions."""

from airflow_provider_dgs import SqlTable
from tests.support.purging import fill

ALL = [1, 2, 3, 4, 5, 6]


def address(number):
    return f"p{number}@example.test"


def add_rows(database, name="people", flag="integer"):
    columns = f"id integer, email varchar(40), day integer, gone {flag}"
    fill(database, name, columns, *((number, address(number), 1, None) for number in ALL))


def put_back(database, number, day=1):
    database.run(f"INSERT INTO people VALUES ({number}, '{address(number)}', {day}, NULL)")


def people(table="people", conn_id="shop", **options):
    return SqlTable(conn_id, table, **{"key": "id", **options})


def load(rig, source=None, target="copy", **options):
    """Read with `detect_deletes`, write and delete. Returns the ids in the warehouse's table `copy`."""
    handle = rig.read(source or people(), **{"detect_deletes": True, **options})
    rig.write(handle, target, context=options.get("context", "crm"))
    return stored(rig)


def stored(rig, table="copy"):
    rig.delete()
    return sorted(map(int, rig.warehouse.column(table, "id")))
