"""A shop whose invoices outlive its customers, and loads of it as a DAG with a `Blank` writer would run them."""

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.pipeline.read import ReadOptions, read
from airflow_provider_dgs.pipeline.transform import TransformOptions, transform
from tests.support.filters import run_filter

KIT, SAM, ADA = "kit.birch@example.test", "sam@example.test", "ada@example.test"
BLANK = Blank(["name"], random=["email"])
INVOICES = SqlTable("warehouse", "invoices", key=["id"], on_revoke=BLANK)
#: The totals of all invoices, and of those that are not Kit's.
ALL, LIVE = {1: 100, 2: 20, 3: 30, 4: 4}, {2: 20, 4: 4}
REFUND = f"INSERT INTO invoices VALUES (5, 1, 'Kit Birch', '{KIT}', -30)"
SUBJECTS = {"subjects": {"email": "email", "customer": "customer_id"}, "identifies": ["email", "customer"]}


def open_shop(site):
    """Kit has the invoices 1 and 3."""
    site.shop.run(
        "CREATE TABLE invoices (id int PRIMARY KEY, customer_id int, name varchar(40), email varchar(80), total int)",
        f"""INSERT INTO invoices VALUES (1, 1, 'Kit Birch', '{KIT}', 100), (2, 2, 'Sam Ash', '{SAM}', 20),
            (3, 1, 'Kit Birch', '{KIT}', 30), (4, 3, 'Ada Elm', '{ADA}', 4)""",
    )
    return site


def totals(database, table="invoices"):
    return dict(database.rows(table, "id, total"))


def mentions_kit(value):
    return "kit" in str(value).lower() or "birch" in str(value).lower()


def watching(function, seen):
    def watched(*inputs):
        seen.append([each.to_pylist() if hasattr(each, "to_pylist") else str(each) for each in inputs])
        return function(*inputs)

    return watched


class Load:
    """The tasks of one run. All but the writers know that the task `write` blanks some columns."""

    def __init__(self, rig, blank=BLANK):
        self.rig = rig
        self.run = rig.work().actor.run_id
        self.writers = {"write": set(blank.columns)}

    def work(self, task):
        work = self.rig.work(task, self.run)
        work.blank_writers = self.writers
        return work

    def read(self, table="invoices", items=None, **options):
        source = SqlTable("shop", table) if isinstance(table, str) else table
        (handle,) = read(self.work("read"), source, ReadOptions(**(options or SUBJECTS)), items)
        return handle.model_dump()

    def transform(self, function, *inputs, **options):
        return transform(self.work("transform"), inputs, function, TransformOptions(**options)).model_dump()

    def filter(self, items, *criteria):
        return run_filter(self.rig, items, *criteria, work=self.work("filter"))

    def write(self, items, target=INVOICES, **options):
        return self.rig.write(items, target, run=self.run, **options)

    def copy(self, target=INVOICES, **options):
        return self.write(self.read(), target, **options)


def staged_text(rig):
    """All that staging has, revoked rows included."""
    chunks = rig.work().staging.chunks
    return str([chunks.contents(chunk).to_pylist() for (chunk,) in rig.sql("SELECT id FROM dgs_chunks")])
