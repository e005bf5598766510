"""The ways in which a role can read what its policy does not allow. They are reported, and left as they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from airflow_provider_dgs.access.privileges import GRANTEE, PUBLIC, Allowed, GrantedRelation, Server, oid_array

_MEMBERSHIPS = """SELECT rolname, rolsuper FROM pg_roles WHERE pg_has_role(CAST(:role AS name), oid, 'MEMBER')"""
_DEFAULTS = f"""
SELECT {GRANTEE} AS grantee, pg_get_userbyid(d.defaclrole) AS creator, n.nspname AS schema
FROM pg_default_acl d LEFT JOIN pg_namespace n ON n.oid = d.defaclnamespace, aclexplode(d.defaclacl) p
WHERE d.defaclobjtype = 'r' AND p.privilege_type = 'SELECT' AND p.grantee <> d.defaclrole ORDER BY 1, 2, 3"""
# A table's rows are also in its partitions and heirs, in its parents, and in the views of all those.
_RELATIVES = """
WITH RECURSIVE governed(oid) AS (SELECT unnest(CAST(:oids AS oid[]))),
below(root, oid) AS (
    SELECT oid, oid FROM governed UNION SELECT root, inhrelid FROM below JOIN pg_inherits ON inhparent = oid),
above(root, oid) AS (
    SELECT oid, oid FROM governed UNION SELECT root, inhparent FROM above JOIN pg_inherits ON inhrelid = oid),
showing(root, oid) AS (
    (SELECT * FROM below UNION SELECT * FROM above) UNION
    SELECT s.root, r.ev_class FROM showing s
    JOIN pg_depend d ON d.refobjid = s.oid AND d.refclassid = CAST('pg_class' AS regclass)
                    AND d.classid = CAST('pg_rewrite' AS regclass)
    JOIN pg_rewrite r ON r.oid = d.objid AND r.ev_type = '1'
    WHERE r.ev_class NOT IN (SELECT oid FROM governed))
SELECT root, oid FROM above WHERE oid <> root UNION
SELECT s.root, s.oid FROM showing s JOIN pg_class c ON c.oid = s.oid
WHERE s.oid NOT IN (SELECT oid FROM governed) AND NOT EXISTS (
    SELECT 1 FROM pg_options_to_table(c.reloptions)
    WHERE CASE WHEN option_name = 'security_invoker' THEN CAST(option_value AS boolean) END)
ORDER BY 1, 2"""
_READS_ALL = "pg_read_all_data"


class Bypass(NamedTuple):
    role: str
    #: None if it is about all tables, or about those still to come.
    table: str | None
    columns: list[str]
    through: str

    def __str__(self) -> str:
        columns = ", ".join(self.columns[:20]) + (", ..." if len(self.columns) > 20 else "")
        what = f"{columns} of {self.table}" if self.table else "more than its policy allows"
        return f"{self.role!r} can read {what} through {self.through}."


def find(
    server: Server, relations: dict[int, GrantedRelation], allowed: Allowed, roles: Collection[str]
) -> list[Bypass]:
    """Find the bypasses of some roles. ``allowed`` has the governed tables, with their privileges as they will be."""
    relatives = defaultdict[int, list[GrantedRelation]](list)
    for root, oid in server.rows(_RELATIVES, oids=oid_array(allowed)):
        relatives[root] += [relations[oid]] if oid in relations else []
    server.load(each for some in relatives.values() for each in some if not each.columns)
    schemas, defaults = {None, *(relations[oid].location.schema for oid in allowed)}, server.rows(_DEFAULTS)
    found = []
    for role in sorted(server.roles.intersection(roles)):
        is_super = dict(map(tuple, server.rows(_MEMBERSHIPS, role=role)))
        if everything := sorted(name for name in is_super if is_super[name] or name == _READS_ALL):
            how = "being a superuser" if is_super[role] else _by(role, everything[0])
            found.append(Bypass(role, None, [], how))
            continue
        acts_as = {PUBLIC, *is_super}
        for oid, by_role in allowed.items():
            if closed := relations[oid].columns.keys() - by_role[role]:
                found += _to_table(role, acts_as, relations[oid], closed, relatives[oid], allowed)
        found += [
            Bypass(role, None, [], f"the default privileges of {_who(each.grantee)} on new tables of {each.creator!r}")
            for each in defaults
            if each.grantee in acts_as and each.schema in schemas
        ]
    return found


def _who(name: str) -> str:
    return "PUBLIC" if name == PUBLIC else repr(name)


def _by(role: str, grantee: str) -> str:
    return "a grant to PUBLIC" if grantee == PUBLIC else "its own grant" if grantee == role else f"the role {grantee!r}"


def _to_table(
    role: str,
    acts_as: set[str],
    table: GrantedRelation,
    closed: set[int],
    relatives: list[GrantedRelation],
    allowed: Allowed,
) -> Iterator[Bypass]:
    if table.owner in acts_as:
        how = "owning it" if table.owner == role else f"the role {table.owner!r}, which owns it"
        yield Bypass(role, table.label, table.named(closed), how)
        return
    ways = defaultdict(list)
    for each in (each for each in table.privileges if each.grantee in acts_as):
        ways[f"a grant from {each.grantor!r}" if each.grantee == role else _by(role, each.grantee)].append(each)
    for how, privileges in sorted(ways.items()):
        if opened := table.opened_by(privileges) & closed:
            yield Bypass(role, table.label, table.named(opened), how)
    for other in relatives:
        if other.oid in allowed:
            shown = other.named(allowed[other.oid][role])
            if columns := [name for name in table.named(closed) if name in shown]:
                yield Bypass(role, table.label, columns, f"its parent {other.label}, where the policy allows that")
        elif readers := sorted(acts_as & {other.owner, *(each.grantee for each in other.privileges)}):
            how = f"{other.label}, which has its rows and is not governed, by {_by(role, readers[0])}"
            yield Bypass(role, table.label, table.named(closed), how)
