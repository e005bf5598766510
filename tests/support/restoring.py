"""Back tables up, restore them, and recheck."""

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.erasure.recheck import Decision
from airflow_provider_dgs.erasure.recheck import recheck as run_recheck

PEOPLE = [(1, "kit@example.test"), (2, "sam@example.test"), (3, "ada@example.test")]
KIT, SAM, ADA = (email for _, email in PEOPLE)


def read_people(rig, **options):
    """From the shop, with their subjects."""
    if not rig.shop.has_table("people"):
        rows = ", ".join(f"({number}, '{email}')" for number, email in PEOPLE)
        rig.shop.run("CREATE TABLE people (id int, email varchar(40))", f"INSERT INTO people VALUES {rows}")
    return rig.read("people", subjects={"email": "email"}, **options)


def load_people(rig, target="t", **options):
    """Returns their items."""
    handle = read_people(rig, **options)
    rig.write(handle, target, context=handle["context"])
    return rig.ids(handle)


def back_up(database, *tables):
    """Returns a function that restores the tables. Those that are referred to come first."""
    database.run(*(f"CREATE TABLE old_{name} AS SELECT * FROM {name}" for name in tables))
    emptying = [f"DELETE FROM {name}" for name in reversed(tables)]
    return lambda: database.run(*emptying, *(f"INSERT INTO {name} SELECT * FROM old_{name}" for name in tables))


def recheck(rig, doubtful=None, items=(), **options):
    decision = doubtful and Decision(doubtful, "I looked", items)
    return run_recheck(rig.work("recheck"), "tester", decision=decision, **options)


def counts(result):
    """Those that are not zero, and whether all is well."""
    names = ("found", "removed", "held", "remaining", "doubtful", "kept")
    return {name: result[name] for name in names if result[name]}, result["healthy"]


def passed_on(rig, source="t", **options):
    """The keys of the rows that a reader hands on. `source` may be the name of a table in the warehouse."""
    source = SqlTable("warehouse", source) if isinstance(source, str) else source
    return sorted(int(item["id"]) for item in rig.items(rig.read(source, task="onward", **options)))
