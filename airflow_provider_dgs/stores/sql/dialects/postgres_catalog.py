"""The queries of PostgreSQL's catalog. Most take a table's ``:schema`` and ``:name``."""

from __future__ import annotations

KINDS = {
    **dict.fromkeys(("int2", "int4", "int8"), "integer"),
    **dict.fromkeys(("text", "varchar", "name", "citext", "enum"), "text"),
    **{name: name for name in ("uuid", "date", "timestamp", "timestamptz")},
    "bpchar": "padded",
    "numeric": "decimal",
    "bool": "boolean",
    "bytea": "bytes",
}

RELATION = """
SELECT c.oid, n.nspname AS schema, c.relname AS name, c.relkind AS kind, rn.nspname AS root_schema, r.relname AS root,
       EXISTS (SELECT 1 FROM pg_inherits WHERE inhrelid = c.oid) AS is_heir
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_class r ON c.relispartition AND r.oid = pg_partition_root(c.oid)
LEFT JOIN pg_namespace rn ON rn.oid = r.relnamespace
WHERE c.oid = to_regclass(concat_ws('.', quote_ident(:schema), quote_ident(:name)))
  AND c.relkind IN ('r', 'p', 'f', 'v', 'm')"""

COLUMNS = """
SELECT a.attname AS name, format_type(base.oid, -1) AS sql_type,
       CASE WHEN base.typtype = 'e' THEN 'enum' ELSE base.typname END AS base,
       NOT (a.attnotnull OR t.typnotnull) AS nullable,
       a.atthasdef OR a.attidentity <> '' OR t.typdefault IS NOT NULL AS has_default,
       a.attgenerated <> '' AS is_generated, a.attidentity = 'a' AS is_fixed,
       CASE WHEN base.typtype = 'e' THEN 0
            WHEN base.typname IN ('varchar', 'bpchar') THEN nullif(greatest(a.atttypmod, t.typtypmod), -1) - 4
       END AS max_length,
       CASE base.typname WHEN 'int4' THEN 2147483647 WHEN 'int8' THEN 9223372036854775807 END AS max_number,
       base.typname <> 'citext' AND coalesce(o.collisdeterministic, TRUE) AS exact,
       EXISTS (SELECT 1 FROM pg_index i
               WHERE i.indrelid = a.attrelid AND i.indkey[0] = a.attnum AND i.indpred IS NULL) AS indexed
FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
JOIN pg_type base ON base.oid = (
    WITH RECURSIVE under AS (SELECT t.oid, t.typbasetype UNION ALL
                             SELECT d.oid, d.typbasetype FROM pg_type d JOIN under u ON d.oid = u.typbasetype)
    SELECT oid FROM under WHERE typbasetype = 0)
LEFT JOIN pg_collation o ON o.oid = a.attcollation
WHERE a.attrelid = :oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum"""

_NAMES = """ARRAY(SELECT CAST(a.attname AS text) FROM unnest(k.{0}key) WITH ORDINALITY u(number, position)
                  JOIN pg_attribute a ON a.attrelid = k.{0}relid AND a.attnum = u.number ORDER BY u.position)"""
#: Begins a query, which then has a table with its partitions and heirs as ``family``.
_FAMILY = """
WITH RECURSIVE family(oid) AS (
    SELECT CAST(to_regclass(quote_ident(:schema) || '.' || quote_ident(:name)) AS oid)
    UNION SELECT i.inhrelid FROM pg_inherits i JOIN family f ON i.inhparent = f.oid)"""
_ROOT = """
WITH RECURSIVE above(oid, depth) AS (
    SELECT k.conrelid, 0 UNION ALL
    SELECT i.inhparent, a.depth + 1 FROM pg_inherits i JOIN above a ON i.inhrelid = a.oid AND i.inhseqno = 1)
SELECT ARRAY[CAST(rn.nspname AS text), CAST(r.relname AS text)]
FROM above a JOIN pg_class r ON r.oid = a.oid JOIN pg_namespace rn ON rn.oid = r.relnamespace
WHERE a.depth > 0 ORDER BY a.depth DESC LIMIT 1"""
_REFERRED_PARTS = """
SELECT CAST(oid AS bigint) FROM family
WHERE k.confrelid <> to_regclass(quote_ident(:schema) || '.' || quote_ident(:name))
  AND (oid = k.confrelid OR oid IN (SELECT relid FROM pg_partition_tree(k.confrelid))) ORDER BY 1"""
