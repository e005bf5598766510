"""People copy, rename, nest and re-key tracked tables at random. A complete certificate is never wrong."""

import os
import random
import re

import pytest

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.model.errors import DgsError
from tests.support import purging
from tests.support.inspections import certify, everything, findings

SEEDS = range(int(os.environ.get("DGS_TEST_MEDDLING_SEEDS", "4")))
#: Each address is the end of the next one's, and each id is far from every key.
PEOPLE = [(f"{'ni' * n}kit@example.test", 7_700_001 + n) for n in range(4)]
_OBJECT = {"postgresql": "jsonb_build_object", "sqlite": "json_object", "mariadb": "json_object"}
_LIST = {"postgresql": "jsonb_build_array", "sqlite": "json_array", "mariadb": "json_array"}


class Meddler:
    """Does to a warehouse what its users would."""

    def __init__(self, database, chance):
        self.database, self.chance, self.kind = database, chance, database.kind
        self.tables = ["people", "members"]
        self.names = (f"t{n}" for n in range(1000))

    def step(self):
        moves = [self.copy, self.swap, self.rename, self.nest, self.rekey, self.narrate, self.project, self.audit]
        self.chance.choice(moves + [self.materialize] * (self.kind == "postgresql"))(self.chance.choice(self.tables))

    def _make(self, columns, table, what="TABLE"):
        name = next(self.names)
        if self.kind == "postgresql" and self.chance.random() < 0.3:
            self.database.run("CREATE SCHEMA IF NOT EXISTS attic")
            name = f"attic.{name}"
        self.database.run(f"CREATE {what} {name} AS SELECT {columns} FROM {table}")
        return name

    def copy(self, table):
        self.tables.append(self._make("*", table))

    def rename(self, table):
        """Move a table aside, and put an empty one in its place."""
        self.database.run(f"ALTER TABLE {table} RENAME TO {(old := next(self.names))}")
        self.tables.append(old := ".".join([*table.split(".")[:-1], old]))
        self.database.run(f"CREATE TABLE {table} (id integer PRIMARY KEY, customer_id integer, email varchar(80))")
        return old

    def swap(self, table):
        self.database.run(f"INSERT INTO {table} SELECT id, customer_id, email FROM {self.rename(table)}")

    def rekey(self, table):
        self.database.run(f"UPDATE {table} SET id = id + {self.chance.choice([100, 1000])}")

    def nest(self, table):
        name, value = self.chance.choice([("email", "email"), ("customer_id", "customer_id"), ("to", "upper(email)")])
        for _ in range(self.chance.randint(1, 3)):
            value = f"{_LIST[self.kind]}({value})" if self.chance.random() < 0.3 else value
            name, value = "inner", f"{_OBJECT[self.kind]}('{name}', {value})"
        self._make(f"{value} AS document", table)

    def narrate(self, table):
        before, after = self.chance.choice([("Write to ", "."), ("<", ">"), ("mailto:", "?subject=x"), (" ", " ")])
        parts = f"'{before}'", "email", f"'{after}'"
        self._make(
            f"{' || '.join(parts) if self.kind == 'sqlite' else 'concat(' + ', '.join(parts) + ')'} AS note", table
        )

    def project(self, table):
        self._make(self.chance.choice(["customer_id", "upper(email) AS who", 'customer_id AS "CustomerID"']), table)

    def materialize(self, table):
        self._make("customer_id, email", table, "MATERIALIZED VIEW")

    def audit(self, table):
        log = next(self.names)
        insert = f"INSERT INTO {log} VALUES (OLD.email)"
        self.database.run(f"CREATE TABLE {log} (was text)")
        if self.kind == "postgresql":
            body = f"BEGIN {insert}; RETURN OLD; END"
            self.database.run(f"CREATE FUNCTION {log}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
        action = f"EXECUTE FUNCTION {log}()" if self.kind == "postgresql" else f"BEGIN {insert}; END"
        self.database.run(f"CREATE TRIGGER on_{log} AFTER DELETE ON {table} FOR EACH ROW {action}")


def rows_of(database, person):
    """Count the rows that have a person's address or id, by a search of our own."""
    pattern = re.compile(rf"(?<![a-z]){re.escape(person[0])}|\b{person[1]}\b", re.IGNORECASE)
    return sum(bool(pattern.search(row)) for rows in everything(database).values() for row in rows)


def maintain(rig):
    purging.maintain(rig)
    for step in (rig.delete, rig.prune):
        try:
            step()
        except DgsError as error:
            print(error)


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_a_complete_certificate_is_never_wrong(sql_rig, seed):
    rig, chance = sql_rig, random.Random(seed)
    rows = [(n, customer, email) for n, (email, customer) in enumerate(PEOPLE, 1)]
    purging.fill(rig.shop, "people", "id integer PRIMARY KEY, customer_id integer, email varchar(80)", *rows)
    items = rig.read("people", subjects={"email": "email", "customer": "customer_id"}, identifies=["email", "customer"])
    for table in ("people", "members"):
        rig.write(items, table, task=table)
    meddler, (*erased, bystander) = Meddler(rig.warehouse, chance), chance.sample(PEOPLE, 3)
    for person in erased:
        for _ in range(chance.randint(1, 4)):
            meddler.step()
        theirs = rows_of(rig.warehouse, bystander)
        request = rig.ledger().erase(chance.choice([{"email": person[0]}, {"customer": person[1]}])).id
        if chance.random() < 0.3:
            rig.sql("DELETE FROM dgs_request_identifiers")
        for _ in range(8):
            maintain(rig)
            certificate = certify(rig, request)
            if is_complete := certificate["outcome"].startswith("complete"):
                break
            assert rows_of(rig.warehouse, person) or not findings(rig), "a finding was made of nothing"
            for finding in findings(rig):
                _settle(rig, finding, person)
        assert is_complete, certificate["remaining"]
        assert {each["kind"] for each in certificate["exceptions"]} <= {"absent"}
        assert rows_of(rig.warehouse, person) == 0
        assert rows_of(rig.warehouse, bystander) == theirs


def _settle(rig, finding, person):
    """Purge what can be, and else remove the rows by hand, from the reported column alone."""
    if finding.can_purge:
        decisions.purge(rig.work(), finding.id, "alex")
    elif finding.manner != "whole":
        table = ".".join(finding.resource.split(".")[-2 if rig.warehouse.kind == "postgresql" else -1 :])
        text = (
            f"lower(CAST({finding.field.partition('.')[0]} AS {'char' if rig.warehouse.kind == 'mariadb' else 'text'}))"
        )
        has = f"({text} LIKE '%{person[0]}%' AND {text} NOT LIKE '%ni{person[0]}%') OR {text} LIKE '%{person[1]}%'"
        rig.warehouse.run(f"DELETE FROM {table} WHERE {has}")
