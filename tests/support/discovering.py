"""Map a rig's database, and run what the DAG that this gives would run."""

from airflow_provider_dgs.mapping.discovery.maps import discover
from tests.support.pages import define
from tests.support.purging import ADA, KIT, NOOR, purge
from tests.support.shops import make

PEOPLE = [(1, "Ada Marsh", ADA), (2, "Kit Birch", KIT), (3, "Noor Ash", NOOR)]


def people(database, name="customers", rows=PEOPLE):
    make(database, name, "full_name varchar(80)", "email varchar(80)", rows=rows)


class Discovered:
    def __init__(self, rig, conn_id="shop", **options):
        self.rig, self.map = rig, discover(rig, conn_id, **options)
        self.text = self.map.dag
        self.tables = {each.name.removeprefix("public."): each for each in self.map.tables}
        self.groups = {name: each.group for name, each in self.tables.items()}
        self.doubted = {name for name, each in self.tables.items() if each.checks}

    def uncomment(self, start, lines=1):
        """Take the `#` off the first comment that has `start`, and off the lines after it."""
        every = self.text.splitlines()
        at = next(n for n, line in enumerate(every) if line.lstrip().startswith("#") and start in line)
        every[at : at + lines] = [line.replace("# ", "", 1) for line in every[at : at + lines]]
        self.text = "\n".join(every)

    def purge(self, mentions=None):
        """`mentions` are added to its targets, as a reviewer would add them."""
        targets = define(self.text)[0]["targets"]
        for n, each in enumerate(targets if mentions else ()):
            targets[n] = each.model_copy(update={"mentions": (each.mentions or {}) | mentions})
        return purge(self.rig, *targets)
