"""The inspection's queries of PostgreSQL's catalog. Those that list cover the whole database, and wait for no lock."""

from __future__ import annotations

SERVER = """
SELECT current_setting('server_encoding') AS encoding, pg_is_in_recovery() AS is_standby,
       CAST(current_setting('server_version_num') AS integer) AS version,
       has_table_privilege('pg_catalog.pg_statistic', 'DELETE')
       AND current_setting('default_transaction_read_only') = 'off' AS may_edit_statistics"""
SETTINGS = "SELECT set_config('lock_timeout', :wait, true), set_config('bytea_output', 'hex', true)"

_USERS_TABLES = "c.relkind IN ('r', 'p', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'"
_SIGNATURE = """md5(concat(
    ARRAY(SELECT concat(attname, ' ', atttypid) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0
          ORDER BY attnum),
    CASE WHEN c.relkind = 'p' THEN ARRAY(
        WITH RECURSIVE below(oid) AS (SELECT c.oid UNION SELECT inhrelid FROM pg_inherits, below WHERE inhparent = oid)
        SELECT oid FROM below ORDER BY 1) END,
    c.relispopulated))"""
# Measuring a table would wait for an exclusive lock on it. A partition that is being detached is no longer read with
# its parent, which servers before version 14 have no column for.
TABLES = f"""
SELECT CAST(c.oid AS bigint) AS oid, n.nspname AS schema, c.relname AS name, CAST(c.relkind AS text) AS kind,
       (SELECT CAST(i.inhparent AS bigint) FROM pg_inherits i WHERE i.inhrelid = c.oid AND c.relispartition
        AND to_jsonb(i) ->> 'inhdetachpending' IS DISTINCT FROM 'true') AS parent,
       CASE WHEN c.oid IN (SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock')
            THEN c.relpages * CAST(current_setting('block_size') AS bigint) ELSE pg_table_size(c.oid) END AS bytes,
       has_schema_privilege(n.oid, 'USAGE') AS is_reachable, row_security_active(c.oid) AS is_filtered,
       c.relispopulated AS is_populated, c.relpersistence = 'u' AS is_unlogged, {_SIGNATURE} AS signature,
       c.oid IN (SELECT stxrelid FROM pg_statistic_ext) AS has_extended,
       ARRAY(SELECT CAST(x.relname AS text) FROM pg_index i JOIN pg_class x ON x.oid = i.indexrelid
             WHERE i.indrelid = c.oid AND i.indexprs IS NOT NULL) AS expression_indexes
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE {_USERS_TABLES} ORDER BY 2, 3"""
COLUMNS = f"""
SELECT CAST(c.oid AS bigint) AS oid, a.attname AS name, p.proname AS output, CAST(t.typcategory AS text) AS category,
       CASE WHEN t.typcategory = 'A' THEN CAST(e.typcategory AS text) END AS element_category,
       has_column_privilege(c.oid, a.attnum, 'SELECT') AS is_readable,
       (c.oid, a.attnum) IN (SELECT indrelid, indkey[0] FROM pg_index WHERE indpred IS NULL) AS is_indexed
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
JOIN pg_type t ON t.oid = a.atttypid JOIN pg_proc p ON p.oid = t.typoutput LEFT JOIN pg_type e ON e.oid = t.typelem
WHERE {_USERS_TABLES} AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum"""
REFERENCES = """
SELECT CAST(k.conrelid AS bigint), own.attname, CAST(k.confrelid AS bigint), other.attname
FROM pg_constraint k CROSS JOIN unnest(k.conkey, k.confkey) AS pair(own, other)
JOIN pg_attribute own ON (own.attrelid, own.attnum) = (k.conrelid, pair.own)
JOIN pg_attribute other ON (other.attrelid, other.attnum) = (k.confrelid, pair.other)
WHERE k.contype = 'f' AND k.conparentid = 0"""
#: The same for each column of a materialized view, if the view reads just one column of that name, also through views.
HANDED_ON = """
WITH RECURSIVE sole(reader, name, source) AS (
    SELECT r.ev_class, a.attname, min(CAST(d.refobjid AS bigint))
    FROM pg_rewrite r JOIN pg_depend d ON (d.classid, d.objid) = (CAST('pg_rewrite' AS regclass), r.oid)
    JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
    JOIN pg_attribute own ON (own.attrelid, own.attname) = (r.ev_class, a.attname)
    WHERE r.ev_type = '1' AND d.refclassid = CAST('pg_class' AS regclass) AND d.refobjid <> r.ev_class
    GROUP BY 1, 2 HAVING count(DISTINCT d.refobjid) = 1),
behind(reader, name, source) AS (
    SELECT s.* FROM sole s JOIN pg_class c ON c.oid = s.reader WHERE c.relkind = 'm'
    UNION SELECT b.reader, b.name, s.source FROM behind b
    JOIN sole s ON (CAST(s.reader AS bigint), s.name) = (b.source, b.name))
SELECT CAST(reader AS bigint), name, source, name FROM behind"""
IDENTITY = f"""
SELECT CAST(c.oid AS bigint), {_SIGNATURE} FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname = :schema AND c.relname = :name"""

# Each of these gives columns with lists of their values as bytes, for the tables in ``:schemas`` and ``:names``.
_OWN = """tablename = ANY(CAST(:names AS name[]))
          AND (schemaname, tablename) IN (SELECT * FROM unnest(CAST(:schemas AS name[]), CAST(:names AS name[])))"""
_VALUES = """ARRAY(SELECT convert_to(value, :encoding) FROM unnest(
    CAST(CAST(most_common_vals AS text) AS text[]) || CAST(CAST(histogram_bounds AS text) AS text[])
    || CAST(CAST(most_common_elems AS text) AS text[])) AS value)"""
STATISTICS = f"SELECT attname, {_VALUES} FROM pg_stats WHERE {_OWN} AND attname <> ALL(CAST(:unread AS name[]))"
EXPRESSION_STATISTICS = f"SELECT statistics_name, {_VALUES} FROM pg_stats_ext_exprs WHERE {_OWN}"
JOINT_STATISTICS = f"""
SELECT coalesce(attnames[place], statistics_name),
       ARRAY(SELECT convert_to(value, :encoding) FROM unnest(most_common_vals[ : ][place : place]) AS value)
FROM pg_stats_ext, generate_subscripts(most_common_vals, 2) AS place WHERE {_OWN}"""

# Those that cover a table's heirs stay, since the heirs may have rows.
_EMPTIED = "c.oid = ANY(CAST(:oids AS oid[])) AND c.reltuples = 0"
DROP_STATISTICS = f"""
DELETE FROM pg_statistic s USING pg_class c WHERE {_EMPTIED} AND (c.relkind = 'p' OR NOT s.stainherit)
AND s.starelid IN (SELECT c.oid UNION ALL SELECT indexrelid FROM pg_index WHERE indrelid = c.oid)"""
CLEAR_STATISTICS = f"""
SELECT pg_clear_attribute_stats(n.nspname, c.relname, a.attname, c.relkind = 'p')
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
WHERE {_EMPTIED} AND a.attnum > 0 AND NOT a.attisdropped AND has_table_privilege(c.oid, 'MAINTAIN')
AND has_schema_privilege(n.oid, 'USAGE') AND current_setting('transaction_read_only') = 'off'"""
