"""Load customers, let others take their keys, and look at what an erasure leaves."""

from functools import partial

from airflow_provider_dgs import SqlTable
from tests.support.certificates import certify, verdict
from tests.support.interruptions import kill

KIT, SAM, ZOE = "kit@example.test", "sam@example.test", "zoe@example.test"
NAMES = {KIT: "Kit Birch", SAM: "Sam Alder", ZOE: "Zoe Rowan"}
STORED = SqlTable("warehouse", "t")


def read_customers(rig, emails, subjects=None):
    """`emails` is by id. The shop's table is made anew."""
    rows = ", ".join(f"({key}, '{email}', '{NAMES[email]}', 'basic', 'note {key}')" for key, email in emails.items())
    columns = "id int, email varchar(40), name varchar(40), tier varchar(9), note varchar(40)"
    rig.shop.run("DROP TABLE IF EXISTS c", f"CREATE TABLE c ({columns})", f"INSERT INTO c VALUES {rows}")
    return rig.read("c", subjects=subjects or {"email": "email"})


def load(rig, target="t", subjects=None, **options):
    """Kit has the key 1, and Sam 2."""
    handle = read_customers(rig, {1: KIT, 2: SAM}, subjects)
    rig.write(handle, target, **options)
    return rig.ids(handle)


def refill(database, name="t"):
    """As another job would: Zoe gets Kit's key, and Kit a new one."""
    rows = ", ".join(f"({key}, '{e}', '{NAMES[e]}', 'basic', 'new {key}')" for key, e in enumerate([ZOE, SAM, KIT], 1))
    database.run(f"DELETE FROM {name}", f"INSERT INTO {name} (id, email, name, tier, note) VALUES {rows}")


def kill_writer(rig, emails, target="t", *, landed):
    """Kill a writer just after its commit, or while a table's rows are uncommitted, and let its lease run out."""
    write = partial(rig.write, read_customers(rig, emails), target)
    kill(write, "writer.written" if landed else "sql.write", after=not landed)
    rig.lapse_leases()


def copy_on(rig, source=STORED, target="u"):
    rig.write(rig.read(source, task="reread"), target, task="onward")


def erase(rig, **subjects):
    """Erase Kit, or someone else, and run the deleter. Returns the request."""
    request = rig.ledger().erase(subjects or {"email": KIT}).id
    rig.delete()
    return request


def outcome(rig, request):
    return verdict(certify(rig, request))


def emails(rig, name="t"):
    return rig.warehouse.rows(name, "id, email")
