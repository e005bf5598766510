"""PostgreSQL's materialized views: what its catalog says of one, and who may refresh it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.stores.abilities import MissingRight

_VIEW = """SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
           WHERE n.nspname = :schema AND c.relname = :name"""
# A concurrent refresh needs a unique index of plain columns over all rows, and makes temporary tables.
# Servers before version 17 lack the privilege MAINTAIN.
STATE = f"""
SELECT c.relispopulated AS is_populated, quote_ident(current_user) AS role,
       quote_ident(pg_get_userbyid(c.relowner)) AS owner, s.has_maintain,
       (SELECT rolsuper FROM pg_roles WHERE oid = c.relowner) AS is_superusers,
       has_table_privilege(c.oid, 'SELECT') AS may_read,
       CASE WHEN pg_has_role(c.relowner, 'USAGE') THEN TRUE
            WHEN s.has_maintain THEN has_table_privilege(c.oid, 'MAINTAIN') ELSE FALSE END AS may_refresh,
       has_database_privilege(c.relowner, current_database(), 'TEMPORARY') AND EXISTS (
           SELECT 1 FROM pg_index i WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid AND i.indimmediate
           AND i.indpred IS NULL AND i.indexprs IS NULL) AS is_concurrent
FROM pg_class c, (SELECT CAST(current_setting('server_version_num') AS integer) >= 170000 AS has_maintain) s
WHERE c.oid = ({_VIEW})"""
# The rows of a partition or an heir are purged and tracked under the table at the top.
# The catalog does not know what a function reads.
SOURCES = f"""
WITH RECURSIVE sources(oid) AS (
    {_VIEW} UNION
    SELECT behind.oid FROM sources s, LATERAL (
        SELECT d.refobjid FROM pg_rewrite r JOIN pg_depend d ON d.objid = r.oid
        WHERE r.ev_class = s.oid AND r.ev_type = '1'
          AND d.classid = CAST('pg_rewrite' AS regclass) AND d.refclassid = CAST('pg_class' AS regclass)
        UNION SELECT inhparent FROM pg_inherits WHERE inhrelid = s.oid) behind(oid))
SELECT n.nspname, c.relname FROM sources JOIN pg_class c USING (oid) JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND c.oid <> ({_VIEW})"""


def missing_rights(state: Any, schema: str | None, name: str) -> Iterator[MissingRight]:
    """Yield what a role lacks for purging a view, by its row of ``STATE``."""
    role, view = state.role, join_name(schema, name)
    if not state.may_read:
        yield MissingRight(f"The role {role} lacks SELECT on {view}.", f"GRANT SELECT ON {view} TO {role}")
    if not state.may_refresh:
        needed, grant = f"ownership, or membership in its owner, {state.owner}", f"GRANT {state.owner} TO {role}"
        if state.has_maintain:
            needed, grant = f"MAINTAIN, {needed}", f"GRANT MAINTAIN ON {view} TO {role}"
        elif state.is_superusers:  # membership would give away the whole server
            grant = f"ALTER MATERIALIZED VIEW {view} OWNER TO {role}"
        yield MissingRight(f"The role {role} may not refresh the materialized view {view}. That takes {needed}.", grant)
