"""The statements that make privileges match policies.

A role only ever gets columns, never a whole table, so a column that is added later is closed.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.access.classes import Allowed
from airflow_provider_dgs.access.privileges import Privilege, Relation, Server
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.table_names import qualified, quoted


@dataclass(frozen=True)
class Change:
    table: Relation
    role: str
    before: frozenset[Privilege]
    after: frozenset[Privilege]

    def statements(self) -> list[str]:
        table, role = qualified(self.table.location), quoted(self.role)
        columns = ", ".join(map(quoted, self.table.named(self.table.opened_by(self.after))))
        # Revoking on the table also revokes on each of its columns.
        revoke = [f"REVOKE SELECT ON {table} FROM {role}"] * bool(self.before - self.after)
        return revoke + [f"GRANT SELECT ({columns}) ON {table} TO {role}"] * bool(columns)

    def summary(self) -> dict[str, Any]:
        table = self.table
        before, after = table.opened_by(self.before), table.opened_by(self.after)
        granted, revoked = table.named(after - before), table.named(before - after)
        return {"role": self.role, "table": table.label, "granted": granted, "revoked": revoked}


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    #: The roles that need USAGE, each with its schema.
    usage: list[tuple[str, str]] = field(default_factory=list)
    #: What cannot be done. It holds up nothing else, since that would leave columns open.
    problems: list[str] = field(default_factory=list)

    def statements(self) -> list[str]:
        usage = [f"GRANT USAGE ON SCHEMA {quoted(schema)} TO {quoted(role)}" for role, schema in self.usage]
        return usage + [statement for each in self.changes for statement in each.statements()]

    def foresee(self) -> None:
        """Give the tables the privileges that they are going to have."""
        for each in self.changes:
            each.table.privileges = (each.table.privileges - each.before) | each.after


def plan(server: Server, relations: dict[int, Relation], allowed: Allowed) -> Plan:
    found, schemas = Plan(), set[tuple[str, str]]()
    for oid, by_role in allowed.items():
        table = relations[oid]
        for role, columns in by_role.items():
            if role not in server.roles or role == table.owner:
                continue
            before = frozenset(table.from_owner(role))
            after = frozenset(Privilege(role, table.owner, number) for number in columns)
            if before != after and (problem := _obstacle(server, table, role)):
                found.problems.append(problem)
                continue
            found.changes += [Change(table, role, before, after)] * (before != after)
            schemas.update([(role, table.location.schema)] * bool(columns))
    for role, schema in sorted(schemas):
        has, may_grant = server.schema_use(role, schema)
        if not has and may_grant:
            found.usage.append((role, schema))
        elif not has:
            found.problems.append(f"{role!r} may not use the schema {schema!r}. Have its owner grant USAGE.")
    return found


def _obstacle(server: Server, table: Relation, role: str) -> str | None:
    if not table.is_ours:
        return f"{table.label} belongs to {table.owner!r}. Make {server.user!r} a member of that role, or exclude it."
    if any(each.grantor == role for each in table.privileges):
        return (
            f"{role!r} has passed its privileges on {table.label} on to other roles, which would lose them too. "
            "Revoke its grant option with CASCADE."
        )
    return None


def carry_out(server: Server, planned: Plan) -> None:
    """PostgreSQL only warns of a GRANT or a REVOKE that has no effect, so the outcome is read back."""
    for statement in planned.statements():
        server.run(statement)
    server.load(each.table for each in planned.changes)
    for each in planned.changes:
        if each.table.from_owner(each.role) != each.after:
            raise RetryableError(
                f"The privileges of {each.role!r} on {each.table.label} did not come out as planned, so nothing was "
                "changed. Retry if the table was being altered, or else connect as its owner."
            )
    server.commit()