# Deleting from a table also deletes from its partitions and heirs, which may have referrers of their own.
# The server repeats a key for each partition, and those repeats are left out.
# A key that is NOT ENFORCED neither refuses nor cascades. Servers before version 18 lack that column.
# Its columns are the fields of ``Reference``.
REFERENCES = f"""{_FAMILY}
SELECT n.nspname, c.relname, {_NAMES.format("con")}, {_NAMES.format("conf")},
       k.confdeltype IN ('c', 'n', 'd'), k.confupdtype IN ('c', 'n', 'd'), k.confdeltype IN ('n', 'd'),
       ({_ROOT}), ARRAY({_REFERRED_PARTS})
FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE k.contype = 'f' AND k.confrelid IN (SELECT oid FROM family)
  AND NOT EXISTS (SELECT 1 FROM pg_constraint p
                  WHERE p.oid = k.conparentid AND p.confrelid IN (SELECT oid FROM family))
  AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
ORDER BY 1, 2"""
STORAGE = f"""{_FAMILY}
SELECT CAST(oid AS bigint) AS oid, relkind = 'f' AS is_foreign FROM family JOIN pg_class USING (oid) ORDER BY 1 DESC"""
#: The pages of a table, its partitions and its heirs, by oid. The youngest comes first.
PAGES = f"""{_FAMILY}
SELECT CAST(oid AS bigint), pg_relation_size(oid) / CAST(current_setting('block_size') AS bigint)
FROM family ORDER BY 1 DESC"""
TRIGGERS = f"""{_FAMILY} SELECT 1 FROM family f JOIN pg_class c USING (oid) WHERE c.relhasrules
OR EXISTS (SELECT 1 FROM pg_trigger t WHERE t.tgrelid = f.oid AND NOT t.tgisinternal)"""
#: Gives a row if the table has a unique index, on all its rows, within the columns ``:key``. The row tells whether it
#: also stores each key as it is given: the columns have the ``:types``, and nothing can change or divert a row.
UNIQUE_KEY = """
SELECT c.relkind = 'r' AND NOT (c.relhassubclass OR c.relhasrules)
   AND NOT EXISTS (SELECT 1 FROM pg_trigger t WHERE t.tgrelid = c.oid AND NOT t.tgisinternal)
   AND NOT EXISTS (SELECT 1 FROM pg_constraint k WHERE k.confrelid = c.oid AND k.confupdtype IN ('c', 'n', 'd'))
   AND ARRAY(SELECT format_type(a.atttypid, a.atttypmod)
             FROM unnest(CAST(:key AS text[])) WITH ORDINALITY u(name, position)
             JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = u.name ORDER BY u.position
       ) = CAST(:types AS text[])
FROM pg_class c WHERE c.oid = to_regclass(quote_ident(:schema) || '.' || quote_ident(:name))
AND (c.relkind = 'p' OR NOT c.relhassubclass) AND EXISTS (
    SELECT 1 FROM pg_index i
    WHERE i.indrelid = c.oid AND i.indisunique AND i.indimmediate AND i.indisvalid AND i.indpred IS NULL
    AND NOT EXISTS (
        SELECT 1 FROM generate_series(0, i.indnkeyatts - 1) n
        LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = i.indkey[n] AND a.attcollation = i.indcollation[n]
        WHERE a.attname IS NULL OR a.attname <> ALL(CAST(:key AS text[]))))"""
# The bit 8 of a trigger's type stands for DELETE, as a rule's event 4 does.
DELETE_TRIGGERS = f"""{_FAMILY} SELECT 1 FROM family f
WHERE EXISTS (SELECT 1 FROM pg_rewrite r WHERE r.ev_class = f.oid AND r.ev_type = '4')
   OR EXISTS (SELECT 1 FROM pg_trigger t WHERE t.tgrelid = f.oid AND NOT t.tgisinternal AND t.tgtype & 8 <> 0)"""
