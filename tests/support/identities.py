"""A shop whose tables are tracked into the warehouse and are purge targets too."""

from airflow_provider_dgs import SqlTable
from tests.support import purging
from tests.support.certificates import certify, verdict


class Shop:
    """Each table has a key `id`, and a column of text for each kind of subject. Tables with two kinds link them.

    :param way: "tracked", "purged" or "both".
    """

    def __init__(self, rig, way="both"):
        self.rig, self.way, self.kinds = rig, way, {}

    def add(self, name, kinds, rows):
        """`rows` maps each key to its values, or to its only one."""
        rows = [(key, *(own if isinstance(own, tuple) else [own])) for key, own in rows.items()]
        if name in self.kinds:
            purging.fill(self.rig.shop, "more", self._columns(name), *rows)
            self.rig.shop.run(f"INSERT INTO {name} SELECT * FROM more", "DROP TABLE more")
        else:
            self.kinds[name] = kinds.split()
            purging.fill(self.rig.shop, name, self._columns(name), *rows)
        return self.load(name)

    def _columns(self, name):
        return ", ".join(["id integer PRIMARY KEY", *(f"{kind} text" for kind in self.kinds[name])])

    def _described(self, name):
        kinds = self.kinds[name]
        return {kind: kind for kind in kinds}, kinds if len(kinds) > 1 else None

    def load(self, name, **options):
        if self.way != "purged":
            subjects, identifies = self._described(name)
            items = self.rig.read(SqlTable("shop", name), subjects=subjects, identifies=identifies, **options)
            self.rig.write(items, name, task=name, mode="replace")
        return self

    def erase(self, include_shared=False, **subjects):
        made = self.rig.ledger().erase(subjects, include_shared=include_shared)
        self.maintain()
        return made

    def confirm(self, made):
        self.rig.core.requests.confirm_shared(self.rig.work().actor, made.id)
        self.maintain()

    def maintain(self):
        if self.way != "tracked":
            targets = [purging.table(name, self._described(name)[1], **self._described(name)[0]) for name in self.kinds]
            purging.purge(self.rig, *targets, recheck=True)
        self.rig.delete()
        self.rig.prune()

    def keys(self, name):
        """The keys that are left, which must be the same in the shop and the warehouse if both are in use."""
        stores = {"tracked": [self.rig.warehouse], "purged": [self.rig.shop]}
        first, *others = (
            sorted(s.column(name, "id")) for s in stores.get(self.way, [self.rig.shop, self.rig.warehouse])
        )
        assert others in ([], [first])
        return first

    def left(self):
        return {name: self.keys(name) for name in self.kinds}

    def verdict(self, made):
        """The certificate's outcome, and the counts of what remains and of the exceptions."""
        return verdict(certify(self.rig, made.id))
