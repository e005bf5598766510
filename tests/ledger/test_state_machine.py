"""Generated histories give the same statuses and rows in a real ledger as in a plain model of the rules."""

import itertools

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from airflow_provider_dgs import NewItem, SqlTable
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.layout import item_ids
from tests.support.ledger_model import Item, Model
from tests.support.ledgers import AT_ONCE, FUTURE, PAST, table_names

CONTEXTS = st.sampled_from(["crm", "ads"])
KEYS = st.integers(1, 3)
PEOPLE = [{("email", "a@x"), ("customer", "c1"), ("name", "n1")}, {("email", "b@x"), ("customer", "c2")}]
SUBJECTS = st.sampled_from(sorted(set().union(*PEOPLE)))
#: Counted back from the newest and wrapping round, so that any number picks something and -1 is the oldest.
PICKS = st.integers(-3, 6)
SELDOM = st.sampled_from([False, False, False, True])
SETTINGS = settings(
    stateful_step_count=35,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # shrinking against real databases takes many minutes
)


def pick(values, number):
    return values[-1 - number % len(values)]


class Histories(RuleBasedStateMachine):
    def __init__(self, rig):
        super().__init__()
        self.rig, self.model = rig, Model()
        self.ids, self.batches = [], []
        self.values = (f"v{number}" for number in itertools.count())
        tables = set(table_names(rig)) - {"dgs_ledger", "dgs_version", "dgs_catalog"}
        with rig.core._db.write() as tx:
            for table in tables:
                tx.run(f"DELETE FROM {table}")
            tx.run("UPDATE dgs_ledger SET next_item = (next_item / 256 + 2) * 256 - 5")  # so that it spans two blocks
        rig.warehouse.run("DELETE FROM target")

    def stage(self, handle, expected, retain):
        """``expected`` has the model's item, key and value for each row that the task registered."""
        ((end,),) = self.rig.sql("SELECT next_item FROM dgs_ledger")
        rows = {}
        for id_, (item, key, value), retained in zip(range(end - len(expected), end), expected, retain, strict=True):
            self.model.register(id_, item, retained)
            self.ids.append(id_)
            rows[id_] = key, value
        assert self.live_rows(rows) == {row["dgsId"]: (row["id"], row["v"]) for row in self.rig.items(handle)}
        self.batches.append((handle, rows))

    def live_rows(self, rows):
        return {id_: row for id_, row in rows.items() if self.model.is_live(id_)}

    @initialize(context=CONTEXTS, retain=st.booleans())
    def load(self, context, retain):
        """Start with some depth, which random steps alone seldom build before they revoke."""
        self.read_source(context, {1, 2, 3})
        self.transform(0, shift=0, merge=False, retain=retain, then_write=True)
        self.transform(0, shift=0, merge=True, retain=False, then_write=False)
        self.read_target(context)

    @rule(
        context=CONTEXTS,
        parents=st.lists(PICKS, max_size=3),
        subjects=st.frozensets(SUBJECTS, max_size=3),
        identifies=st.booleans(),
        retain=SELDOM,
        expires_at=st.sampled_from([None, None, FUTURE, PAST]),
    )
    def register(self, context, parents, subjects, identifies, retain, expires_at):
        parents = frozenset(pick(self.ids, number) for number in parents)
        if identifies:  # tests/identity has the values that people share
            subjects = max((subjects & person for person in PEOPLE), key=len)
        by_kind = {kind: [value for own, value in subjects if own == kind] for kind, _ in subjects}
        kinds = list(by_kind) if identifies else []
        item = NewItem(parents=list(parents), subjects=by_kind, identifies=kinds, retain=retain, expires_at=expires_at)
        if not parents <= self.model.items.keys():
            with pytest.raises(InvalidError, match="Unknown parent"):
                self.rig.ledger(context).register([item])
            return
        self.ids += self.rig.ledger(context).register([item])
        identifying = subjects if identifies else frozenset()
        self.model.register(self.ids[-1], Item(context, parents, subjects, identifying, expires_at is PAST), retain)

    @rule(number=PICKS, status=st.sampled_from(["REVOKED", "RETAINED", "DELETED"]))
    def set_status(self, number, status):
        id_ = pick(self.ids, number)
        if self.model.may_set(id_, status):
            self.rig.ledger().set_status([id_], status)
            self.model.set_status(id_, status)
        else:
            with pytest.raises(InvalidError):
                self.rig.ledger().set_status([id_], status)

    @rule(subject=SUBJECTS, lift=SELDOM)
    def erase(self, subject, lift):
        ledger = self.rig.ledger()
        (ledger.lift_suppression if lift else ledger.erase)(dict([subject]))
        (self.model.lift if lift else self.model.erase)(subject)

    @rule(context=CONTEXTS)
    def expire(self, context):
        before = len(self.model.where(None, "REVOKED"))
        self.model.expire(context)
        assert self.rig.ledger(context).expire() == len(self.model.where(None, "REVOKED")) - before

    @rule(context=CONTEXTS)
    def revoked_items(self, context):
        assert self.rig.ledger(context).revoked_items() == self.model.revoked_items(context)

    @rule(context=st.none() | CONTEXTS, hours_later=st.booleans(), too_soon=SELDOM)
    def prune(self, context, hours_later, too_soon):
        if hours_later:
            self.rig.expire_staging()
            self.model.expire_staging()
            self.batches = []
        maintenance.prune(self.rig.work(), context, 3600 if too_soon else AT_ONCE)
        self.model.prune(context, delay_is_over=not too_soon)

    @rule(context=CONTEXTS, keys=st.sets(KEYS, min_size=1))
    def read_source(self, context, keys):
        source = SqlTable("warehouse", "source", where=f"id IN ({', '.join(map(str, keys))})")
        handle = self.rig.read(source, subjects={"name": "v"}, context=context)
        expected = [
            (Item(context, frozenset(), frozenset([("name", f"n{key}")]), staged=True, spendable=True), key, f"n{key}")
            for key in sorted(keys)
        ]
        self.stage(handle, expected, [False] * len(keys))

    @rule(context=CONTEXTS)
    def read_target(self, context):
        handle = self.rig.read(SqlTable("warehouse", "target"), context=context, other_contexts="link")
        expected, retain = [], []
        for key, _ in self.rig.warehouse.run("SELECT * FROM target"):  # in the order read
            holder, value = self.model.rows[key]
            expected.append((Item(context, frozenset({holder} - {None}), staged=True, spendable=True), key, value))
            retain.append(holder is not None and self.model.items[holder].status == "RETAINED")
        self.stage(handle, expected, retain)

    @precondition(lambda self: self.batches)
    @rule(number=PICKS, shift=st.integers(0, 2), merge=SELDOM, retain=SELDOM, then_write=st.booleans())
    def transform(self, number, shift, merge, retain, then_write):
        source, rows = pick(self.batches, number)
        context, live = source["context"], self.live_rows(rows)
        groups = [list(live)] if merge and live else [[id_] for id_ in live]
        results = [
            {"id": (live[group[0]][0] + shift) % 3 + 1, "v": next(self.values), "dgsParents": group} for group in groups
        ]
        handle = self.rig.transform(lambda _: results, source, per="all", retain=retain, context=context)
        expected = [
            (Item(context, frozenset(row["dgsParents"]), staged=True, spendable=not retain), row["id"], row["v"])
            for row in results
        ]
        self.stage(handle, expected, [retain] * len(results))
        if then_write:
            self.write(0)

    @precondition(lambda self: self.batches)
    @rule(number=PICKS)
    def write(self, number):
        handle, rows = pick(self.batches, number)
        target = SqlTable("warehouse", "target", key=["id"], on_revoke="delete")
        self.rig.write(handle, target, context=handle["context"])
        for id_, (key, value) in rows.items():
            self.model.write(id_, key, value)

    @rule()
    def delete(self):
        self.rig.delete()
        self.model.delete()

    @invariant()
    def statuses_and_rows_agree(self):
        assert self.rig.ledger().statuses(self.ids) == self.model.statuses()
        marked = set(item_ids(self.rig, "marked"))
        assert marked == {id_ for id_, item in self.model.items.items() if item.marked}
        assert self.rig.warehouse.rows("target") == sorted((key, value) for key, (_, value) in self.model.rows.items())


@pytest.mark.sampled
def test_the_ledger_agrees_with_a_plain_model_of_its_rules(rig):

    rig.warehouse.run(
        "CREATE TABLE source (id integer PRIMARY KEY, v text)",
        "CREATE TABLE target (id integer PRIMARY KEY, v text)",
        "INSERT INTO source VALUES (1, 'n1'), (2, 'n2'), (3, 'n3')",
    )
    examples = 20 if rig.ledger_database.kind == "sqlite" else 8  # a step costs four times as much on a server
    run_state_machine_as_test(lambda: Histories(rig), settings=settings(SETTINGS, max_examples=examples))