#: Gives a row if the role can fetch every row by its ``ctid``. Extensions that store rows their own way may not let it.
HAS_CTID = f"""{_FAMILY}
SELECT 1 FROM family JOIN pg_class c USING (oid) LEFT JOIN pg_am a ON a.oid = c.relam
HAVING bool_and(c.relkind = 'p' OR coalesce(a.amname, '') = 'heap')
   AND NOT EXISTS (SELECT 1 FROM pg_extension WHERE extname IN ('citus', 'timescaledb'))
   AND has_table_privilege(to_regclass(quote_ident(:schema) || '.' || quote_ident(:name)), 'SELECT')"""
#: For each index that sorts ``:column`` by code point, whether it does so only for the operators of patterns.
#: A table's heirs and foreign partitions do not have its indexes.
CODE_POINT_INDEXES = f"""{_FAMILY}
SELECT o.opcname LIKE '%pattern_ops'
FROM pg_index i JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
JOIN pg_opclass o ON o.oid = i.indclass[0] JOIN pg_am m ON m.oid = o.opcmethod
JOIN pg_collation c ON c.oid = i.indcollation[0] JOIN pg_database d ON d.datname = current_database()
WHERE i.indrelid = to_regclass(quote_ident(:schema) || '.' || quote_ident(:name)) AND a.attname = :column
  AND i.indisvalid AND i.indpred IS NULL AND m.amname = 'btree' AND pg_encoding_to_char(d.encoding) = 'UTF8'
  AND NOT EXISTS (SELECT 1 FROM family f JOIN pg_class p USING (oid)
                  WHERE f.oid <> i.indrelid AND (p.relkind = 'f' OR NOT p.relispartition))
  AND (o.opcname IN ('text_pattern_ops', 'varchar_pattern_ops')
       OR o.opcname IN ('text_ops', 'varchar_ops') AND c.oid = a.attcollation
          AND CASE c.collprovider WHEN 'd' THEN coalesce(to_jsonb(d) ->> 'datlocprovider', 'c') = 'b'
                                                OR to_jsonb(d) ->> 'datlocprovider' IS DISTINCT FROM 'i'
                                                   AND d.datcollate ~* '^(C|POSIX|C[.]UTF-?8)$'
                                  WHEN 'c' THEN c.collcollate ~* '^(C|POSIX|C[.]UTF-?8)$'
                                  ELSE c.collprovider = 'b' END)
ORDER BY 1 DESC"""
SIZE = """
WITH own(oid) AS (SELECT CAST(format('%I.%I', CAST(:schema AS text), CAST(:name AS text)) AS regclass))
SELECT sum(pg_table_size(oid)) FROM (SELECT oid FROM own UNION SELECT relid FROM own, pg_partition_tree(oid)) t"""
# Column privileges may be enough, so only their complete absence is certain to be in the way.
RIGHTS = """
SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
       row_security_active(t) AS is_filtered, has_database_privilege(current_database(), 'TEMPORARY') AS has_temporary,
       has_any_column_privilege(t, 'SELECT') AS "SELECT", has_any_column_privilege(t, 'INSERT') AS "INSERT",
       has_any_column_privilege(t, 'UPDATE') AS "UPDATE", has_table_privilege(t, 'DELETE') AS "DELETE"
FROM (SELECT c.oid AS t FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = :schema AND c.relname = :name) AS found"""

# Compiled functions and those of extensions know none of the user's tables, unless an argument names them.
ROUTINES = """
SELECT p.proname AS name,
       CASE WHEN l.lanname IN ('c', 'internal') OR EXISTS (
                SELECT 1 FROM pg_depend d
                WHERE d.classid = CAST('pg_proc' AS regclass) AND d.objid = p.oid AND d.deptype = 'e') THEN ''
            WHEN p.prosrc = '' THEN pg_get_functiondef(p.oid) ELSE p.prosrc END AS body,
       concat_ws(',', n.nspname, (SELECT substr(s, 13) FROM unnest(p.proconfig) s WHERE s ~ '^search_path=')) AS path
FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace JOIN pg_language l ON l.oid = p.prolang
WHERE lower(p.proname) IN :names AND (n.nspname <> 'pg_catalog' OR p.proname ~ '^(query|table)_to_xml')"""
