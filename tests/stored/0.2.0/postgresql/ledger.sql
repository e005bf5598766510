SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA datagovernancesystem;
CREATE FUNCTION datagovernancesystem.apply_deleted_events() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'datagovernancesystem'
    AS $$
DECLARE
    noted record;
    remaining bigint[];
    touched text[] := '{}';
BEGIN
    FOR noted IN SELECT history, array_agg(item) AS items FROM dgs_deleted_events GROUP BY history LOOP
        touched := touched || (SELECT context FROM dgs_history WHERE id = noted.history FOR UPDATE);
        remaining := ARRAY(
            SELECT dataid FROM events WHERE historyid = noted.history EXCEPT SELECT unnest(noted.items) ORDER BY 1);
        IF cardinality(remaining) = 0 THEN
            DELETE FROM dgs_history WHERE id = noted.history;
        ELSE
            UPDATE dgs_history SET ids = to_json(remaining), count = cardinality(remaining) WHERE id = noted.history;
        END IF;
    END LOOP;
    DELETE FROM dgs_deleted_events;
    -- Changes that set no status are not in the view. They go when their context has no event left.
    DELETE FROM dgs_history WHERE context IN (
        SELECT name FROM unnest(touched) name
        WHERE NOT EXISTS (SELECT 1 FROM dgs_history WHERE context = name AND status IS NOT NULL));
    RETURN NULL;
END $$;
CREATE FUNCTION datagovernancesystem.apply_deleted_items() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'datagovernancesystem'
    AS $$
DECLARE
    noted record;
    own record;
    part record;
    staying integer[];
BEGIN
    PERFORM pg_advisory_xact_lock(1086486706, 0);
    FOR noted IN
        SELECT item >> 8 AS block, array_agg(CAST(item & 255 AS integer)) AS slots,
               dgs_bitmap(array_agg(CAST(item & 255 AS integer))) AS gone
        FROM dgs_deleted_items GROUP BY 1 ORDER BY 1
    LOOP
        FOR own IN DELETE FROM dgs_item_states WHERE block = noted.block RETURNING * LOOP
            FOR part IN
                SELECT get_bit(noted.gone, slot) > 0 AS goes, array_agg(slot) AS slots,
                       min(coalesce(dgs_expiry(own.expiries, slot), own.expires_at)) AS expires_at
                FROM generate_series(0, 255) slot WHERE get_bit(own.members, slot) > 0 GROUP BY 1
            LOOP
                INSERT INTO dgs_item_states (block, count, members, scope, status, deleted_at, marked, spendable,
                                             scrubbed, revoked_by_id, revoked_at, expires_at, expiries)
                VALUES (own.block, cardinality(part.slots), dgs_bitmap(part.slots),
                        CASE WHEN part.goes THEN 0 ELSE own.scope END, CASE WHEN part.goes THEN 5 ELSE own.status END,
                        CASE WHEN part.goes THEN 0 ELSE own.deleted_at END, own.marked, own.spendable, own.scrubbed,
                        own.revoked_by_id, own.revoked_at, part.expires_at, own.expiries);
            END LOOP;
        END LOOP;
        -- Whoever changes a write's segments locks it first. Not the neighbours' writes: a writer may have its own
        -- locked for hours, and every task would wait behind this.
        PERFORM FROM dgs_writes WHERE id IN (
            SELECT write_id FROM dgs_segments
            WHERE block = noted.block AND EXISTS (SELECT FROM unnest(noted.slots) slot WHERE get_bit(members, slot) > 0)
        ) ORDER BY id FOR NO KEY UPDATE;
        FOR own IN SELECT id, count, members FROM dgs_segments WHERE block = noted.block LOOP
            staying := ARRAY(SELECT slot FROM generate_series(0, 255) slot
                             WHERE get_bit(own.members, slot) > get_bit(noted.gone, slot));
            IF cardinality(staying) = 0 THEN
                DELETE FROM dgs_segments WHERE id = own.id;
            ELSIF cardinality(staying) < own.count THEN
                UPDATE dgs_segments
                SET packed = coalesce(packed, members), members = dgs_bitmap(staying), count = cardinality(staying)
                WHERE id = own.id;
            END IF;
        END LOOP;
        INSERT INTO dgs_reviews (first_item, last_item)
        SELECT DISTINCT coalesce(only_parent, parent_block * 256), coalesce(only_parent, parent_block * 256 + 255)
        FROM dgs_edges WHERE child_block = noted.block;
    END LOOP;
    DELETE FROM dgs_deleted_items;
    RETURN NULL;
END $$;
CREATE FUNCTION datagovernancesystem.check_legal_holds() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'datagovernancesystem'
    AS $$
DECLARE
    named bigint;
    found_hold bigint;
BEGIN
    -- Placing a hold waits for this lock, so an uncommitted DELETE cannot land after it.
    PERFORM pg_advisory_xact_lock_shared(1086486706, -2);
    IF (SELECT unpacked IS NOT NULL FROM dgs_ledger) THEN  -- the copies that are not packed yet would not show below
        RAISE EXCEPTION 'The ledger''s migration is not finished. Nothing was deleted. Run `dgs db migrate`.';
    END IF;
    IF NOT EXISTS (SELECT 1 FROM dgs_legal_holds WHERE state <> 'released') THEN
        RETURN OLD;
    END IF;
    IF TG_TABLE_NAME = 'events' THEN named := OLD.dataid; ELSE named := OLD.id; END IF;
    SELECT hold INTO found_hold FROM (
        SELECT hold FROM dgs_held WHERE item = named
        UNION ALL SELECT b.hold FROM dgs_held_back b JOIN dgs_copies_of(named) c USING (resource)
            JOIN dgs_legal_holds l ON l.id = b.hold WHERE item = named AND l.state <> 'released'
        UNION ALL SELECT a.hold FROM dgs_copies_of(named) c JOIN dgs_resources r ON r.id = c.resource
            JOIN dgs_held_resources a USING (kind, server, db_name, schema_name)
            WHERE (a.name = r.name OR (kind = 'file' AND right(a.name, 1) = '/' AND starts_with(r.name, a.name))
                OR strpos(c.path_tags, CAST(a.tail_tags AS json) ->> r.name) > 0)
    ) holds LIMIT 1;
    IF found_hold IS NOT NULL THEN
        RAISE EXCEPTION USING MESSAGE = concat(
            'Item ', named, ' is under legal hold ', found_hold, '. Nothing was deleted. See `dgs holds list`.');
    END IF;
    SELECT a.hold INTO found_hold FROM dgs_copies_of(named) c JOIN dgs_resources r ON r.id = c.resource
        JOIN dgs_held_resources a USING (kind, server, db_name, schema_name)
        WHERE kind = 'file' AND right(r.name, 1) = '/' AND starts_with(a.name, r.name)
        AND (c.path_tags IS NULL OR CAST(a.tail_tags AS json) ->> r.name IS NULL) LIMIT 1;
    IF found_hold IS NOT NULL THEN
        RAISE EXCEPTION USING MESSAGE = concat(
            'Item ', named, ' may be under legal hold ', found_hold, ', which covers a part of a folder where it ',
            'has a file. SQL cannot read the names of files. Nothing was deleted. Revoke the item instead.');
    END IF;
    RETURN OLD;
END $$;
CREATE FUNCTION datagovernancesystem.delete_data_item() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'datagovernancesystem'
    AS $$
BEGIN
    INSERT INTO dgs_deleted_items VALUES (OLD.id);
    RETURN OLD;
END $$;
CREATE FUNCTION datagovernancesystem.dgs_bitmap(slots integer[]) RETURNS bytea
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
DECLARE
    bitmap bytea := decode(repeat('00', 32), 'hex');
    slot integer;
BEGIN
    FOREACH slot IN ARRAY slots LOOP
        bitmap := set_bit(bitmap, slot, 1);
    END LOOP;
    RETURN bitmap;
END $$;
CREATE FUNCTION datagovernancesystem.dgs_copies_of(named bigint) RETURNS TABLE(resource bigint, path_tags text)
    LANGUAGE sql STABLE
    SET search_path TO 'datagovernancesystem'
    AS $$
    SELECT c.resource, CAST(c.path_tags AS json) ->> CAST(named AS text) FROM dgs_segments c
    WHERE c.block = named >> 8 AND get_bit(c.members, CAST(named & 255 AS integer)) > 0
$$;
CREATE FUNCTION datagovernancesystem.dgs_expiry(expiries bytea, slot integer) RETURNS double precision
    LANGUAGE sql IMMUTABLE STRICT
    AS $$
    SELECT CASE WHEN (bits >> 52) & 2047 = 0 THEN 0 ELSE CASE WHEN bits < 0 THEN -1 ELSE 1 END
        * ((bits & 4503599627370495) + 4503599627370496)::float8 * power(2::float8, ((bits >> 52) & 2047) - 1075) END
    FROM CAST(CAST('x' || encode(substring(expiries FROM 8 * slot + 1 FOR 8), 'hex') AS bit(64)) AS bigint) bits
$$;
CREATE FUNCTION datagovernancesystem.note_deleted_event() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'datagovernancesystem'
    AS $$
BEGIN
    INSERT INTO dgs_deleted_events VALUES (OLD.historyid, OLD.dataid);
    RETURN OLD;
END $$;
CREATE FUNCTION datagovernancesystem.refuse_status_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'dataItemStatuses is read-only. Set statuses with the Status Updater, or delete from dataItems.';
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE datagovernancesystem.dgs_item_states (
    id bigint NOT NULL,
    block bigint NOT NULL,
    count bigint NOT NULL,
    members bytea NOT NULL,
    scope bigint NOT NULL,
    status bigint NOT NULL,
    marked boolean NOT NULL,
    spendable boolean NOT NULL,
    scrubbed boolean NOT NULL,
    revoked_by_id boolean NOT NULL,
    revoked_at double precision,
    deleted_at double precision,
    expires_at double precision,
    expiries bytea
);
CREATE TABLE datagovernancesystem.dgs_scopes (
    id bigint NOT NULL,
    context text NOT NULL,
    custodian text NOT NULL
);
CREATE VIEW datagovernancesystem.dataitems AS
 SELECT ((i.block * 256) + slot.slot) AS id,
    s.context,
    s.custodian,
    i.marked,
    to_timestamp(COALESCE(datagovernancesystem.dgs_expiry(i.expiries, slot.slot), i.expires_at)) AS expiresat
   FROM ((datagovernancesystem.dgs_item_states i
     JOIN datagovernancesystem.dgs_scopes s ON ((s.id = i.scope)))
     CROSS JOIN generate_series(0, 255) slot(slot))
  WHERE (get_bit(i.members, (slot.slot)::bigint) > 0);
CREATE TABLE datagovernancesystem.dgs_segments (
    id bigint NOT NULL,
    write_id bigint NOT NULL,
    resource bigint NOT NULL,
    terms bigint NOT NULL,
    by_stems boolean NOT NULL,
    block bigint NOT NULL,
    count bigint NOT NULL,
    members bytea NOT NULL,
    packed bytea,
    keys bytea NOT NULL,
    fingerprints bytea,
    path_tags text,
    kept text,
    replaced boolean NOT NULL,
    doubt text
);
ALTER TABLE ONLY datagovernancesystem.dgs_segments ALTER COLUMN keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY datagovernancesystem.dgs_segments ALTER COLUMN fingerprints SET STORAGE EXTERNAL;
CREATE TABLE datagovernancesystem.dgs_writes (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    attempt text NOT NULL,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    columns text NOT NULL,
    blank text,
    allow_cascade boolean NOT NULL,
    state text NOT NULL,
    planned boolean,
    keyed boolean DEFAULT true NOT NULL,
    assigned boolean,
    key_types text,
    lease_until double precision NOT NULL,
    linked_on text,
    dated_at double precision,
    retention double precision,
    recipe text,
    CONSTRAINT ck_dgs_writes_state CHECK ((state = ANY (ARRAY['open'::text, 'ended'::text, 'confirmed'::text])))
);
CREATE VIEW datagovernancesystem.dataitemstatuses AS
 SELECT ((i.block * 256) + slot.slot) AS dataid,
        CASE
            WHEN ((i.status <= 2) AND (get_bit(stored.members, (slot.slot)::bigint) > 0)) THEN 'STORED'::text
            ELSE (ARRAY['REGISTERED'::text, 'RECEIVED'::text, 'STORED'::text, 'REVOKED'::text, 'DELETED'::text, 'RETAINED'::text])[i.status]
        END AS status
   FROM ((datagovernancesystem.dgs_item_states i
     CROSS JOIN LATERAL ( SELECT datagovernancesystem.dgs_bitmap(array_agg(slot_1.slot)) AS members
           FROM ((datagovernancesystem.dgs_segments c
             JOIN datagovernancesystem.dgs_writes w ON ((w.id = c.write_id)))
             CROSS JOIN generate_series(0, 255) slot_1(slot))
          WHERE ((c.block = i.block) AND (w.state = 'confirmed'::text) AND (get_bit(c.members, (slot_1.slot)::bigint) > 0))) stored)
     CROSS JOIN generate_series(0, 255) slot(slot))
  WHERE ((i.scope <> 0) AND (get_bit(i.members, (slot.slot)::bigint) > 0));
CREATE TABLE datagovernancesystem.dgs_accepted_fields (
    id bigint NOT NULL,
    kind text NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    schema_name text NOT NULL,
    name text NOT NULL,
    field text NOT NULL,
    accepted_by text,
    accepted_at double precision,
    reason text
);
CREATE SEQUENCE datagovernancesystem.dgs_accepted_fields_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_accepted_fields_id_seq OWNED BY datagovernancesystem.dgs_accepted_fields.id;
CREATE TABLE datagovernancesystem.dgs_access_grants (
    dag_id text NOT NULL,
    task_id text NOT NULL,
    map_index integer NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    schema_name text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    relation bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_batch_waits (
    batch text NOT NULL,
    writer text NOT NULL,
    finished text NOT NULL,
    ends_at double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_batches (
    id text NOT NULL,
    format smallint NOT NULL,
    expires_at double precision NOT NULL,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    url text,
    fields bytea,
    set_aside integer,
    trail text,
    revoked_rows text
);
CREATE TABLE datagovernancesystem.dgs_catalog (
    next_id bigint NOT NULL,
    settings text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_changes (
    id bigint NOT NULL,
    at double precision NOT NULL,
    entity bigint NOT NULL,
    name text NOT NULL,
    who text NOT NULL,
    dag_id text NOT NULL,
    how text NOT NULL,
    action text NOT NULL,
    detail text NOT NULL,
    routine integer NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_catalog_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_catalog_changes_id_seq OWNED BY datagovernancesystem.dgs_catalog_changes.id;
CREATE TABLE datagovernancesystem.dgs_catalog_databases (
    name text NOT NULL,
    kind text NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    conn_ids text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_edges (
    shape text NOT NULL,
    source bigint NOT NULL,
    target bigint NOT NULL,
    kind text NOT NULL,
    dag_id text NOT NULL,
    task_id text NOT NULL,
    steps text NOT NULL,
    passes text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_entities (
    id bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    entity text NOT NULL,
    type text NOT NULL,
    parent bigint NOT NULL,
    created_at double precision NOT NULL,
    labels text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_templates (
    name text NOT NULL,
    definition text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_terms (
    word text NOT NULL COLLATE pg_catalog."C",
    under text NOT NULL COLLATE pg_catalog."C",
    scope smallint NOT NULL,
    entity bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_untraced (
    dataset bigint NOT NULL,
    dag_id text NOT NULL,
    task_id text NOT NULL,
    fields text NOT NULL,
    sources text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_catalog_uses (
    dataset bigint NOT NULL,
    access text NOT NULL,
    dag_id text NOT NULL,
    task_id text NOT NULL,
    run_id text NOT NULL,
    map_index integer NOT NULL,
    context text NOT NULL,
    shape text NOT NULL,
    at double precision NOT NULL,
    rows bigint,
    latest integer NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_census (
    name text NOT NULL,
    at double precision,
    counts text,
    counting boolean,
    next_at double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_changes (
    id bigint NOT NULL,
    at double precision NOT NULL,
    who text NOT NULL,
    action text NOT NULL,
    kind text NOT NULL,
    target text NOT NULL,
    detail text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_changes_id_seq OWNED BY datagovernancesystem.dgs_changes.id;
CREATE TABLE datagovernancesystem.dgs_chunks (
    id bigint NOT NULL,
    batch text NOT NULL,
    first_item bigint,
    last_item bigint,
    version integer NOT NULL,
    data bytea,
    object text,
    object_key bytea
);
ALTER TABLE ONLY datagovernancesystem.dgs_chunks ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE SEQUENCE datagovernancesystem.dgs_chunks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_chunks_id_seq OWNED BY datagovernancesystem.dgs_chunks.id;
CREATE TABLE datagovernancesystem.dgs_contexts (
    name text NOT NULL,
    prune_delay double precision,
    prune_delay_from text
);
CREATE TABLE datagovernancesystem.dgs_deleted_events (
    history bigint NOT NULL,
    item bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_deleted_items (
    item bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_doubtful_parents (
    item bigint NOT NULL,
    parent bigint NOT NULL,
    is_rival boolean NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_doubts (
    resource bigint NOT NULL,
    place bigint NOT NULL,
    item bigint NOT NULL,
    why text NOT NULL,
    dismissed boolean NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_edges (
    id bigint NOT NULL,
    child_block bigint NOT NULL,
    parent_block bigint NOT NULL,
    only_parent bigint,
    slots bytea NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_edges_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_edges_id_seq OWNED BY datagovernancesystem.dgs_edges.id;
CREATE TABLE datagovernancesystem.dgs_export_groups (
    id bigint NOT NULL,
    request text NOT NULL,
    reason text NOT NULL,
    decision text NOT NULL,
    chosen text NOT NULL,
    row_count integer NOT NULL,
    about bytea NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_export_groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_export_groups_id_seq OWNED BY datagovernancesystem.dgs_export_groups.id;
CREATE TABLE datagovernancesystem.dgs_export_pages (
    group_id bigint NOT NULL,
    first_row integer NOT NULL,
    last_row integer NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_export_subjects (
    request text NOT NULL,
    hash uuid NOT NULL,
    is_own boolean NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_exports (
    id text NOT NULL,
    reference text,
    reason text,
    requested_by text,
    due text NOT NULL,
    state text NOT NULL,
    kinds text NOT NULL,
    withhold text NOT NULL,
    at double precision NOT NULL,
    keep_days double precision NOT NULL,
    subjects integer NOT NULL,
    revision integer NOT NULL,
    row_count integer NOT NULL,
    undecided integer NOT NULL,
    failures integer NOT NULL,
    gathered_at double precision,
    expires_at double precision,
    downloaded_at double precision,
    asked bytea,
    summary bytea,
    items text
);
CREATE TABLE datagovernancesystem.dgs_filters (
    id text NOT NULL,
    criteria text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_findings (
    id bigint NOT NULL,
    request text NOT NULL,
    store text NOT NULL,
    kind text NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    schema_name text NOT NULL,
    name text NOT NULL,
    field text NOT NULL,
    accepted_by text,
    accepted_at double precision,
    reason text,
    subject_kind text NOT NULL,
    manner text NOT NULL,
    state text NOT NULL,
    row_count bigint NOT NULL,
    holds text NOT NULL,
    described text NOT NULL,
    detail text NOT NULL,
    found_at double precision NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_findings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_findings_id_seq OWNED BY datagovernancesystem.dgs_findings.id;
CREATE TABLE datagovernancesystem.dgs_frontier (
    item bigint NOT NULL,
    revocation text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_gone_keys (
    batch text NOT NULL,
    kept_until double precision NOT NULL,
    entries bytea NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_guarded (
    resource bigint NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_guarded_resource_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_guarded_resource_seq OWNED BY datagovernancesystem.dgs_guarded.resource;
CREATE TABLE datagovernancesystem.dgs_held (
    item bigint NOT NULL,
    hold bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_held_back (
    item bigint NOT NULL,
    resource bigint NOT NULL,
    hold bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_held_frontier (
    hold bigint NOT NULL,
    item bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_held_resources (
    hold bigint NOT NULL,
    kind text NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    schema_name text NOT NULL,
    name text NOT NULL,
    tail_tags text
);
CREATE TABLE datagovernancesystem.dgs_held_subjects (
    hash uuid NOT NULL,
    hold bigint NOT NULL,
    role text NOT NULL,
    former boolean
);
CREATE TABLE datagovernancesystem.dgs_history (
    id bigint NOT NULL,
    at double precision NOT NULL,
    status text,
    action text NOT NULL,
    context text NOT NULL,
    custodian text NOT NULL,
    from_custodian text,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    resource bigint,
    revocation text,
    reason text,
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    count integer NOT NULL,
    ids text,
    parents text,
    first_parent bigint,
    last_parent bigint,
    unverified boolean
);
CREATE SEQUENCE datagovernancesystem.dgs_history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_history_id_seq OWNED BY datagovernancesystem.dgs_history.id;
CREATE TABLE datagovernancesystem.dgs_inspection_rests (
    store text NOT NULL,
    until double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_inspections (
    id bigint NOT NULL,
    stores text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_inspections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_inspections_id_seq OWNED BY datagovernancesystem.dgs_inspections.id;
CREATE TABLE datagovernancesystem.dgs_item_notes (
    item bigint NOT NULL,
    note text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_item_states_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_item_states_id_seq OWNED BY datagovernancesystem.dgs_item_states.id;
CREATE TABLE datagovernancesystem.dgs_kept_items (
    item bigint NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_kept_versions (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    file_name text,
    digest text NOT NULL,
    kept_at double precision NOT NULL,
    releases integer NOT NULL,
    data bytea NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_kept_versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_kept_versions_id_seq OWNED BY datagovernancesystem.dgs_kept_versions.id;
CREATE TABLE datagovernancesystem.dgs_ledger (
    id text NOT NULL,
    next_item bigint NOT NULL,
    handle_key text NOT NULL,
    secret text,
    secret_check text,
    certificate_key text,
    former_items bigint,
    former_placeholders boolean,
    sealed_handle_key bytea,
    sealed_certificate_key bytea,
    clear_in text,
    unpacked text
);
CREATE TABLE datagovernancesystem.dgs_legal_holds (
    id bigint NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    reference text,
    placed_by text NOT NULL,
    placed_at double precision NOT NULL,
    subjects bigint NOT NULL,
    linked_subjects bigint NOT NULL,
    unmatched_subjects bigint NOT NULL,
    named_items bigint NOT NULL,
    kinds text NOT NULL,
    resources text NOT NULL,
    released_by text,
    released_at double precision,
    release_reason text,
    released_items bigint,
    awaits_links boolean,
    CONSTRAINT ck_dgs_legal_holds_state CHECK ((state = ANY (ARRAY['placing'::text, 'active'::text, 'releasing'::text, 'released'::text])))
);
CREATE SEQUENCE datagovernancesystem.dgs_legal_holds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_legal_holds_id_seq OWNED BY datagovernancesystem.dgs_legal_holds.id;
CREATE TABLE datagovernancesystem.dgs_link_buckets (
    id bigint NOT NULL,
    owner bigint NOT NULL,
    node bigint NOT NULL,
    author text,
    entries bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE SEQUENCE datagovernancesystem.dgs_link_buckets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_link_buckets_id_seq OWNED BY datagovernancesystem.dgs_link_buckets.id;
CREATE TABLE datagovernancesystem.dgs_link_kinds (
    id bigint NOT NULL,
    one text NOT NULL,
    other text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_link_kinds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_link_kinds_id_seq OWNED BY datagovernancesystem.dgs_link_kinds.id;
CREATE TABLE datagovernancesystem.dgs_link_reviews (
    id bigint NOT NULL,
    hashes bytea NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_link_reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_link_reviews_id_seq OWNED BY datagovernancesystem.dgs_link_reviews.id;
CREATE TABLE datagovernancesystem.dgs_marked_sources (
    resource bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_notice_deliveries (
    reader text NOT NULL,
    notice bigint NOT NULL,
    channel text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_notice_readers (
    name text NOT NULL,
    settled bigint NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_old_versions (
    item bigint NOT NULL,
    resource bigint NOT NULL,
    mark text NOT NULL,
    kept_until double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_outcomes (
    dag_id text NOT NULL,
    run_id text NOT NULL,
    task_id text NOT NULL,
    map_index integer NOT NULL,
    context text NOT NULL,
    custodian text NOT NULL,
    began_at double precision NOT NULL,
    ended_at double precision,
    error text,
    account text
);
CREATE TABLE datagovernancesystem.dgs_place_tags (
    id bigint NOT NULL,
    owner bigint NOT NULL,
    node bigint NOT NULL,
    author text,
    entries bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE SEQUENCE datagovernancesystem.dgs_place_tags_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_place_tags_id_seq OWNED BY datagovernancesystem.dgs_place_tags.id;
CREATE TABLE datagovernancesystem.dgs_purge_backups (
    id bigint NOT NULL,
    target bigint NOT NULL,
    place text NOT NULL,
    subjects text NOT NULL,
    at double precision NOT NULL,
    expires_at double precision NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_purge_backups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_purge_backups_id_seq OWNED BY datagovernancesystem.dgs_purge_backups.id;
CREATE TABLE datagovernancesystem.dgs_purge_parts (
    id bigint NOT NULL,
    round bigint NOT NULL,
    share text NOT NULL,
    ref text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_purge_parts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_purge_parts_id_seq OWNED BY datagovernancesystem.dgs_purge_parts.id;
CREATE TABLE datagovernancesystem.dgs_purge_results (
    request text NOT NULL,
    target bigint NOT NULL,
    state text NOT NULL,
    version bigint NOT NULL,
    removed bigint NOT NULL,
    found boolean,
    spared bigint NOT NULL,
    releases integer NOT NULL,
    retry boolean NOT NULL,
    at double precision NOT NULL,
    detail text NOT NULL,
    was_served boolean,
    late bigint,
    blanked bigint,
    cleared bigint,
    CONSTRAINT ck_dgs_purge_results_state CHECK ((state = ANY (ARRAY['owed'::text, 'done'::text, 'held'::text, 'failed'::text, 'unregistered'::text])))
);
CREATE TABLE datagovernancesystem.dgs_purge_rounds (
    id bigint NOT NULL,
    target bigint NOT NULL,
    planner text NOT NULL,
    spec text NOT NULL,
    requests text NOT NULL,
    releases integer NOT NULL,
    began_at double precision NOT NULL,
    refs text NOT NULL,
    outcome text NOT NULL,
    is_whole boolean,
    is_recheck boolean
);
CREATE SEQUENCE datagovernancesystem.dgs_purge_rounds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_purge_rounds_id_seq OWNED BY datagovernancesystem.dgs_purge_rounds.id;
CREATE TABLE datagovernancesystem.dgs_purge_targets (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    ids text NOT NULL,
    spec text NOT NULL,
    dag_id text,
    registered_at double precision,
    seen text,
    searched_at double precision,
    search_failure text
);
CREATE SEQUENCE datagovernancesystem.dgs_purge_targets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_purge_targets_id_seq OWNED BY datagovernancesystem.dgs_purge_targets.id;
CREATE TABLE datagovernancesystem.dgs_purge_versions (
    request text NOT NULL,
    target bigint NOT NULL,
    mark text NOT NULL,
    kept_until double precision NOT NULL,
    releases integer
);
CREATE TABLE datagovernancesystem.dgs_quality_metrics (
    dataset bigint NOT NULL,
    metric text NOT NULL,
    result bigint NOT NULL,
    value double precision NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_quality_results (
    id bigint NOT NULL,
    dataset bigint NOT NULL,
    at double precision NOT NULL,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    result text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_quality_results_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_quality_results_id_seq OWNED BY datagovernancesystem.dgs_quality_results.id;
CREATE TABLE datagovernancesystem.dgs_reads (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    batch text NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_reads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_reads_id_seq OWNED BY datagovernancesystem.dgs_reads.id;
CREATE TABLE datagovernancesystem.dgs_receipts (
    batch text NOT NULL,
    source text NOT NULL,
    handle text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_removed (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    scope integer NOT NULL,
    manner text NOT NULL,
    entries bytea NOT NULL,
    kept_until double precision
);
ALTER TABLE ONLY datagovernancesystem.dgs_removed ALTER COLUMN entries SET STORAGE EXTERNAL;
CREATE SEQUENCE datagovernancesystem.dgs_removed_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_removed_id_seq OWNED BY datagovernancesystem.dgs_removed.id;
CREATE TABLE datagovernancesystem.dgs_request_holds (
    request text NOT NULL,
    hold bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_request_identifiers (
    id bigint NOT NULL,
    request text NOT NULL,
    sealed bytea NOT NULL,
    are_leads boolean NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_request_identifiers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_request_identifiers_id_seq OWNED BY datagovernancesystem.dgs_request_identifiers.id;
CREATE TABLE datagovernancesystem.dgs_request_inspections (
    request text NOT NULL,
    inspection bigint NOT NULL,
    basis text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_request_items (
    request text NOT NULL,
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    ids text
);
CREATE TABLE datagovernancesystem.dgs_request_notices (
    id bigint NOT NULL,
    request text NOT NULL,
    sort text NOT NULL,
    at double precision NOT NULL,
    things bigint NOT NULL,
    mark bigint NOT NULL,
    facts text,
    awaits_inspection boolean
);
CREATE SEQUENCE datagovernancesystem.dgs_request_notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_request_notices_id_seq OWNED BY datagovernancesystem.dgs_request_notices.id;
CREATE TABLE datagovernancesystem.dgs_request_sources (
    request text NOT NULL,
    item bigint NOT NULL,
    is_stored boolean
);
CREATE TABLE datagovernancesystem.dgs_request_subjects (
    request text NOT NULL,
    via uuid NOT NULL,
    hash uuid NOT NULL,
    lifted boolean,
    state text,
    people integer,
    confirmed boolean,
    spelling boolean,
    former boolean
);
CREATE TABLE datagovernancesystem.dgs_requests (
    id text NOT NULL,
    at double precision NOT NULL,
    reference text,
    reason text,
    requested_by text,
    due text NOT NULL,
    kinds text NOT NULL,
    subjects integer NOT NULL,
    unmatched integer,
    version integer NOT NULL,
    closed_at double precision,
    seen text,
    only_held boolean,
    openings integer NOT NULL,
    lifted_at double precision,
    inspected text,
    waits_until double precision,
    began_at double precision,
    withdrawn_at double precision,
    withdrawn_by text,
    withdrawal_reason text
);
CREATE TABLE datagovernancesystem.dgs_resources (
    id bigint NOT NULL,
    kind text NOT NULL,
    server text NOT NULL,
    db_name text NOT NULL,
    schema_name text NOT NULL,
    name text NOT NULL,
    conn_id text,
    key_columns text,
    options text
);
CREATE SEQUENCE datagovernancesystem.dgs_resources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_resources_id_seq OWNED BY datagovernancesystem.dgs_resources.id;
CREATE TABLE datagovernancesystem.dgs_retentions (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    rule text NOT NULL,
    context text NOT NULL,
    dag_id text NOT NULL,
    task text NOT NULL,
    run_id text NOT NULL,
    registered_at double precision NOT NULL,
    changed_at double precision NOT NULL,
    ended_at double precision,
    unregistered integer
);
CREATE SEQUENCE datagovernancesystem.dgs_retentions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_retentions_id_seq OWNED BY datagovernancesystem.dgs_retentions.id;
CREATE TABLE datagovernancesystem.dgs_reviews (
    id bigint NOT NULL,
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    ids text
);
CREATE SEQUENCE datagovernancesystem.dgs_reviews_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_reviews_id_seq OWNED BY datagovernancesystem.dgs_reviews.id;
CREATE TABLE datagovernancesystem.dgs_revocations (
    id text NOT NULL,
    cause text NOT NULL,
    at double precision NOT NULL,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    revoked bigint NOT NULL,
    retained bigint NOT NULL,
    searching boolean
);
CREATE TABLE datagovernancesystem.dgs_routes (
    server text NOT NULL,
    db_name text NOT NULL,
    conn_id text NOT NULL,
    address text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_run_reads (
    read_id bigint NOT NULL,
    run bigint NOT NULL,
    resource bigint NOT NULL,
    prefix text NOT NULL,
    is_target boolean NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_runs (
    id bigint NOT NULL,
    context text NOT NULL,
    custodian text NOT NULL,
    dag_id text,
    run_id text,
    task_id text,
    map_index integer NOT NULL,
    plan text NOT NULL,
    baseline text NOT NULL,
    first_write bigint NOT NULL,
    overlapped boolean NOT NULL,
    began_at double precision NOT NULL,
    holder text NOT NULL,
    lease_until double precision NOT NULL,
    error text
);
CREATE SEQUENCE datagovernancesystem.dgs_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_runs_id_seq OWNED BY datagovernancesystem.dgs_runs.id;
CREATE SEQUENCE datagovernancesystem.dgs_scopes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_scopes_id_seq OWNED BY datagovernancesystem.dgs_scopes.id;
CREATE SEQUENCE datagovernancesystem.dgs_segments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_segments_id_seq OWNED BY datagovernancesystem.dgs_segments.id;
CREATE TABLE datagovernancesystem.dgs_sightings (
    id bigint NOT NULL,
    resource bigint NOT NULL,
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    ids text
);
CREATE SEQUENCE datagovernancesystem.dgs_sightings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_sightings_id_seq OWNED BY datagovernancesystem.dgs_sightings.id;
CREATE TABLE datagovernancesystem.dgs_source_keys (
    first_item bigint NOT NULL,
    last_item bigint NOT NULL,
    batch text NOT NULL,
    entries bytea NOT NULL
);
ALTER TABLE ONLY datagovernancesystem.dgs_source_keys ALTER COLUMN entries SET STORAGE EXTERNAL;
CREATE TABLE datagovernancesystem.dgs_source_reads (
    batch text NOT NULL,
    context text NOT NULL,
    dag_id text NOT NULL,
    task_id text NOT NULL,
    resource bigint NOT NULL,
    conn_id text NOT NULL,
    name text NOT NULL,
    spelling text NOT NULL,
    as_of double precision NOT NULL,
    log_position bigint NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_spellings (
    former uuid NOT NULL,
    hash uuid NOT NULL,
    kind text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_subject_buckets (
    id bigint NOT NULL,
    owner bigint NOT NULL,
    node bigint NOT NULL,
    author text,
    entries bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE SEQUENCE datagovernancesystem.dgs_subject_buckets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_subject_buckets_id_seq OWNED BY datagovernancesystem.dgs_subject_buckets.id;
CREATE TABLE datagovernancesystem.dgs_subject_kinds (
    kind text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_subjects (
    key bigint NOT NULL,
    entries bytea NOT NULL
)
WITH (toast_tuple_target='8160');
CREATE TABLE datagovernancesystem.dgs_suppressions (
    hash uuid NOT NULL,
    via uuid NOT NULL,
    revocation text NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_sweeps (
    id bigint NOT NULL,
    retention bigint NOT NULL,
    at double precision NOT NULL,
    seconds double precision,
    state text NOT NULL,
    detail text NOT NULL,
    holds text NOT NULL,
    removed bigint NOT NULL,
    blanked bigint NOT NULL,
    dependants bigint NOT NULL,
    cleared bigint NOT NULL,
    held bigint NOT NULL,
    undated bigint NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_sweeps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_sweeps_id_seq OWNED BY datagovernancesystem.dgs_sweeps.id;
CREATE TABLE datagovernancesystem.dgs_tasks (
    dag_id text NOT NULL,
    task_id text NOT NULL,
    context text NOT NULL,
    role text NOT NULL,
    run_id text NOT NULL,
    began_at double precision NOT NULL,
    named boolean NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_tombstones (
    read_id bigint NOT NULL,
    resource bigint NOT NULL,
    place uuid NOT NULL,
    item bigint NOT NULL,
    recipe text,
    fingerprint uuid
);
CREATE TABLE datagovernancesystem.dgs_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_waiting_requests (
    id text NOT NULL,
    sealed bytea NOT NULL
);
CREATE TABLE datagovernancesystem.dgs_waiting_subjects (
    request text NOT NULL,
    hash uuid NOT NULL
);
CREATE SEQUENCE datagovernancesystem.dgs_writes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE datagovernancesystem.dgs_writes_id_seq OWNED BY datagovernancesystem.dgs_writes.id;
CREATE VIEW datagovernancesystem.events AS
 SELECT each.id AS dataid,
    h.context,
    h.custodian,
    h.status,
    h.action,
    to_timestamp(h.at) AS at,
    h.dag_id AS dagid,
    h.run_id AS runid,
    h.task_id AS taskid,
    h.from_custodian AS fromcustodian,
        CASE
            WHEN (r.kind = 'file'::text) THEN (((r.schema_name || '://'::text) || r.db_name) || r.name)
            ELSE ((r.kind || ':'::text) || concat_ws('.'::text, NULLIF(r.db_name, ''::text), NULLIF(r.schema_name, ''::text), r.name))
        END AS resource,
    h.revocation AS revocationid,
    h.id AS historyid
   FROM ((datagovernancesystem.dgs_history h
     LEFT JOIN datagovernancesystem.dgs_resources r ON ((r.id = h.resource)))
     CROSS JOIN LATERAL ( SELECT generate_series(h.first_item, h.last_item) AS id
          WHERE (h.ids IS NULL)
        UNION ALL
         SELECT generate_series((COALESCE((json_array_elements.value ->> 0), (json_array_elements.value)::text))::bigint, (COALESCE((json_array_elements.value ->> 1), (json_array_elements.value)::text))::bigint) AS generate_series
           FROM json_array_elements((h.ids)::json) json_array_elements(value)) each)
  WHERE (h.status IS NOT NULL);
ALTER TABLE ONLY datagovernancesystem.dgs_accepted_fields ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_accepted_fields_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_changes ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_catalog_changes_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_changes ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_changes_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_chunks ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_chunks_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_edges ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_edges_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_export_groups ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_export_groups_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_findings ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_findings_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_guarded ALTER COLUMN resource SET DEFAULT nextval('datagovernancesystem.dgs_guarded_resource_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_history ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_history_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_inspections ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_inspections_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_item_states ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_item_states_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_kept_versions ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_kept_versions_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_legal_holds ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_legal_holds_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_link_buckets ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_link_buckets_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_link_kinds ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_link_kinds_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_link_reviews ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_link_reviews_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_place_tags ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_place_tags_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_backups ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_purge_backups_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_parts ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_purge_parts_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_rounds ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_purge_rounds_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_targets ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_purge_targets_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_quality_results ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_quality_results_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_reads ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_reads_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_removed ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_removed_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_request_identifiers ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_request_identifiers_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_request_notices ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_request_notices_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_resources ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_resources_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_retentions ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_retentions_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_reviews ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_reviews_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_runs ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_runs_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_scopes ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_scopes_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_segments ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_segments_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_sightings ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_sightings_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_subject_buckets ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_subject_buckets_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_sweeps ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_sweeps_id_seq'::regclass);
ALTER TABLE ONLY datagovernancesystem.dgs_writes ALTER COLUMN id SET DEFAULT nextval('datagovernancesystem.dgs_writes_id_seq'::regclass);
INSERT INTO datagovernancesystem.dgs_accepted_fields VALUES
	(1, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'complaints', 'sender', 'test', 1798889680.05374, 'It is not what this is about');
INSERT INTO datagovernancesystem.dgs_access_grants VALUES
	('dag', 'access', -1, '<<cluster>>', '<<warehouse>>', 'public', 'customers', 'analyst_6d8657', 263547),
	('dag', 'access', -1, '<<cluster>>', '<<warehouse>>', 'public', 'mailing', 'analyst_6d8657', 263566);
INSERT INTO datagovernancesystem.dgs_batches VALUES
	('fd501c678bfb4b26b394fbda57f63a6d', 2, 4952489673.586477, 'dag', 'run1', 'read', -1, NULL, '\xffffffff080100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000004000000a000000060000000300000000400000080ffffff0000010510000000180000000400000000000000040000006e616d6500000000d8ffffffa8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c0008000700080000000000000140000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}', NULL),
	('fa6ac5805e75412eb43b2881741ac449', 2, 4952489673.622449, 'dag', 'run2', 'transform', -1, NULL, '\xffffffff000400001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000a000000940300005403000018030000d8020000a4020000f4010000b4010000080100006000000004000000a4fcffff0000010c140000002000000004000000010000001800000009000000646773416273656e7400000090feffffd4fcffff0000010510000000180000000400000000000000040000006974656d00000000b8feffff8afeffff000001051400000094000000080000001400000000000000060000006e6573746564000002000000400000000400000070fdffff18000000040000000a0000006467732e7461676765640000140000004152524f573a657874656e73696f6e3a6e616d6500000000a8fdffff10000000040000000000000000000000180000004152524f573a657874656e73696f6e3a6d65746164617461000000005cffffff2effffff00000105140000009800000008000000140000000000000004000000687567650000000002000000400000000400000014feffff18000000040000000a0000006467732e7461676765640000140000004152524f573a657874656e73696f6e3a6e616d65000000004cfeffff10000000040000000000000000000000180000004152524f573a657874656e73696f6e3a6d6574616461746100000000040004000400000048feffff0000010410000000180000000400000000000000030000007261770004000600040000000000120018000800060007000c00000010001400120000000000010f140000009800000008000000140000000000000005000000746f6b656e000000020000004000000004000000f8feffff18000000040000000a0000006172726f772e757569640000140000004152524f573a657874656e73696f6e3a6e616d650000000030ffffff10000000040000000000000000000000180000004152524f573a657874656e73696f6e3a6d657461646174610000060008000400060000001000000030ffffff00000108100000001c000000040000000000000003000000646179000000060008000600060000000000000060ffffff0000010a100000001c0000000400000000000000020000006174000008000c000600080008000000000002000400000003000000555443009cffffff000001071000000020000000040000000000000006000000616d6f756e74000008000c0004000800080000000400000002000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[["dag", "transform", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]]}, "untraced": ["amount", "at", "day", "huge", "nested", "raw", "token"], "at_hand": [[0, "email"], [0, "id"], [0, "name"]], "kinds": [["id", "customer"]], "one_person": ["id"], "subjects": ["id"]}', NULL),
	('56d630be2e174118bd1aa41bf515f8d9', 2, 4952489673.656307, 'dag', 'run3', 'transform', -1, NULL, '\xffffffff100100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000a4000000640000000400000078ffffff0000010c140000002000000004000000010000001800000009000000646773416273656e74000000d8ffffffa8ffffff00000105100000001c0000000400000000000000040000006974656d000000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[["dag", "transform", "kept its name through a function"], ["dag", "transform", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]]}, "kinds": [["id", "customer"]], "one_person": [], "subjects": ["id"]}', NULL),
	('d49a7306ece548a88bc1b77649b42da3', 2, 4952489675.148146, 'dag', 'run13', 'filter', -1, NULL, '\xffffffff680100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000005000000fc000000bc0000008c000000600000000400000028ffffff0000010c140000002000000004000000010000001800000009000000646773416273656e7400000088ffffff58ffffff0000010510000000180000000400000000000000040000006974656d00000000b0ffffff80ffffff0000010510000000180000000400000000000000040000006e616d6500000000d8ffffffa8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[], [["dag", "filter", "masked by the filter f by the tag pii"]]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "computed", 1]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}', NULL),
	('86bd9e2d5e094b8aa6c37a35e9e29001', 2, 4952489675.175496, 'dag', 'run14', 'receive', -1, NULL, '\xffffffff680100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000005000000fc000000bc0000008c000000600000000400000028ffffff0000010c140000002000000004000000010000001800000009000000646773416273656e7400000088ffffff58ffffff0000010510000000180000000400000000000000040000006974656d00000000b0ffffff80ffffff0000010510000000180000000400000000000000040000006e616d6500000000d8ffffffa8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[], [["dag", "filter", "masked by the filter f by the tag pii"]]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "computed", 1]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}', NULL),
	('f7f8abf87cf54d44a02ed1770c27bb33', 2, 4952489675.2430725, 'dag', 'run1', 'to_objects', -1, 's3://<<bucket>>/staging', '\xffffffff680100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000005000000fc000000bc0000008c000000600000000400000028ffffff0000010c140000002000000004000000010000001800000009000000646773416273656e7400000088ffffff58ffffff0000010510000000180000000400000000000000040000006974656d00000000b0ffffff80ffffff0000010510000000180000000400000000000000040000006e616d6500000000d8ffffffa8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[["dag", "to_objects", "kept its name through a function"]]], "fields": {"id": [[0, "id", "inferred", 0]], "email": [[0, "email", "inferred", 0]], "name": [[0, "name", "inferred", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": ["email", "id"], "subjects": ["email", "id"]}', NULL),
	('f3e3db7e69f64a01989b85f82d971013', 2, 4952489677.455011, 'dag', 'run19', 'remove', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('0775b9f1db8a4ab1a02f1ce194fb592d', 2, 4952489677.5472, 'dag', 'run20', 'delete', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('0f6743ae7d72449f9f9980c12d633693', 2, 4952489680.455921, 'dag', 'run24', 'read', -1, NULL, '\xffffffff080100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000004000000a000000060000000300000000400000080ffffff0000010510000000180000000400000000000000040000006e616d6500000000d8ffffffa8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c0008000700080000000000000140000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "people"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]], "name": [[0, "name", "copied", 0]]}, "kinds": [["email", "email"], ["id", "customer"]], "one_person": [], "subjects": ["email"]}', '[0, 1, [], []]'),
	('94e81b8ab7db4686932404fb646c02bc', 2, 4952489681.160667, 'dag', 'run29', 'remove', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('84c02fa87c904555ad7d53846d22d71a', 2, 4952489681.278863, 'dag', 'run30', 'delete', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('e36ffa5b92e5496ca6372f585633e406', 2, 4952489682.769232, 'dag', 'run34', 'read', -1, NULL, '\xffffffffe00000001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000740000003400000004000000a8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "guests"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]]}, "kinds": [["email", "email"]], "one_person": [], "subjects": ["email"]}', NULL),
	('7fb70a2ea1e3465782a2935358626765', 2, 4952489682.935986, 'dag', 'run36', 'read', -1, NULL, '\xffffffffe00000001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000740000003400000004000000a8ffffff00000105100000001c000000040000000000000005000000656d61696c0000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<warehouse>>", "public", "guests"], "warehouse"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "email": [[0, "email", "copied", 0]]}, "kinds": [["email", "email"]], "one_person": [], "subjects": []}', NULL),
	('878dbf20de3c425a8f40a3050b9f4fa7', 2, 4952489683.279835, 'dag', 'run41', 'stage', -1, NULL, '\xffffffff100100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000a4000000640000000400000078ffffff0000010c140000002000000004000000010000001800000009000000646773416273656e74000000d8ffffffa8ffffff00000105100000001c0000000400000000000000040000006974656d000000000400040004000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('b56fdf6b006a41499a42a938708e5789', 2, 4952489683.459842, 'dag', 'run45', 'delete', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL),
	('0e35f8d4d6214c40a9445b028bc9e245', 2, 4952489683.818939, 'dag', 'run47', 'tickets', -1, NULL, '\xffffffffe00000001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000780000003800000004000000a4ffffff000001021000000018000000040000000000000004000000676f6e650000000094ffffff0000000140000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c0008000700080000000000000140000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "tickets"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "gone": [[0, "gone", "copied", 0]]}, "kinds": [], "one_person": [], "subjects": []}', NULL),
	('943c2c04ca6a4ea796b61c829399f80a', 2, 4952489684.007396, 'dag', 'run49', 'tickets', -1, NULL, '\xffffffffe00000001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000003000000780000003800000004000000a4ffffff000001021000000018000000040000000000000004000000676f6e650000000094ffffff0000000140000000d4ffffff00000102100000001400000004000000000000000200000069640000c0ffffff0000000140000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c0008000700080000000000000140000000', NULL, '{"read": 1, "sites": [[["postgresql", "<<cluster>>", "<<shop>>", "public", "tickets"], "shop"]], "steps": [[]], "fields": {"id": [[0, "id", "copied", 0]], "gone": [[0, "gone", "copied", 0]]}, "kinds": [["id", "ticket"]], "one_person": [], "subjects": ["id"]}', NULL),
	('1df82576f16b4cf8ab660f92d98d26d6', 2, 4952489684.925585, 'dag', 'run57', 'delete', -1, NULL, '\xffffffff800000001000000000000a000c000600050008000a000000000104000c000000080008000000040008000000040000000100000014000000100014000800060007000c000000100010000000000001021000000020000000040000000000000005000000646773496400000008000c000800070008000000000000014000000000000000', NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_catalog VALUES
	(82, '{"rules": [{"tags": ["contact"], "field": ["email"], "type": [], "dataset": []}], "teams": {}, "personal": ["pii", "subject:*"], "keep_days": 90, "keys": {}}');
INSERT INTO datagovernancesystem.dgs_catalog_changes VALUES
	(1, 1798889673.531037, 1, 'database=shop', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(2, 1798889673.531037, 1, 'database=shop', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "postgresql"}', 0),
	(3, 1798889673.531037, 1, 'database=shop', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "database_name", "source": null, "root": null, "inferred": false, "before": null, "after": "<<shop>>"}', 0),
	(4, 1798889673.531037, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(5, 1798889673.531037, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(6, 1798889673.531037, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}"}', 0),
	(7, 1798889673.531037, 3, 'database=shop,table=people,field=id', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(8, 1798889673.531037, 3, 'database=shop,table=people,field=id', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}', 0),
	(9, 1798889673.531037, 4, 'database=shop,table=people,field=email', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(10, 1798889673.531037, 4, 'database=shop,table=people,field=email', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(11, 1798889673.531037, 5, 'database=shop,table=people,field=name', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(12, 1798889673.531037, 5, 'database=shop,table=people,field=name', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(13, 1798889673.531037, 6, 'dag=dag', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(14, 1798889673.531037, 7, 'dag=dag,task=read', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'created', '{}', 0),
	(15, 1798889673.575663, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(16, 1798889673.575663, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:33+00:00"}', 1),
	(17, 1798889673.575663, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run1"}', 1),
	(18, 1798889673.575663, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "ttl", "source": null, "root": null, "inferred": false, "before": null, "after": "3153600000"}', 0),
	(19, 1798889673.575663, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(20, 1798889673.575663, 4, 'database=shop,table=people,field=email', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(21, 1798889673.575663, 3, 'database=shop,table=people,field=id', 'task ''read'' of DAG ''dag'', run ''run1''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(22, 1798889673.701063, 8, 'database=warehouse', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(23, 1798889673.701063, 8, 'database=warehouse', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "postgresql"}', 0),
	(24, 1798889673.701063, 8, 'database=warehouse', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "database_name", "source": null, "root": null, "inferred": false, "before": null, "after": "<<warehouse>>"}', 0),
	(25, 1798889673.701063, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(26, 1798889673.701063, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(27, 1798889673.701063, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}"}', 0),
	(28, 1798889673.701063, 10, 'database=warehouse,table=customers,field=id', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(29, 1798889673.701063, 10, 'database=warehouse,table=customers,field=id', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(30, 1798889673.701063, 11, 'database=warehouse,table=customers,field=email', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(31, 1798889673.701063, 11, 'database=warehouse,table=customers,field=email', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(32, 1798889673.701063, 12, 'database=warehouse,table=customers,field=name', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(33, 1798889673.701063, 12, 'database=warehouse,table=customers,field=name', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(34, 1798889673.701063, 13, 'dag=dag,task=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'created', '{}', 0),
	(35, 1798889673.701063, 11, 'database=warehouse,table=customers,field=email', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(36, 1798889673.701063, 10, 'database=warehouse,table=customers,field=id', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(37, 1798889673.772687, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(38, 1798889673.772687, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:33+00:00"}', 1),
	(39, 1798889673.772687, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run4"}', 1),
	(40, 1798889673.772687, 9, 'database=warehouse,table=customers', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(41, 1798889673.772687, 10, 'database=warehouse,table=customers,field=id', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(42, 1798889673.772687, 11, 'database=warehouse,table=customers,field=email', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(43, 1798889673.772687, 12, 'database=warehouse,table=customers,field=name', 'task ''customers'' of DAG ''dag'', run ''run4''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(44, 1798889673.816786, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'created', '{}', 0),
	(45, 1798889673.816786, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(46, 1798889673.816786, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}"}', 0),
	(47, 1798889673.816786, 15, 'database=warehouse,table=accounts,field=id', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'created', '{}', 0),
	(48, 1798889673.816786, 15, 'database=warehouse,table=accounts,field=id', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}', 0),
	(49, 1798889673.816786, 16, 'database=warehouse,table=accounts,field=email', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'created', '{}', 0),
	(50, 1798889673.816786, 16, 'database=warehouse,table=accounts,field=email', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(51, 1798889673.816786, 17, 'database=warehouse,table=accounts,field=name', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'created', '{}', 0),
	(52, 1798889673.816786, 17, 'database=warehouse,table=accounts,field=name', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(53, 1798889673.816786, 18, 'dag=dag,task=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'created', '{}', 0),
	(54, 1798889673.816786, 16, 'database=warehouse,table=accounts,field=email', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(55, 1798889673.816786, 15, 'database=warehouse,table=accounts,field=id', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(56, 1798889673.875353, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(57, 1798889673.875353, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:33+00:00"}', 1),
	(58, 1798889673.875353, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run5"}', 1),
	(59, 1798889673.875353, 14, 'database=warehouse,table=accounts', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(60, 1798889673.875353, 15, 'database=warehouse,table=accounts,field=id', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(61, 1798889673.875353, 16, 'database=warehouse,table=accounts,field=email', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(62, 1798889673.875353, 17, 'database=warehouse,table=accounts,field=name', 'task ''accounts'' of DAG ''dag'', run ''run5''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(63, 1798889673.921646, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(64, 1798889673.921646, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(65, 1798889673.921646, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"amount\": \"numeric\", \"at\": \"timestamp with time zone\", \"day\": \"date\", \"token\": \"uuid\", \"raw\": \"bytea\"}"}', 0),
	(66, 1798889673.921646, 20, 'database=warehouse,table=typed,field=id', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(67, 1798889673.921646, 20, 'database=warehouse,table=typed,field=id', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(68, 1798889673.921646, 21, 'database=warehouse,table=typed,field=amount', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(69, 1798889673.921646, 21, 'database=warehouse,table=typed,field=amount', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "numeric"}', 0),
	(70, 1798889673.921646, 22, 'database=warehouse,table=typed,field=at', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(71, 1798889673.921646, 22, 'database=warehouse,table=typed,field=at', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "timestamp with time zone"}', 0),
	(72, 1798889673.921646, 23, 'database=warehouse,table=typed,field=day', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(73, 1798889673.921646, 23, 'database=warehouse,table=typed,field=day', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "date"}', 0),
	(74, 1798889673.921646, 24, 'database=warehouse,table=typed,field=token', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(75, 1798889673.921646, 24, 'database=warehouse,table=typed,field=token', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "uuid"}', 0),
	(76, 1798889673.921646, 25, 'database=warehouse,table=typed,field=raw', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(77, 1798889673.921646, 25, 'database=warehouse,table=typed,field=raw', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bytea"}', 0),
	(78, 1798889673.921646, 26, 'dag=dag,task=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'created', '{}', 0),
	(79, 1798889673.921646, 20, 'database=warehouse,table=typed,field=id', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(80, 1798889673.978888, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(81, 1798889673.978888, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:33+00:00"}', 1),
	(82, 1798889673.978888, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run6"}', 1),
	(83, 1798889673.978888, 19, 'database=warehouse,table=typed', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"id\"]"}', 0),
	(84, 1798889673.978888, 20, 'database=warehouse,table=typed,field=id', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(85, 1798889673.978888, 21, 'database=warehouse,table=typed,field=amount', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(86, 1798889673.978888, 22, 'database=warehouse,table=typed,field=at', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(87, 1798889673.978888, 23, 'database=warehouse,table=typed,field=day', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(88, 1798889673.978888, 24, 'database=warehouse,table=typed,field=token', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(89, 1798889673.978888, 25, 'database=warehouse,table=typed,field=raw', 'task ''typed'' of DAG ''dag'', run ''run6''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(90, 1798889674.029227, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'created', '{}', 0),
	(91, 1798889674.029227, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(92, 1798889674.029227, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\"}"}', 0),
	(93, 1798889674.029227, 28, 'database=warehouse,table=joined,field=id', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'created', '{}', 0),
	(94, 1798889674.029227, 28, 'database=warehouse,table=joined,field=id', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(95, 1798889674.029227, 29, 'dag=dag,task=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'created', '{}', 0),
	(96, 1798889674.029227, 28, 'database=warehouse,table=joined,field=id', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(97, 1798889674.079906, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(98, 1798889674.079906, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:34+00:00"}', 1),
	(99, 1798889674.079906, 27, 'database=warehouse,table=joined', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run7"}', 1),
	(100, 1798889674.079906, 28, 'database=warehouse,table=joined,field=id', 'task ''joined'' of DAG ''dag'', run ''run7''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(101, 1798889674.530316, 30, 'folder=s3://<<bucket>>/', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(102, 1798889674.530316, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(103, 1798889674.530316, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "file"}', 0),
	(104, 1798889674.530316, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}', 0),
	(105, 1798889674.530316, 32, 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(106, 1798889674.530316, 32, 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}', 0),
	(107, 1798889674.530316, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(108, 1798889674.530316, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(109, 1798889674.530316, 34, 'folder=s3://<<bucket>>/,file=people.csv,field=name', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(110, 1798889674.530316, 34, 'folder=s3://<<bucket>>/,file=people.csv,field=name', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(111, 1798889674.530316, 35, 'dag=dag,task=file', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'created', '{}', 0),
	(112, 1798889674.530316, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(113, 1798889674.530316, 32, 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(114, 1798889674.622139, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(115, 1798889674.622139, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:34+00:00"}', 1),
	(116, 1798889674.622139, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run8"}', 1),
	(117, 1798889674.622139, 31, 'folder=s3://<<bucket>>/,file=people.csv', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(118, 1798889674.622139, 32, 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(119, 1798889674.622139, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(120, 1798889674.622139, 34, 'folder=s3://<<bucket>>/,file=people.csv,field=name', 'task ''file'' of DAG ''dag'', run ''run8''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(121, 1798889674.674627, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'created', '{}', 0),
	(122, 1798889674.674627, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "folder"}', 0),
	(302, 1798889683.792077, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'created', '{}', 0),
	(123, 1798889674.674627, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}', 0),
	(124, 1798889674.674627, 37, 'folder=s3://<<bucket>>/export/,field=id', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'created', '{}', 0),
	(125, 1798889674.674627, 37, 'folder=s3://<<bucket>>/export/,field=id', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}', 0),
	(126, 1798889674.674627, 38, 'folder=s3://<<bucket>>/export/,field=email', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'created', '{}', 0),
	(127, 1798889674.674627, 38, 'folder=s3://<<bucket>>/export/,field=email', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(128, 1798889674.674627, 39, 'folder=s3://<<bucket>>/export/,field=name', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'created', '{}', 0),
	(129, 1798889674.674627, 39, 'folder=s3://<<bucket>>/export/,field=name', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(130, 1798889674.674627, 40, 'dag=dag,task=folder', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'created', '{}', 0),
	(131, 1798889674.674627, 38, 'folder=s3://<<bucket>>/export/,field=email', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(132, 1798889674.674627, 37, 'folder=s3://<<bucket>>/export/,field=id', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(133, 1798889674.761883, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(134, 1798889674.761883, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:34+00:00"}', 1),
	(135, 1798889674.761883, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run9"}', 1),
	(136, 1798889674.761883, 36, 'folder=s3://<<bucket>>/export/', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(137, 1798889674.761883, 37, 'folder=s3://<<bucket>>/export/,field=id', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(138, 1798889674.761883, 38, 'folder=s3://<<bucket>>/export/,field=email', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(139, 1798889674.761883, 39, 'folder=s3://<<bucket>>/export/,field=name', 'task ''folder'' of DAG ''dag'', run ''run9''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(140, 1798889674.779867, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'created', '{}', 0),
	(141, 1798889674.779867, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "service"}', 0),
	(142, 1798889674.779867, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}"}', 0),
	(143, 1798889674.779867, 42, 'service=crm,field=id', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'created', '{}', 0),
	(144, 1798889674.779867, 42, 'service=crm,field=id', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}', 0),
	(145, 1798889674.779867, 43, 'service=crm,field=email', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'created', '{}', 0),
	(146, 1798889674.779867, 43, 'service=crm,field=email', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(147, 1798889674.779867, 44, 'service=crm,field=name', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'created', '{}', 0),
	(148, 1798889674.779867, 44, 'service=crm,field=name', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "string"}', 0),
	(149, 1798889674.779867, 45, 'dag=dag,task=push', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'created', '{}', 0),
	(150, 1798889674.779867, 43, 'service=crm,field=email', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(151, 1798889674.779867, 42, 'service=crm,field=id', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(152, 1798889674.820834, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(153, 1798889674.820834, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:34+00:00"}', 1),
	(154, 1798889674.820834, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run10"}', 1),
	(155, 1798889674.820834, 41, 'service=crm', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "one_person_fields", "source": null, "root": null, "inferred": false, "before": null, "after": "[\"email\", \"id\"]"}', 0),
	(156, 1798889674.820834, 42, 'service=crm,field=id', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(157, 1798889674.820834, 43, 'service=crm,field=email', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(158, 1798889674.820834, 44, 'service=crm,field=name', 'task ''push'' of DAG ''dag'', run ''run10''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(159, 1798889675.059086, 46, 'dag=dag,task=copy', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'reader', 'created', '{}', 0),
	(160, 1798889675.059086, 9, 'database=warehouse,table=customers', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run4", "after": "run12"}', 1),
	(161, 1798889675.059086, 9, 'database=warehouse,table=customers', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:35+00:00"}', 1),
	(162, 1798889675.069785, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'created', '{}', 0),
	(163, 1798889675.069785, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(164, 1798889675.069785, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}', 0),
	(165, 1798889675.069785, 48, 'database=warehouse,table=mailing,field=id', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'created', '{}', 0),
	(166, 1798889675.069785, 48, 'database=warehouse,table=mailing,field=id', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(167, 1798889675.069785, 49, 'database=warehouse,table=mailing,field=email', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'created', '{}', 0),
	(168, 1798889675.069785, 49, 'database=warehouse,table=mailing,field=email', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(169, 1798889675.069785, 49, 'database=warehouse,table=mailing,field=email', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(170, 1798889675.069785, 48, 'database=warehouse,table=mailing,field=id', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(171, 1798889675.082393, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "7"}', 1),
	(172, 1798889675.082393, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:35+00:00"}', 1),
	(173, 1798889675.082393, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run12"}', 1),
	(174, 1798889675.082393, 47, 'database=warehouse,table=mailing', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "untracked_rows", "source": null, "root": null, "inferred": false, "before": null, "after": "0"}', 1),
	(175, 1798889675.082393, 48, 'database=warehouse,table=mailing,field=id', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(176, 1798889675.082393, 49, 'database=warehouse,table=mailing,field=email', 'task ''copy'' of DAG ''dag'', run ''run12''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(177, 1798889675.09185, 4, 'database=shop,table=people,field=email', 'tester', '', 'hook', 'added', '{"scope": "USER", "sort": "tag", "name": "pii", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(178, 1798889675.09185, 11, 'database=warehouse,table=customers,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(179, 1798889675.09185, 16, 'database=warehouse,table=accounts,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(180, 1798889675.09185, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(181, 1798889675.09185, 38, 'folder=s3://<<bucket>>/export/,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(182, 1798889675.09185, 43, 'service=crm,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(183, 1798889675.09185, 49, 'database=warehouse,table=mailing,field=email', 'tester', '', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=warehouse,table=customers,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(184, 1798889675.276625, 4, 'database=shop,table=people,field=email', 'tester', '', 'hook', 'added', '{"scope": "USER", "sort": "template", "name": "owner", "source": null, "root": null, "inferred": false, "before": null, "after": {"team": "sales"}}', 0),
	(185, 1798889675.286737, 11, 'database=warehouse,table=customers,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(186, 1798889675.286737, 16, 'database=warehouse,table=accounts,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(187, 1798889675.286737, 33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(188, 1798889675.286737, 38, 'folder=s3://<<bucket>>/export/,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(189, 1798889675.286737, 43, 'service=crm,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(190, 1798889675.286737, 49, 'database=warehouse,table=mailing,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(191, 1798889675.286737, 4, 'database=shop,table=people,field=email', 'tester', '', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(192, 1798889675.489446, 50, 'dag=dag,task=check', 'task ''check'' of DAG ''dag'', run ''run16''', 'dag', 'quality check', 'created', '{}', 0),
	(193, 1798889675.503074, 2, 'database=shop,table=people', 'task ''check'' of DAG ''dag'', run ''run16''', 'dag', 'quality check', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "dq_score", "source": null, "root": null, "inferred": false, "before": null, "after": "1.0"}', 1),
	(194, 1798889675.503074, 2, 'database=shop,table=people', 'task ''check'' of DAG ''dag'', run ''run16''', 'dag', 'quality check', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "dq_class", "source": null, "root": null, "inferred": false, "before": null, "after": "DQ100"}', 0),
	(195, 1798889675.518546, 47, 'database=warehouse,table=mailing', 'tester', '', 'hook', 'added', '{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": null, "after": {"data_domain": "Sales", "data_product_status": "PENDING", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily"}}', 0),
	(196, 1798889675.528624, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "registering_run", "source": null, "root": null, "inferred": false, "before": null, "after": "dag/registration"}', 0),
	(197, 1798889675.561148, 51, 'dag=dag,task=task', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'crawler', 'created', '{}', 0),
	(198, 1798889675.561148, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'crawler', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_crawled", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:35+00:00"}', 1),
	(199, 1798889677.002572, 48, 'database=warehouse,table=mailing,field=id', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "col_class", "source": null, "root": null, "inferred": false, "before": null, "after": "public"}', 0),
	(200, 1798889677.002572, 48, 'database=warehouse,table=mailing,field=id', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "examined", "source": null, "root": null, "inferred": false, "before": null, "after": "263566.1"}', 1),
	(201, 1798889677.002572, 49, 'database=warehouse,table=mailing,field=email', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "detected", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(202, 1798889677.002572, 49, 'database=warehouse,table=mailing,field=email', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "suggested_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(203, 1798889677.002572, 49, 'database=warehouse,table=mailing,field=email', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "col_class", "source": null, "root": null, "inferred": false, "before": null, "after": "sensitive"}', 0),
	(204, 1798889677.002572, 49, 'database=warehouse,table=mailing,field=email', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "examined", "source": null, "root": null, "inferred": false, "before": null, "after": "263566.2"}', 1),
	(205, 1798889677.002572, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'detection', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tbl_class", "source": null, "root": null, "inferred": false, "before": null, "after": "sensitive"}', 0),
	(206, 1798889677.032009, 49, 'database=warehouse,table=mailing,field=email', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'enrichment', 'added', '{"scope": "USER", "sort": "template", "name": "data_sensitivity", "source": null, "root": null, "inferred": false, "before": null, "after": {"sensitive_field": true, "sensitive_type": "Personal_Identifiable_Information"}}', 0),
	(207, 1798889677.032009, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'enrichment', 'added', '{"scope": "USER", "sort": "template", "name": "data_resource", "source": null, "root": null, "inferred": false, "before": null, "after": {"data_sensitivity": "Personal_Identifiable_Information", "num_fields": 2.0, "num_records": 7.0, "size": 0.016384, "recent_data_update": "2027-01-02T11:34:35+00:00"}}', 0),
	(208, 1798889677.044618, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'changed', '{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "PENDING", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily"}, "after": {"data_domain": "Sales", "data_product_status": "REVIEW", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}', 0),
	(209, 1798889677.053011, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'changed', '{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "REVIEW", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "after": {"data_domain": "Sales", "data_product_status": "DEPLOY", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}', 0),
	(210, 1798889677.053011, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "approved_by", "source": null, "root": null, "inferred": false, "before": null, "after": "alex"}', 0),
	(211, 1798889677.053011, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "approved_retention", "source": null, "root": null, "inferred": false, "before": null, "after": "100_years"}', 0),
	(212, 1798889677.071265, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'changed', '{"scope": "USER", "sort": "template", "name": "data_product", "source": null, "root": null, "inferred": false, "before": {"data_domain": "Sales", "data_product_status": "DEPLOY", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "after": {"data_domain": "Sales", "data_product_status": "LAUNCHED", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}}', 0),
	(213, 1798889677.071265, 47, 'database=warehouse,table=mailing', 'task ''task'' of DAG ''dag'', run ''registration''', 'dag', 'products DAG', 'removed', '{"scope": "SYSTEM", "sort": "property", "name": "registering_run", "source": null, "root": null, "inferred": false, "before": "dag/registration", "after": null}', 0),
	(214, 1798889677.078849, 10, 'database=warehouse,table=customers,field=id', 'tester', '', 'hook', 'added', '{"scope": "USER", "sort": "property", "name": "col_class", "source": null, "root": null, "inferred": false, "before": null, "after": "public"}', 0),
	(215, 1798889677.473991, 41, 'service=crm', 'task ''remove'' of DAG ''dag'', run ''run19''', 'dag', 'deleter', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "has_deleter", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(216, 1798889680.446914, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run24''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": "2027-01-02T11:34:33+00:00", "after": "2027-01-02T11:34:40+00:00"}', 1),
	(217, 1798889680.446914, 2, 'database=shop,table=people', 'task ''read'' of DAG ''dag'', run ''run24''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run1", "after": "run24"}', 1),
	(218, 1798889680.499001, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'created', '{}', 0),
	(219, 1798889680.499001, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(220, 1798889680.499001, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}"}', 0),
	(221, 1798889680.499001, 53, 'database=warehouse,table=revised,field=id', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'created', '{}', 0),
	(222, 1798889680.499001, 53, 'database=warehouse,table=revised,field=id', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(223, 1798889680.499001, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'created', '{}', 0),
	(224, 1798889680.499001, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(225, 1798889680.499001, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(226, 1798889680.499001, 55, 'database=warehouse,table=revised,field=name', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'created', '{}', 0),
	(227, 1798889680.499001, 55, 'database=warehouse,table=revised,field=name', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(228, 1798889680.499001, 56, 'dag=dag,task=revise', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'created', '{}', 0),
	(229, 1798889680.499001, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'propagation', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "pii", "source": "database=shop,table=people,field=email", "root": "database=shop,table=people,field=email", "inferred": false, "before": null, "after": null}', 0),
	(230, 1798889680.499001, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(231, 1798889680.499001, 53, 'database=warehouse,table=revised,field=id', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "customer"}', 0),
	(232, 1798889680.604384, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "6"}', 1),
	(233, 1798889680.604384, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:40+00:00"}', 1),
	(234, 1798889680.604384, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run25"}', 1),
	(235, 1798889680.604384, 53, 'database=warehouse,table=revised,field=id', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(236, 1798889680.604384, 54, 'database=warehouse,table=revised,field=email', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(237, 1798889680.604384, 55, 'database=warehouse,table=revised,field=name', 'task ''revise'' of DAG ''dag'', run ''run25''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(238, 1798889680.810011, 52, 'database=warehouse,table=revised', 'task ''revise'' of DAG ''dag'', run ''run26''', 'dag', 'writer', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run25", "after": "run26"}', 1),
	(239, 1798889682.738428, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'created', '{}', 0),
	(240, 1798889682.738428, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(241, 1798889682.738428, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"email\": \"text\"}"}', 0),
	(242, 1798889682.738428, 58, 'database=shop,table=guests,field=id', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'created', '{}', 0),
	(243, 1798889682.738428, 58, 'database=shop,table=guests,field=id', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}', 0),
	(244, 1798889682.738428, 59, 'database=shop,table=guests,field=email', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'created', '{}', 0),
	(245, 1798889682.738428, 59, 'database=shop,table=guests,field=email', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(246, 1798889682.738428, 59, 'database=shop,table=guests,field=email', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(247, 1798889682.762964, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}', 1),
	(248, 1798889682.762964, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:42+00:00"}', 1),
	(249, 1798889682.762964, 57, 'database=shop,table=guests', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run34"}', 1),
	(250, 1798889682.762964, 59, 'database=shop,table=guests,field=email', 'task ''read'' of DAG ''dag'', run ''run34''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(251, 1798889682.806585, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'created', '{}', 0),
	(252, 1798889682.806585, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(253, 1798889682.806585, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}', 0),
	(254, 1798889682.806585, 61, 'database=warehouse,table=guests,field=id', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'created', '{}', 0),
	(255, 1798889682.806585, 61, 'database=warehouse,table=guests,field=id', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(256, 1798889682.806585, 62, 'database=warehouse,table=guests,field=email', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'created', '{}', 0),
	(257, 1798889682.806585, 62, 'database=warehouse,table=guests,field=email', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(258, 1798889682.806585, 62, 'database=warehouse,table=guests,field=email', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(259, 1798889682.806585, 63, 'dag=dag,task=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'created', '{}', 0),
	(260, 1798889682.806585, 62, 'database=warehouse,table=guests,field=email', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(261, 1798889682.869529, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}', 1),
	(262, 1798889682.869529, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:42+00:00"}', 1),
	(263, 1798889682.869529, 60, 'database=warehouse,table=guests', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run35"}', 1),
	(264, 1798889682.869529, 61, 'database=warehouse,table=guests,field=id', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(265, 1798889682.869529, 62, 'database=warehouse,table=guests,field=email', 'task ''guests'' of DAG ''dag'', run ''run35''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(266, 1798889682.930242, 60, 'database=warehouse,table=guests', 'task ''read'' of DAG ''dag'', run ''run36''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run35", "after": "run36"}', 1),
	(267, 1798889682.930242, 60, 'database=warehouse,table=guests', 'task ''read'' of DAG ''dag'', run ''run36''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}', 1),
	(268, 1798889682.930242, 60, 'database=warehouse,table=guests', 'task ''read'' of DAG ''dag'', run ''run36''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:42+00:00"}', 1),
	(269, 1798889682.974056, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'created', '{}', 0),
	(270, 1798889682.974056, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(271, 1798889682.974056, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"email\": \"text\"}"}', 0),
	(272, 1798889682.974056, 65, 'database=warehouse,table=guest_list,field=id', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'created', '{}', 0),
	(273, 1798889682.974056, 65, 'database=warehouse,table=guest_list,field=id', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(274, 1798889682.974056, 66, 'database=warehouse,table=guest_list,field=email', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'created', '{}', 0),
	(275, 1798889682.974056, 66, 'database=warehouse,table=guest_list,field=email', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "text"}', 0),
	(276, 1798889682.974056, 66, 'database=warehouse,table=guest_list,field=email', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'rule', 'added', '{"scope": "SYSTEM", "sort": "tag", "name": "contact", "source": null, "root": null, "inferred": false, "before": null, "after": null}', 0),
	(277, 1798889682.974056, 67, 'dag=dag,task=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'created', '{}', 0),
	(278, 1798889682.974056, 66, 'database=warehouse,table=guest_list,field=email', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "written_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "email"}', 0),
	(279, 1798889683.03799, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}', 1),
	(280, 1798889683.03799, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:43+00:00"}', 1),
	(281, 1798889683.03799, 64, 'database=warehouse,table=guest_list', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run37"}', 1),
	(282, 1798889683.03799, 65, 'database=warehouse,table=guest_list,field=id', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(283, 1798889683.03799, 66, 'database=warehouse,table=guest_list,field=email', 'task ''guest_list'' of DAG ''dag'', run ''run37''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(284, 1798889683.292641, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'created', '{}', 0),
	(285, 1798889683.292641, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "service"}', 0),
	(286, 1798889683.292641, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"int64\"}"}', 0),
	(287, 1798889683.292641, 69, 'service=jar:history.json,field=id', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'created', '{}', 0),
	(288, 1798889683.292641, 69, 'service=jar:history.json,field=id', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "int64"}', 0),
	(289, 1798889683.292641, 70, 'dag=dag,task=write', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'created', '{}', 0),
	(290, 1798889683.335522, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "1"}', 1),
	(291, 1798889683.335522, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:43+00:00"}', 1),
	(292, 1798889683.335522, 68, 'service=jar:history.json', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run42"}', 1),
	(293, 1798889683.335522, 69, 'service=jar:history.json,field=id', 'task ''write'' of DAG ''dag'', run ''run42''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(294, 1798889683.655262, 71, 'database=warehouse,table=gone', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'created', '{}', 0),
	(295, 1798889683.655262, 71, 'database=warehouse,table=gone', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(296, 1798889683.655262, 71, 'database=warehouse,table=gone', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"guest\": \"character varying\"}"}', 0),
	(297, 1798889683.655262, 71, 'database=warehouse,table=gone', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:43+00:00"}', 1),
	(298, 1798889683.655262, 71, 'database=warehouse,table=gone', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run46"}', 1),
	(299, 1798889683.655262, 72, 'database=warehouse,table=gone,field=guest', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'created', '{}', 0),
	(300, 1798889683.655262, 72, 'database=warehouse,table=gone,field=guest', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "character varying"}', 0),
	(301, 1798889683.655262, 73, 'dag=dag,task=purge', 'task ''purge'' of DAG ''dag'', run ''run46''', 'dag', 'reader', 'created', '{}', 0),
	(313, 1798889683.857033, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'created', '{}', 0),
	(314, 1798889683.857033, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(315, 1798889683.857033, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"bigint\", \"gone\": \"bigint\"}"}', 0),
	(316, 1798889683.857033, 79, 'database=warehouse,table=tickets,field=id', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'created', '{}', 0),
	(317, 1798889683.857033, 79, 'database=warehouse,table=tickets,field=id', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(318, 1798889683.857033, 80, 'database=warehouse,table=tickets,field=gone', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'created', '{}', 0),
	(319, 1798889683.857033, 80, 'database=warehouse,table=tickets,field=gone', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "bigint"}', 0),
	(320, 1798889683.857033, 81, 'dag=dag,task=write_tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'created', '{}', 0),
	(321, 1798889683.914026, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2"}', 1),
	(322, 1798889683.914026, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_written", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:43+00:00"}', 1),
	(323, 1798889683.914026, 78, 'database=warehouse,table=tickets', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run48"}', 1),
	(324, 1798889683.914026, 79, 'database=warehouse,table=tickets,field=id', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(325, 1798889683.914026, 80, 'database=warehouse,table=tickets,field=gone', 'task ''write_tickets'' of DAG ''dag'', run ''run48''', 'dag', 'writer', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "tracked", "source": null, "root": null, "inferred": false, "before": null, "after": "true"}', 0),
	(326, 1798889683.973588, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run49''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": "2", "after": "1"}', 1),
	(327, 1798889683.973588, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run49''', 'dag', 'reader', 'changed', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": "run47", "after": "run49"}', 1),
	(328, 1798889683.973588, 75, 'database=shop,table=tickets,field=id', 'task ''tickets'' of DAG ''dag'', run ''run49''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "read_as_subject", "source": null, "root": null, "inferred": false, "before": null, "after": "ticket"}', 0),
	(303, 1798889683.792077, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "table"}', 0),
	(304, 1798889683.792077, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "schema", "source": null, "root": null, "inferred": false, "before": null, "after": "{\"id\": \"integer\", \"gone\": \"integer\"}"}', 0),
	(305, 1798889683.792077, 75, 'database=shop,table=tickets,field=id', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'created', '{}', 0),
	(306, 1798889683.792077, 75, 'database=shop,table=tickets,field=id', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}', 0),
	(307, 1798889683.792077, 76, 'database=shop,table=tickets,field=gone', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'created', '{}', 0),
	(308, 1798889683.792077, 76, 'database=shop,table=tickets,field=gone', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "type", "source": null, "root": null, "inferred": false, "before": null, "after": "integer"}', 0),
	(309, 1798889683.792077, 77, 'dag=dag,task=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'created', '{}', 0),
	(310, 1798889683.811204, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "rows_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2"}', 1),
	(311, 1798889683.811204, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_read", "source": null, "root": null, "inferred": false, "before": null, "after": "2027-01-02T11:34:43+00:00"}', 1),
	(312, 1798889683.811204, 74, 'database=shop,table=tickets', 'task ''tickets'' of DAG ''dag'', run ''run47''', 'dag', 'reader', 'added', '{"scope": "SYSTEM", "sort": "property", "name": "last_run", "source": null, "root": null, "inferred": false, "before": null, "after": "run47"}', 1);
INSERT INTO datagovernancesystem.dgs_catalog_databases VALUES
	('shop', 'postgresql', '<<cluster>>', '<<shop>>', '["shop"]'),
	('warehouse', 'postgresql', '<<cluster>>', '<<warehouse>>', '["warehouse"]');
INSERT INTO datagovernancesystem.dgs_catalog_edges VALUES
	('e6c358172a44c7d40de725cfb9769177', 2, 9, 'computed', 'dag', 'customers', '[]', '[]'),
	('e6c358172a44c7d40de725cfb9769177', 3, 10, 'copied', 'dag', 'customers', '[["dag", "customers", "wrote it"]]', '["*"]'),
	('e6c358172a44c7d40de725cfb9769177', 4, 11, 'copied', 'dag', 'customers', '[["dag", "customers", "wrote it"]]', '["*"]'),
	('e6c358172a44c7d40de725cfb9769177', 5, 12, 'copied', 'dag', 'customers', '[["dag", "customers", "wrote it"]]', '["*"]'),
	('097bfa58dcaa85d84e1d2e843d5f5667', 2, 14, 'computed', 'dag', 'accounts', '[]', '[]'),
	('097bfa58dcaa85d84e1d2e843d5f5667', 3, 15, 'copied', 'dag', 'accounts', '[["dag", "accounts", "wrote it"]]', '["*"]'),
	('097bfa58dcaa85d84e1d2e843d5f5667', 4, 16, 'copied', 'dag', 'accounts', '[["dag", "accounts", "wrote it"]]', '["*"]'),
	('097bfa58dcaa85d84e1d2e843d5f5667', 5, 17, 'copied', 'dag', 'accounts', '[["dag", "accounts", "wrote it"]]', '["*"]'),
	('89550c3db68d02e88c0fb3ff8b2336dd', 2, 19, 'computed', 'dag', 'typed', '[]', '[]'),
	('89550c3db68d02e88c0fb3ff8b2336dd', 3, 20, 'inferred', 'dag', 'typed', '[["dag", "transform", "kept its name through a function"], ["dag", "typed", "wrote it"]]', '["*"]'),
	('35a77ee0996a14acb26b1d16bb2ad299', 2, 27, 'computed', 'dag', 'joined', '[]', '[]'),
	('35a77ee0996a14acb26b1d16bb2ad299', 3, 28, 'inferred', 'dag', 'joined', '[["dag", "transform", "kept its name through a function"], ["dag", "transform", "kept its name through a function"], ["dag", "joined", "wrote it"]]', '["*"]'),
	('01777972b1457a6ac7bb59c05c987dca', 2, 31, 'computed', 'dag', 'file', '[]', '[]'),
	('01777972b1457a6ac7bb59c05c987dca', 3, 32, 'copied', 'dag', 'file', '[["dag", "file", "wrote it"]]', '["*"]'),
	('01777972b1457a6ac7bb59c05c987dca', 4, 33, 'copied', 'dag', 'file', '[["dag", "file", "wrote it"]]', '["*"]'),
	('01777972b1457a6ac7bb59c05c987dca', 5, 34, 'copied', 'dag', 'file', '[["dag", "file", "wrote it"]]', '["*"]'),
	('7d2983e72c5e0d20d47873e7377e6688', 2, 36, 'computed', 'dag', 'folder', '[]', '[]'),
	('7d2983e72c5e0d20d47873e7377e6688', 3, 37, 'copied', 'dag', 'folder', '[["dag", "folder", "wrote it"]]', '["*"]'),
	('7d2983e72c5e0d20d47873e7377e6688', 4, 38, 'copied', 'dag', 'folder', '[["dag", "folder", "wrote it"]]', '["*"]'),
	('7d2983e72c5e0d20d47873e7377e6688', 5, 39, 'copied', 'dag', 'folder', '[["dag", "folder", "wrote it"]]', '["*"]'),
	('cedab9b919589d928389295a092bae24', 2, 41, 'computed', 'dag', 'push', '[]', '[]'),
	('cedab9b919589d928389295a092bae24', 3, 42, 'copied', 'dag', 'push', '[["dag", "push", "wrote it"]]', '["*"]'),
	('cedab9b919589d928389295a092bae24', 4, 43, 'copied', 'dag', 'push', '[["dag", "push", "wrote it"]]', '["*"]'),
	('cedab9b919589d928389295a092bae24', 5, 44, 'copied', 'dag', 'push', '[["dag", "push", "wrote it"]]', '["*"]'),
	('1d7a4c11257c74120ec4bcb4da583db3', 9, 47, 'computed', 'dag', 'copy', '[]', '[]'),
	('1d7a4c11257c74120ec4bcb4da583db3', 10, 48, 'copied', 'dag', 'copy', '[["dag", "copy", "selected in SQL"]]', '["*"]'),
	('1d7a4c11257c74120ec4bcb4da583db3', 11, 49, 'copied', 'dag', 'copy', '[["dag", "copy", "selected in SQL"]]', '["*"]'),
	('d5352b621b504ed32b518991399fe781', 2, 52, 'computed', 'dag', 'revise', '[]', '[]'),
	('d5352b621b504ed32b518991399fe781', 3, 53, 'copied', 'dag', 'revise', '[["dag", "revise", "wrote it"]]', '["*"]'),
	('d5352b621b504ed32b518991399fe781', 4, 54, 'copied', 'dag', 'revise', '[["dag", "revise", "wrote it"]]', '["*"]'),
	('d5352b621b504ed32b518991399fe781', 5, 55, 'copied', 'dag', 'revise', '[["dag", "revise", "wrote it"]]', '["*"]'),
	('ab38eec483ea80619486746311d9687b', 57, 60, 'computed', 'dag', 'guests', '[]', '[]'),
	('ab38eec483ea80619486746311d9687b', 58, 61, 'copied', 'dag', 'guests', '[["dag", "guests", "wrote it"]]', '["*"]'),
	('ab38eec483ea80619486746311d9687b', 59, 62, 'copied', 'dag', 'guests', '[["dag", "guests", "wrote it"]]', '["*"]'),
	('ccb414fb06be1ee65f053b64ce700195', 60, 64, 'computed', 'dag', 'guest_list', '[]', '[]'),
	('ccb414fb06be1ee65f053b64ce700195', 61, 65, 'copied', 'dag', 'guest_list', '[["dag", "guest_list", "wrote it"]]', '["*"]'),
	('ccb414fb06be1ee65f053b64ce700195', 62, 66, 'copied', 'dag', 'guest_list', '[["dag", "guest_list", "wrote it"]]', '["*"]'),
	('de7d7aa81a5bf85cc10db20a79928ee4', 74, 78, 'computed', 'dag', 'write_tickets', '[]', '[]'),
	('de7d7aa81a5bf85cc10db20a79928ee4', 75, 79, 'copied', 'dag', 'write_tickets', '[["dag", "write_tickets", "wrote it"]]', '["*"]'),
	('de7d7aa81a5bf85cc10db20a79928ee4', 76, 80, 'copied', 'dag', 'write_tickets', '[["dag", "write_tickets", "wrote it"]]', '["*"]');
INSERT INTO datagovernancesystem.dgs_catalog_entities VALUES
	(1, 'database=shop', 'database=shop', 'database', 0, 1798889673.531037, '[["SYSTEM", "property", "type", "postgresql", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true], ["SYSTEM", "property", "database_name", "<<shop>>", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true]]'),
	(2, 'database=shop,table=people', 'database=shop,table=people', 'table', 1, 1798889673.531037, '[["SYSTEM", "property", "type", "table", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true], ["SYSTEM", "property", "rows_read", "7", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.575663, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:40+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run24''", "dag", 1798889680.446914, null, null, false, true], ["SYSTEM", "property", "last_run", "run24", "reader", "task ''read'' of DAG ''dag'', run ''run24''", "dag", 1798889680.446914, null, null, false, true], ["SYSTEM", "property", "ttl", "3153600000", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.575663, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.575663, null, null, false, true], ["SYSTEM", "property", "dq_score", "1.0", "quality check", "task ''check'' of DAG ''dag'', run ''run16''", "dag", 1798889675.503074, null, null, false, true], ["SYSTEM", "property", "dq_class", "DQ100", "quality check", "task ''check'' of DAG ''dag'', run ''run16''", "dag", 1798889675.503074, null, null, false, true]]'),
	(5, 'database=shop,table=people,field=name', 'database=shop,table=people,field=name', 'field', 2, 1798889673.531037, '[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true]]'),
	(6, 'dag=dag', 'dag=dag', 'dag', 0, 1798889673.531037, '[]'),
	(7, 'dag=dag,task=read', 'dag=dag,task=read', 'task', 6, 1798889673.531037, '[]'),
	(3, 'database=shop,table=people,field=id', 'database=shop,table=people,field=id', 'field', 2, 1798889673.531037, '[["SYSTEM", "property", "type", "integer", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "customer", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.575663, null, null, false, true]]'),
	(8, 'database=warehouse', 'database=warehouse', 'database', 0, 1798889673.701063, '[["SYSTEM", "property", "type", "postgresql", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "database_name", "<<warehouse>>", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true]]'),
	(56, 'dag=dag,task=revise', 'dag=dag,task=revise', 'task', 6, 1798889680.499001, '[]'),
	(13, 'dag=dag,task=customers', 'dag=dag,task=customers', 'task', 6, 1798889673.701063, '[]'),
	(53, 'database=warehouse,table=revised,field=id', 'database=warehouse,table=revised,field=id', 'field', 52, 1798889680.499001, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.604384, null, null, false, true]]'),
	(54, 'database=warehouse,table=revised,field=email', 'database=warehouse,table=revised,field=email', 'field', 52, 1798889680.499001, '[["SYSTEM", "property", "type", "text", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.604384, null, null, false, true]]'),
	(12, 'database=warehouse,table=customers,field=name', 'database=warehouse,table=customers,field=name', 'field', 9, 1798889673.701063, '[["SYSTEM", "property", "type", "text", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true]]'),
	(55, 'database=warehouse,table=revised,field=name', 'database=warehouse,table=revised,field=name', 'field', 52, 1798889680.499001, '[["SYSTEM", "property", "type", "text", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.604384, null, null, false, true]]'),
	(52, 'database=warehouse,table=revised', 'database=warehouse,table=revised', 'table', 8, 1798889680.499001, '[["SYSTEM", "property", "type", "table", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.499001, null, null, false, true], ["SYSTEM", "property", "rows_written", "6", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.604384, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:40+00:00", "writer", "task ''revise'' of DAG ''dag'', run ''run25''", "dag", 1798889680.604384, null, null, false, true], ["SYSTEM", "property", "last_run", "run26", "writer", "task ''revise'' of DAG ''dag'', run ''run26''", "dag", 1798889680.810011, null, null, false, true]]'),
	(57, 'database=shop,table=guests', 'database=shop,table=guests', 'table', 1, 1798889682.738428, '[["SYSTEM", "property", "type", "table", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.738428, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\"}", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.738428, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.762964, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:42+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.762964, null, null, false, true], ["SYSTEM", "property", "last_run", "run34", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.762964, null, null, false, true]]'),
	(59, 'database=shop,table=guests,field=email', 'database=shop,table=guests,field=email', 'field', 57, 1798889682.738428, '[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.738428, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.738428, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "email", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.762964, null, null, false, true]]'),
	(18, 'dag=dag,task=accounts', 'dag=dag,task=accounts', 'task', 6, 1798889673.816786, '[]'),
	(14, 'database=warehouse,table=accounts', 'database=warehouse,table=accounts', 'table', 8, 1798889673.816786, '[["SYSTEM", "property", "type", "table", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:33+00:00", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true], ["SYSTEM", "property", "last_run", "run5", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true]]'),
	(15, 'database=warehouse,table=accounts,field=id', 'database=warehouse,table=accounts,field=id', 'field', 14, 1798889673.816786, '[["SYSTEM", "property", "type", "integer", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true]]'),
	(17, 'database=warehouse,table=accounts,field=name', 'database=warehouse,table=accounts,field=name', 'field', 14, 1798889673.816786, '[["SYSTEM", "property", "type", "text", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true]]'),
	(58, 'database=shop,table=guests,field=id', 'database=shop,table=guests,field=id', 'field', 57, 1798889682.738428, '[["SYSTEM", "property", "type", "integer", "reader", "task ''read'' of DAG ''dag'', run ''run34''", "dag", 1798889682.738428, null, null, false, true]]'),
	(26, 'dag=dag,task=typed', 'dag=dag,task=typed', 'task', 6, 1798889673.921646, '[]'),
	(19, 'database=warehouse,table=typed', 'database=warehouse,table=typed', 'table', 8, 1798889673.921646, '[["SYSTEM", "property", "type", "table", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"amount\": \"numeric\", \"at\": \"timestamp with time zone\", \"day\": \"date\", \"token\": \"uuid\", \"raw\": \"bytea\"}", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:33+00:00", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true], ["SYSTEM", "property", "last_run", "run6", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"id\"]", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(20, 'database=warehouse,table=typed,field=id', 'database=warehouse,table=typed,field=id', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(21, 'database=warehouse,table=typed,field=amount', 'database=warehouse,table=typed,field=amount', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "numeric", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(22, 'database=warehouse,table=typed,field=at', 'database=warehouse,table=typed,field=at', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "timestamp with time zone", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(23, 'database=warehouse,table=typed,field=day', 'database=warehouse,table=typed,field=day', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "date", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(24, 'database=warehouse,table=typed,field=token', 'database=warehouse,table=typed,field=token', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "uuid", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(25, 'database=warehouse,table=typed,field=raw', 'database=warehouse,table=typed,field=raw', 'field', 19, 1798889673.921646, '[["SYSTEM", "property", "type", "bytea", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.921646, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''typed'' of DAG ''dag'', run ''run6''", "dag", 1798889673.978888, null, null, false, true]]'),
	(76, 'database=shop,table=tickets,field=gone', 'database=shop,table=tickets,field=gone', 'field', 74, 1798889683.792077, '[["SYSTEM", "property", "type", "integer", "reader", "task ''tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889683.792077, null, null, false, true]]'),
	(77, 'dag=dag,task=tickets', 'dag=dag,task=tickets', 'task', 6, 1798889683.792077, '[]'),
	(29, 'dag=dag,task=joined', 'dag=dag,task=joined', 'task', 6, 1798889674.029227, '[]'),
	(27, 'database=warehouse,table=joined', 'database=warehouse,table=joined', 'table', 8, 1798889674.029227, '[["SYSTEM", "property", "type", "table", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.029227, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\"}", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.029227, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.079906, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:34+00:00", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.079906, null, null, false, true], ["SYSTEM", "property", "last_run", "run7", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.079906, null, null, false, true]]'),
	(28, 'database=warehouse,table=joined,field=id', 'database=warehouse,table=joined,field=id', 'field', 27, 1798889674.029227, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.029227, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.029227, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''joined'' of DAG ''dag'', run ''run7''", "dag", 1798889674.079906, null, null, false, true]]'),
	(30, 'folder=s3://<<bucket>>/', 'folder=s3://<<bucket>>/', 'folder', 0, 1798889674.530316, '[]'),
	(63, 'dag=dag,task=guests', 'dag=dag,task=guests', 'task', 6, 1798889682.806585, '[]'),
	(35, 'dag=dag,task=file', 'dag=dag,task=file', 'task', 6, 1798889674.530316, '[]'),
	(61, 'database=warehouse,table=guests,field=id', 'database=warehouse,table=guests,field=id', 'field', 60, 1798889682.806585, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.869529, null, null, false, true]]'),
	(31, 'folder=s3://<<bucket>>/,file=people.csv', 'folder=s3://<<bucket>>/,file=people.csv', 'file', 30, 1798889674.530316, '[["SYSTEM", "property", "type", "file", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:34+00:00", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true], ["SYSTEM", "property", "last_run", "run8", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true]]'),
	(32, 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'folder=s3://<<bucket>>/,file=people.csv,field=id', 'field', 31, 1798889674.530316, '[["SYSTEM", "property", "type", "int64", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true]]'),
	(34, 'folder=s3://<<bucket>>/,file=people.csv,field=name', 'folder=s3://<<bucket>>/,file=people.csv,field=name', 'field', 31, 1798889674.530316, '[["SYSTEM", "property", "type", "string", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true]]'),
	(40, 'dag=dag,task=folder', 'dag=dag,task=folder', 'task', 6, 1798889674.674627, '[]'),
	(36, 'folder=s3://<<bucket>>/export/', 'folder=s3://<<bucket>>/export/', 'folder', 0, 1798889674.674627, '[["SYSTEM", "property", "type", "folder", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:34+00:00", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true], ["SYSTEM", "property", "last_run", "run9", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true]]'),
	(37, 'folder=s3://<<bucket>>/export/,field=id', 'folder=s3://<<bucket>>/export/,field=id', 'field', 36, 1798889674.674627, '[["SYSTEM", "property", "type", "int64", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true]]'),
	(62, 'database=warehouse,table=guests,field=email', 'database=warehouse,table=guests,field=email', 'field', 60, 1798889682.806585, '[["SYSTEM", "property", "type", "text", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.869529, null, null, false, true]]'),
	(39, 'folder=s3://<<bucket>>/export/,field=name', 'folder=s3://<<bucket>>/export/,field=name', 'field', 36, 1798889674.674627, '[["SYSTEM", "property", "type", "string", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true]]'),
	(60, 'database=warehouse,table=guests', 'database=warehouse,table=guests', 'table', 8, 1798889682.806585, '[["SYSTEM", "property", "type", "table", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.806585, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.869529, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:42+00:00", "writer", "task ''guests'' of DAG ''dag'', run ''run35''", "dag", 1798889682.869529, null, null, false, true], ["SYSTEM", "property", "last_run", "run36", "reader", "task ''read'' of DAG ''dag'', run ''run36''", "dag", 1798889682.930242, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''read'' of DAG ''dag'', run ''run36''", "dag", 1798889682.930242, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:42+00:00", "reader", "task ''read'' of DAG ''dag'', run ''run36''", "dag", 1798889682.930242, null, null, false, true]]'),
	(45, 'dag=dag,task=push', 'dag=dag,task=push', 'task', 6, 1798889674.779867, '[]'),
	(67, 'dag=dag,task=guest_list', 'dag=dag,task=guest_list', 'task', 6, 1798889682.974056, '[]'),
	(64, 'database=warehouse,table=guest_list', 'database=warehouse,table=guest_list', 'table', 8, 1798889682.974056, '[["SYSTEM", "property", "type", "table", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889683.03799, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:43+00:00", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889683.03799, null, null, false, true], ["SYSTEM", "property", "last_run", "run37", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889683.03799, null, null, false, true]]'),
	(42, 'service=crm,field=id', 'service=crm,field=id', 'field', 41, 1798889674.779867, '[["SYSTEM", "property", "type", "int64", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true]]'),
	(44, 'service=crm,field=name', 'service=crm,field=name', 'field', 41, 1798889674.779867, '[["SYSTEM", "property", "type", "string", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true]]'),
	(46, 'dag=dag,task=copy', 'dag=dag,task=copy', 'task', 6, 1798889675.059086, '[]'),
	(9, 'database=warehouse,table=customers', 'database=warehouse,table=customers', 'table', 8, 1798889673.701063, '[["SYSTEM", "property", "type", "table", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\", \"name\": \"text\"}", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:33+00:00", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true], ["SYSTEM", "property", "last_run", "run12", "reader", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.059086, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:35+00:00", "reader", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.059086, null, null, false, true]]'),
	(65, 'database=warehouse,table=guest_list,field=id', 'database=warehouse,table=guest_list,field=id', 'field', 64, 1798889682.974056, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889683.03799, null, null, false, true]]'),
	(66, 'database=warehouse,table=guest_list,field=email', 'database=warehouse,table=guest_list,field=email', 'field', 64, 1798889682.974056, '[["SYSTEM", "property", "type", "text", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889682.974056, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''guest_list'' of DAG ''dag'', run ''run37''", "dag", 1798889683.03799, null, null, false, true]]'),
	(70, 'dag=dag,task=write', 'dag=dag,task=write', 'task', 6, 1798889683.292641, '[]'),
	(68, 'service=jar:history.json', 'service=jar:history.json', 'service', 0, 1798889683.292641, '[["SYSTEM", "property", "type", "service", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.292641, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\"}", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.292641, null, null, false, true], ["SYSTEM", "property", "rows_written", "1", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.335522, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:43+00:00", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.335522, null, null, false, true], ["SYSTEM", "property", "last_run", "run42", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.335522, null, null, false, true]]'),
	(69, 'service=jar:history.json,field=id', 'service=jar:history.json,field=id', 'field', 68, 1798889683.292641, '[["SYSTEM", "property", "type", "int64", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.292641, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write'' of DAG ''dag'', run ''run42''", "dag", 1798889683.335522, null, null, false, true]]'),
	(71, 'database=warehouse,table=gone', 'database=warehouse,table=gone', 'table', 8, 1798889683.655262, '[["SYSTEM", "property", "type", "table", "reader", "task ''purge'' of DAG ''dag'', run ''run46''", "dag", 1798889683.655262, null, null, false, true], ["SYSTEM", "property", "schema", "{\"guest\": \"character varying\"}", "reader", "task ''purge'' of DAG ''dag'', run ''run46''", "dag", 1798889683.655262, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:43+00:00", "reader", "task ''purge'' of DAG ''dag'', run ''run46''", "dag", 1798889683.655262, null, null, false, true], ["SYSTEM", "property", "last_run", "run46", "reader", "task ''purge'' of DAG ''dag'', run ''run46''", "dag", 1798889683.655262, null, null, false, true]]'),
	(72, 'database=warehouse,table=gone,field=guest', 'database=warehouse,table=gone,field=guest', 'field', 71, 1798889683.655262, '[["SYSTEM", "property", "type", "character varying", "reader", "task ''purge'' of DAG ''dag'', run ''run46''", "dag", 1798889683.655262, null, null, false, true]]'),
	(73, 'dag=dag,task=purge', 'dag=dag,task=purge', 'task', 6, 1798889683.655262, '[]'),
	(81, 'dag=dag,task=write_tickets', 'dag=dag,task=write_tickets', 'task', 6, 1798889683.857033, '[]'),
	(78, 'database=warehouse,table=tickets', 'database=warehouse,table=tickets', 'table', 8, 1798889683.857033, '[["SYSTEM", "property", "type", "table", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.857033, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"gone\": \"bigint\"}", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.857033, null, null, false, true], ["SYSTEM", "property", "rows_written", "2", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.914026, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:43+00:00", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.914026, null, null, false, true], ["SYSTEM", "property", "last_run", "run48", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.914026, null, null, false, true]]'),
	(79, 'database=warehouse,table=tickets,field=id', 'database=warehouse,table=tickets,field=id', 'field', 78, 1798889683.857033, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.857033, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.914026, null, null, false, true]]'),
	(80, 'database=warehouse,table=tickets,field=gone', 'database=warehouse,table=tickets,field=gone', 'field', 78, 1798889683.857033, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.857033, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''write_tickets'' of DAG ''dag'', run ''run48''", "dag", 1798889683.914026, null, null, false, true]]'),
	(74, 'database=shop,table=tickets', 'database=shop,table=tickets', 'table', 1, 1798889683.792077, '[["SYSTEM", "property", "type", "table", "reader", "task ''tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889683.792077, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"integer\", \"gone\": \"integer\"}", "reader", "task ''tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889683.792077, null, null, false, true], ["SYSTEM", "property", "rows_read", "1", "reader", "task ''tickets'' of DAG ''dag'', run ''run49''", "dag", 1798889683.973588, null, null, false, true], ["SYSTEM", "property", "last_read", "2027-01-02T11:34:43+00:00", "reader", "task ''tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889683.811204, null, null, false, true], ["SYSTEM", "property", "last_run", "run49", "reader", "task ''tickets'' of DAG ''dag'', run ''run49''", "dag", 1798889683.973588, null, null, false, true]]'),
	(75, 'database=shop,table=tickets,field=id', 'database=shop,table=tickets,field=id', 'field', 74, 1798889683.792077, '[["SYSTEM", "property", "type", "integer", "reader", "task ''tickets'' of DAG ''dag'', run ''run47''", "dag", 1798889683.792077, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "ticket", "reader", "task ''tickets'' of DAG ''dag'', run ''run49''", "dag", 1798889683.973588, null, null, false, true]]'),
	(11, 'database=warehouse,table=customers,field=email', 'database=warehouse,table=customers,field=email', 'field', 9, 1798889673.701063, '[["SYSTEM", "property", "type", "text", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(16, 'database=warehouse,table=accounts,field=email', 'database=warehouse,table=accounts,field=email', 'field', 14, 1798889673.816786, '[["SYSTEM", "property", "type", "text", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.816786, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''accounts'' of DAG ''dag'', run ''run5''", "dag", 1798889673.875353, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(33, 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'folder=s3://<<bucket>>/,file=people.csv,field=email', 'field', 31, 1798889674.530316, '[["SYSTEM", "property", "type", "string", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.530316, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''file'' of DAG ''dag'', run ''run8''", "dag", 1798889674.622139, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(38, 'folder=s3://<<bucket>>/export/,field=email', 'folder=s3://<<bucket>>/export/,field=email', 'field', 36, 1798889674.674627, '[["SYSTEM", "property", "type", "string", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.674627, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''folder'' of DAG ''dag'', run ''run9''", "dag", 1798889674.761883, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(43, 'service=crm,field=email', 'service=crm,field=email', 'field', 41, 1798889674.779867, '[["SYSTEM", "property", "type", "string", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=shop,table=people,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(4, 'database=shop,table=people,field=email', 'database=shop,table=people,field=email', 'field', 2, 1798889673.531037, '[["SYSTEM", "property", "type", "text", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.531037, null, null, false, true], ["SYSTEM", "property", "read_as_subject", "email", "reader", "task ''read'' of DAG ''dag'', run ''run1''", "dag", 1798889673.575663, null, null, false, true], ["USER", "tag", "pii", null, "hook", "tester", "", 1798889675.09185, null, null, false, true], ["USER", "template", "owner", {"team": "sales"}, "hook", "tester", "", 1798889675.276625, null, null, false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true]]'),
	(50, 'dag=dag,task=check', 'dag=dag,task=check', 'task', 6, 1798889675.489446, '[]'),
	(51, 'dag=dag,task=task', 'dag=dag,task=task', 'task', 6, 1798889675.561148, '[]'),
	(48, 'database=warehouse,table=mailing,field=id', 'database=warehouse,table=mailing,field=id', 'field', 47, 1798889675.069785, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["SYSTEM", "property", "col_class", "public", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["SYSTEM", "property", "examined", "263566.1", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true]]'),
	(49, 'database=warehouse,table=mailing,field=email', 'database=warehouse,table=mailing,field=email', 'field', 47, 1798889675.069785, '[["SYSTEM", "property", "type", "text", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "email", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["SYSTEM", "tag", "pii", null, "propagation", "tester", "", 1798889675.09185, "database=warehouse,table=customers,field=email", "database=shop,table=people,field=email", false, true], ["SYSTEM", "tag", "contact", null, "rule", "tester", "", 1798889675.286737, null, null, false, true], ["SYSTEM", "property", "detected", "email", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["SYSTEM", "property", "suggested_subject", "email", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["SYSTEM", "property", "col_class", "sensitive", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["SYSTEM", "property", "examined", "263566.2", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["USER", "template", "data_sensitivity", {"sensitive_field": true, "sensitive_type": "Personal_Identifiable_Information"}, "enrichment", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.032009, null, null, false, true]]'),
	(47, 'database=warehouse,table=mailing', 'database=warehouse,table=mailing', 'table', 8, 1798889675.069785, '[["SYSTEM", "property", "type", "table", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"bigint\", \"email\": \"text\"}", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.069785, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:35+00:00", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["SYSTEM", "property", "last_run", "run12", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["SYSTEM", "property", "untracked_rows", "0", "writer", "task ''copy'' of DAG ''dag'', run ''run12''", "dag", 1798889675.082393, null, null, false, true], ["USER", "template", "data_product", {"data_domain": "Sales", "data_product_status": "LAUNCHED", "data_confidentiality": "Confidential", "business_owner": "sales@example.test", "technical_owner": "data@example.test", "data_retention_period": "100_years", "data_latency_slo": "daily", "number_data_resources": 1.0}, "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.071265, null, null, false, true], ["SYSTEM", "property", "last_crawled", "2027-01-02T11:34:35+00:00", "crawler", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889675.561148, null, null, false, true], ["SYSTEM", "property", "tbl_class", "sensitive", "detection", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.002572, null, null, false, true], ["USER", "template", "data_resource", {"data_sensitivity": "Personal_Identifiable_Information", "num_fields": 2.0, "num_records": 7.0, "size": 0.016384, "recent_data_update": "2027-01-02T11:34:35+00:00"}, "enrichment", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.032009, null, null, false, true], ["SYSTEM", "property", "approved_by", "alex", "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.053011, null, null, false, true], ["SYSTEM", "property", "approved_retention", "100_years", "products DAG", "task ''task'' of DAG ''dag'', run ''registration''", "dag", 1798889677.053011, null, null, false, true]]'),
	(10, 'database=warehouse,table=customers,field=id', 'database=warehouse,table=customers,field=id', 'field', 9, 1798889673.701063, '[["SYSTEM", "property", "type", "bigint", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "written_as_subject", "customer", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.701063, null, null, false, true], ["SYSTEM", "property", "tracked", "true", "writer", "task ''customers'' of DAG ''dag'', run ''run4''", "dag", 1798889673.772687, null, null, false, true], ["USER", "property", "col_class", "public", "hook", "tester", "", 1798889677.078849, null, null, false, true]]'),
	(41, 'service=crm', 'service=crm', 'service', 0, 1798889674.779867, '[["SYSTEM", "property", "type", "service", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "schema", "{\"id\": \"int64\", \"email\": \"string\", \"name\": \"string\"}", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.779867, null, null, false, true], ["SYSTEM", "property", "rows_written", "7", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true], ["SYSTEM", "property", "last_written", "2027-01-02T11:34:34+00:00", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true], ["SYSTEM", "property", "last_run", "run10", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true], ["SYSTEM", "property", "one_person_fields", "[\"email\", \"id\"]", "writer", "task ''push'' of DAG ''dag'', run ''run10''", "dag", 1798889674.820834, null, null, false, true], ["SYSTEM", "property", "has_deleter", "true", "deleter", "task ''remove'' of DAG ''dag'', run ''run19''", "dag", 1798889677.473991, null, null, false, true]]');
INSERT INTO datagovernancesystem.dgs_catalog_templates VALUES
	('owner', '{"name": "owner", "display_name": "", "public": false, "fields": [{"field": "team", "type": "string", "display": "", "description": "", "required": false, "order": 0, "values": [], "retired": []}]}'),
	('data_product', '{"name": "data_product", "display_name": "Data product", "public": false, "fields": [{"field": "data_product_name", "type": "string", "display": "Name", "description": "", "required": false, "order": 16, "values": [], "retired": []}, {"field": "data_product_description", "type": "richtext", "display": "What it is for", "description": "", "required": false, "order": 15, "values": [], "retired": []}, {"field": "data_domain", "type": "enum", "display": "Domain", "description": "The part of the business that it serves.", "required": true, "order": 14, "values": ["Customer", "Engineering", "Finance", "HR", "Legal", "Logistics", "Marketing", "Operations", "Reference", "Retail", "Sales"], "retired": []}, {"field": "data_subdomain", "type": "string", "display": "Subdomain", "description": "", "required": false, "order": 13, "values": [], "retired": []}, {"field": "data_product_status", "type": "enum", "display": "Status", "description": "", "required": false, "order": 12, "values": ["DRAFT", "PENDING", "REVIEW", "DEPLOY", "LAUNCHED", "RELEASED", "DEPRECATED"], "retired": []}, {"field": "data_confidentiality", "type": "enum", "display": "Confidentiality", "description": "", "required": true, "order": 11, "values": ["Public", "Internal_Use_Only", "Confidential", "Highly_Confidential", "Price_Sensitive_and_Secret"], "retired": []}, {"field": "business_criticality", "type": "enum", "display": "Criticality", "description": "", "required": false, "order": 10, "values": ["Low", "Medium", "High"], "retired": []}, {"field": "business_owner", "type": "string", "display": "Business owner", "description": "Who decides what it holds.", "required": true, "order": 9, "values": [], "retired": []}, {"field": "technical_owner", "type": "string", "display": "Technical owner", "description": "Who keeps it running.", "required": true, "order": 8, "values": [], "retired": []}, {"field": "data_retention_period", "type": "enum", "display": "Retention", "description": "How long its rows may be kept.", "required": true, "order": 7, "values": ["100_years"], "retired": []}, {"field": "data_latency_slo", "type": "enum", "display": "Promised freshness", "description": "", "required": true, "order": 6, "values": ["real_time", "near_real_time", "15_minutes", "30_minutes", "hourly", "daily", "weekly", "monthly", "quarterly", "yearly"], "retired": []}, {"field": "storage_location", "type": "string", "display": "Region", "description": "Where it is stored.", "required": false, "order": 5, "values": [], "retired": []}, {"field": "number_data_resources", "type": "double", "display": "Resources", "description": "How many tables and files it has.", "required": false, "order": 4, "values": [], "retired": []}, {"field": "documentation_link", "type": "string", "display": "Documentation", "description": "", "required": false, "order": 3, "values": [], "retired": []}, {"field": "access_request_link", "type": "string", "display": "Where to ask for access", "description": "", "required": false, "order": 2, "values": [], "retired": []}, {"field": "last_modified_date", "type": "datetime", "display": "Last changed", "description": "", "required": false, "order": 1, "values": [], "retired": []}]}');
INSERT INTO datagovernancesystem.dgs_catalog_terms VALUES
	(' date 2027-01-02', 'created', 2, 1),
	(' date 2027-01-02', 'created', 2, 2),
	(' date 2027-01-02', 'created', 2, 3),
	(' date 2027-01-02', 'created', 2, 4),
	(' date 2027-01-02', 'created', 2, 5),
	(' date 2027-01-02', 'created', 2, 6),
	(' date 2027-01-02', 'created', 2, 7),
	(' has database_name', '', 2, 1),
	(' has schema', '', 2, 2),
	(' has type', '', 2, 1),
	(' has type', '', 2, 2),
	(' has type', '', 2, 3),
	(' has type', '', 2, 4),
	(' has type', '', 2, 5),
	(' in dag=dag', '', 2, 6),
	(' in dag=dag', '', 2, 7),
	(' in database=shop', '', 2, 1),
	(' in database=shop', '', 2, 2),
	(' in database=shop', '', 2, 3),
	(' in database=shop', '', 2, 4),
	(' in database=shop', '', 2, 5),
	(' in field=email', '', 2, 4),
	(' in field=id', '', 2, 3),
	(' in field=name', '', 2, 5),
	(' in table=people', '', 2, 2),
	(' in table=people', '', 2, 3),
	(' in table=people', '', 2, 4),
	(' in table=people', '', 2, 5),
	(' in task=read', '', 2, 7),
	(' type dag', '', 2, 6),
	(' type database', '', 2, 1),
	(' type field', '', 2, 3),
	(' type field', '', 2, 4),
	(' type field', '', 2, 5),
	(' type table', '', 2, 2),
	(' type task', '', 2, 7),
	('dag', 'name', 2, 6),
	('email', 'field', 2, 2),
	('email', 'name', 2, 4),
	('id', 'field', 2, 2),
	('id', 'name', 2, 3),
	('integer', 'id', 2, 2),
	('integer', 'id', 2, 3),
	('integer', 'type', 2, 3),
	('name', 'field', 2, 2),
	('name', 'name', 2, 5),
	('people', 'name', 2, 2),
	('postgresql', 'type', 2, 1),
	('read', 'name', 2, 7),
	('shop', 'name', 2, 1),
	('<<shop>>', 'database_name', 2, 1),
	('table', 'type', 2, 2),
	('text', 'email', 2, 2),
	('text', 'email', 2, 4),
	('text', 'name', 2, 2),
	('text', 'name', 2, 5),
	('text', 'type', 2, 4),
	('text', 'type', 2, 5),
	(' date 2027-01-02', 'last_read', 2, 2),
	(' has last_read', '', 2, 2),
	(' has last_run', '', 2, 2),
	(' has one_person_fields', '', 2, 2),
	(' has read_as_subject', '', 2, 3),
	(' has read_as_subject', '', 2, 4),
	(' has rows_read', '', 2, 2),
	(' has ttl', '', 2, 2),
	(' number rows_read c01c000000000000', '', 2, 2),
	(' number ttl c1e77f03c0000000', '', 2, 2),
	('"id"]', 'one_person_fields', 2, 2),
	('00', 'last_read', 2, 2),
	('01', 'last_read', 2, 2),
	('02t11', 'last_read', 2, 2),
	('2027', 'last_read', 2, 2),
	('3153600000', 'ttl', 2, 2),
	('34', 'last_read', 2, 2),
	('7', 'rows_read', 2, 2),
	('["email"', 'one_person_fields', 2, 2),
	('["email", "id"]', 'one_person_fields', 2, 2),
	('customer', 'read_as_subject', 2, 3),
	('email', 'one_person_fields', 2, 2),
	('email', 'read_as_subject', 2, 4),
	('id', 'one_person_fields', 2, 2),
	(' date 2027-01-02', 'created', 2, 8),
	(' date 2027-01-02', 'created', 2, 9),
	(' date 2027-01-02', 'created', 2, 10),
	(' date 2027-01-02', 'created', 2, 11),
	(' date 2027-01-02', 'created', 2, 12),
	(' date 2027-01-02', 'created', 2, 13),
	(' has database_name', '', 2, 8),
	(' has schema', '', 2, 9),
	(' has type', '', 2, 8),
	(' has type', '', 2, 9),
	(' has type', '', 2, 10),
	(' has type', '', 2, 11),
	(' has type', '', 2, 12),
	(' in dag=dag', '', 2, 13),
	(' in database=warehouse', '', 2, 8),
	(' in database=warehouse', '', 2, 9),
	(' in database=warehouse', '', 2, 10),
	(' in database=warehouse', '', 2, 11),
	(' in database=warehouse', '', 2, 12),
	(' in field=email', '', 2, 11),
	(' in field=id', '', 2, 10),
	(' in field=name', '', 2, 12),
	(' in table=customers', '', 2, 9),
	(' in table=customers', '', 2, 10),
	(' in table=customers', '', 2, 11),
	(' in table=customers', '', 2, 12),
	(' in task=customers', '', 2, 13),
	(' type database', '', 2, 8),
	(' type field', '', 2, 10),
	(' type field', '', 2, 11),
	(' type field', '', 2, 12),
	(' type table', '', 2, 9),
	(' type task', '', 2, 13),
	('bigint', 'id', 2, 9),
	('bigint', 'id', 2, 10),
	('bigint', 'type', 2, 10),
	('customers', 'name', 2, 9),
	('customers', 'name', 2, 13),
	('email', 'field', 2, 9),
	('email', 'name', 2, 11),
	('id', 'field', 2, 9),
	('id', 'name', 2, 10),
	('name', 'field', 2, 9),
	('name', 'name', 2, 12),
	('postgresql', 'type', 2, 8),
	('table', 'type', 2, 9),
	('<<warehouse>>', 'database_name', 2, 8),
	('text', 'email', 2, 9),
	('text', 'email', 2, 11),
	('text', 'name', 2, 9),
	('text', 'name', 2, 12),
	('text', 'type', 2, 11),
	('text', 'type', 2, 12),
	('warehouse', 'name', 2, 8),
	(' has written_as_subject', '', 2, 10),
	(' has written_as_subject', '', 2, 11),
	('customer', 'written_as_subject', 2, 10),
	('email', 'written_as_subject', 2, 11),
	(' date 2027-01-02', 'last_written', 2, 9),
	(' has last_run', '', 2, 9),
	(' has last_written', '', 2, 9),
	(' has one_person_fields', '', 2, 9),
	(' has rows_written', '', 2, 9),
	(' has tracked', '', 2, 10),
	(' has tracked', '', 2, 11),
	(' has tracked', '', 2, 12),
	(' number rows_written c01c000000000000', '', 2, 9),
	('"id"]', 'one_person_fields', 2, 9),
	('00', 'last_written', 2, 9),
	('01', 'last_written', 2, 9),
	('02t11', 'last_written', 2, 9),
	('2027', 'last_written', 2, 9),
	('2027-01-02t11:34:33+00:00', 'last_written', 2, 9),
	('33+00', 'last_written', 2, 9),
	('34', 'last_written', 2, 9),
	('7', 'rows_written', 2, 9),
	('["email"', 'one_person_fields', 2, 9),
	('["email", "id"]', 'one_person_fields', 2, 9),
	('email', 'one_person_fields', 2, 9),
	('id', 'one_person_fields', 2, 9),
	('true', 'tracked', 2, 10),
	('true', 'tracked', 2, 11),
	('true', 'tracked', 2, 12),
	(' date 2027-01-02', 'created', 2, 14),
	(' date 2027-01-02', 'created', 2, 15),
	(' date 2027-01-02', 'created', 2, 16),
	(' date 2027-01-02', 'created', 2, 17),
	(' date 2027-01-02', 'created', 2, 18),
	(' has schema', '', 2, 14),
	(' has type', '', 2, 14),
	(' has type', '', 2, 15),
	(' has type', '', 2, 16),
	(' has type', '', 2, 17),
	(' in dag=dag', '', 2, 18),
	(' in database=warehouse', '', 2, 14),
	(' in database=warehouse', '', 2, 15),
	(' in database=warehouse', '', 2, 16),
	(' in database=warehouse', '', 2, 17),
	(' in field=email', '', 2, 16),
	(' in field=id', '', 2, 15),
	(' in field=name', '', 2, 17),
	(' in table=accounts', '', 2, 14),
	(' in table=accounts', '', 2, 15),
	(' in table=accounts', '', 2, 16),
	(' in table=accounts', '', 2, 17),
	(' in task=accounts', '', 2, 18),
	(' type field', '', 2, 15),
	(' type field', '', 2, 16),
	(' type field', '', 2, 17),
	(' type table', '', 2, 14),
	(' type task', '', 2, 18),
	('accounts', 'name', 2, 14),
	('accounts', 'name', 2, 18),
	('email', 'field', 2, 14),
	('email', 'name', 2, 16),
	('id', 'field', 2, 14),
	('id', 'name', 2, 15),
	('integer', 'id', 2, 14),
	('integer', 'id', 2, 15),
	('integer', 'type', 2, 15),
	('name', 'field', 2, 14),
	('name', 'name', 2, 17),
	('table', 'type', 2, 14),
	('text', 'email', 2, 14),
	('text', 'email', 2, 16),
	('text', 'name', 2, 14),
	('text', 'name', 2, 17),
	('text', 'type', 2, 16),
	('text', 'type', 2, 17),
	(' has written_as_subject', '', 2, 15),
	(' has written_as_subject', '', 2, 16),
	('customer', 'written_as_subject', 2, 15),
	('email', 'written_as_subject', 2, 16),
	(' date 2027-01-02', 'last_written', 2, 14),
	(' has last_run', '', 2, 14),
	(' has last_written', '', 2, 14),
	(' has one_person_fields', '', 2, 14),
	(' has rows_written', '', 2, 14),
	(' has tracked', '', 2, 15),
	(' has tracked', '', 2, 16),
	(' has tracked', '', 2, 17),
	(' number rows_written c01c000000000000', '', 2, 14),
	('"id"]', 'one_person_fields', 2, 14),
	('00', 'last_written', 2, 14),
	('01', 'last_written', 2, 14),
	('02t11', 'last_written', 2, 14),
	('2027', 'last_written', 2, 14),
	('2027-01-02t11:34:33+00:00', 'last_written', 2, 14),
	('33+00', 'last_written', 2, 14),
	('34', 'last_written', 2, 14),
	('7', 'rows_written', 2, 14),
	('["email"', 'one_person_fields', 2, 14),
	('["email", "id"]', 'one_person_fields', 2, 14),
	('email', 'one_person_fields', 2, 14),
	('id', 'one_person_fields', 2, 14),
	('run5', 'last_run', 2, 14),
	('true', 'tracked', 2, 15),
	('true', 'tracked', 2, 16),
	('true', 'tracked', 2, 17),
	(' date 2027-01-02', 'created', 2, 19),
	(' date 2027-01-02', 'created', 2, 20),
	(' date 2027-01-02', 'created', 2, 21),
	(' date 2027-01-02', 'created', 2, 22),
	(' date 2027-01-02', 'created', 2, 23),
	(' date 2027-01-02', 'created', 2, 24),
	(' date 2027-01-02', 'created', 2, 25),
	(' date 2027-01-02', 'created', 2, 26),
	(' has schema', '', 2, 19),
	(' has type', '', 2, 19),
	(' has type', '', 2, 20),
	(' has type', '', 2, 21),
	(' has type', '', 2, 22),
	(' has type', '', 2, 23),
	(' has type', '', 2, 24),
	(' has type', '', 2, 25),
	(' in dag=dag', '', 2, 26),
	(' in database=warehouse', '', 2, 19),
	(' in database=warehouse', '', 2, 20),
	(' in database=warehouse', '', 2, 21),
	(' in database=warehouse', '', 2, 22),
	(' in database=warehouse', '', 2, 23),
	(' in database=warehouse', '', 2, 24),
	(' in database=warehouse', '', 2, 25),
	(' in field=amount', '', 2, 21),
	(' in field=at', '', 2, 22),
	(' in field=day', '', 2, 23),
	(' in field=id', '', 2, 20),
	(' in field=raw', '', 2, 25),
	(' in field=token', '', 2, 24),
	(' in table=typed', '', 2, 19),
	(' in table=typed', '', 2, 20),
	(' in table=typed', '', 2, 21),
	(' in table=typed', '', 2, 22),
	(' in table=typed', '', 2, 23),
	(' in table=typed', '', 2, 24),
	(' in table=typed', '', 2, 25),
	(' in task=typed', '', 2, 26),
	(' type field', '', 2, 20),
	(' type field', '', 2, 21),
	(' type field', '', 2, 22),
	(' type field', '', 2, 23),
	(' type field', '', 2, 24),
	(' type field', '', 2, 25),
	(' type table', '', 2, 19),
	(' type task', '', 2, 26),
	('amount', 'field', 2, 19),
	('amount', 'name', 2, 21),
	('at', 'field', 2, 19),
	('at', 'name', 2, 22),
	('bigint', 'id', 2, 19),
	('bigint', 'id', 2, 20),
	('bigint', 'type', 2, 20),
	('bytea', 'raw', 2, 19),
	('bytea', 'raw', 2, 25),
	('bytea', 'type', 2, 25),
	('date', 'day', 2, 19),
	('date', 'day', 2, 23),
	('date', 'type', 2, 23),
	('day', 'field', 2, 19),
	('day', 'name', 2, 23),
	('id', 'field', 2, 19),
	('id', 'name', 2, 20),
	('numeric', 'amount', 2, 19),
	('numeric', 'amount', 2, 21),
	('numeric', 'type', 2, 21),
	('raw', 'field', 2, 19),
	('raw', 'name', 2, 25),
	('table', 'type', 2, 19),
	('time', 'at', 2, 19),
	('time', 'at', 2, 22),
	('time', 'type', 2, 22),
	('timestamp', 'at', 2, 19),
	('timestamp', 'at', 2, 22),
	('timestamp', 'type', 2, 22),
	('timestamp with time zone', 'at', 2, 19),
	('timestamp with time zone', 'at', 2, 22),
	('timestamp with time zone', 'type', 2, 22),
	('token', 'field', 2, 19),
	('token', 'name', 2, 24),
	('typed', 'name', 2, 19),
	('typed', 'name', 2, 26),
	('uuid', 'token', 2, 19),
	('uuid', 'token', 2, 24),
	('uuid', 'type', 2, 24),
	('with', 'at', 2, 19),
	('with', 'at', 2, 22),
	('with', 'type', 2, 22),
	('zone', 'at', 2, 19),
	('zone', 'at', 2, 22),
	('zone', 'type', 2, 22),
	(' has written_as_subject', '', 2, 20),
	('customer', 'written_as_subject', 2, 20),
	(' date 2027-01-02', 'last_written', 2, 19),
	(' has last_run', '', 2, 19),
	(' has last_written', '', 2, 19),
	(' has one_person_fields', '', 2, 19),
	(' has rows_written', '', 2, 19),
	(' has tracked', '', 2, 20),
	(' has tracked', '', 2, 21),
	(' has tracked', '', 2, 22),
	(' has tracked', '', 2, 23),
	(' has tracked', '', 2, 24),
	(' has tracked', '', 2, 25),
	(' number rows_written c01c000000000000', '', 2, 19),
	('00', 'last_written', 2, 19),
	('01', 'last_written', 2, 19),
	('02t11', 'last_written', 2, 19),
	('2027', 'last_written', 2, 19),
	('2027-01-02t11:34:33+00:00', 'last_written', 2, 19),
	('33+00', 'last_written', 2, 19),
	('34', 'last_written', 2, 19),
	('7', 'rows_written', 2, 19),
	('["id"]', 'one_person_fields', 2, 19),
	('id', 'one_person_fields', 2, 19),
	('run6', 'last_run', 2, 19),
	('true', 'tracked', 2, 20),
	('true', 'tracked', 2, 21),
	('true', 'tracked', 2, 22),
	('true', 'tracked', 2, 23),
	('true', 'tracked', 2, 24),
	('true', 'tracked', 2, 25),
	(' date 2027-01-02', 'created', 2, 27),
	(' date 2027-01-02', 'created', 2, 28),
	(' date 2027-01-02', 'created', 2, 29),
	(' has schema', '', 2, 27),
	(' has type', '', 2, 27),
	(' has type', '', 2, 28),
	(' in dag=dag', '', 2, 29),
	(' in database=warehouse', '', 2, 27),
	(' in database=warehouse', '', 2, 28),
	(' in field=id', '', 2, 28),
	(' in table=joined', '', 2, 27),
	(' in table=joined', '', 2, 28),
	(' in task=joined', '', 2, 29),
	(' type field', '', 2, 28),
	(' type table', '', 2, 27),
	(' type task', '', 2, 29),
	('bigint', 'id', 2, 27),
	('bigint', 'id', 2, 28),
	('bigint', 'type', 2, 28),
	('id', 'field', 2, 27),
	('id', 'name', 2, 28),
	('joined', 'name', 2, 27),
	('joined', 'name', 2, 29),
	('table', 'type', 2, 27),
	(' has written_as_subject', '', 2, 28),
	('customer', 'written_as_subject', 2, 28),
	(' date 2027-01-02', 'last_written', 2, 27),
	(' has last_run', '', 2, 27),
	(' has last_written', '', 2, 27),
	(' has rows_written', '', 2, 27),
	(' has tracked', '', 2, 28),
	(' number rows_written c01c000000000000', '', 2, 27),
	('00', 'last_written', 2, 27),
	('01', 'last_written', 2, 27),
	('02t11', 'last_written', 2, 27),
	('2027', 'last_written', 2, 27),
	('2027-01-02t11:34:34+00:00', 'last_written', 2, 27),
	('34', 'last_written', 2, 27),
	('34+00', 'last_written', 2, 27),
	('7', 'rows_written', 2, 27),
	('run7', 'last_run', 2, 27),
	('true', 'tracked', 2, 28),
	(' date 2027-01-02', 'created', 2, 30),
	(' date 2027-01-02', 'created', 2, 31),
	(' date 2027-01-02', 'created', 2, 32),
	(' date 2027-01-02', 'created', 2, 33),
	(' date 2027-01-02', 'created', 2, 34),
	(' date 2027-01-02', 'created', 2, 35),
	(' has schema', '', 2, 31),
	(' has type', '', 2, 31),
	(' has type', '', 2, 32),
	(' has type', '', 2, 33),
	(' has type', '', 2, 34),
	(' in dag=dag', '', 2, 35),
	(' in field=email', '', 2, 33),
	(' in field=id', '', 2, 32),
	(' in field=name', '', 2, 34),
	(' in file=people.csv', '', 2, 31),
	(' in file=people.csv', '', 2, 32),
	(' in file=people.csv', '', 2, 33),
	(' in file=people.csv', '', 2, 34),
	(' in folder=s3://<<bucket>>/', '', 2, 30),
	(' in folder=s3://<<bucket>>/', '', 2, 31),
	(' in folder=s3://<<bucket>>/', '', 2, 32),
	(' in folder=s3://<<bucket>>/', '', 2, 33),
	(' in folder=s3://<<bucket>>/', '', 2, 34),
	(' in task=file', '', 2, 35),
	(' type field', '', 2, 32),
	(' type field', '', 2, 33),
	(' type field', '', 2, 34),
	(' type file', '', 2, 31),
	(' type folder', '', 2, 30),
	(' type task', '', 2, 35),
	('//dgs', 'name', 2, 30),
	('csv', 'name', 2, 31),
	('dgs', 'name', 2, 30),
	('e5da4061d8c1', 'name', 2, 30),
	('e5da4061d8c1/', 'name', 2, 30),
	('email', 'field', 2, 31),
	('email', 'name', 2, 33),
	('file', 'name', 2, 35),
	('file', 'type', 2, 31),
	('id', 'field', 2, 31),
	('id', 'name', 2, 32),
	('int64', 'id', 2, 31),
	('int64', 'id', 2, 32),
	('int64', 'type', 2, 32),
	('name', 'field', 2, 31),
	('name', 'name', 2, 34),
	('people', 'name', 2, 31),
	('people.csv', 'name', 2, 31),
	('s3', 'name', 2, 30),
	('s3://<<bucket>>/', 'name', 2, 30),
	('string', 'email', 2, 31),
	('string', 'email', 2, 33),
	('string', 'name', 2, 31),
	('string', 'name', 2, 34),
	('string', 'type', 2, 33),
	('string', 'type', 2, 34),
	(' has written_as_subject', '', 2, 32),
	(' has written_as_subject', '', 2, 33),
	('customer', 'written_as_subject', 2, 32),
	('email', 'written_as_subject', 2, 33),
	(' date 2027-01-02', 'last_written', 2, 31),
	(' has last_run', '', 2, 31),
	(' has last_written', '', 2, 31),
	(' has one_person_fields', '', 2, 31),
	(' has rows_written', '', 2, 31),
	(' has tracked', '', 2, 32),
	(' has tracked', '', 2, 33),
	(' has tracked', '', 2, 34),
	(' number rows_written c01c000000000000', '', 2, 31),
	('"id"]', 'one_person_fields', 2, 31),
	('00', 'last_written', 2, 31),
	('01', 'last_written', 2, 31),
	('02t11', 'last_written', 2, 31),
	('2027', 'last_written', 2, 31),
	('2027-01-02t11:34:34+00:00', 'last_written', 2, 31),
	('34', 'last_written', 2, 31),
	('34+00', 'last_written', 2, 31),
	('7', 'rows_written', 2, 31),
	('["email"', 'one_person_fields', 2, 31),
	('["email", "id"]', 'one_person_fields', 2, 31),
	('email', 'one_person_fields', 2, 31),
	('id', 'one_person_fields', 2, 31),
	('run8', 'last_run', 2, 31),
	('true', 'tracked', 2, 32),
	('true', 'tracked', 2, 33),
	('true', 'tracked', 2, 34),
	(' date 2027-01-02', 'created', 2, 36),
	(' date 2027-01-02', 'created', 2, 37),
	(' date 2027-01-02', 'created', 2, 38),
	(' date 2027-01-02', 'created', 2, 39),
	(' date 2027-01-02', 'created', 2, 40),
	(' has schema', '', 2, 36),
	(' has type', '', 2, 36),
	(' has type', '', 2, 37),
	(' has type', '', 2, 38),
	(' has type', '', 2, 39),
	(' in dag=dag', '', 2, 40),
	(' in field=email', '', 2, 38),
	(' in field=id', '', 2, 37),
	(' in field=name', '', 2, 39),
	(' in folder=s3://<<bucket>>/export/', '', 2, 36),
	(' in folder=s3://<<bucket>>/export/', '', 2, 37),
	(' in folder=s3://<<bucket>>/export/', '', 2, 38),
	(' in folder=s3://<<bucket>>/export/', '', 2, 39),
	(' in task=folder', '', 2, 40),
	(' type field', '', 2, 37),
	(' type field', '', 2, 38),
	(' type field', '', 2, 39),
	(' type folder', '', 2, 36),
	(' type task', '', 2, 40),
	('//dgs', 'name', 2, 36),
	('dgs', 'name', 2, 36),
	('e5da4061d8c1', 'name', 2, 36),
	('e5da4061d8c1/export/', 'name', 2, 36),
	('email', 'field', 2, 36),
	('email', 'name', 2, 38),
	('export', 'name', 2, 36),
	('folder', 'name', 2, 40),
	('folder', 'type', 2, 36),
	('id', 'field', 2, 36),
	('id', 'name', 2, 37),
	('int64', 'id', 2, 36),
	('int64', 'id', 2, 37),
	('int64', 'type', 2, 37),
	('name', 'field', 2, 36),
	('name', 'name', 2, 39),
	('s3', 'name', 2, 36),
	('s3://<<bucket>>/export/', 'name', 2, 36),
	('string', 'email', 2, 36),
	('string', 'email', 2, 38),
	('string', 'name', 2, 36),
	('string', 'name', 2, 39),
	('string', 'type', 2, 38),
	('string', 'type', 2, 39),
	(' has written_as_subject', '', 2, 37),
	(' has written_as_subject', '', 2, 38),
	('customer', 'written_as_subject', 2, 37),
	('email', 'written_as_subject', 2, 38),
	(' date 2027-01-02', 'last_written', 2, 36),
	(' has last_run', '', 2, 36),
	(' has last_written', '', 2, 36),
	(' has one_person_fields', '', 2, 36),
	(' has rows_written', '', 2, 36),
	(' has tracked', '', 2, 37),
	(' has tracked', '', 2, 38),
	(' has tracked', '', 2, 39),
	(' number rows_written c01c000000000000', '', 2, 36),
	('"id"]', 'one_person_fields', 2, 36),
	('00', 'last_written', 2, 36),
	('01', 'last_written', 2, 36),
	('02t11', 'last_written', 2, 36),
	('2027', 'last_written', 2, 36),
	('2027-01-02t11:34:34+00:00', 'last_written', 2, 36),
	('34', 'last_written', 2, 36),
	('34+00', 'last_written', 2, 36),
	('7', 'rows_written', 2, 36),
	('["email"', 'one_person_fields', 2, 36),
	('["email", "id"]', 'one_person_fields', 2, 36),
	('email', 'one_person_fields', 2, 36),
	('id', 'one_person_fields', 2, 36),
	('run9', 'last_run', 2, 36),
	('true', 'tracked', 2, 37),
	('true', 'tracked', 2, 38),
	('true', 'tracked', 2, 39),
	(' date 2027-01-02', 'created', 2, 41),
	(' date 2027-01-02', 'created', 2, 42),
	(' date 2027-01-02', 'created', 2, 43),
	(' date 2027-01-02', 'created', 2, 44),
	(' date 2027-01-02', 'created', 2, 45),
	(' has schema', '', 2, 41),
	(' has type', '', 2, 41),
	(' has type', '', 2, 42),
	(' has type', '', 2, 43),
	(' has type', '', 2, 44),
	(' in dag=dag', '', 2, 45),
	(' in field=email', '', 2, 43),
	(' in field=id', '', 2, 42),
	(' in field=name', '', 2, 44),
	(' in service=crm', '', 2, 41),
	(' in service=crm', '', 2, 42),
	(' in service=crm', '', 2, 43),
	(' in service=crm', '', 2, 44),
	(' in task=push', '', 2, 45),
	(' type field', '', 2, 42),
	(' type field', '', 2, 43),
	(' type field', '', 2, 44),
	(' type service', '', 2, 41),
	(' type task', '', 2, 45),
	('crm', 'name', 2, 41),
	('email', 'field', 2, 41),
	('email', 'name', 2, 43),
	('id', 'field', 2, 41),
	('id', 'name', 2, 42),
	('int64', 'id', 2, 41),
	('int64', 'id', 2, 42),
	('int64', 'type', 2, 42),
	('name', 'field', 2, 41),
	('name', 'name', 2, 44),
	('push', 'name', 2, 45),
	('service', 'type', 2, 41),
	('string', 'email', 2, 41),
	('string', 'email', 2, 43),
	('string', 'name', 2, 41),
	('string', 'name', 2, 44),
	('string', 'type', 2, 43),
	('string', 'type', 2, 44),
	(' has written_as_subject', '', 2, 42),
	(' has written_as_subject', '', 2, 43),
	('customer', 'written_as_subject', 2, 42),
	('email', 'written_as_subject', 2, 43),
	(' date 2027-01-02', 'last_written', 2, 41),
	(' has last_run', '', 2, 41),
	(' has last_written', '', 2, 41),
	(' has one_person_fields', '', 2, 41),
	(' has rows_written', '', 2, 41),
	(' has tracked', '', 2, 42),
	(' has tracked', '', 2, 43),
	(' has tracked', '', 2, 44),
	(' number rows_written c01c000000000000', '', 2, 41),
	('"id"]', 'one_person_fields', 2, 41),
	('00', 'last_written', 2, 41),
	('01', 'last_written', 2, 41),
	('02t11', 'last_written', 2, 41),
	('2027', 'last_written', 2, 41),
	('2027-01-02t11:34:34+00:00', 'last_written', 2, 41),
	('34', 'last_written', 2, 41),
	('34+00', 'last_written', 2, 41),
	('7', 'rows_written', 2, 41),
	('["email"', 'one_person_fields', 2, 41),
	('["email", "id"]', 'one_person_fields', 2, 41),
	('email', 'one_person_fields', 2, 41),
	('id', 'one_person_fields', 2, 41),
	('run10', 'last_run', 2, 41),
	('true', 'tracked', 2, 42),
	('true', 'tracked', 2, 43),
	('true', 'tracked', 2, 44),
	(' date 2027-01-02', 'created', 2, 46),
	(' date 2027-01-02', 'last_read', 2, 9),
	(' has last_read', '', 2, 9),
	(' in dag=dag', '', 2, 46),
	(' in task=copy', '', 2, 46),
	(' type task', '', 2, 46),
	('00', 'last_read', 2, 9),
	('01', 'last_read', 2, 9),
	('02t11', 'last_read', 2, 9),
	('2027', 'last_read', 2, 9),
	('2027-01-02t11:34:35+00:00', 'last_read', 2, 9),
	('34', 'last_read', 2, 9),
	('35+00', 'last_read', 2, 9),
	('copy', 'name', 2, 46),
	('run12', 'last_run', 2, 9),
	(' date 2027-01-02', 'created', 2, 47),
	(' date 2027-01-02', 'created', 2, 48),
	(' date 2027-01-02', 'created', 2, 49),
	(' has schema', '', 2, 47),
	(' has type', '', 2, 47),
	(' has type', '', 2, 48),
	(' has type', '', 2, 49),
	(' in database=warehouse', '', 2, 47),
	(' in database=warehouse', '', 2, 48),
	(' in database=warehouse', '', 2, 49),
	(' in field=email', '', 2, 49),
	(' in field=id', '', 2, 48),
	(' in table=mailing', '', 2, 47),
	(' in table=mailing', '', 2, 48),
	(' in table=mailing', '', 2, 49),
	(' type field', '', 2, 48),
	(' type field', '', 2, 49),
	(' type table', '', 2, 47),
	('bigint', 'id', 2, 47),
	('bigint', 'id', 2, 48),
	('bigint', 'type', 2, 48),
	('email', 'field', 2, 47),
	('email', 'name', 2, 49),
	('id', 'field', 2, 47),
	('id', 'name', 2, 48),
	('mailing', 'name', 2, 47),
	('table', 'type', 2, 47),
	('text', 'email', 2, 47),
	('text', 'email', 2, 49),
	('text', 'type', 2, 49),
	(' has written_as_subject', '', 2, 48),
	(' has written_as_subject', '', 2, 49),
	('customer', 'written_as_subject', 2, 48),
	('email', 'written_as_subject', 2, 49),
	(' date 2027-01-02', 'last_written', 2, 47),
	(' has last_run', '', 2, 47),
	(' has last_written', '', 2, 47),
	(' has rows_written', '', 2, 47),
	(' has tracked', '', 2, 48),
	(' has tracked', '', 2, 49),
	(' has untracked_rows', '', 2, 47),
	(' number rows_written c01c000000000000', '', 2, 47),
	(' number untracked_rows 8000000000000000', '', 2, 47),
	('0', 'untracked_rows', 2, 47),
	('00', 'last_written', 2, 47),
	('01', 'last_written', 2, 47),
	('02t11', 'last_written', 2, 47),
	('2027', 'last_written', 2, 47),
	('2027-01-02t11:34:35+00:00', 'last_written', 2, 47),
	('34', 'last_written', 2, 47),
	('35+00', 'last_written', 2, 47),
	('7', 'rows_written', 2, 47),
	('run12', 'last_run', 2, 47),
	('true', 'tracked', 2, 48),
	('true', 'tracked', 2, 49),
	(' has tags', '', 1, 4),
	('pii', 'tags', 1, 4),
	(' from database=shop,table=people,field=email', '', 2, 11),
	(' from database=shop,table=people,field=email', '', 2, 16),
	(' from database=shop,table=people,field=email', '', 2, 33),
	(' from database=shop,table=people,field=email', '', 2, 38),
	(' from database=shop,table=people,field=email', '', 2, 43),
	(' from database=warehouse,table=customers,field=email', '', 2, 49),
	(' has tags', '', 2, 11),
	(' has tags', '', 2, 16),
	(' has tags', '', 2, 33),
	(' has tags', '', 2, 38),
	(' has tags', '', 2, 43),
	(' has tags', '', 2, 49),
	('pii', 'tags', 2, 11),
	('pii', 'tags', 2, 16),
	('pii', 'tags', 2, 33),
	('pii', 'tags', 2, 38),
	('pii', 'tags', 2, 43),
	('pii', 'tags', 2, 49),
	(' has owner.team', '', 1, 4),
	(' has team', '', 1, 4),
	(' has template', '', 1, 4),
	('owner', 'template', 1, 4),
	('sales', 'owner.team', 1, 4),
	('sales', 'team', 1, 4),
	(' has tags', '', 2, 4),
	('contact', 'tags', 2, 4),
	('contact', 'tags', 2, 11),
	('contact', 'tags', 2, 16),
	('contact', 'tags', 2, 33),
	('contact', 'tags', 2, 38),
	('contact', 'tags', 2, 43),
	('contact', 'tags', 2, 49),
	(' date 2027-01-02', 'created', 2, 50),
	(' in dag=dag', '', 2, 50),
	(' in task=check', '', 2, 50),
	(' type task', '', 2, 50),
	('check', 'name', 2, 50),
	(' has dq_class', '', 2, 2),
	(' has dq_score', '', 2, 2),
	(' number dq_score bff0000000000000', '', 2, 2),
	('1.0', 'dq_score', 2, 2),
	('dq100', 'dq_class', 2, 2),
	(' has business_owner', '', 1, 47),
	(' has data_confidentiality', '', 1, 47),
	(' has data_domain', '', 1, 47),
	(' has data_latency_slo', '', 1, 47),
	(' has data_product.business_owner', '', 1, 47),
	(' has data_product.data_confidentiality', '', 1, 47),
	(' has data_product.data_domain', '', 1, 47),
	(' has data_product.data_latency_slo', '', 1, 47),
	(' has data_product.data_product_status', '', 1, 47),
	(' has data_product.data_retention_period', '', 1, 47),
	(' has data_product.technical_owner', '', 1, 47),
	(' has data_product_status', '', 1, 47),
	(' has data_retention_period', '', 1, 47),
	(' has technical_owner', '', 1, 47),
	(' has template', '', 1, 47),
	('100', 'data_product.data_retention_period', 1, 47),
	('100', 'data_retention_period', 1, 47),
	('100_years', 'data_product.data_retention_period', 1, 47),
	('100_years', 'data_retention_period', 1, 47),
	('confidential', 'data_confidentiality', 1, 47),
	('confidential', 'data_product.data_confidentiality', 1, 47),
	('daily', 'data_latency_slo', 1, 47),
	('daily', 'data_product.data_latency_slo', 1, 47),
	('data', 'data_product.technical_owner', 1, 47),
	('data', 'technical_owner', 1, 47),
	('data', 'template', 1, 47),
	('data@example.test', 'data_product.technical_owner', 1, 47),
	('data@example.test', 'technical_owner', 1, 47),
	('data_product', 'template', 1, 47),
	('example', 'business_owner', 1, 47),
	('example', 'data_product.business_owner', 1, 47),
	('example', 'data_product.technical_owner', 1, 47),
	('example', 'technical_owner', 1, 47),
	('product', 'template', 1, 47),
	('sales', 'business_owner', 1, 47),
	('sales', 'data_domain', 1, 47),
	('sales', 'data_product.business_owner', 1, 47),
	('sales', 'data_product.data_domain', 1, 47),
	('sales@example.test', 'business_owner', 1, 47),
	('sales@example.test', 'data_product.business_owner', 1, 47),
	('test', 'business_owner', 1, 47),
	('test', 'data_product.business_owner', 1, 47),
	('test', 'data_product.technical_owner', 1, 47),
	('test', 'technical_owner', 1, 47),
	('years', 'data_product.data_retention_period', 1, 47),
	('years', 'data_retention_period', 1, 47),
	(' date 2027-01-02', 'created', 2, 51),
	(' date 2027-01-02', 'last_crawled', 2, 47),
	(' has last_crawled', '', 2, 47),
	(' in dag=dag', '', 2, 51),
	(' in task=task', '', 2, 51),
	(' type task', '', 2, 51),
	('00', 'last_crawled', 2, 47),
	('01', 'last_crawled', 2, 47),
	('02t11', 'last_crawled', 2, 47),
	('2027', 'last_crawled', 2, 47),
	('2027-01-02t11:34:35+00:00', 'last_crawled', 2, 47),
	('34', 'last_crawled', 2, 47),
	('35+00', 'last_crawled', 2, 47),
	('task', 'name', 2, 51),
	(' has col_class', '', 2, 48),
	(' has col_class', '', 2, 49),
	(' has detected', '', 2, 49),
	(' has examined', '', 2, 48),
	(' has examined', '', 2, 49),
	(' has suggested_subject', '', 2, 49),
	(' number examined c110163866666666', '', 2, 48),
	(' number examined c1101638cccccccd', '', 2, 49),
	('263566.1', 'examined', 2, 48),
	('263566.2', 'examined', 2, 49),
	('email', 'detected', 2, 49),
	('email', 'suggested_subject', 2, 49),
	('public', 'col_class', 2, 48),
	('sensitive', 'col_class', 2, 49),
	(' has tbl_class', '', 2, 47),
	('sensitive', 'tbl_class', 2, 47),
	(' date 2027-01-02', 'data_resource.recent_data_update', 1, 47),
	(' date 2027-01-02', 'recent_data_update', 1, 47),
	(' has data_resource.data_sensitivity', '', 1, 47),
	(' has data_resource.num_fields', '', 1, 47),
	(' has data_resource.num_records', '', 1, 47),
	(' has data_resource.recent_data_update', '', 1, 47),
	(' has data_resource.size', '', 1, 47),
	(' has data_sensitivity', '', 1, 47),
	(' has data_sensitivity.sensitive_field', '', 1, 49),
	(' has data_sensitivity.sensitive_type', '', 1, 49),
	(' has num_fields', '', 1, 47),
	(' has num_records', '', 1, 47),
	(' has recent_data_update', '', 1, 47),
	(' has sensitive_field', '', 1, 49),
	(' has sensitive_type', '', 1, 49),
	(' has size', '', 1, 47),
	(' has template', '', 1, 49),
	(' number data_resource.num_fields c000000000000000', '', 1, 47),
	(' number data_resource.num_records c01c000000000000', '', 1, 47),
	(' number data_resource.size bf90c6f7a0b5ed8d', '', 1, 47),
	(' number num_fields c000000000000000', '', 1, 47),
	(' number num_records c01c000000000000', '', 1, 47),
	(' number size bf90c6f7a0b5ed8d', '', 1, 47),
	('0.016384', 'data_resource.size', 1, 47),
	('0.016384', 'size', 1, 47),
	('00', 'data_resource.recent_data_update', 1, 47),
	('00', 'recent_data_update', 1, 47),
	('01', 'data_resource.recent_data_update', 1, 47),
	('01', 'recent_data_update', 1, 47),
	('02t11', 'data_resource.recent_data_update', 1, 47),
	('02t11', 'recent_data_update', 1, 47),
	('2.0', 'data_resource.num_fields', 1, 47),
	('2.0', 'num_fields', 1, 47),
	('2027', 'data_resource.recent_data_update', 1, 47),
	('2027', 'recent_data_update', 1, 47),
	('2027-01-02t11:34:35+00:00', 'data_resource.recent_data_update', 1, 47),
	('2027-01-02t11:34:35+00:00', 'recent_data_update', 1, 47),
	('34', 'data_resource.recent_data_update', 1, 47),
	('34', 'recent_data_update', 1, 47),
	('35+00', 'data_resource.recent_data_update', 1, 47),
	('35+00', 'recent_data_update', 1, 47),
	('7.0', 'data_resource.num_records', 1, 47),
	('7.0', 'num_records', 1, 47),
	('data', 'template', 1, 49),
	('data_resource', 'template', 1, 47),
	('data_sensitivity', 'template', 1, 49),
	('identifiable', 'data_resource.data_sensitivity', 1, 47),
	('identifiable', 'data_sensitivity', 1, 47),
	('identifiable', 'data_sensitivity.sensitive_type', 1, 49),
	('identifiable', 'sensitive_type', 1, 49),
	('information', 'data_resource.data_sensitivity', 1, 47),
	('information', 'data_sensitivity', 1, 47),
	('information', 'data_sensitivity.sensitive_type', 1, 49),
	('information', 'sensitive_type', 1, 49),
	('personal', 'data_resource.data_sensitivity', 1, 47),
	('personal', 'data_sensitivity', 1, 47),
	('personal', 'data_sensitivity.sensitive_type', 1, 49),
	('personal', 'sensitive_type', 1, 49),
	('personal_identifiable_information', 'data_resource.data_sensitivity', 1, 47),
	('personal_identifiable_information', 'data_sensitivity', 1, 47),
	('personal_identifiable_information', 'data_sensitivity.sensitive_type', 1, 49),
	('personal_identifiable_information', 'sensitive_type', 1, 49),
	('resource', 'template', 1, 47),
	('sensitivity', 'template', 1, 49),
	('true', 'data_sensitivity.sensitive_field', 1, 49),
	('true', 'sensitive_field', 1, 49),
	(' has data_product.number_data_resources', '', 1, 47),
	(' has number_data_resources', '', 1, 47),
	(' number data_product.number_data_resources bff0000000000000', '', 1, 47),
	(' number number_data_resources bff0000000000000', '', 1, 47),
	('1.0', 'data_product.number_data_resources', 1, 47),
	('1.0', 'number_data_resources', 1, 47),
	(' has approved_by', '', 2, 47),
	(' has approved_retention', '', 2, 47),
	('100', 'approved_retention', 2, 47),
	('100_years', 'approved_retention', 2, 47),
	('alex', 'approved_by', 2, 47),
	('years', 'approved_retention', 2, 47),
	('launched', 'data_product.data_product_status', 1, 47),
	('launched', 'data_product_status', 1, 47),
	(' has col_class', '', 1, 10),
	('public', 'col_class', 1, 10),
	(' has has_deleter', '', 2, 41),
	('true', 'has_deleter', 2, 41),
	('2027-01-02t11:34:40+00:00', 'last_read', 2, 2),
	('40+00', 'last_read', 2, 2),
	('run24', 'last_run', 2, 2),
	(' date 2027-01-02', 'created', 2, 52),
	(' date 2027-01-02', 'created', 2, 53),
	(' date 2027-01-02', 'created', 2, 54),
	(' date 2027-01-02', 'created', 2, 55),
	(' has schema', '', 2, 52),
	(' has tags', '', 2, 54),
	(' has type', '', 2, 52),
	(' has type', '', 2, 53),
	(' has type', '', 2, 54),
	(' has type', '', 2, 55),
	(' in database=warehouse', '', 2, 52),
	(' in database=warehouse', '', 2, 53),
	(' in database=warehouse', '', 2, 54),
	(' in database=warehouse', '', 2, 55),
	(' in field=email', '', 2, 54),
	(' in field=id', '', 2, 53),
	(' in field=name', '', 2, 55),
	(' in table=revised', '', 2, 52),
	(' in table=revised', '', 2, 53),
	(' in table=revised', '', 2, 54),
	(' in table=revised', '', 2, 55),
	(' type field', '', 2, 53),
	(' type field', '', 2, 54),
	(' type field', '', 2, 55),
	(' type table', '', 2, 52),
	('bigint', 'id', 2, 52),
	('bigint', 'id', 2, 53),
	('bigint', 'type', 2, 53),
	('contact', 'tags', 2, 54),
	('email', 'field', 2, 52),
	('email', 'name', 2, 54),
	('id', 'field', 2, 52),
	('id', 'name', 2, 53),
	('name', 'field', 2, 52),
	('name', 'name', 2, 55),
	('revised', 'name', 2, 52),
	('table', 'type', 2, 52),
	('text', 'email', 2, 52),
	('text', 'email', 2, 54),
	('text', 'name', 2, 52),
	('text', 'name', 2, 55),
	('text', 'type', 2, 54),
	('text', 'type', 2, 55),
	(' date 2027-01-02', 'created', 2, 56),
	(' from database=shop,table=people,field=email', '', 2, 54),
	(' in dag=dag', '', 2, 56),
	(' in task=revise', '', 2, 56),
	(' type task', '', 2, 56),
	('pii', 'tags', 2, 54),
	('revise', 'name', 2, 56),
	(' has written_as_subject', '', 2, 53),
	(' has written_as_subject', '', 2, 54),
	('customer', 'written_as_subject', 2, 53),
	('email', 'written_as_subject', 2, 54),
	(' date 2027-01-02', 'last_written', 2, 52),
	(' has last_run', '', 2, 52),
	(' has last_written', '', 2, 52),
	(' has rows_written', '', 2, 52),
	(' has tracked', '', 2, 53),
	(' has tracked', '', 2, 54),
	(' has tracked', '', 2, 55),
	(' number rows_written c018000000000000', '', 2, 52),
	('00', 'last_written', 2, 52),
	('01', 'last_written', 2, 52),
	('02t11', 'last_written', 2, 52),
	('2027', 'last_written', 2, 52),
	('2027-01-02t11:34:40+00:00', 'last_written', 2, 52),
	('34', 'last_written', 2, 52),
	('40+00', 'last_written', 2, 52),
	('6', 'rows_written', 2, 52),
	('true', 'tracked', 2, 53),
	('true', 'tracked', 2, 54),
	('true', 'tracked', 2, 55),
	('run26', 'last_run', 2, 52),
	(' date 2027-01-02', 'created', 2, 57),
	(' date 2027-01-02', 'created', 2, 58),
	(' date 2027-01-02', 'created', 2, 59),
	(' has schema', '', 2, 57),
	(' has tags', '', 2, 59),
	(' has type', '', 2, 57),
	(' has type', '', 2, 58);
INSERT INTO datagovernancesystem.dgs_catalog_terms VALUES
	(' has type', '', 2, 59),
	(' in database=shop', '', 2, 57),
	(' in database=shop', '', 2, 58),
	(' in database=shop', '', 2, 59),
	(' in field=email', '', 2, 59),
	(' in field=id', '', 2, 58),
	(' in table=guests', '', 2, 57),
	(' in table=guests', '', 2, 58),
	(' in table=guests', '', 2, 59),
	(' type field', '', 2, 58),
	(' type field', '', 2, 59),
	(' type table', '', 2, 57),
	('contact', 'tags', 2, 59),
	('email', 'field', 2, 57),
	('email', 'name', 2, 59),
	('guests', 'name', 2, 57),
	('id', 'field', 2, 57),
	('id', 'name', 2, 58),
	('integer', 'id', 2, 57),
	('integer', 'id', 2, 58),
	('integer', 'type', 2, 58),
	('table', 'type', 2, 57),
	('text', 'email', 2, 57),
	('text', 'email', 2, 59),
	('text', 'type', 2, 59),
	(' date 2027-01-02', 'last_read', 2, 57),
	(' has last_read', '', 2, 57),
	(' has last_run', '', 2, 57),
	(' has read_as_subject', '', 2, 59),
	(' has rows_read', '', 2, 57),
	(' number rows_read bff0000000000000', '', 2, 57),
	('00', 'last_read', 2, 57),
	('01', 'last_read', 2, 57),
	('02t11', 'last_read', 2, 57),
	('1', 'rows_read', 2, 57),
	('2027', 'last_read', 2, 57),
	('2027-01-02t11:34:42+00:00', 'last_read', 2, 57),
	('34', 'last_read', 2, 57),
	('42+00', 'last_read', 2, 57),
	('email', 'read_as_subject', 2, 59),
	('run34', 'last_run', 2, 57),
	(' date 2027-01-02', 'created', 2, 60),
	(' date 2027-01-02', 'created', 2, 61),
	(' date 2027-01-02', 'created', 2, 62),
	(' has schema', '', 2, 60),
	(' has tags', '', 2, 62),
	(' has type', '', 2, 60),
	(' has type', '', 2, 61),
	(' has type', '', 2, 62),
	(' in database=warehouse', '', 2, 60),
	(' in database=warehouse', '', 2, 61),
	(' in database=warehouse', '', 2, 62),
	(' in field=email', '', 2, 62),
	(' in field=id', '', 2, 61),
	(' in table=guests', '', 2, 60),
	(' in table=guests', '', 2, 61),
	(' in table=guests', '', 2, 62),
	(' type field', '', 2, 61),
	(' type field', '', 2, 62),
	(' type table', '', 2, 60),
	('bigint', 'id', 2, 60),
	('bigint', 'id', 2, 61),
	('bigint', 'type', 2, 61),
	('contact', 'tags', 2, 62),
	('email', 'field', 2, 60),
	('email', 'name', 2, 62),
	('guests', 'name', 2, 60),
	('id', 'field', 2, 60),
	('id', 'name', 2, 61),
	('table', 'type', 2, 60),
	('text', 'email', 2, 60),
	('text', 'email', 2, 62),
	('text', 'type', 2, 62),
	(' date 2027-01-02', 'created', 2, 63),
	(' in dag=dag', '', 2, 63),
	(' in task=guests', '', 2, 63),
	(' type task', '', 2, 63),
	('guests', 'name', 2, 63),
	(' has written_as_subject', '', 2, 62),
	('email', 'written_as_subject', 2, 62),
	(' date 2027-01-02', 'last_written', 2, 60),
	(' has last_run', '', 2, 60),
	(' has last_written', '', 2, 60),
	(' has rows_written', '', 2, 60),
	(' has tracked', '', 2, 61),
	(' has tracked', '', 2, 62),
	(' number rows_written bff0000000000000', '', 2, 60),
	('00', 'last_written', 2, 60),
	('01', 'last_written', 2, 60),
	('02t11', 'last_written', 2, 60),
	('1', 'rows_written', 2, 60),
	('2027', 'last_written', 2, 60),
	('2027-01-02t11:34:42+00:00', 'last_written', 2, 60),
	('34', 'last_written', 2, 60),
	('42+00', 'last_written', 2, 60),
	('true', 'tracked', 2, 61),
	('true', 'tracked', 2, 62),
	(' date 2027-01-02', 'last_read', 2, 60),
	(' has last_read', '', 2, 60),
	(' has rows_read', '', 2, 60),
	(' number rows_read bff0000000000000', '', 2, 60),
	('00', 'last_read', 2, 60),
	('01', 'last_read', 2, 60),
	('02t11', 'last_read', 2, 60),
	('1', 'rows_read', 2, 60),
	('2027', 'last_read', 2, 60),
	('2027-01-02t11:34:42+00:00', 'last_read', 2, 60),
	('34', 'last_read', 2, 60),
	('42+00', 'last_read', 2, 60),
	('run36', 'last_run', 2, 60),
	(' date 2027-01-02', 'created', 2, 64),
	(' date 2027-01-02', 'created', 2, 65),
	(' date 2027-01-02', 'created', 2, 66),
	(' has schema', '', 2, 64),
	(' has tags', '', 2, 66),
	(' has type', '', 2, 64),
	(' has type', '', 2, 65),
	(' has type', '', 2, 66),
	(' in database=warehouse', '', 2, 64),
	(' in database=warehouse', '', 2, 65),
	(' in database=warehouse', '', 2, 66),
	(' in field=email', '', 2, 66),
	(' in field=id', '', 2, 65),
	(' in table=guest_list', '', 2, 64),
	(' in table=guest_list', '', 2, 65),
	(' in table=guest_list', '', 2, 66),
	(' type field', '', 2, 65),
	(' type field', '', 2, 66),
	(' type table', '', 2, 64),
	('bigint', 'id', 2, 64),
	('bigint', 'id', 2, 65),
	('bigint', 'type', 2, 65),
	('contact', 'tags', 2, 66),
	('email', 'field', 2, 64),
	('email', 'name', 2, 66),
	('guest', 'name', 2, 64),
	('guest_list', 'name', 2, 64),
	('id', 'field', 2, 64),
	('id', 'name', 2, 65),
	('list', 'name', 2, 64),
	('table', 'type', 2, 64),
	('text', 'email', 2, 64),
	('text', 'email', 2, 66),
	('text', 'type', 2, 66),
	(' date 2027-01-02', 'created', 2, 67),
	(' in dag=dag', '', 2, 67),
	(' in task=guest_list', '', 2, 67),
	(' type task', '', 2, 67),
	('guest', 'name', 2, 67),
	('guest_list', 'name', 2, 67),
	('list', 'name', 2, 67),
	(' has written_as_subject', '', 2, 66),
	('email', 'written_as_subject', 2, 66),
	(' date 2027-01-02', 'last_written', 2, 64),
	(' has last_run', '', 2, 64),
	(' has last_written', '', 2, 64),
	(' has rows_written', '', 2, 64),
	(' has tracked', '', 2, 65),
	(' has tracked', '', 2, 66),
	(' number rows_written bff0000000000000', '', 2, 64),
	('00', 'last_written', 2, 64),
	('01', 'last_written', 2, 64),
	('02t11', 'last_written', 2, 64),
	('1', 'rows_written', 2, 64),
	('2027', 'last_written', 2, 64),
	('2027-01-02t11:34:43+00:00', 'last_written', 2, 64),
	('34', 'last_written', 2, 64),
	('43+00', 'last_written', 2, 64),
	('run37', 'last_run', 2, 64),
	('true', 'tracked', 2, 65),
	('true', 'tracked', 2, 66),
	(' date 2027-01-02', 'created', 2, 68),
	(' date 2027-01-02', 'created', 2, 69),
	(' date 2027-01-02', 'created', 2, 70),
	(' has schema', '', 2, 68),
	(' has type', '', 2, 68),
	(' has type', '', 2, 69),
	(' in dag=dag', '', 2, 70),
	(' in field=id', '', 2, 69),
	(' in service=jar:history.json', '', 2, 68),
	(' in service=jar:history.json', '', 2, 69),
	(' in task=write', '', 2, 70),
	(' type field', '', 2, 69),
	(' type service', '', 2, 68),
	(' type task', '', 2, 70),
	('history', 'name', 2, 68),
	('history.json', 'name', 2, 68),
	('id', 'field', 2, 68),
	('id', 'name', 2, 69),
	('int64', 'id', 2, 68),
	('int64', 'id', 2, 69),
	('int64', 'type', 2, 69),
	('jar', 'name', 2, 68),
	('jar:history.json', 'name', 2, 68),
	('json', 'name', 2, 68),
	('service', 'type', 2, 68),
	('write', 'name', 2, 70),
	(' date 2027-01-02', 'last_written', 2, 68),
	(' has last_run', '', 2, 68),
	(' has last_written', '', 2, 68),
	(' has rows_written', '', 2, 68),
	(' has tracked', '', 2, 69),
	(' number rows_written bff0000000000000', '', 2, 68),
	('00', 'last_written', 2, 68),
	('01', 'last_written', 2, 68),
	('02t11', 'last_written', 2, 68),
	('1', 'rows_written', 2, 68),
	('2027', 'last_written', 2, 68),
	('2027-01-02t11:34:43+00:00', 'last_written', 2, 68),
	('34', 'last_written', 2, 68),
	('43+00', 'last_written', 2, 68),
	('run42', 'last_run', 2, 68),
	('true', 'tracked', 2, 69),
	(' date 2027-01-02', 'created', 2, 71),
	(' date 2027-01-02', 'created', 2, 72),
	(' date 2027-01-02', 'created', 2, 73),
	(' date 2027-01-02', 'last_read', 2, 71),
	(' has last_read', '', 2, 71),
	(' has last_run', '', 2, 71),
	(' has schema', '', 2, 71),
	(' has type', '', 2, 71),
	(' has type', '', 2, 72),
	(' in dag=dag', '', 2, 73),
	(' in database=warehouse', '', 2, 71),
	(' in database=warehouse', '', 2, 72),
	(' in field=guest', '', 2, 72),
	(' in table=gone', '', 2, 71),
	(' in table=gone', '', 2, 72),
	(' in task=purge', '', 2, 73),
	(' type field', '', 2, 72),
	(' type table', '', 2, 71),
	(' type task', '', 2, 73),
	('00', 'last_read', 2, 71),
	('01', 'last_read', 2, 71),
	('02t11', 'last_read', 2, 71),
	('2027', 'last_read', 2, 71),
	('2027-01-02t11:34:43+00:00', 'last_read', 2, 71),
	('34', 'last_read', 2, 71),
	('43+00', 'last_read', 2, 71),
	('character', 'guest', 2, 71),
	('character', 'guest', 2, 72),
	('character', 'type', 2, 72),
	('character varying', 'guest', 2, 71),
	('character varying', 'guest', 2, 72),
	('character varying', 'type', 2, 72),
	('gone', 'name', 2, 71),
	('guest', 'field', 2, 71),
	('guest', 'name', 2, 72),
	('purge', 'name', 2, 73),
	('run46', 'last_run', 2, 71),
	('table', 'type', 2, 71),
	('varying', 'guest', 2, 71),
	('varying', 'guest', 2, 72),
	('varying', 'type', 2, 72),
	(' date 2027-01-02', 'created', 2, 78),
	(' date 2027-01-02', 'created', 2, 79),
	(' date 2027-01-02', 'created', 2, 80),
	(' date 2027-01-02', 'created', 2, 81),
	(' has schema', '', 2, 78),
	(' has type', '', 2, 78),
	(' has type', '', 2, 79),
	(' has type', '', 2, 80),
	(' in dag=dag', '', 2, 81),
	(' in database=warehouse', '', 2, 78),
	(' in database=warehouse', '', 2, 79),
	(' in database=warehouse', '', 2, 80),
	(' in field=gone', '', 2, 80),
	(' in field=id', '', 2, 79),
	(' in table=tickets', '', 2, 78),
	(' in table=tickets', '', 2, 79),
	(' in table=tickets', '', 2, 80),
	(' in task=write_tickets', '', 2, 81),
	(' type field', '', 2, 79),
	(' type field', '', 2, 80),
	(' type table', '', 2, 78),
	(' type task', '', 2, 81),
	('bigint', 'gone', 2, 78),
	('bigint', 'gone', 2, 80),
	('bigint', 'id', 2, 78),
	('bigint', 'id', 2, 79),
	('bigint', 'type', 2, 79),
	('bigint', 'type', 2, 80),
	('gone', 'field', 2, 78),
	('gone', 'name', 2, 80),
	('id', 'field', 2, 78),
	('id', 'name', 2, 79),
	('table', 'type', 2, 78),
	('tickets', 'name', 2, 78),
	('tickets', 'name', 2, 81),
	('write', 'name', 2, 81),
	('write_tickets', 'name', 2, 81),
	(' date 2027-01-02', 'last_written', 2, 78),
	(' has last_run', '', 2, 78),
	(' has last_written', '', 2, 78),
	(' has rows_written', '', 2, 78),
	(' has tracked', '', 2, 79),
	(' has tracked', '', 2, 80),
	(' number rows_written c000000000000000', '', 2, 78),
	('00', 'last_written', 2, 78),
	('01', 'last_written', 2, 78),
	('02t11', 'last_written', 2, 78),
	('2', 'rows_written', 2, 78),
	('2027', 'last_written', 2, 78),
	('2027-01-02t11:34:43+00:00', 'last_written', 2, 78),
	('34', 'last_written', 2, 78),
	('43+00', 'last_written', 2, 78),
	('run48', 'last_run', 2, 78),
	('true', 'tracked', 2, 79),
	('true', 'tracked', 2, 80),
	(' has read_as_subject', '', 2, 75),
	(' number rows_read bff0000000000000', '', 2, 74),
	('1', 'rows_read', 2, 74),
	('run49', 'last_run', 2, 74),
	('ticket', 'read_as_subject', 2, 75),
	(' date 2027-01-02', 'created', 2, 74),
	(' date 2027-01-02', 'created', 2, 75),
	(' date 2027-01-02', 'created', 2, 76),
	(' date 2027-01-02', 'created', 2, 77),
	(' has schema', '', 2, 74),
	(' has type', '', 2, 74),
	(' has type', '', 2, 75),
	(' has type', '', 2, 76),
	(' in dag=dag', '', 2, 77),
	(' in database=shop', '', 2, 74),
	(' in database=shop', '', 2, 75),
	(' in database=shop', '', 2, 76),
	(' in field=gone', '', 2, 76),
	(' in field=id', '', 2, 75),
	(' in table=tickets', '', 2, 74),
	(' in table=tickets', '', 2, 75),
	(' in table=tickets', '', 2, 76),
	(' in task=tickets', '', 2, 77),
	(' type field', '', 2, 75),
	(' type field', '', 2, 76),
	(' type table', '', 2, 74),
	(' type task', '', 2, 77),
	('gone', 'field', 2, 74),
	('gone', 'name', 2, 76),
	('id', 'field', 2, 74),
	('id', 'name', 2, 75),
	('integer', 'gone', 2, 74),
	('integer', 'gone', 2, 76),
	('integer', 'id', 2, 74),
	('integer', 'id', 2, 75),
	('integer', 'type', 2, 75),
	('integer', 'type', 2, 76),
	('table', 'type', 2, 74),
	('tickets', 'name', 2, 74),
	('tickets', 'name', 2, 77),
	(' date 2027-01-02', 'last_read', 2, 74),
	(' has last_read', '', 2, 74),
	(' has last_run', '', 2, 74),
	(' has rows_read', '', 2, 74),
	('00', 'last_read', 2, 74),
	('01', 'last_read', 2, 74),
	('02t11', 'last_read', 2, 74),
	('2027', 'last_read', 2, 74),
	('2027-01-02t11:34:43+00:00', 'last_read', 2, 74),
	('34', 'last_read', 2, 74),
	('43+00', 'last_read', 2, 74);
INSERT INTO datagovernancesystem.dgs_catalog_untraced VALUES
	(19, 'dag', 'typed', '[21, 22, 23, 24, 25]', '[3, 4, 5]');
INSERT INTO datagovernancesystem.dgs_catalog_uses VALUES
	(9, 'write', 'dag', 'customers', 'run4', -1, 'crm', 'e6c358172a44c7d40de725cfb9769177', 1798889673.701063, 7, 1),
	(14, 'write', 'dag', 'accounts', 'run5', -1, 'crm', '097bfa58dcaa85d84e1d2e843d5f5667', 1798889673.816786, 7, 1),
	(19, 'write', 'dag', 'typed', 'run6', -1, 'crm', '89550c3db68d02e88c0fb3ff8b2336dd', 1798889673.921646, 7, 1),
	(27, 'write', 'dag', 'joined', 'run7', -1, 'crm', '35a77ee0996a14acb26b1d16bb2ad299', 1798889674.029227, 7, 1),
	(31, 'write', 'dag', 'file', 'run8', -1, 'crm', '01777972b1457a6ac7bb59c05c987dca', 1798889674.530316, 7, 1),
	(36, 'write', 'dag', 'folder', 'run9', -1, 'crm', '7d2983e72c5e0d20d47873e7377e6688', 1798889674.674627, 7, 1),
	(41, 'write', 'dag', 'push', 'run10', -1, 'crm', 'cedab9b919589d928389295a092bae24', 1798889674.779867, 7, 1),
	(9, 'read', 'dag', 'copy', 'run12', -1, 'crm', '', 1798889675.059086, NULL, 1),
	(47, 'write', 'dag', 'copy', 'run12', -1, 'crm', '1d7a4c11257c74120ec4bcb4da583db3', 1798889675.069785, 7, 1),
	(2, 'check', 'dag', 'check', 'run16', -1, 'crm', '', 1798889675.489446, NULL, 1),
	(47, 'crawl', 'dag', 'task', 'registration', -1, 'crm', '', 1798889675.561148, NULL, 1),
	(47, 'check', 'dag', 'task', 'registration', -1, 'crm', '', 1798889677.002572, NULL, 1),
	(2, 'read', 'dag', 'read', 'run1', -1, 'crm', '', 1798889673.531037, 7, 0),
	(2, 'read', 'dag', 'read', 'run24', -1, 'crm', '', 1798889680.418494, 7, 1),
	(52, 'write', 'dag', 'revise', 'run25', -1, 'crm', 'd5352b621b504ed32b518991399fe781', 1798889680.499001, 6, 0),
	(52, 'write', 'dag', 'revise', 'run26', -1, 'crm', 'd5352b621b504ed32b518991399fe781', 1798889680.657182, 6, 1),
	(57, 'read', 'dag', 'read', 'run34', -1, 'crm', '', 1798889682.738428, 1, 1),
	(60, 'write', 'dag', 'guests', 'run35', -1, 'crm', 'ab38eec483ea80619486746311d9687b', 1798889682.806585, 1, 1),
	(60, 'read', 'dag', 'read', 'run36', -1, 'crm', '', 1798889682.908025, 1, 1),
	(64, 'write', 'dag', 'guest_list', 'run37', -1, 'crm', 'ccb414fb06be1ee65f053b64ce700195', 1798889682.974056, 1, 1),
	(68, 'write', 'dag', 'write', 'run42', -1, 'crm', '', 1798889683.292641, 1, 1),
	(71, 'read', 'dag', 'purge', 'run46', -1, 'crm', '', 1798889683.655262, NULL, 1),
	(78, 'write', 'dag', 'write_tickets', 'run48', -1, 'crm', 'de7d7aa81a5bf85cc10db20a79928ee4', 1798889683.857033, 2, 1),
	(74, 'read', 'dag', 'tickets', 'run47', -1, 'crm', '', 1798889683.792077, 2, 0),
	(74, 'read', 'dag', 'tickets', 'run49', -1, 'crm', '', 1798889683.954008, 1, 1);
INSERT INTO datagovernancesystem.dgs_changes VALUES
	(1, 1798889675.109087, 'test', 'loaded', 'filter', 'f', '{"criteria": [{"filterID": "f", "cardinality": 1, "type": "*", "tag": "pii", "pattern": ".+", "replacement": "x", "action": "REPLACE"}]}'),
	(2, 1798889675.257127, 'tester', 'added', 'template', 'owner', '{"differences": []}'),
	(3, 1798889675.286737, 'tester', 'configured', 'catalog', '', '{"settings": "{\"rules\": [{\"tags\": [\"contact\"], \"field\": [\"email\"], \"type\": [], \"dataset\": []}]}"}'),
	(4, 1798889675.513186, 'tester', 'changed', 'template', 'data_product', '{"differences": ["data_retention_period: added the value 100_years", "data_retention_period: deleted the value 30_days", "data_retention_period: deleted the value 90_days", "data_retention_period: deleted the value 1_year", "data_retention_period: deleted the value 2_years", "data_retention_period: deleted the value 5_years", "data_retention_period: deleted the value 7_years", "data_retention_period: deleted the value none"]}'),
	(5, 1798889677.171959, 'task ''access'' of DAG ''dag'', run ''run17''', 'changed', 'access', 'postgresql:<<warehouse>>.public.customers', '{"role": "analyst_6d8657", "granted": ["id"]}'),
	(6, 1798889677.171959, 'task ''access'' of DAG ''dag'', run ''run17''', 'changed', 'access', 'postgresql:<<warehouse>>.public.mailing', '{"role": "analyst_6d8657", "granted": ["id"]}'),
	(7, 1798889680.05374, 'test', 'accepted', 'finding', 'postgresql:<<warehouse>>.public.complaints', '{"finding": 2, "request": "25682991-a82b-4e25-991f-1e2272cfd22a", "field": "sender", "reason": "It is not what this is about", "always": true}'),
	(8, 1798889680.302474, 'counsel', 'placed', 'legal hold', '1', '{"reason": "a dispute"}'),
	(9, 1798889682.22684, 'tester', 'rechecked', 'recheck', 'all', '{"healthy": false, "found": 1, "removed": 1, "held": 0, "remaining": 0, "doubtful": 1, "kept": 0}'),
	(10, 1798889682.275307, 'task ''purge'' of DAG ''dag''', 'registered', 'purge target', 'postgresql:<<shop>>.public.leads', '{"subjects": {"email": ["email"]}}'),
	(11, 1798889682.281103, 'task ''purge'' of DAG ''dag''', 'registered', 'purge target', 's3://<<bucket>>/leads/', '{"subjects": {"email": ["email"]}}'),
	(12, 1798889682.67164, 'task ''purge'' of DAG ''dag''', 'retention set', 'purge target', 'postgresql:<<shop>>.public.logins', '{"field": "at", "seconds": 3153600000.0}'),
	(13, 1798889683.050101, 'counsel', 'placed', 'legal hold', '2', '{"reason": "a dispute"}'),
	(14, 1798889683.222797, 'counsel', 'released', 'legal hold', '2', '{"reason": "settled"}'),
	(15, 1798889683.633079, 'task ''purge'' of DAG ''dag''', 'retention ended', 'purge target', 'postgresql:<<shop>>.public.logins', '{"reason": "its DAG no longer gives it this period"}'),
	(16, 1798889684.106673, 'test', 'withdrew', 'request', 'dd0f1b3d-3f63-4f61-9f08-0df6ede062b4', '{}'),
	(17, 1798889684.109781, 'officer', 'made', 'access request', '04227f50986a4738814f08dccbcb44db', '{"subjects": 1, "kinds": ["email"], "withhold": []}'),
	(18, 1798889684.52206, 'officer', 'gathered', 'access request', '04227f50986a4738814f08dccbcb44db', '{"rows": 10, "rows_to_review": 0, "failed_stores": 0}'),
	(19, 1798889684.561663, 'task ''plan'' of DAG ''dag''', 'registered', 'purge target', 'postgresql:<<shop>>.public.visits', '{"subjects": {"email": ["email"]}}');
INSERT INTO datagovernancesystem.dgs_chunks VALUES
	(6, '86bd9e2d5e094b8aa6c37a35e9e29001', 36, 42, 3, '\xd8db1cfd2763cbc6fafdcca4f261800047dda107b82fe40887615ba9066df12d591e4555962fcb73d20b307442d80b4a331a113f0fe25988beec15feac5746ea44ce59b1034854ddf14a4fe9dbe82874a9e19b1e7ad2eac8208ef6ec0248323d1a5ed9cc7f599f215134129befbdaa5096c715dbe17850d4cf5439db4aea38646053cf7e3661d24a46ddf07dd67dba3e4b99d03e7a5ae1124eeea8fa15b50b6705b5362bb842b27e5867b7c06191da2e5ffd2f6b87f1eccc1b8065338c54663549a09d8f29b22b7396232e46ed745e12a805d03ece0c331f22f5e14b6ad1780307f1d52cf04f946be957166e6e52aa86877307a18f4712dde980f9e391533bc98b8b4a7691656f5e2c64173342fbf3faf4f83ba7e2beb85049412ddf8b3d80e63c658a2f132c79e4b8b517a9f355252c6e79833a952373d38ee2354e2dd731bfa670d16432d9e1dd080319cff5030eacca90230d9ecbb1ddb35d713aa77d8ac13b3949a11904bed9ba4b449db5e7694434f46d3d438448d7a0d9201d6585ecdc72547ea29ec7f4063ba3f5c3cee6ec673c5166eb20aeeb4e0eefbb1be90e54aa24402f47ddb88e0e124c466e56ac65168487465529a429d572454ceeb8be52c41e7c28ae744ac36758f1cb6fbe177fd00c9ac809bacb80a5673379f34c4bfa67750b7751fd5e33d6a37e9501c7469eb4c2e9279223b34fbd3c1e95aad25369d9867aca879188b7b82d693a3f16e8c37a90d8fd883d79d4da1037d802aa1bf27206ffc50c3cb10cab9883366959354b949ad63876a6d1b4351415299f3a4c5f85f2c98cdbed2bd160d576556c85f916faf6777a2f1ea214aabb9192137a1f7f68e74de82abc9c258d1910391ee375b101bf230940795733d61ba1db7c9ba6c55e1e538e4d5314827a481a1052c1fcc893eee35c126f8cd11379c3d907ee8743508d16655158e4dbd3c67d7b606905472cf074f10f9733e574f7fc694813c8f724bc1db8f9f65f03915fda39b09dbb0e6cd3988b91a87048bb9058c855f6ca7977bea7e3910b75f5f2f9daabdfcdd8e0fdc0f24fba8186f0e2efda1dc892e69660639c1d31f1fadae863dcbe7c200d3082db929589c13f3299d6bca69b735c07162f755681fb157546b43097d6b5ee962b914bf8ee4717793716bb714b68dcbb5f70e8251fd551a96623bf2e079b953bfb40e9a42abe9de8bd3fa1eb7e531af37db01d1e82588691548e4b618f365f3199e1dffb85f7fce4b22f331f2f33a2ca5f8d0626c55132f88e879bd204e6cd78f7fb63dec5bae576f0c982f5c20a219d8916a383426e432a9b9e63c8491ddb144aefc18944a7b698fa06dd4a2316c8ecb5a026d60197b581c4edc34dbbac642a2360b577a7f0ecb487c498f2c28f67ba5b665e253cd42f30a8e558ce253ca7ed2886221a96aa76d170eb93103ba368cb01fd53c55284f5782a6f32c89791535a477bc9471b1fbe893e7cc1e2374f123fdf6585e89d9ddeb6a428309bde9a820f6b183f0ea2c93dc9d01bb57ae9dde5481dac1bfbd2b8f9c20f4921abbdf47d82706ac41b5a2227f18cc41dfb004a2bbc8222b964e7e3f9a13d94e321c13f562cc6ff0e6ec8da81f27d39607c82ff4c70a71999a13746b8d024be8a44aeda2167a1', NULL, NULL),
	(7, 'f7f8abf87cf54d44a02ed1770c27bb33', 43, 49, 4, NULL, '7-d08f4b370f1f4800886779d17a5eab63.arrow.aes', '\xf7e490241b322df4588be2335ab7ad98eb012d3092a85d9ec555d3689b8f3dde81fd4d1b10cbc91266e6da4aac5e62ef5349cf0e3d28a3361d623a811aaf588328041ea475e0b103'),
	(11, '94e81b8ab7db4686932404fb646c02bc', NULL, NULL, 0, '\x35f7b76dae0ef3cd54a82d86628373178803da848e59253a8ece6e2be50a86cc609a756029ea2a56d3f4190a6c6b0fb8260820d2a05eed0baef2f5a9fc1f39d460149456e69351fb2a3c95c168d70e37b6382af3e488d592702c482fedf62ea478529cd9618056b1aa8315030be8230d24b69474866bbf0f2ecbb08090dbc4e259a9d1166054a42933b2d4fb3f38aa6d716cfbae4396a461c8858584aefb05a3c81cc5c637b8f610bb537487b8d8e7f11f1ac5b1c4c9d1d10b978c152f0a48a35702bd14ab1133db9f370c49d6282022c2ab280a0546445736962791c8764e3496cfb801721cd807e668ad6bc0228f14654f86b342b140eb43d2b5d73ae996465957405c3032b34d8976d560b1a4fc95eab31732e3817081130ad899e07274f2e9d7ec982bc801b65d7258f046f7defbf3ce6ba3048cab1b5168cb73fe8e62a8c4cbb630a367d9e661f24188c91f4abbd23697cb2f3062019b6e70fa04b3eacbca4d26a403c24e90b5299c25e6bd530ccba40eacd158e7fef75a2f953d166583f049d952b4d1c860d3acfc08755b3654ca3c280d1c576dc08433b7669b62c94a', NULL, NULL),
	(5, 'd49a7306ece548a88bc1b77649b42da3', NULL, NULL, 0, '\x3863967b42da8f0e3aa63a9f97604081a6bb7f57e909e70a42f0166e412bd04a7a1d6a2f6851ca76d8de156d95463931e2e7ea359557b4416fba9746a93f465f803db2eff6fa27f71e996a86522c59f4df9ce77f5495b4820db2ce1ce2397f6dec19cf3e3949cb26235ed6458ba9378354231fa7f698199d228f8311f41d9dd16f866f4210b63845a182c042537561b2caaf70f8d3a241219b2ddc577f0e91aa74757053eacb61e0235f8800a75dd3cb4213360ce9a1780f410e778b719e97d6285b5f4f7fee1e4aa3b6661826470b888d9e090c73ac5120994974b520b978de680c23203230633b0eb4de73e217ac65b4631c86e1d5c82e5e1352c17c0bb9b4d86371d78bcfa86f85fd98c824f4dd7159cf0b3a5440e3d83ef094a58f9b89ab2ce3df0d5c056f9202947c2ea461dc8845279228d3a5787c0701d65692e04c3e867eeea3c4666573d8c611aee65115e50414b3b81a6029e43e497841ecc7fd8ea241d510e7cab463404b1e53d9ce4f75032575d1df3e9c32e6ed95e952f4fc5e68b3b28cb8dbbc2afe692333b85cf313b35c7ac9cd823dbc2fc7a03bbea0f41d82f5b683da5cbb3f50785902f2adc7ef674442ccd6112dcb3a12a94a8b60f8982fcb9c9aa7183ea0eb7f010490ed59518743c228329bfe79abe321157234e360f338c96d5722417ca82b5b6cd57e13c8c910585ffa7a41a8bdf43488b518f2f10a926211c63b2d4daf04c1c5e93c870aa2edebf5c9625a8850d6f27d6a6a5f68', NULL, NULL),
	(9, '0775b9f1db8a4ab1a02f1ce194fb592d', NULL, NULL, 0, '\x72cd852f732a2919488402eada94d245f4536e984f3518c71f3bd4e89d86b55ae7f88e0d454f0110ed50826fd1f7a2c08ec10ef7cfdc1b41fe29de86d15359883c9debf581b4884057d0a780c0b1b4c81d1777fc431b397a6e12bc346e128ccfc7479445a316e16bfd3f3a2107d74135525efd83c8975fe0032a2343cb8d7cb5a1c19220aa256a970d338518940e3dd7be2a36062510e0d479311f637b4627914296ff79797da7f5a1641c9ab722e4107008f066c4831da157765f8e3b8707e1e6b637640a5cc0b2f6be00b694450e5499df04076cc56fa0a307c88cd2ec68d58b286f88f6579d039e3d46379a548d52b64792545a54fdcacf0ecfdbd96c67e80b7a6d01e99b612033de0d4898f3bc6e53c081fb31b6234cfe7b976f623384dd3cbe565c80477cb5b956584f283c294a310c4d9e31bf0e12fcc9ee6e931acbcad6ab6cd7f93578e532097b9dd1a8ec9b5999630e8051afdbe7516733a62916391ec5f9dcd907bff78015d4abc984085e1305da81f0001214ce4f007858cbbe31058c3c8d89098538', NULL, NULL),
	(4, 'd49a7306ece548a88bc1b77649b42da3', 29, 35, 3, '\x46be23f4290b497fc064c1c088ee7d14177b8a9387c85d11cd6eb658c64d5f8574e4d20157253f9e674bb38318bfb3970e377f56537cb9e0ef561e42e8855dc2d807e8a53cde66ef46fa351c074a12d354600eeec89259aee683456cfeba72f298170c86eaa2830488cdeb7cd1ae45ccaf549659d7c966007766fd8a9305c1fccbdd8657019d6eeb6d594f736cd56b6999f19a4a98b3f724c8aae1bc0f1cf89b9b7a21b88a1e2f5cd3a35e97115961afbdb2c9e3051eff30fddc3f5d08aab120a2877ff3811318df80027a2bef85c9f267b2ed1fcde64fb6b71aecdb33f47e1d3781b9db3b13535cce6329133266e432eb727bae36eef74f5adee6862e9c9f245d526a4a3f059d461e17020fc016ac7bd72aea7bdc9f6b808d3732df38330ff9c296ef2361557fec5d74d697ca39b1193f072acd2dbeee3168a124308d58c4897a28541b6c82b5e50fecfd8dab665d2f4b07c03515554d8c391c43798a9b7ff3545a01f4bcac38c81d5527707f0456fd36fc8383d17a5702149b29b43b4bfc21f225939cbf1d56e39fa286ec617d32251c5a42e0110d579a4b81a34a4507ebe9f24557d5b53240f956c4dc6141c266b1e0c82ddde730840c758d9e26851963ee66e91f84d0e482478d350cadd1609e68cb47432b27e42b5a2f0f5430b77d696ff59961835bae9d81bcd69e049a22331f52f0308d92bbd8c6f298cfc4ef7217fd4ff8d41090acadc90952c8f7bc175a429bf12b5d86aca7f4a44334e76be867962a5f6b4ece2ec163809f3ae25e1efdbc4276cb0849fa4b8d288139ee6a51077e81b093867003a00012a99488883cfef1d726f2fdbc97947f9e047dec0f51513bd29f6f29dc314d74ec4ac59379d56673a8e803ccc4b446748ea9a567167af9e4045b615181a4c8b2a9672d563f4632df267b31649e39c8e1caaba068d95b66c30e9f03326335aa709d9b3d9127827b285e2088e371210dda12c32a623429808f1e8da2b5f75e1f96794abfb9604acdf2c5db2c72165191ce6b6a976307077fbb655b4bd65d1e23a7ec406eacbe56f6754709d471e882eae9e21b45233ba87ab380f854df47014b61c7c328a33b233084e47a107f81a39d2b38a4211da8ec27db27d5f93dd745bba446a76e69f7ec69e68deb03098a405df1ffeadc9528158a2a853819caff592d30ae40c46de845b6e78cd7a17a208bcb03ca2aed060a0799e78232c90819d30af5c682bad43a613138701b0e02746a06a1525986aa74119238c05bd2892a2d6d380775da906d2415833c0c32f6852a21d01706baf8e74a2c4d02199336f1c0d2534c31ca8f633a51cbe73527f4b78fccea00b76de27bf6fe1e81bd095fdca18ebba08934f770a4989aeb6ae21f5bf42e81432ac2057d51770e53d78844cff6f72dc79aaef09ca2f4cb611aea6a032a700e5e4a5c26447b1276303fc295445f441149326d2df11a05cc7e20eba1a09fecae4d89b17e8e755cc9ecee5ddb7483783794627865268c0c5d40172a44b5381f5d0e9b64f27f67af23d8da25b816622f7207ee47f28bc40ea4a89e1ec869d99498b82fc53ccf73496dd7cc607fc9953b85a2f619c6e26546eccc70a97710ca53f95e86eb0d54abc95a243d06fc5de2c31e08e6494b27d06c1e', NULL, NULL),
	(10, '0f6743ae7d72449f9f9980c12d633693', 50, 56, 1, '\xdf503f4286bcae166c28daec32079c1e3ee58582c4d4269a022cc8f8ba4a7d7689cee0bc3120c3d2268f0fc303e6fb848c008aa185c26f8eb7f1591cd14e2327ced9105bb0366a61054b0f885b00b5c42b52c61a9819bc04377d2e76e00cb0c85f5207e66fba26bef1bf024620ba257aee4905c897c52764177439d40a496db4ba985a20dca067617c53071ad7b776230c7ecb259268d35105477bbb2d7961942e36b424f0f56293c1f59fec9d7ed323e4664b15be3f374f57bdcb2b7176c1f3fcbad1e79ccef4d7a438d2390a2e2a8aedbf39c53f0848b6fef38024c5ab478ef8da01bb7c46a81e2ca97f67b2d6d06f509f1c94c21d6f7cfa11577e012f31b93a3d06af4f9d017c57b53c500cf4d71f012d3d1cfb33b68a745c3f786247490488e58616273ba74b734fd63ff9edcaace0b3327bbaa47354c1e48670354c30e97d96758f3fba24055637b95d5e401119c6bd969001384bf191e3e39274380d47fa6831669c4219793a459f36711b574292abb935776a12fa5b0eafb9d5b72cfa8f6a97c0817dfdcb839b174153f03785de098140ccd65ffdb9d5d7ca28a1ea30e4c58a700d9eb557ed0791c254fb3def591700d6de2c5b4bd3c2732ed561e4d73b6d68a10bde4135ca6b0c9c8231fd1ea2363b4529aafc0784e8a3f335f9c1d51c41496501ce1a340c0aa9d4cd4fc8e9bd0f0c6843329690bfa6ce452f585768c90159a112d7c07f211367b55e5a14e3266b382b870b42123b16769c2ba5b3560a8ccca109ee66cf00fc4ec9d0c665475fe87ce3c11bcd1384fd2afd071bd068bcc17c336e0796b0b04497cfd9470f97b12065ed846994f5a60c35148fa7a9e9ffd1a924452ecf316a30486617f8b09cbcd2a7f67d961527de7d62a993fc5fc5cddd96ee2861e903a6770b342224af24cc11a56aaed73c9dd370e55dfcf0f64fa1a9ee940051c9aeec7920838824758862da1c2be9ced14e92904ad33f73b6180e244c963af4aca7aee636d52df1984235edef3114eec750dbe2acedc21a580d75158ee59beeebff09d2878b22d8eb99668c444a3ec84b4ed71db0d4c0ca05a0d2c0f232a2196ed53eb9e4ddce42db8111076a83c32c4218ab9ec0d90fa1b44f1d3ab7f356f473d3538563216382a9f6cabcf873ab64d05188baa1cd26e4849b0fae10f734399a45a11afdf56435b49b6ba8ce4c517c375842020dfb524ba636907fe5ac6ab673fbac4c4e8b952eecf955b2cbcb691ee30ff86254ac2a3e12184e13d4c7133160e0bcb21aed96445dd900005d217daadd56e17e8b9506c58f27f214e48155229094abb25233f9a0578e', NULL, NULL),
	(8, 'f3e3db7e69f64a01989b85f82d971013', NULL, NULL, 0, '\xd43f46209366e851c46abe34c47f1f5367c2cf6c70d40845e89eba8494905cd707ae6500dc21f81aebb80e69cc1a6809dbcb38a72343a59e25f898c4f91fb11f934a6109b9d74c5b1c726c99810e00442d722f4936f2770d65f289760dfc1735f4145eebeae9395bc522cc44be4a19b0b6604c7e016dc96a00ee99d8dc5d6e730691ef40e107e6f4bcf1d5c44460c1125f2801fa3665e1fe3ed209f41e19cf1a901607b3c88788afb86766141bdd1baa0b890754e65f68b21c85213c8c6e736c9fbf22386c3b023c250294a5d8092b1b56cca392a0a029854d57c00c1862fba6e439f0d055761a8317dcf5914e7390d6121ee257335b7833c669bceb5e22a2770a7c7dccb1af8733e625851538a93ff3c86e41e81aef1932dd40f5d2419126a63aa1c2a54905a525790b23f15e44fee42f6ad24c0af920a7e7b211f01b4d9de748171b7edbc54637f7391157e4317a6644a1eee78efcd966db8c75ba967730b27e7f68926e8ce6c9ee4d8ade92a38abb41e9a0e3f694baddba87b51478d7841af906f65d28ec4345', NULL, NULL),
	(12, '84c02fa87c904555ad7d53846d22d71a', NULL, NULL, 0, '\x392139515561615a014b2db48620d71f6c25f131b00775576377ea246c91144730d65acbc8e2b6ef8dae9cbab938657a076be2f0de5aa894b0d06907aa2cff3cdca5af2b85c187c9f229c0c264d9850e087019943b8e42614f19bc2d27995f9b63986ffc92a223fffc847ce392b1f6a1a3e9fe26050aeb1dc4fa0ea30128f0faed0fa32207ee18545be3beaf524625b32d9e2273f336a42464f62fe73944faa681362fbaf54822694512f4086240d89ee2e5ec4fb7acb9ad40fa9f1033aeee64a17d0f41755b8c0d2ea38076fa1790cf3e2cfaf3fcd90642710f738586fab10c9c3949a47c17c042f6a5f8e6aeae6695355a962b0d1441af593353cb9538f3205e320cf11acc0418b24afa936f3488cd5fe82cfa041f8c7d721f993d09cc082b7a44004626a963d796733a721a840fa62653edb5ec5927ec68e76cd8f8a5fdac6845cc10b327856767c0a809acd4e889383b6af65811b13c560d4257c4cc258287e191c052362b358b898d7b78b8473ec7ed705811f7274bbf640c69ec17877494ae8889745c7fbb1d772cce9c8d53b7b08d1fc50d5bf48e09fc7c183695e06f', NULL, NULL),
	(2, 'fa6ac5805e75412eb43b2881741ac449', 8, 14, 3, '\x2d37b24bd7fef3dedd0ded7e1aeb0e88a02a5431b12ba43c832aff0920fddfa40fd4d021fdde9acfbf6255c336af4f1b8b5bf9a4048444d9cf60a720fdc89f90e0689ae841f45543fa6c20828c134bad8811d04b7a4242b9dcb406632580dd7b7fcbda7e13f8719a7eb2f2668b10cd217cb098cb5d0b4699e6a57eeb0aa37bbbd5e951abbe30379cda21c1e72009ce3d151ac3ecde539ce290f6e770a581738c17334978dc24aac9c0baa5549c376595e91ea40960314fe559e53501447abefe79243fa1b1e985c8b26844f57ad835a432da996c24fd3ee1be375cf45c0ddbacf16032a117736d11d022525466370f1c640e12c4fe0a60cb096b337f13a59953a9e2e3c079dc0e7b70655a78291cfcce1e6aca3b7cecce16061de72f08f544823d1ea81f80cc11df3999f743a5ebfc4adafc8d6c3ab03f639ce7757b4c1d102ca0101bee617fa4d323ed12636c2bc6b2e4add9e44d9d7613af6010df43160ef0260d72b27c6501eaa2c848f781caec592db62c5f803a02e63bb9466f0b0304b932a1fffb15d8bb7d478e0d75954d40a8b0a221db04a4bd4b3f2cd208afcf4c6b4e43dbacc92a16c9374463db710f30bbe0c397a791cdb3015e7cd80427a5a594f5bcc49868bc9c5ccfc788965c3c46993d48ed4bd2714245d7279efc68add539e765606b64f63a9e78f54a689c7340b6ea5c280bebb2ea4a7987c3fa41043f1d27aaff303f536985bc1a2146e8d3ef3df30608347b25f8a3f71ea364659ff3274181b07e14731b165c95ed74fd6d4640cfa474378d07153972aeabe533b92d1b933eafdeda730c40dfc50b98c2fb1c7d6f51ece33c9fb08cb7a07dc29c1d7c88a221d49e42cb47b3a7b36b4fa2b212bd042919df7721aadd63ee9c6eea6cb8857fcb40b82de97f99257b86f0c9e0e777166728995436f50b8ff1e17fb3c466d060b2a02c2eaab344a51c062f52609acc53ee4897c2477e44f86b81fa85567ccb5839fd7b5a087c13565fc019dee71da46e40f23f3d6d5fe9efbcbac1b21fc4cceb26825bf538de38e934174aa2afaae26dccc1e03c4d4b9225fc3adc2a0d2d6bea6333993833181d1e7f1b1c51c2cd4eec4e878cb0d0d198292a1061925d6fd57dde2070993c1d75cbc9a15b0c6ded3b3a63c26dbdfdaae36f8329f0afc58780f9dabc6d4567632c53d066349f875d65a4240f7d8d63c1b54fb44fe461d1d462cf1b58b41fee3a69b2fd7cf16f4bfdea66fb4979ffaeca0267c684b56f65e3f2bcf27b29d549eb9786697cf7b48202d89681f40ee8000c115943d0f9bba955cf40663f9b810d93244a3c5081e759a9189db3cabbded8311bdc4a0efcf498b0a857376868b6e62af9b1a5810f2f0cf2a7313ee36e094b76bb429e89689afc4d2ad0997860a26deb0918ab6402fbeb61859229102accf529451fced135353075c060d928fbf9b4550b0175d322a7b8badffd45ffa31266335e182c9d6272fe5167694e39a881f5cf575d0d76b48da9e8990578a7464729023a16ca327e6243653e597cd8918b4b1e29e5eb5e77ec20ee8530606585e81b54b735a3fdf973f2c793d8dfe3b76a295805756d4ff6c579f86b52f4a9dabf6b2b22f684145ce4214c41fa2b33d30aee3813ca9772630a2c39753ee53502c8e6c3311a22efaa099449d728579abcfae4e92456685b300fd5c5ce809a646e9bdf948785dcdf9ff4880428db5abad21d2968a961fa9c9fee20fa22f108b3a75331e3c5c213507b14337441b6e9c3b95c2d6f4d0fb68010aaea14b690bfb609bfb7d0b331cf4d129c498ea4db234390b45e9aa2ebde3e2b7e3e395606dda677a0aa3d66234f96a5a545795f0bc31d49006618906ca394be3a68c50da0d71965767f383fc152345b1e95c37b30fc91868f64ab4f308856acc6cfe24faf8e80895642f55383678b2858697ab69df6fa66436bb7656eff67eada61ac5771b19bae9c58f1b99f1d0f0244fb0003c09bb070cccd89aec0bedefba80f96f74860786b05320e19b736fa24d7bbb859e129eab4501cb7e439b4f578b3247b939aff51a4ae0fd4125696d4de356699243add577d3aa3dc32df8dfe362385ac68575e86b7e273c4d028ea16e9027cc77a87b6bbca2563058edea64c3946314d008011beead397e98d270cf94c0ca5e141438a29f071bc5b99a72d81b722da324a6875b3757029269276dea9bb3077a6eee9f0079b95c9a14cd1ad21b3c05a3c0d434092e44889f3f1c7e9697a53d0fbd1178074afc850cca9f20e44a6696f7e8d92cc6ee8cfa50807909eb773a6423e528b5530b6399a50480dd98d016ec8342d42543601d8d7eefca0ce105b1525aa5ba8a5df1bb49e506b6033a3ebc9be1490e7d61fef5e06df1f24a340de55361bd72c163093fca656de64fa9c970574112d7ae46294e09be4be45f3d373c7cbc76d1106fe9258c6c052e91f412cc1e25b99d9eedb77326074b84c7c1a0382795a898eba0560bf7ca04fc1921d59e91a3450c90330c92a12056cb526b9078a514ce2e3b4d05f4fc206d81832e38ab52a321ccbfc24ab565ea03426ddf55fb46534759cecff02c065ed6b4807ac6adff50b9f8514bbba46a02031755bec96250e78a7daee21cc161e15fa3cca3cfe23973ebc1d78b50052ae876702a96a029baeb9cc00071c7ed2268e30c71d3832f42177a3b594fccc9de85893f9670574ea08c604c2365b19e84199533e40992b1937aed24a828b2523deb4a1061bde39b3e3c52d99cd3c0158dc49767f5a84ad5a4eed769dccc2aaae41e3bcfb3d79f9f7887bb882adfff029a00ad6685775b3e0f928de4004e3a091db70467a1e8ec97165c613c48668c2055d3b4dcf8652b0bcf724b3416273eca87bee135aae930ced04b15c335b1ef4e18f2753fc577bef56ce4a5292d5bd21b4825fd30020f72b86036415e914bc424995985c9bba269f993465f989d1bc89287f02f875de8ad129abffa3323522995a786503caaad3fb81c3cffefeaa167cd687d22ec6f41d2b4a0439d1d7beb1740f8e329d644ec3a10f9e8f77d942f9d1ab88a6cab0535ec99e66a8de5a9fdc6bc1e34abcdb7a5c5d84f89c531bba86f6f43c1f0270c13803e7c8aadbfe3269a119ce7fbcad3956666e5d5f00b9c04ada484b730a6adef3694451916fe27fee4af81bbd2fe84b6c30eb5c7cc03b55fbeeb64c89d7d7242a25c3b9969e93973e5a2419b201fc5d1e237c4d356243a58b4483ebae8f441f0dcab61faed9d7ab40107d74a95125e6bc84c5ebc0311ab2435ac873bbcbc39f2547d9ec5dad1298e2a99f92f3394f33036e71e997545d1c761c0aa011576272adcb80642d2f8dba94c0d783937c03f3044f5cc2fff3744ee2cdac4c8a5ae8969dc911829edf31ca979c3b8f7056', NULL, NULL),
	(13, 'e36ffa5b92e5496ca6372f585633e406', 57, 57, 1, '\xb631920e39d4a2d1a0cccec2977b0d779420a7ab7a6007b2565c9b43397679d1fe0cf01c715bf79c3bcdd2812c7906a1653e354e3e3e5cc53e90e1b455d92790b7aa4ddce53abbc4ea1b13ef49128c37ee15a02d2cabb0ff07f480f5806cc504b8093e491754dd949c81a8d05461df94a9269d46876a191841e482045bbc588724cc84cf157b8fdf45bf14f6aaeaa374f649b2a82092006647a9e8db6585a5922abeeda272c9f31951cd740cfe5775402838decdd9c5955e29ee123e7fce62693db22708c557f4a9456de8538b662b450c32c6b64727ada5a487791e055b788680bb2c53c4c537ba4db824c9846d4e683a2bbbba3d6394607b097f708f2abcc1430f701d339f5313455305d2b6af075aab4f253435249757', NULL, NULL),
	(14, '7fb70a2ea1e3465782a2935358626765', 58, 58, 1, '\xf22d7425e0a25a2d782ad62ea4f47fc845266c04d14d57932e8e107541cd5c5e70c78a51caf206edf801cfe6b4bae322d2f8121fa3d6b3aed9bd6537c67f8809113c5372e9aa6d68ec38d7959985167dbd0b4c2fb185c5cc31b2bf30be8e04e600dac09034cf1dc5f0c7fe21e8da11675445eca92ff1a19933342a45c0c686dc37fec579ce9a2a0324975bec740629cc292193d3aab28e2e56596c1108275df6fd7bf68dbb10816465090fa9ba99d9b4a9874bd8cbb51cadc0bc634b697e83d5012bf3a5633159a105dd89dda5afd429196405af567a8adce2197efcecf703d31e93d48bdf7211fbaafd4f1277f1bf039d19e8bedc8a45d8195b522d7c6e1e4e87e0a6cb2bb9f1860e5d4a40ed61e70e4ba36b84734302ed', NULL, NULL),
	(16, 'b56fdf6b006a41499a42a938708e5789', NULL, NULL, 0, '\xeb1eebb8d32b21269bad2a01f929aa329e9192baa4de7d0ad1080e0fc8b42a3590706f0efeecd8d91fc515318eda65300e930397fc8b876271818455eaa82d2c8f66a7059e22a743f7d2947f7ffae5fb60cc7c4d86b6b51018072a1e6bdee1b008c81d13680c70b375d28bf88b568c64ed0dac9d7a6150235ac94c63ae94292bcbf3626c0edd806af855581e9d7b7d0a42afa9f0c90104eb72a9931b694c49288f0a13ef93bbfb88d9e90ade700e0d8368063228973ff63a13d1fa05fc194fd88c65b67963edb90a4594e9bb761fbfb352540e01a74fb3e060e274c382d6939e4e83933f4fe10c72cd9e6370f111deb3fadc515a981896bffa04c545d27997a3d626b4f3951f860fe29c98bcb566b1dfa50c606c6a2704820e388194453d7737b89ba3ab62432225507f0fa04c4a83ca0c353fa6ea90513061a502ec6bb4af2a9776bc8fcf119ddb94018cbb6e85595b3f812b5899dadd288e9c01d6c268f1c65a91fde1653a133c205a027ecbe70a24c8f3b3314bd2ec6694c14eb006958728f514b2d719008e74e37a650e833aa38416fd99b13e71050f', NULL, NULL),
	(1, 'fd501c678bfb4b26b394fbda57f63a6d', 1, 7, 3, '\x9b50837f55f3f794df1beba29ac66d778083f8cfbdadc1c2aa4efefb56250d5ab750147abc4176847736ba40d90b3cf6a2847c920b874aa1a709e94d2d8e10bcb9a14200e9b5c5782b9a0fcb1dcb6578f8b227c1f4a28d625b704658c348bb23cb20bfd104c8124529454c17d17fa305329295840fe1f790fcdaf6c813ab60612cf117c0cbe709e96462081608f70719628c5bb8f43c00e5ec773e6ea8deb43a721cfea1b1ff19117fc737f3156dc593e41bb05fd8e590621193ebb98c880cc7f0da658e6c2493901be86f6077b3412ef0b8ef0cf37d649158f1d8724fe19096aaa2677bcdaac094c3c6b7cdfdf2867e45ec12e60c8dc112da9e717482e8f615455fa97c9724565c34e2c3405ebfa4b0f4adba53de847f22345706b79242911949b567f63b6f22013e617fa7f87c6959ad7e16341a8e94239c73dc58fe9893705d55d508a58fe54b7029ef6c6eafec1fad2414bdbfd612956c35fd9efbd517975a6179359cb19573977ae4342c867f668b7aae59b1e6413b54562b0ae96c5ba7fb330ff27664dfaab9563f42fc57ab4f1c09694f5f0de8932c28d75c4a89d8f84ec30759dbeddc054ebfc414ce308080e44f94418c3d913c83347506ab3817991fab4502d1c41ec57452d8bfebc6886fdbb34074bce79b8b60b5a61cac8f7e117a535ee74341f21833da2eb4462f0a017331740a20199ab9d99d1e1cd9e08822474e852e6a7d2cd74b8bbf2fb039b5cfd217ad35a5c98f3894a78eb285d9dfa8571d3c9cdeb132bf07878151c4411e8ffa1c4dea6b9592ece2fc99b7cd3b4259b835dd7db0b0e649f5993dcb4c38aec1334f76a5b8d2694630307cbcdf62c9df2b9b1730783b70e24e524d0823b40d99e5b0fa9fe416ac3bf4a6b5b46b20ebaf66d9cd331778bd6e621d9b648087bbcb9ca44775d9376e263c96abf19cfe724efbdbc9617d6e2593898b30a73d24817c42098ad718e305d98c78b60e5fbbcdd93969976b22b88a7fb4c9a2d5e60ad7bf67eea992f4e2aae6145537f9375903b9d6f1d6b2efe953640663f9912dbe7d4920760a0b821e7320a5eaa4dfe3a769bae11a3f1bea52c35b53058c2135069c44ba643eccbd44837bf9520dcbab78bcb9d9dcede780cb705da5aa82943249d12115c9632cd62da5273b6fc74fc288c94358d4bdf433c017765d25da125c5b90c6cd06979f167bbfb1010f6df680847530b719b9810d497669c31634127a397dbe902afb94031b2ae99a7403b3333fa1e51cbf8339dcb2179fbb89b2dcdfaa4947', NULL, NULL),
	(17, '0e35f8d4d6214c40a9445b028bc9e245', 60, 61, 1, '\xefd4a77e24c2054b4c45c475653b1100be7880c56fd49c81e774db4c489c96d185f9ac148cca4a638fe1dd4196b9ab78dfe21741ef89b929ea5dbb3a8e10067cb731e4ff2c3f8956b1adbf9d0165bb9a29fc7b6b43ce1e8a459fb7873ee06f71cb34edd9d4c29d999ba178a5a21950504508f38f579eb6fc6dffd8493e369ff78754650e4f4f8504b694e5380f528340b766739c93ba5055c2f5204d5e7dd76679cf9a5f61b27d728a9c824281493c31f0a19b8932ea9f3a1f8a67f047ec487741d1c89aac7b91c4e76d6a903e9950d1635ca4a85b3d45d6e370ef644de00113d9d4c47a624c6ff99ad7eaf40d2f21b5ac2ae8a2aa1c75d370ecc89359f992509f3d40db39db0a29a59bc8754d8d6602f518c916bee9c3f5f30f5fb34c770f3e83bde42ec12ba720cc606ff80ab61d0a7a0ad60cf10d10609f1dd61829edcb511b204863b43dae31dec01750759d3c2d808d37849b95add82304c68ad9bfd55ee583cc140547e439503f75f44f624972c0dfa34d054ad52745a6cfc2c945ece41311175f627276c2ca5a7b181a5bed83ecd58f8977b02e5e6748312df4f71fc9820d9ccf0ba600d1d0b7677558c174cc4a2386e9f6d82487a7f9d0e1f2aeb9c0a493cd393f06ffffb465a86e7cdc3f23e5876845c3c2433ea9239747cf78f5ec92600cc1db265ff5ac2c31dbb46c67256fd10f8834742f3761c1c529e9089af92ba5852d92281c0168cba9821f48adb48562a18178df2fa6c89a5f5dfbe890c4fb5f9c30a076e3fbdf976887a90043f4e8e0d5e5464007c9123a742dcf8612a0e58ad2ff29d974847c5a5d3d77dd96e9192cb411d53c22e99deb1ad7a0ec45eb84b50d98b9a9d141ce36865d3a3e46b5c59c59e64a41dba5a2ad59fb3fcb6e68', NULL, NULL),
	(19, '1df82576f16b4cf8ab660f92d98d26d6', NULL, NULL, 0, '\x777f532ee96d4c0c2ccfef13a3ae32c99b5579937bc536e052d0caed43629a91e7d8d0d2be88239c18ca92db93a278258a97057805c7beab98ade3092126c4059304bad084de8dec21d3242af1bcb1ea2940ea30d823b781384cccb4c1bd5c5241be579ed46dc0fc7e526d34ea7ded346ce4872a743d0d8e8c9e9e338c52516e05bffd5b90612824e7037464cb35a7dd9b2ca2c2cba1692566cc8bc5cb40340dc758c77ed257cf52f8769d87fdaee378e64d65a84f5e27a2eb2749ce2e65c6c37f65224d9e062b32c7d2e3d5997576597ee5c3aec8c16d62185ff1e113110d3746ac92fed3fec22054df96b4d9294a333d549dc213acad42769f45f81331d933d5ad372d7de8bc33e380f6d61b2f21345d79a2ffc5bb32f31bf587cad26e68c4fc9ca0f18b4516ea85d0f26f19b8c57534667f163fd6e0f90c432dd2ba23a359664b5cd651cb434f0ef3662613f5dc84668947c80b699e3471530d8abaa78c00f7aea91ae17bc06255f8536c0a7a4d35f806c708f280a72860961318bfaaca2f103499a49ce42fe891c73a22fcb85090cc10fa630a2aa7e5d4b3d1c954f994fb', NULL, NULL),
	(15, '878dbf20de3c425a8f40a3050b9f4fa7', 59, 59, 1, '\x87bc348d6df6bf5c5bc97bcb93b07ecd3baeb19f15849f9879c074094c0a5419b70d803eee00301a3bf5530902163f88764afa8160d5a672848ed68841413040e08c0c16b1d2d9af636f690b935d46419907cb425189fb84776e386f6e521f878374088c4a20ff1df0812aca9a9bb9feab843c58596676a93107c87b1c3e0d521eb28d0f190d75790a1a648b4afe6abd20ce02c80bac9445ae1cc4bb60956e93b011883d9edfd7ea645ff604ee27208542468976bd2ffff399867045fcd39b785025b3c7ba4ca67f75619cd5f8efcc52734aeff7e41ebbce1cdf7b79e1b09125c14256cf54c5207535e6834672487c28231f0be678ae24e3a0e314c3211283128ee152dc321322a5f0d0df5b928897bb72d7bc536ead9992eb6b25dadefe46beda0546e8b6ff15aa235e8df741fc1f8c06571d6cd414938d0a2e9d1f4f95f0a9b611d6ae96e2550a', NULL, NULL),
	(18, '943c2c04ca6a4ea796b61c829399f80a', 62, 62, 0, '\xea67960d9fecb76092b3649d1b5693241e39b2e586e395a627efc46d7d9547b14b24aafefa64cfbbb6a7f73bdc7b36f81fa3428241d241e5915306f175e030312b6af12e89496d875be35c473b759a1ccaee8d5e3f567ce012e976a80d708915f5bf9cbb74f56335ecafcbab90080a28a1bfeaecf030cce9426aa2fd04b027e6178be52519b71d45664324f3c1a7afc9b8b3f4c8f3a567ff17d9d051e8ee0370e68f8bdf5b8ed1401e7acd5043ee48daa81f7a6ed6c73f1f5a26471c4fb5eedc03d200b1e4403b5caa21c68f70d1329f2b55602b1a37b75f2a4d380a96260721b17e3587759c1a75c9e44dea70abf41baa358cbd2e300de74897b335844cd3df2e9a83a808a9dc9e5453d71932afccff9d719cbe438c7adcb0bce3a435370b997c3f23e6f36ae361b88e60e8ab49ea4014bb69339e81c06844e89e58c11a7fa20b83af4ed078d677a0fd1dc9c6680ecdb21648a0fe950bf1197a3fd66e86df04eb54192d08c33046481f8510cc5b19857b2015abdb8912af286b1d80d151672b8be67b282b0b15af2e72112b80e2a8849164d77316b670119c773b9278f7b80f41bc404959bd4dc0e3d5ae1d5862c757579f1e8f58101e8c04dc90810aa186e2032d5085140574b794a7324465c444b1ce91161407fa94651194b39f267cfab943592b3c71baf04f8d8126638bfc5718efed6f1fad2c1c12dd675c77cdc9c432d0efe450ae72fc43656bbd2193a0a6c5c54e8dbee6f1746d4d0d9d05c2bc6de36d9fbcfd5bacbbfcc6162796b1be937734d44815122d03d474c3a07c9ba28fbdadf2bdfd5880299b5a6a4aa79ce28ce6714c0e64f96db9d79e61cabc48d855d37dc4ffd6cce343a307e330eab61cb51e501a585d606ac2230c8a48cc7c96e749', NULL, NULL),
	(3, '56d630be2e174118bd1aa41bf515f8d9', 15, 21, 3, '\x44784da29af52ce6bc6323b6e2bcb88f2f00962611e6e38d2251f495bb3938ef8b340a621aa547ef89cf6708494602371038411b8f623e1e7414c7682fb75ec7d144ecf89cd637d1ecc1fcc751be9fe2bf56b94280e37d0d1209e46dcd7185611a3778de3a8b8a434884fb9863999e70201f6378645c4b5c3632ffe8b962b9ab2140ae03c51c7765efe190c1211ade285d94ff93cfb399f4aa8a8d36d5af5cc0fcd1c0dac21b4026ee76c3fb5c64d120cfa924355c956978d7e96cd7bd74a330dac269cd24948f9ffa332ae182d952a56fe3e8a438f527322b3d435a2e1e8a834585255b1c1d096ea01543010aab84ac83fa56a695cd05f1ef5daaf57f438a3569ff99395934b0d7781bd0cf2f97787ca002593693b0ae7cc8fb563375b28a93223d90ac31e9d4e80d4b3d908b8fcec67c2cc409a994d40298a438ec3486ce150f9d8fcb5311587c0031fe76e7486d9aebbab2b7c5c3b8ca7fdc95f7ee53b8046febc43d4dba40fe5ee736d453bf63caa241b275f96a6a30b8056dd5f89e2328652e47d250a931d7b56467bfdd1fabafd3412c6cac1e632e80eeeea92cc9c076334cf3e2f3bbc873cf90796cc6c93d169f3a29143cb921a0302c83229ac1b4b935b442ffcf858e56b59e2ce4e0c275abb10369744b5da4c1f7d173deddb4b9006059da74ee3081172d0872149513a494a9f2287a1cdbd59caccfacf5a596cb80672d5c644af1643785af7db2893570745b96b4cf4437461748d4185911d185ea440ffbadeeaff69ab890765586186bed8bac1949e08c76d54bbd458f739c4a2bffefbbfc1b238700db26161d21c7a93b9d3410b66e3bbfb597cf77c3024ff458903baf9a754eea7267108e52e154e4462405f41aacb71983494b27c3c65ec72de983da5903bdc34c5e609c16958c475d66faec757f4141507a72b76a5b7402ffb9a5a1fc11decb64c0227c7ee3c180e784cd974f8624c591dd99db0e53862aa16f46ba41edc7e314790202c98d678a0327d46770445daa874b1f139a3c58a2046d7b79eb058988f2448160a749ea6ce688b5eded262104fd7d7f5d13c4b172f41bf8320d0a0d45f8e31a4cfa8e1ce06c33e87c256c31f238f347bb5d48c7997efb9e3d5fd7949542f09fa8a31689558e', NULL, NULL);
INSERT INTO datagovernancesystem.dgs_contexts VALUES
	('crm', 60, 'dag');
INSERT INTO datagovernancesystem.dgs_doubtful_parents VALUES
	(58, 57, false);
INSERT INTO datagovernancesystem.dgs_doubts VALUES
	(9, 4283482950093869277, 24, 'differs', false);
INSERT INTO datagovernancesystem.dgs_edges VALUES
	(2, 0, 0, NULL, '\x10091002110a1103120b1204130c1305140d1406150e1507'),
	(3, 0, 0, NULL, '\x1702180319041a051b061c07'),
	(5, 0, 0, NULL, '\x251e261f2720282129222a23'),
	(6, 0, 0, NULL, '\x2c022d032e042f0530063107'),
	(1, 0, 0, NULL, '\x09020a030b040c050d060e07'),
	(4, 0, 0, NULL, '\x1e021f032004210522062307'),
	(7, 0, 0, 57, '\x3a39');
INSERT INTO datagovernancesystem.dgs_export_groups VALUES
	(1, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x60dc0b6172929a29bcb71fe2c3ce114393fc65a7b401021820d0f0fd09a331232edeb20dc651e5bd31343846d989c212703c1a90b85e6d5979f3badbda3141fa0dd395398e7d5dbe83a9c7fe9a65297390ed12f644851f08e304389e055d891cd357d121a0633ff15c5e95299dafd9e964f7653ef7a3bfc0ba54d416c8d0202f976ba6bc741bf33ed36308297826240fc0cea878776ccf4860be3434e2fc8bf96ad41cceaf1912e7544aab88a6b0f963de1fca3e64067400fafe0c4795f1a5d1b8b32abdebdeb946c5631c20e4118bcd0f14025c0f42ef53ef2fcd0dcd85f78822042742dadcb1e85369d9601b69624759d117c4908ac4fd952288141e5f8aa66625adef8ffed48aab158fb4a00b5731db0e5324de95f6b613833446b632f1a328643a1ea71c82c0'),
	(2, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x72a80848c825566c783bd1935430cb6cef28e65c29f33d9147eaab1347294f940740f34604608f0f9a5af520948ef7e01da657acfc55374d735d6d8e73f982a087a1a3828e3430d16e9e8366e42067530543f4ac0e97b0503d738f34d1ddc62652031f4bd792df7333d2c42c05bdc4a6040a5886489e61e4c77acd9f46cf026c8cef7b03b942d2f057a149b671eadce75b441092d3005d38d2914b4f27d13782fe88b8f2430a57e513c1c5917e18e0f8a118f4b132f01a413904644284fa57a5d2f7b70b06b05305198e7299a4a248a2a1d22f101a5073dc1714aa902c49fc6ad88d0a0950699719a2afa305d0c8bfb87ef53b18666ad6c482ee22ab8d29ef77ba03c6c81791e678c893f9c04b37a907a046a25c3e8761188c4bc033b50e23f855e0483e35cb88056368449b3650290e20d45f1f1b88959c30d1d3fa3d63f88d444fc860d7ec96d24b3af8a6963b29c13f1e8460e026a739b7c9ab1f9505b81686a4d7472dd49bc3ea2aa1b0a1d6a7fda0f7821b7513cd3d8093607640ff593eb559f5637b12de2f6ee59ba26cce054eeb585703f85609c91cb6cbd9555ec879af4bfd123336f8c6'),
	(3, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x6840e48dd699a32a05d5aefcd501183b7281e122553a1bf293949e3cad106120e36b9b1440abeed69a114eadee8163b20652cf0991f8d6bf3e1598f625e0af0bb5288b5686063bbed7dbecf4d004e75a4d04d2bacfb1e4d7f1396965294655fe3d4781251c3c59bb4d55d6af56c38940eed801de9d3732d32e8600b8643d2c57c6040b754209be00bce164b471034673c81c350e2e6dd4380461d302602934e7275df3c2bd580c58dc6031cba2ecf232761b21c2c880edd3351d54171d32cd07b3c159171e981f98200389a0709f615f7ed8bbdd84678b06783604dd830f439794f8fb76d2f06ff5491d0ede3a748fbfe79404cd2b1eefb304a695b9c3dee239883fa95c93627977a3a7d58d302bf26a4c836f1a1b654568601667c909e1a38d2162f3dfef80a86b925283804b5f0a98b1f4c26183d8661a7045ad7243aaa965afe1f00f00b89110c99b735a8713c3b751f7c38c073e784443853344bdbe15315e2795098d2b3c28457da3e61777f61f69788ce1edae31f68cb3a0549396d4d3a244bfd525c506986640b7acb7b46be2e8cd2b21edf0f0fa59fa7024da2071d79f2fcc07215f19a5'),
	(4, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x0507a7357d190ad6c79988fd323bc386a73f5989ddbdfef832644c62d375674ddce2fa58409196c0cbd9b1bcb49efbdd3a8c28bd3e5d82d2f101a458dd0407d1f30db379c6d95d81c50271c5630f787473528e9d4e813c8049427d4b35c9af29613ad47bda52b7773940f65919edef5f738960a996c2092d32922a00a4d5b9e5300e4fabe3f2e8351590a6689766988d63eba3021018615eef3ab4bee48ee590504dbdbf492ae47bad4364a963938e0d9c6100706273f74b2103d62ddb45b481c7bd01c2cea756d6bb83a4b0339234f826663c63cb5ecadfe689423e44e54dd932ff5bba9bfff67965d4e8dc291975f1f775b83ef2284263251670929840814e34ac3c5b25bb5ef27ecb2485a481a0fff08ecfcabc12dc032b2b08c042830fc419f0d157d95f238f91884692e0c138fb3823b61bc7658960962bc0b9b3507093c363313578f48b28f031a53356dbecf6d05c750adb571604ef00506c28101ff6712a5b698c8f96f550fe6de871e2703ba3b5854306a329fe55dcf6f484ddce3ae3fbaf9a4678017242aee6a20db7f32eb191f80efc0c12dba20ec6fdc6e9d1e6afe66c37d666c513'),
	(5, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\xbf4d3d41ce3db41d936b5840c2b22380bfd1665d45ad3ff7b4569ec5afa5c48bf53d3587d5dc6a8bc25fea9a1eb3cd20bf1dcc7698e233772600d268da27590de0b8a55f472f2946fbd279fdc9e399af84029fa85cbabd9c00b3607dbb273ea78744ddd86de7e398628485f113302fe5252ef07e65921688a812e68b6927c34535f9e35847e4be5802c15cc629d9f39646fb326593cb75f8c4a480d8527d093c81c695571c29392a6942c0429d67b9248988f06d16cbad0e4db99af13533fe938405e18f51fb9381ec1b2da7c525c98fc0b68b5fa6a7004539cd50ce0d980f9540092c901725ce73754a67aa8300aa29c34dddc4f7e134cdde98ed65409d592c33d9c5af49627f0679f48a4ff2acba4c5a78051777f83d1a4a124f0d6884b67fbfd59552ea83237d19184fd032cfc23640314564b17b962d299676479cc7ead981651153ce0ad8736175a5a64beae24dddde08838da4729fd272cabd27a8008799c36cd9063668906116322e2be458ebdbd1fa3be6a9bde646952160495944d956fe4005a7957bc101ab4ea910be5f8ff97ad220fc8e8bbd1afc1dbaee8c5958d2937a43c5a61836'),
	(6, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x142796f158cd2b5a8746ccaeebc0ed9e5f387144a176eff4a3e4797276a20c2d7ecef495e4cb7a13428373dc227a10572ec411018e71543a36ae823d6874d583bdd15e3fc3a0749fdfaad064199e48e484a388c431258d8d20c1770cee71219e2d926c383bbe67152103de4c4f490e17872d587774845a7c419699d492ab613e78639d81458e7cfaa261c3dc9e36cb9fd2e396940309ba651d4e5bfcbce3db953bfeed606c879ad3c349c8e5f6092ad66a355a6eb2a0df7c3c72075b7631afd2c4091ce227c8881322d600d9b1bda9b80d98be4413cca51e7b0ce6cc6e2e9dffac6fde2d0e7d217e4dd920ae2dd820ed98101f28190a334c2b40d27972450f222be0ef2df1e84e1a51d29cd81b2c1970daf4fff6ac7752c4b7959d8a8a8e819557c86b28fea96b1d'),
	(7, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x6a498e4ab042db77995b5c1574423bf08cb265a71c8e1c37a67a33f0b583168638bab5755fbbabac412ef45872fe34d8c171881535c1e2ecde18b10808d01b71d6a70c8a242d8352a5bca61e3c57e161cb0e1d5515a156e91fdab907683b3937fec34304d968e502630fc99047ac831d27299da1719aeedae64ff634009ebc4e9d579514051a0ac610b65f6fffc2f7a60ca262799c4ef3d9754ed0fe0b19747107c5c56b1a7e7d10534d61ca5cae3be3f6c3d6a4746f559fe2a45b3d9696fbc3e305eacd72736d99b84c8952be95b2e60b6fb1fe9e25cfc3c2de8f3d59e6049690ec6c59fe1ae53ea43b5bdfe80899c79f37fddc98629c0dd26c9b4771967483d0c78bd3d3d4a1eaed834946f7b47f5d00bdd8dc0eba5e9a4b9e767be6310119cb02c0159c6ef7443d32f17886abff976a4ef0e47a28bcd0fe96452d16da43b390b895bc0afa3efd58fb0901b6e1275247cd98736a536ccacfeec7ddb56a2fe217827886bfc7898bec2e1cc14c326d56804ca77bf4965043c952152b924701072b57dd10d5e8e5c2798476de4d1b9a86649b108828726651ff10bf37fc3b616e2791d802b52df1d0'),
	(8, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x0bb618ea2f4f0a675dc97e11c2d1765f5983de5c73ccc80ac9fd7448e3e4a112d57d4ceee316790898947889ed298e0255ec47b139d57a3b706d0d22765507ab3c66a42fe9bc711bae71e3c5d8abd99d5314193f9d7034428b72fccd73d32c0a86a9be76f594ca8b54ec651fc6b6418ea2047ddffb660846df7f8d4001381f4ca0d7452af48d71c979b74652b12f535bf6b3137958dd55ad29d143381755aa63dbd9d3d8c94062536e80fbf5105078974fa3f4c3f803cfb2f1ec16ff351fe7134b0c2a3ed4bd3bdda3bacb0e1988be7e7268e7f97d3304d0e3f7e556a243d7738023443884bc1f8c9dd175c938ae9dffc58f022a4a40389e06b9451f9ebe56d25c7b54f7d77c3efa1c1e46ec2e81ddf15417571e9838bb2d74ba8b6e82b66da8118dc8f4f0d3031c7cbb04652805601f822242bf669756991e4853327489bd3389371b719a376bb1313737dfc882538294c1feda983d54c3f7aa953ead06a8eff24a383e76c716d68faafc5f0e4d733446be81a00c2d976aa0a5c6510805ee43e5b6e14149d1401532cb7a9b4fcbe32fa47815827353615eb98cc6b60bd66fcceab47d8f9c8cb6e4'),
	(9, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\x261b64b341efe21e3528ac73b13a14648128a8b844e349d099326ae0e46bb462b86ad512b762440788b85668cb3c13ed1a39479ddc1cbed9d18ea7a28f01bdc6f74903bd94f7e4b46da10e08452f999cad0e664f1e3f8a302e05a62f0d2c7e74483b49303ef969e5e2397880efa9c6cc42bc65bc0aac8c683fa18e456a1c9389ceff10a2bca7f4801f1d4fd98c2ebea6846e5e2959cad582ac209cc41b44b942733d9515c97342de90f24c8f0db4dc174ece75e757260384e467d5b2623f1aef3b75a9eedf4fd2bbf3ba61661d2bbe1e33eb66a4bd1ce92f41878ccc8b9dc94965fa8923e825e484d4d0a008a6932fee07cc2e8575755abaf237cccfb22c20f2c373195895da524e56f458850ff0c6629219cf3748c276949ecce63f40af769cfdd4992d7d57dc72'),
	(10, '04227f50986a4738814f08dccbcb44db', 'own', 'included', '[]', 1, '\xee26d66b196014cc80696e21bb0f741c4662c7a91c2f8a8738e7fa2b5c981c48196be36378f9a2518c8795f7c5f5d335be4ac3d4f0eabcfd10ed70eceedeed064c99e6beb5a895d4e6aadaa58c872eb4ef52f3d0ee90bebbe3236149002bc1522bf0dcae646c95ad29665cd057dd506a91adb188a45d58fc44828dc8ef54b2af9f097310b62f5ea344990632e3a724610a622e47141426eac33814c27ab644435568114da40c922e9f78f73b8f422aa622dd2521ec964840d03f94bbb0bb5f4409eff9617adca874eaf8c8bfbe3f9fb351fa2921a11f0ecd2ee6a1c98493790d30a44ec647b8f737aeba2d4305a13d27111de570ddaf2738544ecdb26f97ac0fbf43a1f694c0ba5f61e789fae9c7f2cafc5dca4a098640cc0c890ab53ad24385d12ba0e9c0923e3b');
INSERT INTO datagovernancesystem.dgs_export_pages VALUES
	(1, 1, 1, '\x0bf9dc4e50115fe1315d979b78f7c3596a020af2d3d5265ddf249ceb39d751b4d76ccd0a42bd6b969dccde76c94094efebebe814a5e2304e3bf6ca305243830179ac4d58'),
	(2, 1, 1, '\xf147481381f8b6dd2f824553bc03d2026d026598c739807a34ab034aeec3ad65bba2c537ec64eea631ac573dc92d7e7727a040f42f48c6b888a5dc248252e9bf219c3826aba497862939a11d7557d67ebc329f451fc5b758'),
	(3, 1, 1, '\x4a96e34fb10c8a976fab6201316a99bdd5a558d4b61b27f57b51df342391cbd5da89bacc49909c4bc2507efa2d984d3e1423e315642e42656b245bfac052a811028f62086d9abdc823d498a971055aeda85f85d16595736f'),
	(4, 1, 1, '\xba67d1d2f18ae7cb163f17bed47991d963eaad78cb39ec59f8cdd1568619bd702d10eb9f9b9f447fc1c79566819a75fe'),
	(5, 1, 1, '\x1cf2525087d460e9bb0326b15878b1148cdd3ae40f06012b2fcb7f12c43b877776ab9dacec60d3129ef98f718e6096c71296edf8bc9d7b503ffdf3803b6a790f8ca0d8d8b22edbf56db15e'),
	(6, 1, 1, '\xe063b9bc7a42645fdd68bca1b125c63939470d0b5315e3f326b78229aae83fcef03210697e976bc850a8cc597200373f0f9d591625c67dc403b3ae86fe42eeb5c251b1897bdd9c5fc2270ca61934b8e33dc53620b3eae540'),
	(7, 1, 1, '\x64b91497e10b88cf369a179d28fdb725550d93992c918f01916084d2552ae7197c4270c78bcab2eaf5e7ca3a67a1f3808650df43888a5df9760cbe22a834cbadb7a397eb38904aee45cb89ab057c78ae49bf7b050eb8865f24cede7fbf735fe2284dd6bcc08f0147f251d0ad12416585bd44bf761b60305d39413a8fd9d559f50af7d13f6e046aabaaad641d1f3a834301c527583922a7afbddc0196a2507ddf86383520efb012194540f4137ea9c64a56'),
	(8, 1, 1, '\xb6d1b265793110629c2bf296a82bb7b607740de8e204ba93257e0600de780de42342086325db268618962068e34238b518afdaff1ded8faf954b6eb3aaf1eacfc9581e67bbc73c64d4c1c37ad9020bae94e0cfa93da782ae'),
	(9, 1, 1, '\x6a5466297bfa55df40793429e7d3ae0085e14d77f0b694cff534ba0f80e6323ac58778e86cdf34686a51ce47487f3f1f00e9bbd0b6e6e5ac88ffc27eb0cc37f4d3bef04c'),
	(10, 1, 1, '\x5a4cd472a9ef7267bfa73d8df938f8bfb6a59d7cbf7228dd07546af01720f43a716def991463156de6f7809200b77fcd41d265235a18be3bcf623823cd0d2022972c58ffdae9e5e6ae1db89280bdbb8c6406722507055f31be9b');
INSERT INTO datagovernancesystem.dgs_export_subjects VALUES
	('04227f50986a4738814f08dccbcb44db', 'aee16946-0980-d20a-e983-743da0c4350d', true),
	('04227f50986a4738814f08dccbcb44db', 'b26456c0-9d8b-c23c-b344-f2acef834f5e', true);
INSERT INTO datagovernancesystem.dgs_exports VALUES
	('04227f50986a4738814f08dccbcb44db', NULL, NULL, 'officer', '2027-02-02', 'ready', '["email"]', '[]', 1798889684.109781, 30, 1, 1, 10, 0, 0, 1798889684.52206, 1801481684.52206, NULL, '\x3c8cc5e97bd3c8b30822584e379c81ef960b7f7b727a8c9215edeae617d92e1efa1b329304538a5498b0156d54384a51d520ac2ab7379d3741e00c76bf308365dd81d77a1cf5e57225b8847d611423f8da4d10b6c48073d73b4ac614a092dd90c29bc9bc4e51b931ca6a5d4aa1c16dfcc0636fc08448d39efecc24ecc4209a0385c4a1ceb7efa07a6ad4642a9fe4180c76d23af4fad7c22ef2be733371c6a7602c7c876b8ed2baf4', '\xbbb3800c47c8ff4d5e82ad4d949e9f824cc651c92fc884fe60f4bd36b45fb653955f5d4f749f9e7d97a1bf73fa0bd9a9b79e8cce18da85024b21d76bc65010f0d05a64d1a039ac2b45dd41ce81f79e4ea6d5c4824f71f52f9b53cd62a0a9be9a94afbfe65bfbb2e6ef08cbfac4a77cc39cf7a6ab3b78fe24e043b2b79c0abd506d88461c4aead2194a557852ee6d3a52664f9fcac1e1777f4d5454b36454fde75677361337e70003a813145153e112cffb6c0815778bb0e417ac4ea19da1e47529820e1e60c0a66782e484ca9ac208ee83cbb419ca094c3cb0782d2d587980efc1a0279d4b04457147ab2d599f7151817af43716cb9f288505c1daa0bade9c06663435f1f689d1438eda4a4fbd9b62ce630c9262102ff23095a6c114b97fe8252ccaf5e2b75f19fe5eafa5c1a7a84a0411fc20e97ab1870cdce4b31ac44db538e8b2a997861d2a4dd0a42f6bbb41bb647434fd6ae1571cb5d7ca16edff34d8f1df8f506a3d3ca2dc7ed97c48b4c68b9e649facceb0208a463226696e27411b598a3070af7b290969d65b05839c5cffe32d8438336a0c8bc7edb9ef4bf899a6bf7c45c3d8c58e8716', NULL);
INSERT INTO datagovernancesystem.dgs_filters VALUES
	('f', '[{"filterID": "f", "cardinality": 1, "type": "*", "tag": "pii", "pattern": ".+", "replacement": "x", "action": "REPLACE"}]');
INSERT INTO datagovernancesystem.dgs_findings VALUES
	(1, '25682991-a82b-4e25-991f-1e2272cfd22a', 'postgresql:<<warehouse>>', 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'accounts', 'id', NULL, NULL, NULL, 'customer', 'whole', 'blanked', 1, '[]', '{"conn_id":"warehouse","table":"\"public\".\"accounts\""}', '', 1798889679.037546),
	(2, '25682991-a82b-4e25-991f-1e2272cfd22a', 'postgresql:<<warehouse>>', 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'complaints', 'sender', 'test', 1798889680.05374, 'It is not what this is about', 'email', 'whole', 'accepted', 1, '[]', '{"conn_id":"warehouse","table":"\"public\".\"complaints\""}', '', 1798889679.037546);
INSERT INTO datagovernancesystem.dgs_frontier VALUES
	(5, 'dd937d89-d51d-48a0-9fbb-6422150c30e5');
INSERT INTO datagovernancesystem.dgs_gone_keys VALUES
	('8a43f7c65fdf491ebfa46ee724e7ed98', 1806665683.989254, '\xcc64fc3caa3858ab000000000000f07f');
INSERT INTO datagovernancesystem.dgs_guarded VALUES
	(11),
	(12),
	(18);
INSERT INTO datagovernancesystem.dgs_held VALUES
	(4, 1),
	(11, 1),
	(18, 1),
	(25, 1),
	(32, 1),
	(46, 1),
	(39, 1),
	(53, 1);
INSERT INTO datagovernancesystem.dgs_held_resources VALUES
	(1, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'people', NULL);
INSERT INTO datagovernancesystem.dgs_held_subjects VALUES
	('2137a5d1-bde9-901c-e5e5-db2c98be99e4', 1, 'named', NULL),
	('22bc1ea1-97d9-ba0e-9777-3a60c4ccca67', 1, 'linked', NULL);
INSERT INTO datagovernancesystem.dgs_history VALUES
	(1, 1798889673.549599, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run1', 'read', -1, 1, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(2, 1798889673.612616, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run2', 'transform', -1, NULL, NULL, NULL, 8, 14, 7, NULL, '7', 1, 7, NULL),
	(3, 1798889673.649938, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run3', 'transform', -1, NULL, NULL, NULL, 15, 21, 7, NULL, '[[8,1],[9,2],[10,3],[11,4],[12,5],[13,6],[14,7]]', 1, 14, NULL),
	(4, 1798889673.764345, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run4', 'customers', -1, 2, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(5, 1798889673.867301, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run5', 'accounts', -1, 3, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(6, 1798889673.972807, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run6', 'typed', -1, 4, NULL, NULL, 8, 14, 7, NULL, NULL, NULL, NULL, NULL),
	(7, 1798889674.073625, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run7', 'joined', -1, 5, NULL, NULL, 15, 21, 7, NULL, NULL, NULL, NULL, NULL),
	(8, 1798889674.615099, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run8', 'file', -1, 6, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(9, 1798889674.755179, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run9', 'folder', -1, 7, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(10, 1798889674.80926, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run10', 'push', -1, 8, NULL, NULL, 1, 7, 7, NULL, NULL, NULL, NULL, NULL),
	(11, 1798889674.999061, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run12', 'copy', -1, NULL, NULL, NULL, 22, 28, 7, NULL, '21', 1, 7, NULL),
	(12, 1798889675.013714, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run12', 'copy', -1, 9, NULL, NULL, 22, 28, 7, NULL, NULL, NULL, NULL, NULL),
	(13, 1798889675.135895, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run13', 'filter', -1, NULL, NULL, NULL, 29, 35, 7, NULL, '28', 1, 7, NULL),
	(14, 1798889675.166786, 'RECEIVED', 'received', 'crm', 'partner', 'airflow', 'dag', 'run14', 'receive', -1, NULL, NULL, NULL, 36, 42, 7, NULL, '7', 29, 35, NULL),
	(15, 1798889675.217199, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run1', 'to_objects', -1, NULL, NULL, NULL, 43, 49, 7, NULL, '42', 1, 7, NULL),
	(16, 1798889677.224838, 'REVOKED', 'erased', 'crm', 'airflow', NULL, 'dag', 'run18', 'hook', -1, NULL, '25682991-a82b-4e25-991f-1e2272cfd22a', NULL, 1, 43, 6, '[1,8,15,22,29,43]', NULL, NULL, NULL, NULL),
	(17, 1798889677.224838, 'REVOKED', 'erased', 'crm', 'partner', NULL, 'dag', 'run18', 'hook', -1, NULL, '25682991-a82b-4e25-991f-1e2272cfd22a', NULL, 36, 36, 1, NULL, NULL, NULL, NULL, NULL),
	(18, 1798889677.439612, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run19', 'remove', -1, NULL, NULL, NULL, 29, 43, 2, '[29,43]', NULL, NULL, NULL, NULL),
	(19, 1798889677.439612, 'DELETED', 'verified', 'crm', 'partner', NULL, 'dag', 'run19', 'remove', -1, NULL, NULL, NULL, 36, 36, 1, NULL, NULL, NULL, NULL, NULL),
	(20, 1798889677.494469, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run19', 'remove', -1, 8, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(21, 1798889677.672454, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 6, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(22, 1798889677.810113, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 7, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(23, 1798889677.973555, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 2, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(24, 1798889678.018044, NULL, 'blanked', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 3, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(25, 1798889678.044787, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 3, NULL, NULL, 1, 1, 1, NULL, NULL, NULL, NULL, NULL),
	(26, 1798889678.099759, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 4, NULL, NULL, 8, 8, 1, NULL, NULL, NULL, NULL, NULL),
	(27, 1798889678.108691, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 4, NULL, NULL, 8, 8, 1, NULL, NULL, NULL, NULL, NULL),
	(28, 1798889678.14369, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 5, NULL, NULL, 15, 15, 1, NULL, NULL, NULL, NULL, NULL),
	(29, 1798889678.151983, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 5, NULL, NULL, 15, 15, 1, NULL, NULL, NULL, NULL, NULL),
	(30, 1798889678.187858, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 9, NULL, NULL, 22, 22, 1, NULL, NULL, NULL, NULL, NULL),
	(31, 1798889678.196239, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run20', 'delete', -1, 9, NULL, NULL, 22, 22, 1, NULL, NULL, NULL, NULL, NULL),
	(32, 1798889680.429928, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run24', 'read', -1, 1, NULL, NULL, 50, 56, 7, NULL, NULL, NULL, NULL, NULL),
	(33, 1798889680.429928, 'REVOKED', 'suppressed', 'crm', 'airflow', NULL, 'dag', 'run24', 'read', -1, NULL, NULL, NULL, 50, 50, 1, NULL, NULL, NULL, NULL, NULL),
	(34, 1798889680.597095, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run25', 'revise', -1, 10, NULL, NULL, 51, 56, 6, NULL, NULL, NULL, NULL, NULL),
	(35, 1798889680.76634, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run26', 'revise', -1, 10, NULL, NULL, 51, 56, 6, NULL, NULL, NULL, NULL, NULL),
	(36, 1798889680.76634, NULL, 'superseded', 'crm', 'airflow', NULL, 'dag', 'run26', 'revise', -1, 10, NULL, NULL, 51, 56, 6, NULL, NULL, NULL, NULL, NULL),
	(37, 1798889680.864721, 'REVOKED', 'erased', 'crm', 'airflow', NULL, 'dag', 'run27', 'hook', -1, NULL, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', NULL, 3, 52, 7, '[3,10,17,24,31,45,52]', NULL, NULL, NULL, NULL),
	(38, 1798889680.864721, 'REVOKED', 'erased', 'crm', 'partner', NULL, 'dag', 'run27', 'hook', -1, NULL, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', NULL, 38, 38, 1, NULL, NULL, NULL, NULL, NULL),
	(39, 1798889680.917872, 'REVOKED', 'erased', 'crm', 'airflow', NULL, 'dag', 'run28', 'hook', -1, NULL, '459c5e45-8ef7-43fd-b1a2-41779811a729', NULL, 4, 53, 7, '[4,11,18,25,32,46,53]', NULL, NULL, NULL, NULL),
	(40, 1798889680.917872, 'REVOKED', 'erased', 'crm', 'partner', NULL, 'dag', 'run28', 'hook', -1, NULL, '459c5e45-8ef7-43fd-b1a2-41779811a729', NULL, 39, 39, 1, NULL, NULL, NULL, NULL, NULL),
	(41, 1798889681.145474, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run29', 'remove', -1, NULL, NULL, NULL, 31, 50, 3, '[31,45,50]', NULL, NULL, NULL, NULL),
	(42, 1798889681.145474, 'DELETED', 'verified', 'crm', 'partner', NULL, 'dag', 'run29', 'remove', -1, NULL, NULL, NULL, 38, 38, 1, NULL, NULL, NULL, NULL, NULL),
	(43, 1798889681.201478, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run29', 'remove', -1, 8, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(44, 1798889681.434081, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 6, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(45, 1798889681.570719, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 7, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(46, 1798889681.672425, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 2, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(47, 1798889681.712833, NULL, 'blanked', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 3, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(48, 1798889681.721293, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 3, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(49, 1798889681.771758, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 4, NULL, NULL, 10, 10, 1, NULL, NULL, NULL, NULL, NULL),
	(50, 1798889681.780314, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 4, NULL, NULL, 10, 10, 1, NULL, NULL, NULL, NULL, NULL),
	(51, 1798889681.816851, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 5, NULL, NULL, 17, 17, 1, NULL, NULL, NULL, NULL, NULL),
	(52, 1798889681.825316, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 5, NULL, NULL, 17, 17, 1, NULL, NULL, NULL, NULL, NULL),
	(53, 1798889681.863783, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 9, NULL, NULL, 24, 24, 1, NULL, NULL, NULL, NULL, NULL),
	(54, 1798889681.872821, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 9, NULL, NULL, 24, 24, 1, NULL, NULL, NULL, NULL, NULL),
	(55, 1798889681.912076, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 10, NULL, NULL, 52, 52, 1, NULL, NULL, NULL, NULL, NULL),
	(56, 1798889681.920803, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run30', 'delete', -1, 10, NULL, NULL, 52, 52, 1, NULL, NULL, NULL, NULL, NULL),
	(57, 1798889681.969579, 'REVOKED', 'restored', 'crm', 'airflow', NULL, 'dag', 'run31', 'recheck', -1, 2, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(58, 1798889682.209209, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run31', 'recheck', -1, 2, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(60, 1798889682.752809, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run34', 'read', -1, 14, NULL, NULL, 57, 57, 1, NULL, NULL, NULL, NULL, NULL),
	(62, 1798889682.915978, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run36', 'read', -1, 15, NULL, NULL, 58, 58, 1, NULL, '1', 57, 57, NULL),
	(67, 1798889683.356131, 'REVOKED', 'revoked', 'crm', 'airflow', NULL, 'dag', 'run44', 'hook', -1, NULL, 'a1f7a71e-a941-4565-b338-20657ade6cda', NULL, 59, 59, 1, NULL, NULL, NULL, NULL, NULL),
	(68, 1798889683.498603, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run45', 'delete', -1, 17, NULL, NULL, 59, 59, 1, NULL, NULL, NULL, NULL, NULL),
	(69, 1798889683.80236, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run47', 'tickets', -1, 19, NULL, NULL, 60, 61, 2, NULL, NULL, NULL, NULL, NULL),
	(72, 1798889683.995975, 'REVOKED', 'deleted_at_source', 'crm', 'airflow', NULL, 'dag', 'run49', 'tickets', -1, NULL, '3015bf0f-ae8b-4fa4-91c2-61c958142dea', NULL, 60, 60, 1, NULL, NULL, NULL, NULL, NULL),
	(73, 1798889684.724152, 'REVOKED', 'revoked', 'crm', 'airflow', NULL, 'dag', 'run56', 'hook', -1, NULL, '14971d81-165f-4475-87d2-2b85005dd1d9', NULL, 6, 48, 6, '[6,13,20,27,34,48]', NULL, NULL, NULL, NULL),
	(74, 1798889684.724152, 'REVOKED', 'revoked', 'crm', 'partner', NULL, 'dag', 'run56', 'hook', -1, NULL, '14971d81-165f-4475-87d2-2b85005dd1d9', NULL, 41, 41, 1, NULL, NULL, NULL, NULL, NULL),
	(75, 1798889684.909933, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, NULL, NULL, NULL, 34, 48, 2, '[34,48]', NULL, NULL, NULL, NULL),
	(76, 1798889684.909933, 'DELETED', 'verified', 'crm', 'partner', NULL, 'dag', 'run57', 'delete', -1, NULL, NULL, NULL, 41, 41, 1, NULL, NULL, NULL, NULL, NULL),
	(77, 1798889685.059654, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 6, NULL, NULL, 6, 6, 1, NULL, NULL, NULL, NULL, NULL),
	(78, 1798889685.199994, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 7, NULL, NULL, 6, 6, 1, NULL, NULL, NULL, NULL, NULL),
	(82, 1798889685.425177, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 4, NULL, NULL, 13, 13, 1, NULL, NULL, NULL, NULL, NULL),
	(84, 1798889685.474602, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 5, NULL, NULL, 20, 20, 1, NULL, NULL, NULL, NULL, NULL),
	(86, 1798889685.523162, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 9, NULL, NULL, 27, 27, 1, NULL, NULL, NULL, NULL, NULL),
	(88, 1798889685.628999, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 20, NULL, NULL, 60, 60, 1, NULL, NULL, NULL, NULL, NULL),
	(59, 1798889682.216727, 'DELETED', 'verified', 'crm', 'airflow', NULL, 'dag', 'run31', 'recheck', -1, 2, NULL, NULL, 3, 3, 1, NULL, NULL, NULL, NULL, NULL),
	(61, 1798889682.863786, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run35', 'guests', -1, 15, NULL, NULL, 57, 57, 1, NULL, NULL, NULL, NULL, NULL),
	(63, 1798889683.029741, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run37', 'guest_list', -1, 16, NULL, NULL, 58, 58, 1, NULL, NULL, NULL, NULL, NULL),
	(64, 1798889683.172915, 'REVOKED', 'erased', 'crm', 'airflow', NULL, 'dag', 'run39', 'hook', -1, NULL, 'b318865d-69fc-40ee-a424-5a457d896c07', NULL, 57, 58, 2, NULL, NULL, NULL, NULL, NULL),
	(65, 1798889683.274453, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run41', 'stage', -1, NULL, NULL, NULL, 59, 59, 1, NULL, NULL, NULL, NULL, NULL),
	(66, 1798889683.329739, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run42', 'write', -1, 17, NULL, NULL, 59, 59, 1, NULL, NULL, NULL, NULL, NULL),
	(70, 1798889683.907023, 'STORED', 'stored', 'crm', 'airflow', NULL, 'dag', 'run48', 'write_tickets', -1, 20, NULL, NULL, 60, 61, 2, NULL, NULL, NULL, NULL, NULL),
	(71, 1798889683.962533, 'REGISTERED', 'registered', 'crm', 'airflow', NULL, 'dag', 'run49', 'tickets', -1, 19, NULL, NULL, 62, 62, 1, NULL, NULL, NULL, NULL, NULL),
	(79, 1798889685.316993, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 2, NULL, NULL, 6, 6, 1, NULL, NULL, NULL, NULL, NULL),
	(80, 1798889685.360445, NULL, 'blanked', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 3, NULL, NULL, 6, 6, 1, NULL, NULL, NULL, NULL, NULL),
	(81, 1798889685.416179, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 4, NULL, NULL, 13, 13, 1, NULL, NULL, NULL, NULL, NULL),
	(83, 1798889685.465673, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 5, NULL, NULL, 20, 20, 1, NULL, NULL, NULL, NULL, NULL),
	(85, 1798889685.514215, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 9, NULL, NULL, 27, 27, 1, NULL, NULL, NULL, NULL, NULL),
	(87, 1798889685.619013, NULL, 'removed', 'crm', 'airflow', NULL, 'dag', 'run57', 'delete', -1, 20, NULL, NULL, 60, 60, 1, NULL, NULL, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_inspections VALUES
	(2, '[{"location":["postgresql","<<cluster>>","<<warehouse>>","",""],"at":1798889679.21052,"seconds":0.7489207050020923,"state":"inspected","reason":"","relations":7,"skipped":[]},{"location":["file","<<s3>>","<<bucket>>","s3","/people.csv"],"at":1798889679.960652,"seconds":0.023383587002172135,"state":"inspected","reason":"","relations":1,"skipped":[]},{"location":["file","<<s3>>","<<bucket>>","s3","/export/"],"at":1798889679.985862,"seconds":0.022136287996545434,"state":"inspected","reason":"","relations":1,"skipped":[]}]');
INSERT INTO datagovernancesystem.dgs_item_notes VALUES
	(5, 'asserted');
INSERT INTO datagovernancesystem.dgs_item_states VALUES
	(629, 0, 6, '\xa400801400000000000000000000000000000000000000000000000000000000', 1, 1, false, true, false, false, NULL, NULL, 4952489673.544747, '\x7ff80000000000007ff800000000000041f2730fec98b7497ff80000000000007ff800000000000041f2730fec98b7497ff800000000000041f2730fec98b7497ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff800000000000041f2730fecd10e0e7ff80000000000007ff800000000000041f2730fecd10e0e7ff800000000000041f2730fecd10e0e7ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff80000000000007ff8000000000000'),
	(630, 0, 18, '\x005229400a90ca61000000000000000000000000000000000000000000000000', 1, 1, false, true, false, false, NULL, NULL, NULL, NULL),
	(631, 0, 3, '\x0000000020050000000000000000000000000000000000000000000000000000', 2, 2, false, true, false, false, NULL, NULL, NULL, NULL),
	(632, 0, 1, '\x0020000000000000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889685.425177, NULL, NULL),
	(633, 0, 1, '\x0000000100000000000000000000000000000000000000000000000000000000', 1, 5, true, true, false, false, NULL, 1798889681.872821, NULL, NULL),
	(634, 0, 2, '\x0000000004000100000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889684.909933, NULL, NULL),
	(635, 0, 1, '\x0000000000020000000000000000000000000000000000000000000000000000', 2, 5, true, true, true, false, NULL, 1798889684.909933, NULL, NULL),
	(636, 0, 1, '\x0000000000001000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889681.920803, NULL, NULL),
	(637, 0, 3, '\x0000008000200400000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889681.145474, NULL, NULL),
	(638, 0, 1, '\x0000000040000000000000000000000000000000000000000000000000000000', 2, 5, true, true, true, false, NULL, 1798889681.145474, NULL, NULL),
	(639, 0, 1, '\x0000000800000000000000000000000000000000000000000000000000000000', 1, 5, true, true, false, false, NULL, 1798889685.523162, NULL, NULL),
	(640, 0, 1, '\x0000000000000010000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889685.628999, NULL, NULL),
	(641, 0, 1, '\x0004000000000000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889681.780314, NULL, NULL),
	(642, 0, 1, '\x0800000000000000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889682.216727, NULL, NULL),
	(643, 0, 1, '\x0000100000000000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889685.474602, NULL, NULL),
	(644, 0, 1, '\x0000020000000000000000000000000000000000000000000000000000000000', 1, 5, true, true, true, false, NULL, 1798889681.825316, NULL, NULL),
	(645, 0, 2, '\x0000000000000006000000000000000000000000000000000000000000000000', 1, 4, true, true, true, false, 1798889683.172915, NULL, NULL, NULL),
	(646, 0, 7, '\x1008040201402000000000000000000000000000000000000000000000000000', 1, 4, true, true, false, false, 1798889680.917872, NULL, NULL, NULL),
	(647, 0, 1, '\x0000000080000000000000000000000000000000000000000000000000000000', 2, 4, true, true, false, false, 1798889680.917872, NULL, NULL, NULL),
	(648, 0, 1, '\x4000000000000000000000000000000000000000000000000000000000000000', 1, 4, true, true, true, true, 1798889684.724152, NULL, NULL, NULL),
	(649, 0, 1, '\x0000000000000008000000000000000000000000000000000000000000000000', 1, 4, true, true, true, true, 1798889683.356131, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_kept_items VALUES
	(53, 1);
INSERT INTO datagovernancesystem.dgs_kept_versions VALUES
	(1, 10, NULL, '7d63b8d13338b0d5a31436bec8ad286e', 1798889680.733598, 1, '\x05fb73587d6dcb4840703d0d1fc336d6565adcf02573494e54095cbd8417e03b98fedf22f95b49e557c3cf8ac3b7202329e2d80aa0cdd8c030c5eaf5e31734fcd0eaf29ac79ab6c5d3e7dac209d60d07223ea51fd9b5e8e70a08cc6db4fc');
INSERT INTO datagovernancesystem.dgs_ledger VALUES
	('c14c6f79d84e414f9e315bf8f2d42448', 63, '', NULL, 'dc743919e0399d493d66ba0eff22897ca39057db0d498cecdae644c2da5f30ff', NULL, NULL, NULL, '\xabd7de0fcdc33a3ef062309103e1e8dadf5e23deedff8a3ff88346a4cfb607796dac791cfbd00c5ccd8ecc6fbf38682f8b9e5ee8d7fa763d45f2f1b43a585f869455e007c584cea4', '\x7cec87d25e1f7aca09e203ce79339da59f4ab2655454f3dd420caa480e7e11851f5c7e058ad3423fcdc6135f60d290506b2a86d5175daf75fe865e0e5087af23e530f9fff62bc75b', NULL, NULL);
INSERT INTO datagovernancesystem.dgs_legal_holds VALUES
	(1, 'active', 'a dispute', NULL, 'counsel', 1798889680.302474, 1, 1, 0, 0, '["email"]', '["postgresql:<<shop>>.public.people"]', NULL, NULL, NULL, NULL, NULL),
	(2, 'released', 'a dispute', NULL, 'counsel', 1798889683.050101, 1, 0, 0, 0, '["email"]', '[]', 'counsel', 1798889683.222797, 'settled', 2, NULL);
INSERT INTO datagovernancesystem.dgs_link_buckets VALUES
	(1, 0, 1, NULL, '\xd52fc3151da9e267e656bf3613c1f929fa2c49ae7cc89183ba9263dd4b0eb0fd020000007be0f436a0134d2651b43c8fd2811ec114836aedce2bba3d14503a254b81aef903000000eea72f3d40e977b47e8947092a97377a269e7768fed07ea8d57c13814783210a03000000aee169460980d20ae983743da0c4350db26456c09d8bc23cb344f2acef834f5e02000000269e7768fed07ea8d57c13814783210aeea72f3d40e977b47e8947092a97377a0200000039c13987068ec664191584d254efbbc6a5211ff830e5a1186c6ac954f3eb821603000000cc20278e56c3a3025aabd378437302cd5b22149615bcc2ab60e80b14c2034ccb030000005b22149615bcc2ab60e80b14c2034ccbcc20278e56c3a3025aabd378437302cd0200000022bc1ea197d9ba0e97773a60c4ccca672137a5d1bde9901ce5e5db2c98be99e402000000fa2c49ae7cc89183ba9263dd4b0eb0fdd52fc3151da9e267e656bf3613c1f92903000000b26456c09d8bc23cb344f2acef834f5eaee169460980d20ae983743da0c4350d030000002137a5d1bde9901ce5e5db2c98be99e422bc1ea197d9ba0e97773a60c4ccca670300000014836aedce2bba3d14503a254b81aef97be0f436a0134d2651b43c8fd2811ec102000000a5211ff830e5a1186c6ac954f3eb821639c13987068ec664191584d254efbbc602000000');
INSERT INTO datagovernancesystem.dgs_link_kinds VALUES
	(1, 'customer', 'email');
INSERT INTO datagovernancesystem.dgs_link_reviews VALUES
	(2, '\x85b5e5c60dfcf965a7530df5088a6b65');
INSERT INTO datagovernancesystem.dgs_marked_sources VALUES
	(19);
INSERT INTO datagovernancesystem.dgs_notice_deliveries VALUES
	('dag/notify', 1, 'mail'),
	('dag/notify', 2, 'mail'),
	('dag/notify', 3, 'mail'),
	('dag/notify', 4, 'mail'),
	('dag/notify', 5, 'mail'),
	('dag/notify', 6, 'mail');
INSERT INTO datagovernancesystem.dgs_notice_readers VALUES
	('events', 0, 1798889684.063922),
	('dag/notify', 0, 1798889684.061225);
INSERT INTO datagovernancesystem.dgs_old_versions VALUES
	(59, 17, '2', 4952489683.498293);
INSERT INTO datagovernancesystem.dgs_outcomes VALUES
	('dag', 'run16', 'check', -1, 'crm', 'airflow', 1798889675.30555, 1798889675.510747, NULL, '{"counts": {}, "reads": [], "writes": [], "deletions": []}');
INSERT INTO datagovernancesystem.dgs_place_tags VALUES
	(1, 2, 1, '614a0e43b8b84f1cb084e8cadae834d3', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(2, 3, 1, '980101f659ec4301b6993a68c53f8b62', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(3, 4, 1, 'af210851cd3a4e4c98d2a403b240443a', '\x032fa91e00000000000000002016fa95000000000000000050fbfa9e0000000000000000408a93bf0000000000000000922aaac50000000000000000460515ce0000000000000000d51c1ee20000000000000000'),
	(4, 5, 1, 'b9b54aa51848476a8c446b84a959c164', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(5, 6, 1, '2724ff3883a5487fb1c63e764fff0dc4', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(6, 7, 1, 'f3050f54069248c69e12c2de2ced20a1', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(9, 9, 1, 'run 1', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c60000000000000000b51689d300000000000000009d03f7e40000000000000000'),
	(10, 8, 1, NULL, '\x4878532300000000000000000ba901970000000000000000a59728cb00000000000000003ceb85d500000000000000005607d2db0000000000000000b2f6aced0000000000000000'),
	(11, 10, 1, '93d1ad967e7d40d6af4d384ce9880776', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c600000000000000009d03f7e40000000000000000'),
	(12, 10, 1, 'fc5c1fd2be4b4f4080fdbd963a86c530', '\x2912274300000000000000008f67b589000000000000000049fc8bbb0000000000000000c5c6bfc20000000000000000b2c707c600000000000000009d03f7e40000000000000000'),
	(13, 2, 1, 'b882c5334e28437d985f551b99921d1a', '\xc5c6bfc20000000000000000'),
	(14, 15, 1, '7429c46726ec4841b842a682358c86b1', '\xb51689d30000000000000000'),
	(15, 16, 1, 'fbf093d360e34f479e0162c1e5bc62d7', '\xb51689d30000000000000000'),
	(16, 17, 1, '3186aaff503c4655b77c31ad50243460', '\xb51689d30000000000000000'),
	(17, 20, 1, 'c2586c70b4654e78adf457c16b6fa55c', '\x291227430000000000000000b51689d30000000000000000');
INSERT INTO datagovernancesystem.dgs_purge_backups VALUES
	(1, 1, '{"table": "dgs_backup_6360baad1422b8ab", "ids": null}', '["39c13987068ec664191584d254efbbc6", "7be0f436a0134d2651b43c8fd2811ec1"]', 1798889682.43188, 2114249682.43188),
	(2, 2, '{"id": "eef0454f8d184b1193bc230c2ad5caad", "url": "s3://<<bucket>>/backups/", "conn_id": "lake", "server": "<<s3>>", "partition": "p", "files": 1, "ids": null}', '["39c13987068ec664191584d254efbbc6", "7be0f436a0134d2651b43c8fd2811ec1"]', 1798889682.551474, 2114249682.551474);
INSERT INTO datagovernancesystem.dgs_purge_parts VALUES
	(4, 4, 'ad6db8052d91328245baad9c', '');
INSERT INTO datagovernancesystem.dgs_purge_results VALUES
	('25682991-a82b-4e25-991f-1e2272cfd22a', 1, 'done', 2, 1, true, 0, 0, false, 1798889682.482511, '', true, NULL, NULL, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 1, 'done', 2, 1, true, 0, 0, false, 1798889682.482511, '', true, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 1, 'done', 2, 0, NULL, 0, 0, false, 1798889682.482511, '', true, NULL, NULL, NULL),
	('25682991-a82b-4e25-991f-1e2272cfd22a', 2, 'done', 2, 1, true, 0, 0, false, 1798889682.638508, '', true, NULL, NULL, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 2, 'done', 2, 1, true, 0, 0, false, 1798889682.638508, '', true, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 2, 'done', 2, 0, NULL, 0, 0, false, 1798889682.638508, '', true, NULL, NULL, NULL),
	('25682991-a82b-4e25-991f-1e2272cfd22a', 4, 'owed', 0, 0, NULL, 0, 0, false, 1798889684.621445, '', NULL, NULL, NULL, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 4, 'owed', 0, 0, NULL, 0, 0, false, 1798889684.621445, '', NULL, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 4, 'owed', 0, 0, NULL, 0, 0, false, 1798889684.621445, '', NULL, NULL, NULL, NULL),
	('b318865d-69fc-40ee-a424-5a457d896c07', 4, 'owed', 0, 0, NULL, 0, 0, false, 1798889684.621445, '', NULL, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_purge_rounds VALUES
	(4, 4, 'dag plan -1 ', '{"resource": {"conn_id": "shop", "table": "visits"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false}', '{"25682991-a82b-4e25-991f-1e2272cfd22a": 2, "2b60a28a-5d7e-46b3-9419-b5ab96d5d949": 2, "459c5e45-8ef7-43fd-b1a2-41779811a729": 2, "b318865d-69fc-40ee-a424-5a457d896c07": 1}', 1, 1798889684.621445, '[""]', '{"spared": {}, "kept": {}, "blanked": {}, "shared": {}, "blocked": {}, "waiting": {}, "held": "", "excused": false, "retry": false, "hidden": 0, "missing": false, "empty": false}', true, false);
INSERT INTO datagovernancesystem.dgs_purge_targets VALUES
	(1, 11, '', '{"resource": {"conn_id": "shop", "table": "leads"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": 3650, "backup_folder": null, "custom": false}', 'dag', 1798889682.275307, NULL, 1798889682.377824, NULL),
	(2, 12, '', '{"resource": {"url": "s3://<<bucket>>/leads/", "conn_id": "lake"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": 3650, "backup_folder": {"url": "s3://<<bucket>>/backups/", "conn_id": "lake"}, "custom": false}', 'dag', 1798889682.281103, NULL, 1798889682.383685, NULL),
	(3, 18, '[{"conn_id": "warehouse", "table": "gone"}, "guest"]', '{"resource": {"path": "pad.json", "keep_days": 36500.0, "dgs_store": "notepad"}, "subjects": {"guest": ["guest"]}, "identifies": [], "sparse": false, "ids": [{"conn_id": "warehouse", "table": "gone"}, "guest"], "kind": "guest", "backup_days": null, "backup_folder": null, "custom": false}', 'dag', NULL, NULL, NULL, NULL),
	(4, 21, '', '{"resource": {"conn_id": "shop", "table": "visits"}, "subjects": {"email": ["email"]}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false}', 'dag', 1798889684.561663, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_purge_versions VALUES
	('', 3, '1798889683.7344046', 4952489683.734405, NULL);
INSERT INTO datagovernancesystem.dgs_quality_metrics VALUES
	(2, 'ff7834aa1ad505898f3b77a5f31e9686', 1, 7);
INSERT INTO datagovernancesystem.dgs_quality_results VALUES
	(1, 2, 1798889675.503074, 'dag', 'run16', 'check', -1, '{"score":1.0,"rules":[{"rule":"RowCount >= avg(last(3))","outcome":"Passed","metric":7.0,"metrics":{"Dataset.*.RowCount":7.0},"reason":null,"labels":{}}],"metrics":{"Dataset.*.RowCount":7.0},"warnings":[]}');
INSERT INTO datagovernancesystem.dgs_reads VALUES
	(9, 2, 'run 2'),
	(10, 22, 'run 2');
INSERT INTO datagovernancesystem.dgs_receipts VALUES
	('86bd9e2d5e094b8aa6c37a35e9e29001', 'd49a7306ece548a88bc1b77649b42da3', '{"dgs_handle":1,"ledger":"c14c6f79d84e414f9e315bf8f2d42448","batch":"86bd9e2d5e094b8aa6c37a35e9e29001","kind":"items","context":"crm","custodian":"partner","count":7,"made_by":"task ''receive'' of DAG ''dag''","item_type":"com.datashyft.pipeline.dataobjects.DatabaseRowData","conn_id":null,"signature":"65722e10f39aa110b4288e584c776c86"}');
INSERT INTO datagovernancesystem.dgs_removed VALUES
	(1, 8, 1, '[["(assigned)"],["email","id","name"],null,false,[]]', '\xadba3c7b60a88a28010000000000000054b2b141a2bab8d6', NULL),
	(2, 6, 1, '[["id"],["email","name"],null,false,[]]', '\x6fd165d80609c31d0100000000000000b4532c73fad50935', NULL),
	(3, 7, 1, '[["id"],["email","name"],null,false,[]]', '\x6fd165d80609c31d0100000000000000b4532c73fad50935', NULL),
	(4, 2, 1, '[["id"],["email","name"],null,false,["email","name"]]', '\x6fd165d80609c31d01000000000000003913fb5b041c53ed', NULL),
	(5, 3, 1, '[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]', '\x6fd165d80609c31d01000000000000003913fb5b041c53ed', NULL),
	(6, 4, 1, '[["amount","at","day","id","raw","token"],[],null,false,[]]', '\x85f690b0290eb53508000000000000008748d6d32554f002', NULL),
	(7, 5, 1, '[["id"],[],null,false,[]]', '\x6fd165d80609c31d0f00000000000000daed838ba7a146fa', NULL),
	(8, 9, 1, '[["id"],["email"],null,false,["email"]]', '\x6fd165d80609c31d160000000000000084930409bc2c5062', NULL),
	(9, 8, 1, '[["(assigned)"],["email","id","name"],null,false,[]]', '\xe932a4a5fbde6b580300000000000000914579b6f32d47cc', NULL),
	(10, 6, 1, '[["id"],["email","name"],null,false,[]]', '\xdd90c9590cfd713b030000000000000018511ccaec68220c', NULL),
	(11, 7, 1, '[["id"],["email","name"],null,false,[]]', '\xdd90c9590cfd713b030000000000000018511ccaec68220c', NULL),
	(12, 2, 1, '[["id"],["email","name"],null,false,["email","name"]]', '\xdd90c9590cfd713b03000000000000007c4b9e0b398e07f3', NULL),
	(13, 3, 1, '[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]', '\xdd90c9590cfd713b03000000000000007c4b9e0b398e07f3', NULL),
	(14, 4, 1, '[["amount","at","day","id","raw","token"],[],null,false,[]]', '\x696d10eda7b4ee610a00000000000000dc8e12ad8170740c', NULL),
	(15, 5, 1, '[["id"],[],null,false,[]]', '\xdd90c9590cfd713b110000000000000042f9b30962d711b2', NULL),
	(16, 9, 1, '[["id"],["email"],null,false,["email"]]', '\xdd90c9590cfd713b1800000000000000d65fe9562762da25', NULL),
	(17, 10, 1, '[["id"],["email","name"],null,false,["email","name"]]', '\xdd90c9590cfd713b34000000000000007c4b9e0b398e07f3', NULL),
	(18, 2, 1, '[["id"],["email","name"],null,false,["email","name"]]', '\xdd90c9590cfd713b03000000000000007c4b9e0b398e07f3', NULL),
	(19, 17, 1, '[["id"],[],null,false,[]]', '\x6fd165d80609c31d3b00000000000000daed838ba7a146fa', NULL),
	(20, 6, 1, '[["id"],["email","name"],null,false,[]]', '\xc20aa2f2cd30dd9d0600000000000000efc9ac89fd79615d', NULL),
	(21, 7, 1, '[["id"],["email","name"],null,false,[]]', '\xc20aa2f2cd30dd9d0600000000000000efc9ac89fd79615d', NULL),
	(22, 2, 1, '[["id"],["email","name"],null,false,["email","name"]]', '\xc20aa2f2cd30dd9d0600000000000000dddbda3f2561153e', NULL),
	(23, 3, 1, '[["id"],["email","name"],[["email",null],["name",null]],false,["email","name"]]', '\xc20aa2f2cd30dd9d0600000000000000dddbda3f2561153e', NULL),
	(24, 4, 1, '[["amount","at","day","id","raw","token"],[],null,false,[]]', '\xef336a60b02cedcb0d00000000000000d2bef05c4ba6b088', NULL),
	(25, 5, 1, '[["id"],[],null,false,[]]', '\xc20aa2f2cd30dd9d1400000000000000cc3d708adbdaf34f', NULL),
	(26, 9, 1, '[["id"],["email"],null,false,["email"]]', '\xc20aa2f2cd30dd9d1b000000000000006845e32b0990c07b', NULL),
	(27, 20, 1, '[["id"],["gone"],null,false,["gone"]]', '\x6fd165d80609c31d3c000000000000002ba5eddf2968765b', 1806665685.619013);
INSERT INTO datagovernancesystem.dgs_request_holds VALUES
	('b318865d-69fc-40ee-a424-5a457d896c07', 2);
INSERT INTO datagovernancesystem.dgs_request_identifiers VALUES
	(3, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', '\x10a085fbed58ce4ec86acef0860aadba56cd424c6fdbc980ede883ff9bbd20a90f1d9441d250b9ba0b6bbcbb25d69ed762647ea3335a8bae159acd608e3d00f0e54eacc5d0eb2852e2cb0270676b1dd1a20526937d9db6d090773b26123c0c44d65116524b61617cf9a579b55458cc6b2ed5ad90d1a4766cb82e189ea1f27a9511af02f4d2db5c0238eff948c1b3893e09947a5aeb357f5c70b8f0221a3d6ac611eeed7fb232db75', false),
	(4, '459c5e45-8ef7-43fd-b1a2-41779811a729', '\x6149983558e1e0cc001e492ca0b27489f726552da4017525430cc02a197a3f52dfea3c276d4bae6379e86542485426b22732e4d90d2c4f121dba503c43f9edd34a4ef9d4c987678c3b327faa93336e47d143b250ef74cec061fa0aced19806d0e798ec6553d8e1c0329b59067abf5f0849ec3d719cdf949a9df5296ea445e7bbec70db15c4a90d717e44008d7a42f7a4d127515be58fb6b8074295cb2343f5fa5bbf0c79af10f61c', false),
	(5, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', '\xe8d2a6bce4e880a8f6075ca209e044ee89649eeceb333b96f44797cbd0517251e3b204f76e7556822ef1bb2ce326350a405e063703dd8508814eacb36ab55efde4f1447230f231aa0c62787c27484269d6cd13e2bc575e661326cfb52df3f660d6831329d810a79ceca92838893b7191f3430fe6b06cc337487ba0ce8acd3552c6daf6ecb2eeae40b42d76a545a2343fa4e1bc85897ab92d25c50abd0d4ed98ee2d50eb09ad3d58d', false),
	(6, '459c5e45-8ef7-43fd-b1a2-41779811a729', '\xcdda4bada57284a061d40285ba18321022ca44f62e4e29342e7e24b59c3ab5b0aa724f8f62fb7b14d68eed9907de26ce4a0fd85d7362dedd7b04c118f30be70456dbb28e24be0bb7d72b523773e3570f57075a5a6b2e8e8fc287e41f05a6805eed75aa536710f8ac0cd16c476f1a3c1bf033277f39b3fa32b933afc916599a64b7e5f3e52b9fcc4ea4acdc51d2b903646abea826b5a84403af1c244252374b7e0859cb5673f474ae', false),
	(7, '25682991-a82b-4e25-991f-1e2272cfd22a', '\x6f7b77e0c36e6def28026566392f466337efe80813d20e0b872f0f79461c1584c93050b883d297750f1a17392a951307c81afbfa5a034de9ce84e81c2c50a4cb7ad1240e57e5d64331eab445149bf95e4e3d64a5136ac6a1839f6bdd0e7b6e4d2533a7fc6cab31185732cc1fd6a250ad14b3661ce711247c4aa78a6fc39f90c726cb48471bec4068cd9b855eddaff5439f461cfda05469c3769eac936c0a73ed980dc0e99f77ad33', false),
	(8, 'b318865d-69fc-40ee-a424-5a457d896c07', '\xc86a83750c289690ccc7dbacdec86cb4b55b247cf8ca31d56595e5a18ca3bb4db0f8fbfc4890bfb00379b9855c8b9a3b76a20890cbf799fd4723e262a7b7fd47648d16db94bc603ef76dc8bc26a794586342d891e06184f7e21e84dc74879853bdd231e8d94fcbe370b42eb2b6fa1f779bbb8e00f6d531735661ebab67863fddf3ebe0cbc4e4065f375d8c24d7ac7e60ed47c99a3bf07e487bacc56666706e2301f2cea95e415989', false);
INSERT INTO datagovernancesystem.dgs_request_inspections VALUES
	('25682991-a82b-4e25-991f-1e2272cfd22a', 2, '[2,0,0]');
INSERT INTO datagovernancesystem.dgs_request_items VALUES
	('25682991-a82b-4e25-991f-1e2272cfd22a', 1, 43, '[1,8,15,22,29,36,43]'),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 3, 52, '[3,10,17,24,31,38,45,52]'),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 4, 53, '[4,11,18,25,32,39,46,53]'),
	('25682991-a82b-4e25-991f-1e2272cfd22a', 50, 50, NULL),
	('b318865d-69fc-40ee-a424-5a457d896c07', 57, 58, NULL);
INSERT INTO datagovernancesystem.dgs_request_notices VALUES
	(1, '25682991-a82b-4e25-991f-1e2272cfd22a', 'due_soon', 1798889684.05136, 0, 0, '{"kind":"due_soon","request_type":"erasure","request":"25682991-a82b-4e25-991f-1e2272cfd22a","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 25682991 is due on 2027-02-02."}', NULL),
	(2, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 'due_soon', 1798889684.05136, 0, 0, '{"kind":"due_soon","request_type":"erasure","request":"2b60a28a-5d7e-46b3-9419-b5ab96d5d949","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 2b60a28a is due on 2027-02-02."}', NULL),
	(3, '459c5e45-8ef7-43fd-b1a2-41779811a729', 'due_soon', 1798889684.05136, 0, 0, '{"kind":"due_soon","request_type":"erasure","request":"459c5e45-8ef7-43fd-b1a2-41779811a729","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request 459c5e45 is due on 2027-02-02."}', NULL),
	(4, 'b318865d-69fc-40ee-a424-5a457d896c07', 'due_soon', 1798889684.05136, 0, 0, '{"kind":"due_soon","request_type":"erasure","request":"b318865d-69fc-40ee-a424-5a457d896c07","due":"2027-02-02","decision":null,"count":null,"outcome":null,"held":false,"text":"Erasure request b318865d is due on 2027-02-02."}', NULL),
	(5, '2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 'word', 1798889684.05136, 1, 0, '{"kind":"decision","request_type":"erasure","request":"2b60a28a-5d7e-46b3-9419-b5ab96d5d949","due":"2027-02-02","decision":"word","count":1,"outcome":null,"held":false,"text":"Erasure request 2b60a28a needs a decision: someone must say whose a row is, or that a copy is gone."}', NULL),
	(6, 'b318865d-69fc-40ee-a424-5a457d896c07', 'word', 1798889684.05136, 2, 0, '{"kind":"decision","request_type":"erasure","request":"b318865d-69fc-40ee-a424-5a457d896c07","due":"2027-02-02","decision":"word","count":2,"outcome":null,"held":false,"text":"Erasure request b318865d needs a decision: someone must say whose a row is, or that a copy is gone."}', NULL);
INSERT INTO datagovernancesystem.dgs_request_subjects VALUES
	('25682991-a82b-4e25-991f-1e2272cfd22a', '7be0f436-a013-4d26-51b4-3c8fd2811ec1', '7be0f436-a013-4d26-51b4-3c8fd2811ec1', NULL, NULL, NULL, NULL, NULL, NULL),
	('25682991-a82b-4e25-991f-1e2272cfd22a', '7be0f436-a013-4d26-51b4-3c8fd2811ec1', '14836aed-ce2b-ba3d-1450-3a254b81aef9', NULL, NULL, NULL, NULL, NULL, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', '39c13987-068e-c664-1915-84d254efbbc6', '39c13987-068e-c664-1915-84d254efbbc6', NULL, NULL, NULL, NULL, NULL, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', '39c13987-068e-c664-1915-84d254efbbc6', 'a5211ff8-30e5-a118-6c6a-c954f3eb8216', NULL, NULL, NULL, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', '2137a5d1-bde9-901c-e5e5-db2c98be99e4', '2137a5d1-bde9-901c-e5e5-db2c98be99e4', NULL, NULL, NULL, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', '2137a5d1-bde9-901c-e5e5-db2c98be99e4', '22bc1ea1-97d9-ba0e-9777-3a60c4ccca67', NULL, NULL, NULL, NULL, NULL, NULL),
	('b318865d-69fc-40ee-a424-5a457d896c07', '85b5e5c6-0dfc-f965-a753-0df5088a6b65', '85b5e5c6-0dfc-f965-a753-0df5088a6b65', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_requests VALUES
	('11fa772b-dfec-4632-a081-774afda7b7d5', 1798889684.076925, NULL, NULL, NULL, '2027-02-02', '["email"]', 1, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, 1800099284.076925, NULL, NULL, NULL, NULL),
	('dd0f1b3d-3f63-4f61-9f08-0df6ede062b4', 1798889684.090476, NULL, NULL, NULL, '2027-02-02', '["email"]', 1, NULL, 1, NULL, NULL, NULL, 1, NULL, NULL, 1800099284.090476, NULL, 1798889684.106673, 'test', 'Wrong person'),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 1798889680.82785, NULL, NULL, NULL, '2027-02-02', '["email"]', 1, 0, 2, NULL, NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 1798889680.885861, NULL, NULL, NULL, '2027-02-02', '["email"]', 1, 0, 2, NULL, NULL, NULL, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('25682991-a82b-4e25-991f-1e2272cfd22a', 1798889677.184641, 'T-1', 'Article 17', NULL, '2027-02-02', '["email"]', 1, 0, 2, NULL, NULL, NULL, 5, NULL, '[2,0,0]', NULL, NULL, NULL, NULL, NULL),
	('b318865d-69fc-40ee-a424-5a457d896c07', 1798889683.152721, NULL, NULL, NULL, '2027-02-02', '["email"]', 1, 0, 1, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO datagovernancesystem.dgs_resources VALUES
	(1, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'people', NULL, NULL, NULL),
	(2, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'customers', 'warehouse', '["id"]', '{}'),
	(3, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'accounts', 'warehouse', '["id"]', '{}'),
	(4, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'typed', 'warehouse', '["amount", "at", "day", "id", "raw", "token"]', '{}'),
	(5, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'joined', 'warehouse', '["id"]', '{}'),
	(6, 'file', '<<s3>>', '<<bucket>>', 's3', '/people.csv', 'lake', '["id"]', '{"format": "csv", "gzip": false, "encoding": null, "delimiter": null, "header_line": null}'),
	(7, 'file', '<<s3>>', '<<bucket>>', 's3', '/export/part-*.dgs.parquet', 'lake', '["id"]', '{"format": "parquet", "gzip": false, "encoding": null, "delimiter": null, "header_line": null}'),
	(8, 'external', '', '', '', 'crm', '', '["(assigned)"]', '{}'),
	(9, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'mailing', 'warehouse', '["id"]', '{}'),
	(10, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'revised', 'warehouse', '["id"]', '{}'),
	(11, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'leads', NULL, NULL, NULL),
	(12, 'file', '<<s3>>', '<<bucket>>', 's3', '/leads/', NULL, NULL, NULL),
	(13, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'logins', NULL, NULL, NULL),
	(14, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'guests', NULL, NULL, NULL),
	(15, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'guests', 'warehouse', '["id"]', '{}'),
	(16, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'guest_list', 'warehouse', '["id"]', '{}'),
	(17, 'jar', '', '', '', 'history.json', '', '["id"]', '{}'),
	(18, 'notepad', '', '', '', 'pad.json', NULL, NULL, NULL),
	(19, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'tickets', NULL, NULL, NULL),
	(20, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'tickets', 'warehouse', '["id"]', '{}'),
	(21, 'postgresql', '<<cluster>>', '<<shop>>', 'public', 'visits', NULL, NULL, NULL),
	(22, 'postgresql', '<<cluster>>', '<<warehouse>>', 'public', 'late', 'warehouse', '["id"]', '{}');
INSERT INTO datagovernancesystem.dgs_retentions VALUES
	(1, 13, '{"spec": {"resource": {"conn_id": "shop", "table": "logins"}, "subjects": {}, "identifies": [], "sparse": false, "ids": null, "kind": null, "backup_days": null, "backup_folder": null, "custom": false, "is_for_expiry": true}, "field": "at", "seconds": 3153600000.0, "is_impersonal": false, "beside": []}', 'crm', 'dag', 'purge -1', 'run33', 1798889682.67164, 1798889682.67164, 1798889683.633079, 0);
INSERT INTO datagovernancesystem.dgs_reviews VALUES
	(5, 51, 56, NULL),
	(6, 3, 31, '[3,31]'),
	(7, 3, 3, NULL),
	(8, 3, 10, '[3,10]'),
	(9, 3, 3, NULL),
	(10, 57, 58, NULL),
	(11, 6, 34, '[6,34]'),
	(12, 6, 6, NULL),
	(13, 6, 13, '[6,13]'),
	(14, 6, 6, NULL);
INSERT INTO datagovernancesystem.dgs_revocations VALUES
	('25682991-a82b-4e25-991f-1e2272cfd22a', 'erased', 1798889677.184641, 'dag', 'run18', 'hook', -1, 7, 0, NULL),
	('2b60a28a-5d7e-46b3-9419-b5ab96d5d949', 'erased', 1798889680.82785, 'dag', 'run27', 'hook', -1, 8, 0, NULL),
	('459c5e45-8ef7-43fd-b1a2-41779811a729', 'erased', 1798889680.885861, 'dag', 'run28', 'hook', -1, 8, 0, NULL),
	('b318865d-69fc-40ee-a424-5a457d896c07', 'erased', 1798889683.152721, 'dag', 'run39', 'hook', -1, 2, 0, NULL),
	('a1f7a71e-a941-4565-b338-20657ade6cda', 'revoked', 1798889683.35434, 'dag', 'run44', 'hook', -1, 1, 0, NULL),
	('3015bf0f-ae8b-4fa4-91c2-61c958142dea', 'deleted_at_source', 1798889683.992398, 'dag', 'run49', 'tickets', -1, 1, 0, NULL),
	('14971d81-165f-4475-87d2-2b85005dd1d9', 'revoked', 1798889684.722311, 'dag', 'run56', 'hook', -1, 7, 0, NULL),
	('dd937d89-d51d-48a0-9fbb-6422150c30e5', 'revoked', 1798889685.640429, 'dag', 'run58', 'task', -1, 0, 0, NULL);
INSERT INTO datagovernancesystem.dgs_routes VALUES
	('<<cluster>>', '<<shop>>', 'shop', '127.0.0.1:50963'),
	('<<cluster>>', '<<warehouse>>', 'warehouse', '127.0.0.1:50963');
INSERT INTO datagovernancesystem.dgs_run_reads VALUES
	(9, 2, 2, '', false),
	(10, 2, 22, '', true);
INSERT INTO datagovernancesystem.dgs_runs VALUES
	(2, 'crm', 'airflow', 'dag', 'run55', 'killed', -1, '{"kind": "table", "target": {"conn_id": "warehouse", "table": "late", "key": ["id"]}, "sources": [{"label": "postgresql:<<warehouse>>.public.customers", "on": {"id": "id"}, "kinds": {"id": "integer", "email": "text", "name": "text"}}], "assumed": true, "overwrites": null, "ignores_other_contexts": false}', '{"existed": true, "mark": {"xid": 105367, "relations": [263571]}}', 17, false, 1798889684.690789, '503b34d9427246c5aa9b1b0996df12de', 0, NULL);
INSERT INTO datagovernancesystem.dgs_scopes VALUES
	(1, 'crm', 'airflow'),
	(2, 'crm', 'partner');
INSERT INTO datagovernancesystem.dgs_segments VALUES
	(20, 8, 8, 5, false, 0, 5, '\xf400000000000000000000000000000000000000000000000000000000000000', NULL, '\xcb548a6323f6b79d4630d1c9028798e1dd144843248adf261bc30ed12be7948dcfc4cdd8cf2d3b49191e25d69cb4bbbd6d3aaad952c9029c6d7c159683dfd46fa3468bd0431ec1caa0fa8e916340576787d7627a09', NULL, NULL, NULL, false, NULL),
	(28, 11, 10, 5, false, 0, 5, '\x000000000000e801000000000000000000000000000000000000000000000000', NULL, '\x7dc4594b0e481924d3b850381f61daa9e15cbc317d66135c173e8dc6823ba250f7ea6c7531da5cea55fc11474eec171a6d31f9c22ca7c9a6f030ccd3728bd61eb59a6b635ab4eb0abf80bbc94c3d35cb57', '\xf3195b53c7ce0765a4e2d0302ce207212bcc3c8a6fab4883e44e0d49c4edf3b9fbc0bd9743e7a4f99cd25583d835f204b7528c7a3bd37de66061e4af10dfabcf4feedcffabc81dc33894690068873150', NULL, NULL, false, NULL),
	(33, 13, 15, 1, false, 0, 1, '\x0000000000000002000000000000000000000000000000000000000000000000', NULL, '\x579eed6c6d58ab47b1b6b9636d53910fb7a6963f973b53fe8698bf7c0a38fbbcc9fc6f4a2a6d0cf0d47013330f92a7808037f18668ecd122a8f77ad3b5ec48ade6', '\xebc60ad7c0a5f9e03c2af34f088125de', NULL, NULL, false, 'changed'),
	(34, 14, 16, 1, false, 0, 1, '\x0000000000000004000000000000000000000000000000000000000000000000', NULL, '\x92ed730959f3163f0ee9de539078eb039d079adcbeca26f3b354c8d9f93f3bf1eb1df4c6719a3f071d044685acfce533cf19a40feac63790ec0a6eb562c9803811', '\x3fb86e9db47b22b9b8c2edd10cbd6c0c', NULL, NULL, false, 'inherited'),
	(36, 5, 6, 4, false, 0, 4, '\xb400000000000000000000000000000000000000000000000000000000000000', NULL, '\x116ef799f9c8fb847ae0bf3f46376ffc69f8a55e90cdf0af2725d5297d7d12ced97b913ad28ebd52ce18f92400dca28738859dd681b3f5e39b18d9e97aecfed64b894dd7cb356abc0e175e4808', '\xe3e575faa757356dd42b47382c1f663367c6d1e243bb5b28f4cd3c211460d659c7969b73f35094e9ace60138ccf8c443b345c97afb4c858d7464043218242f6d', NULL, NULL, false, NULL),
	(37, 6, 7, 4, false, 0, 4, '\xb400000000000000000000000000000000000000000000000000000000000000', NULL, '\xe4b13f28c30b489083c4babd13e8014e11d067c57e54ab07466e15a4fd3b1c3fb1784a1583fe9402dabc7e23b821f4f65f31c47b12445a7ab38cd0c5ca04427f3aa09e8e3cf2218e92fa861f3e', '\xe3e575faa757356dd42b47382c1f663367c6d1e243bb5b28f4cd3c211460d659c7969b73f35094e9ace60138ccf8c443b345c97afb4c858d7464043218242f6d', NULL, NULL, false, NULL),
	(38, 1, 2, 4, false, 0, 4, '\xb400000000000000000000000000000000000000000000000000000000000000', NULL, '\x1b7972b51b612420b9d0d15ccb8d9776e0c6388ba4b11902284c8ad43406bdd8d75eecbde53bf6e1431190053699990adbaa900636b9daae500e3bfdfe9bdde6025cacf6776786ad5f7cbb1197', '\xe3e575faa757356dd42b47382c1f663367c6d1e243bb5b28f4cd3c211460d659c7969b73f35094e9ace60138ccf8c443b345c97afb4c858d7464043218242f6d', NULL, NULL, false, NULL),
	(39, 2, 3, 4, false, 0, 4, '\xb400000000000000000000000000000000000000000000000000000000000000', NULL, '\xf375a86302812d4753b513e5e364d63bd70fad4b0dd5073ff319567002fd7e3f415827c07be5a69fe127e66d59afacb9c3a44bb3f1161ff7bad513acb28d6b98342853b50beb54d4a63698da02', '\xe3e575faa757356dd42b47382c1f663367c6d1e243bb5b28f4cd3c211460d659c7969b73f35094e9ace60138ccf8c443b345c97afb4c858d7464043218242f6d', NULL, NULL, false, NULL),
	(40, 3, 4, 4, false, 0, 4, '\x005a000000000000000000000000000000000000000000000000000000000000', NULL, '\x3e197133c3272419df53d4ade8d17a9c28aea3fcd056c9825d05b07f2b4ccc161d1ac50e988fe1473f75b7b40a1b9d2254d8b8903d50208ffcaf9ea24c04c14ff2c70e17eb537a5c3b141dbab8a58ef3510f6fde43be60c6882264276f95aa34dfe3961aa7084831f79293e4576d2b5daff7503c157031ff36e791952fbe2fa74ed3c0472d595237bff45026af98', '\x5830b6f6e8fb22c45ca3e34a80ed587168d0ed300c1e99b818a0b00e6c64b96a2ce5282d3c0fba603c851321d83ce490fc14c289f8f256808c41f36aa01df585', NULL, NULL, false, NULL),
	(41, 4, 5, 4, false, 0, 4, '\x00002d0000000000000000000000000000000000000000000000000000000000', NULL, '\xc90ad3bf9e0c68083c080209a25cba23dcf5b51496fe9b692d953ff472014dfaed3d0f91b8081393567d183fbfd4bbe92f2a0f0c611338709dc46df5edb8af5c9c03b79a195b9bc87b294d039a', '\x6c872b8ef4ddbd2518fadc1e20df5ba2cc1388e00c3562e4b09f5cb4bcfd350b6c6aa9e060afaa919409ff987c0fb2226043a0ecec9224c2c0be7af4c0c24105', NULL, NULL, false, NULL),
	(42, 9, 9, 4, false, 0, 4, '\x0000801600000000000000000000000000000000000000000000000000000000', NULL, '\xee488c353bee4277fb9b86164aa84ca556130a4a3cd8842fd727995274f6b76572103b2331994c31ab56f2630188854459743bac95f9df8b5e2c51f0faf60d7fc1b672b6780acf5adc3f261331ec1316476baaf7824f2e0c441eaaac06ee271783d337cca343c8d92c6996a64da50a350d7e5e8a677b5394f96101357aa421931192363a5e3f6e4f65c7a55093d62e81be13c168d8de116a6d4715d20557036c27', '\x4f99de8e4c80f5cdf437bb784cf8d18423bd3a5f10d8f72f940288a7a0251f363f5d114b8c03b8f0e403bf4514dba6efb706798254221afa2850bd1598c67755', NULL, NULL, false, NULL),
	(43, 16, 20, 1, false, 0, 1, '\x0000000000000020000000000000000000000000000000000000000000000000', NULL, '\xbf606b12f6c18df7f0abb476f54a5abd11242010feaf7c6bba3a41410abf7b1cd25d54f23a46c07ff3e9aa12e4aedb4ec79ac8a6c7f2ff2c6573a023b83efef0c9', '\x88756da3a807a986a09a0ad550132345', NULL, NULL, false, NULL);
INSERT INTO datagovernancesystem.dgs_source_keys VALUES
	(1, 7, 'fd501c678bfb4b26b394fbda57f63a6d', '\x65669ec294956c48010000004585d5ea9be5234702000000d0401be94538b7d303000000c33395f4f5db0baf040000004a853d90df074b430500000019e8c72cd9f4a6c406000000'),
	(60, 61, '0e35f8d4d6214c40a9445b028bc9e245', '\xcc64fc3caa3858ab0000000065669ec294956c4801000000'),
	(62, 62, '943c2c04ca6a4ea796b61c829399f80a', '\x65669ec294956c4800000000');
INSERT INTO datagovernancesystem.dgs_source_reads VALUES
	('fd501c678bfb4b26b394fbda57f63a6d', 'crm', 'dag', 'read', 1, 'shop', '', '[["id"], ["integer"]]', 1798889673.393407, 10159654184),
	('0e35f8d4d6214c40a9445b028bc9e245', 'crm', 'dag', 'tickets', 19, 'shop', '', '[["id"], ["integer"]]', 1798889683.782919, 10160899296),
	('8a43f7c65fdf491ebfa46ee724e7ed98', 'crm', 'dag', 'tickets', 19, 'shop', '', '[["id"], ["integer"]]', 1798889683.948525, 10160941976),
	('943c2c04ca6a4ea796b61c829399f80a', 'crm', 'dag', 'tickets', 19, 'shop', '', '[["id"], ["integer"]]', 1798889683.948525, 10160941976);
INSERT INTO datagovernancesystem.dgs_subject_buckets VALUES
	(3, 0, 1, NULL, '\xd52fc31507000000eea72f3d06000000aee1694602000000269e77680600000039c1398703000000cc20278e050000005b2214960500000022bc1ea104000000fa2c49ae07000000b26456c0020000002137a5d104000000a5211ff803000000'),
	(4, 0, 1, NULL, '\x7be0f43632000000eea72f3d3700000039c1398734000000cc20278e36000000fa2c49ae38000000b26456c0330000002137a5d135000000'),
	(5, 0, 1, NULL, '\x85b5e5c639000000'),
	(6, 0, 1, NULL, '\xbe0de98a3e000000');
INSERT INTO datagovernancesystem.dgs_subject_kinds VALUES
	('customer'),
	('email'),
	('ticket');
INSERT INTO datagovernancesystem.dgs_subjects VALUES
	(0, '\x42b26456c09d8bc23cb344f2acef834f5e4339c13987068ec664191584d254efbbc6442137a5d1bde9901ce5e5db2c98be99e445cc20278e56c3a3025aabd378437302cd46eea72f3d40e977b47e8947092a97377a47fa2c49ae7cc89183ba9263dd4b0eb0fd42aee169460980d20ae983743da0c4350d43a5211ff830e5a1186c6ac954f3eb82164422bc1ea197d9ba0e97773a60c4ccca67455b22149615bcc2ab60e80b14c2034ccb46269e7768fed07ea8d57c13814783210a47d52fc3151da9e267e656bf3613c1f929'),
	(0, '\x327be0f436a0134d2651b43c8fd2811ec133b26456c09d8bc23cb344f2acef834f5e3439c13987068ec664191584d254efbbc6352137a5d1bde9901ce5e5db2c98be99e436cc20278e56c3a3025aabd378437302cd37eea72f3d40e977b47e8947092a97377a38fa2c49ae7cc89183ba9263dd4b0eb0fd'),
	(0, '\x3985b5e5c60dfcf965a7530df5088a6b65'),
	(0, '\x3ebe0de98a46b830a259e153de2692dd67');
INSERT INTO datagovernancesystem.dgs_suppressions VALUES
	('14836aed-ce2b-ba3d-1450-3a254b81aef9', '7be0f436-a013-4d26-51b4-3c8fd2811ec1', '25682991-a82b-4e25-991f-1e2272cfd22a'),
	('7be0f436-a013-4d26-51b4-3c8fd2811ec1', '7be0f436-a013-4d26-51b4-3c8fd2811ec1', '25682991-a82b-4e25-991f-1e2272cfd22a'),
	('39c13987-068e-c664-1915-84d254efbbc6', '39c13987-068e-c664-1915-84d254efbbc6', '2b60a28a-5d7e-46b3-9419-b5ab96d5d949'),
	('a5211ff8-30e5-a118-6c6a-c954f3eb8216', '39c13987-068e-c664-1915-84d254efbbc6', '2b60a28a-5d7e-46b3-9419-b5ab96d5d949'),
	('2137a5d1-bde9-901c-e5e5-db2c98be99e4', '2137a5d1-bde9-901c-e5e5-db2c98be99e4', '459c5e45-8ef7-43fd-b1a2-41779811a729'),
	('22bc1ea1-97d9-ba0e-9777-3a60c4ccca67', '2137a5d1-bde9-901c-e5e5-db2c98be99e4', '459c5e45-8ef7-43fd-b1a2-41779811a729'),
	('85b5e5c6-0dfc-f965-a753-0df5088a6b65', '85b5e5c6-0dfc-f965-a753-0df5088a6b65', 'b318865d-69fc-40ee-a424-5a457d896c07');
INSERT INTO datagovernancesystem.dgs_sweeps VALUES
	(1, 1, 1798889682.68753, 3153600000, 'held', 'none of its subjects could tell which rows are of the people under legal hold 1', '[1]', 0, 0, 0, 0, 0, 0);
INSERT INTO datagovernancesystem.dgs_tasks VALUES
	('dag', 'check', 'crm', 'checker', 'run16', 1798889675.30555, true);
INSERT INTO datagovernancesystem.dgs_tombstones VALUES
	(9, 2, '613a0f26-98cd-ec4f-c7e3-b0d5675ce91c', 6, '["[[[\"email\",\"text\",0],[\"name\",\"text\",3]],[],true,true]", ["email", "name"]]', 'dffee19d-3f26-c92f-347a-ad0d9499ecd1');
INSERT INTO datagovernancesystem.dgs_version VALUES
	('0031');
INSERT INTO datagovernancesystem.dgs_waiting_requests VALUES
	('11fa772b-dfec-4632-a081-774afda7b7d5', '\x0e52138b9f65d523ae184eabd4eff53539afb1539cfc313a64dfd33b30645f2a97fd709a36123a9b85e407aa56fc3236c3b4e903f1ff0a3dd537c440aec9d6cad447a1e2115ac3fb3862e427d6c67c2f43143c7efadd08dd65832750e0bb2e372a71b1c4710918f565996f7623b64630fc78184dd8d8a4320ff893862be8d6a455e7c4e5baa2772cd0c58a338734f4c9b9885f703595caf9a557e47d732c4b664747a0ac445129d6');
INSERT INTO datagovernancesystem.dgs_waiting_subjects VALUES
	('11fa772b-dfec-4632-a081-774afda7b7d5', '63bad5de-c206-2c01-a560-14ccaff1d669');
INSERT INTO datagovernancesystem.dgs_writes VALUES
	(1, 2, '614a0e43b8b84f1cb084e8cadae834d3', 'dag', 'run4', 'customers', -1, 1, 7, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890573.744023, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,true]'),
	(11, 10, 'fc5c1fd2be4b4f4080fdbd963a86c530', 'dag', 'run26', 'revise', -1, 51, 56, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890580.692328, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,false]'),
	(2, 3, '980101f659ec4301b6993a68c53f8b62', 'dag', 'run5', 'accounts', -1, 1, 7, '["email", "name"]', '{"email": null, "name": null}', false, 'confirmed', NULL, true, NULL, NULL, 1798890573.848646, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,true]'),
	(12, 2, 'b882c5334e28437d985f551b99921d1a', 'dag', 'run31', 'recheck', -1, 3, 3, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798889681.969579, NULL, NULL, NULL, NULL),
	(3, 4, 'af210851cd3a4e4c98d2a403b240443a', 'dag', 'run6', 'typed', -1, 8, 14, '[]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890573.955491, NULL, NULL, NULL, '[[],[],true,true]'),
	(4, 5, 'b9b54aa51848476a8c446b84a959c164', 'dag', 'run7', 'joined', -1, 15, 21, '[]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890574.058704, NULL, NULL, NULL, '[[],[],true,true]'),
	(13, 15, '7429c46726ec4841b842a682358c86b1', 'dag', 'run35', 'guests', -1, 57, 57, '["email"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890582.838556, NULL, NULL, NULL, '[[["email","text",0]],[],true,false]'),
	(5, 6, '2724ff3883a5487fb1c63e764fff0dc4', 'dag', 'run8', 'file', -1, 1, 7, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890574.561989, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,true]'),
	(6, 7, 'f3050f54069248c69e12c2de2ced20a1', 'dag', 'run9', 'folder', -1, 1, 7, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890574.707818, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,true]'),
	(14, 16, 'fbf093d360e34f479e0162c1e5bc62d7', 'dag', 'run37', 'guest_list', -1, 58, 58, '["email"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890583.005611, NULL, NULL, NULL, '[[["email","text",1]],[],true,false]'),
	(8, 8, 'e30a40bd1dc2418b9a3b4df574949e8a', 'dag', 'run10', 'push', -1, 1, 7, '["id", "email", "name"]', NULL, false, 'confirmed', NULL, true, true, '["integer"]', 1798890574.804561, NULL, NULL, NULL, NULL),
	(9, 9, 'run 1', 'dag', 'run12', 'copy', -1, 22, 28, '["email"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890574.999061, '[[["id", "integer"]]]', 1798889677.065931, 3153600000, '[[["email","text",1]],null,false,false]'),
	(10, 10, '93d1ad967e7d40d6af4d384ce9880776', 'dag', 'run25', 'revise', -1, 51, 56, '["email", "name"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890580.542626, NULL, NULL, NULL, '[[["email","text",0],["name","text",3]],[],true,false]'),
	(15, 17, '3186aaff503c4655b77c31ad50243460', 'dag', 'run42', 'write', -1, 59, 59, '[]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890583.3193, NULL, NULL, NULL, '[[],null,false,false]'),
	(16, 20, 'c2586c70b4654e78adf457c16b6fa55c', 'dag', 'run48', 'write_tickets', -1, 60, 61, '["gone"]', NULL, false, 'confirmed', NULL, true, NULL, NULL, 1798890583.882219, NULL, NULL, NULL, '[[],[["gone","integer"]],true,false]');
SELECT pg_catalog.setval('datagovernancesystem.dgs_accepted_fields_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_catalog_changes_id_seq', 328, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_changes_id_seq', 19, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_chunks_id_seq', 19, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_edges_id_seq', 7, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_export_groups_id_seq', 10, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_findings_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_guarded_resource_seq', 1, false);
SELECT pg_catalog.setval('datagovernancesystem.dgs_history_id_seq', 88, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_inspections_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_item_states_id_seq', 649, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_kept_versions_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_legal_holds_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_link_buckets_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_link_kinds_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_link_reviews_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_place_tags_id_seq', 17, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_purge_backups_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_purge_parts_id_seq', 4, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_purge_rounds_id_seq', 4, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_purge_targets_id_seq', 4, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_quality_results_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_reads_id_seq', 10, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_removed_id_seq', 27, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_request_identifiers_id_seq', 8, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_request_notices_id_seq', 6, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_resources_id_seq', 22, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_retentions_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_reviews_id_seq', 14, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_runs_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_scopes_id_seq', 2, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_segments_id_seq', 43, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_sightings_id_seq', 31, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_subject_buckets_id_seq', 6, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_sweeps_id_seq', 1, true);
SELECT pg_catalog.setval('datagovernancesystem.dgs_writes_id_seq', 16, true);
ALTER TABLE ONLY datagovernancesystem.dgs_accepted_fields
    ADD CONSTRAINT dgs_accepted_fields_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_batch_waits
    ADD CONSTRAINT dgs_batch_waits_pkey PRIMARY KEY (batch, writer);
ALTER TABLE ONLY datagovernancesystem.dgs_batches
    ADD CONSTRAINT dgs_batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_changes
    ADD CONSTRAINT dgs_catalog_changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_databases
    ADD CONSTRAINT dgs_catalog_databases_pkey PRIMARY KEY (name);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_edges
    ADD CONSTRAINT dgs_catalog_edges_pkey PRIMARY KEY (shape, source, target);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_entities
    ADD CONSTRAINT dgs_catalog_entities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_templates
    ADD CONSTRAINT dgs_catalog_templates_pkey PRIMARY KEY (name);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_terms
    ADD CONSTRAINT dgs_catalog_terms_pkey PRIMARY KEY (word, under, scope, entity);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_untraced
    ADD CONSTRAINT dgs_catalog_untraced_pkey PRIMARY KEY (dataset, dag_id, task_id);
ALTER TABLE ONLY datagovernancesystem.dgs_catalog_uses
    ADD CONSTRAINT dgs_catalog_uses_pkey PRIMARY KEY (dataset, access, dag_id, task_id, run_id, map_index);
ALTER TABLE ONLY datagovernancesystem.dgs_census
    ADD CONSTRAINT dgs_census_pkey PRIMARY KEY (name);
ALTER TABLE ONLY datagovernancesystem.dgs_changes
    ADD CONSTRAINT dgs_changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_chunks
    ADD CONSTRAINT dgs_chunks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_contexts
    ADD CONSTRAINT dgs_contexts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY datagovernancesystem.dgs_edges
    ADD CONSTRAINT dgs_edges_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_export_groups
    ADD CONSTRAINT dgs_export_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_export_pages
    ADD CONSTRAINT dgs_export_pages_pkey PRIMARY KEY (group_id, first_row);
ALTER TABLE ONLY datagovernancesystem.dgs_export_subjects
    ADD CONSTRAINT dgs_export_subjects_pkey PRIMARY KEY (request, hash);
ALTER TABLE ONLY datagovernancesystem.dgs_exports
    ADD CONSTRAINT dgs_exports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_filters
    ADD CONSTRAINT dgs_filters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_findings
    ADD CONSTRAINT dgs_findings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_frontier
    ADD CONSTRAINT dgs_frontier_pkey PRIMARY KEY (item);
ALTER TABLE ONLY datagovernancesystem.dgs_gone_keys
    ADD CONSTRAINT dgs_gone_keys_pkey PRIMARY KEY (batch);
ALTER TABLE ONLY datagovernancesystem.dgs_guarded
    ADD CONSTRAINT dgs_guarded_pkey PRIMARY KEY (resource);
ALTER TABLE ONLY datagovernancesystem.dgs_held_back
    ADD CONSTRAINT dgs_held_back_pkey PRIMARY KEY (item, resource, hold);
ALTER TABLE ONLY datagovernancesystem.dgs_held_frontier
    ADD CONSTRAINT dgs_held_frontier_pkey PRIMARY KEY (hold, item);
ALTER TABLE ONLY datagovernancesystem.dgs_held
    ADD CONSTRAINT dgs_held_pkey PRIMARY KEY (item, hold);
ALTER TABLE ONLY datagovernancesystem.dgs_history
    ADD CONSTRAINT dgs_history_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_inspection_rests
    ADD CONSTRAINT dgs_inspection_rests_pkey PRIMARY KEY (store);
ALTER TABLE ONLY datagovernancesystem.dgs_inspections
    ADD CONSTRAINT dgs_inspections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_item_states
    ADD CONSTRAINT dgs_item_states_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_kept_items
    ADD CONSTRAINT dgs_kept_items_pkey PRIMARY KEY (item, version);
ALTER TABLE ONLY datagovernancesystem.dgs_kept_versions
    ADD CONSTRAINT dgs_kept_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_ledger
    ADD CONSTRAINT dgs_ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_legal_holds
    ADD CONSTRAINT dgs_legal_holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_link_buckets
    ADD CONSTRAINT dgs_link_buckets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_link_kinds
    ADD CONSTRAINT dgs_link_kinds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_link_reviews
    ADD CONSTRAINT dgs_link_reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_notice_deliveries
    ADD CONSTRAINT dgs_notice_deliveries_pkey PRIMARY KEY (reader, notice, channel);
ALTER TABLE ONLY datagovernancesystem.dgs_notice_readers
    ADD CONSTRAINT dgs_notice_readers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY datagovernancesystem.dgs_outcomes
    ADD CONSTRAINT dgs_outcomes_pkey PRIMARY KEY (dag_id, run_id, task_id, map_index);
ALTER TABLE ONLY datagovernancesystem.dgs_place_tags
    ADD CONSTRAINT dgs_place_tags_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_backups
    ADD CONSTRAINT dgs_purge_backups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_parts
    ADD CONSTRAINT dgs_purge_parts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_results
    ADD CONSTRAINT dgs_purge_results_pkey PRIMARY KEY (request, target);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_rounds
    ADD CONSTRAINT dgs_purge_rounds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_targets
    ADD CONSTRAINT dgs_purge_targets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_quality_metrics
    ADD CONSTRAINT dgs_quality_metrics_pkey PRIMARY KEY (dataset, metric, result);
ALTER TABLE ONLY datagovernancesystem.dgs_quality_results
    ADD CONSTRAINT dgs_quality_results_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_reads
    ADD CONSTRAINT dgs_reads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_receipts
    ADD CONSTRAINT dgs_receipts_pkey PRIMARY KEY (batch);
ALTER TABLE ONLY datagovernancesystem.dgs_removed
    ADD CONSTRAINT dgs_removed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_request_holds
    ADD CONSTRAINT dgs_request_holds_pkey PRIMARY KEY (request, hold);
ALTER TABLE ONLY datagovernancesystem.dgs_request_identifiers
    ADD CONSTRAINT dgs_request_identifiers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_request_inspections
    ADD CONSTRAINT dgs_request_inspections_pkey PRIMARY KEY (request, inspection);
ALTER TABLE ONLY datagovernancesystem.dgs_request_notices
    ADD CONSTRAINT dgs_request_notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_request_subjects
    ADD CONSTRAINT dgs_request_subjects_pkey PRIMARY KEY (request, via, hash);
ALTER TABLE ONLY datagovernancesystem.dgs_requests
    ADD CONSTRAINT dgs_requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_resources
    ADD CONSTRAINT dgs_resources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_retentions
    ADD CONSTRAINT dgs_retentions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_reviews
    ADD CONSTRAINT dgs_reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_revocations
    ADD CONSTRAINT dgs_revocations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_routes
    ADD CONSTRAINT dgs_routes_pkey PRIMARY KEY (server, db_name, conn_id, address);
ALTER TABLE ONLY datagovernancesystem.dgs_run_reads
    ADD CONSTRAINT dgs_run_reads_pkey PRIMARY KEY (read_id);
ALTER TABLE ONLY datagovernancesystem.dgs_runs
    ADD CONSTRAINT dgs_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_scopes
    ADD CONSTRAINT dgs_scopes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_segments
    ADD CONSTRAINT dgs_segments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_sightings
    ADD CONSTRAINT dgs_sightings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_source_keys
    ADD CONSTRAINT dgs_source_keys_pkey PRIMARY KEY (first_item);
ALTER TABLE ONLY datagovernancesystem.dgs_source_reads
    ADD CONSTRAINT dgs_source_reads_pkey PRIMARY KEY (batch);
ALTER TABLE ONLY datagovernancesystem.dgs_subject_buckets
    ADD CONSTRAINT dgs_subject_buckets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_subject_kinds
    ADD CONSTRAINT dgs_subject_kinds_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY datagovernancesystem.dgs_suppressions
    ADD CONSTRAINT dgs_suppressions_pkey PRIMARY KEY (hash, via);
ALTER TABLE ONLY datagovernancesystem.dgs_sweeps
    ADD CONSTRAINT dgs_sweeps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_tasks
    ADD CONSTRAINT dgs_tasks_pkey PRIMARY KEY (dag_id, task_id, context);
ALTER TABLE ONLY datagovernancesystem.dgs_version
    ADD CONSTRAINT dgs_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY datagovernancesystem.dgs_waiting_requests
    ADD CONSTRAINT dgs_waiting_requests_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_waiting_subjects
    ADD CONSTRAINT dgs_waiting_subjects_pkey PRIMARY KEY (request, hash);
ALTER TABLE ONLY datagovernancesystem.dgs_writes
    ADD CONSTRAINT dgs_writes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY datagovernancesystem.dgs_purge_targets
    ADD CONSTRAINT uq_dgs_purge_targets UNIQUE (resource, ids);
ALTER TABLE ONLY datagovernancesystem.dgs_request_notices
    ADD CONSTRAINT uq_dgs_request_notices_sort UNIQUE (request, sort);
ALTER TABLE ONLY datagovernancesystem.dgs_resources
    ADD CONSTRAINT uq_dgs_resources UNIQUE (kind, server, db_name, schema_name, name);
ALTER TABLE ONLY datagovernancesystem.dgs_scopes
    ADD CONSTRAINT uq_dgs_scopes UNIQUE (context, custodian);
CREATE INDEX ix_dgs_access_grants_task ON datagovernancesystem.dgs_access_grants USING btree (dag_id, task_id);
CREATE INDEX ix_dgs_batches_expiry ON datagovernancesystem.dgs_batches USING btree (expires_at);
CREATE INDEX ix_dgs_batches_task ON datagovernancesystem.dgs_batches USING btree (dag_id, run_id, task_id);
CREATE INDEX ix_dgs_catalog_changes_entity ON datagovernancesystem.dgs_catalog_changes USING btree (entity, routine, id);
CREATE INDEX ix_dgs_catalog_changes_routine ON datagovernancesystem.dgs_catalog_changes USING btree (routine, id);
CREATE INDEX ix_dgs_catalog_edges_source ON datagovernancesystem.dgs_catalog_edges USING btree (source);
CREATE INDEX ix_dgs_catalog_edges_target ON datagovernancesystem.dgs_catalog_edges USING btree (target);
CREATE INDEX ix_dgs_catalog_entities_parent ON datagovernancesystem.dgs_catalog_entities USING btree (parent, type, id);
CREATE UNIQUE INDEX ix_dgs_catalog_entities_path ON datagovernancesystem.dgs_catalog_entities USING btree (path) INCLUDE (id);
CREATE INDEX ix_dgs_catalog_uses_latest ON datagovernancesystem.dgs_catalog_uses USING btree (latest, at);
CREATE INDEX ix_dgs_catalog_uses_shape ON datagovernancesystem.dgs_catalog_uses USING btree (shape, at);
CREATE INDEX ix_dgs_changes_target ON datagovernancesystem.dgs_changes USING btree (kind, target);
CREATE INDEX ix_dgs_chunks_batch ON datagovernancesystem.dgs_chunks USING btree (batch);
CREATE INDEX ix_dgs_chunks_items ON datagovernancesystem.dgs_chunks USING btree (last_item, first_item);
CREATE INDEX ix_dgs_doubtful_parents_item ON datagovernancesystem.dgs_doubtful_parents USING btree (item);
CREATE INDEX ix_dgs_doubts_resource ON datagovernancesystem.dgs_doubts USING btree (resource, item);
CREATE INDEX ix_dgs_edges_child ON datagovernancesystem.dgs_edges USING btree (child_block);
CREATE INDEX ix_dgs_edges_parent ON datagovernancesystem.dgs_edges USING btree (only_parent) WHERE (only_parent IS NOT NULL);
CREATE INDEX ix_dgs_edges_parents ON datagovernancesystem.dgs_edges USING btree (parent_block) WHERE (only_parent IS NULL);
CREATE INDEX ix_dgs_export_groups_request ON datagovernancesystem.dgs_export_groups USING btree (request);
CREATE INDEX ix_dgs_export_subjects_hash ON datagovernancesystem.dgs_export_subjects USING btree (hash);
CREATE INDEX ix_dgs_findings_request ON datagovernancesystem.dgs_findings USING btree (request);
CREATE INDEX ix_dgs_held_hold ON datagovernancesystem.dgs_held USING btree (hold);
CREATE INDEX ix_dgs_held_subjects_hash ON datagovernancesystem.dgs_held_subjects USING btree (hash);
CREATE INDEX ix_dgs_held_subjects_new ON datagovernancesystem.dgs_held_subjects USING btree (hold) WHERE (role = 'new'::text);
CREATE INDEX ix_dgs_history_context ON datagovernancesystem.dgs_history USING btree (context, action);
CREATE INDEX ix_dgs_history_items ON datagovernancesystem.dgs_history USING btree (last_item, first_item);
CREATE INDEX ix_dgs_history_revocation ON datagovernancesystem.dgs_history USING btree (revocation) WHERE (revocation IS NOT NULL);
CREATE INDEX ix_dgs_history_task ON datagovernancesystem.dgs_history USING btree (dag_id, run_id, task_id);
CREATE INDEX ix_dgs_item_notes_item ON datagovernancesystem.dgs_item_notes USING btree (item);
CREATE INDEX ix_dgs_item_states_block ON datagovernancesystem.dgs_item_states USING btree (block);
CREATE INDEX ix_dgs_item_states_deleted ON datagovernancesystem.dgs_item_states USING btree (block) WHERE (status = 5);
CREATE INDEX ix_dgs_item_states_expiry ON datagovernancesystem.dgs_item_states USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX ix_dgs_item_states_revoked ON datagovernancesystem.dgs_item_states USING btree (block) WHERE (status = 4);
CREATE INDEX ix_dgs_kept_items_version ON datagovernancesystem.dgs_kept_items USING btree (version);
CREATE INDEX ix_dgs_kept_versions_digest ON datagovernancesystem.dgs_kept_versions USING btree (resource, digest);
CREATE INDEX ix_dgs_kept_versions_releases ON datagovernancesystem.dgs_kept_versions USING btree (releases);
CREATE INDEX ix_dgs_legal_holds_open ON datagovernancesystem.dgs_legal_holds USING btree (id) WHERE (state <> 'released'::text);
CREATE INDEX ix_dgs_link_buckets_node ON datagovernancesystem.dgs_link_buckets USING btree (owner, node);
CREATE INDEX ix_dgs_old_versions_item ON datagovernancesystem.dgs_old_versions USING btree (item);
CREATE INDEX ix_dgs_old_versions_mark ON datagovernancesystem.dgs_old_versions USING btree (resource, mark);
CREATE INDEX ix_dgs_outcomes_began ON datagovernancesystem.dgs_outcomes USING btree (began_at);
CREATE INDEX ix_dgs_outcomes_failed ON datagovernancesystem.dgs_outcomes USING btree (began_at) WHERE ((error IS NOT NULL) OR (ended_at IS NULL));
CREATE INDEX ix_dgs_place_tags_node ON datagovernancesystem.dgs_place_tags USING btree (owner, node);
CREATE INDEX ix_dgs_purge_parts_round ON datagovernancesystem.dgs_purge_parts USING btree (round);
CREATE INDEX ix_dgs_purge_parts_share ON datagovernancesystem.dgs_purge_parts USING btree (share);
CREATE INDEX ix_dgs_purge_results_target ON datagovernancesystem.dgs_purge_results USING btree (target, state);
CREATE INDEX ix_dgs_purge_versions_mark ON datagovernancesystem.dgs_purge_versions USING btree (target, mark);
CREATE INDEX ix_dgs_purge_versions_request ON datagovernancesystem.dgs_purge_versions USING btree (request);
CREATE INDEX ix_dgs_quality_metrics_result ON datagovernancesystem.dgs_quality_metrics USING btree (result);
CREATE INDEX ix_dgs_quality_results_dataset ON datagovernancesystem.dgs_quality_results USING btree (dataset, id);
CREATE INDEX ix_dgs_reads_resource ON datagovernancesystem.dgs_reads USING btree (resource);
CREATE INDEX ix_dgs_removed_resource ON datagovernancesystem.dgs_removed USING btree (resource);
CREATE INDEX ix_dgs_request_identifiers_request ON datagovernancesystem.dgs_request_identifiers USING btree (request);
CREATE INDEX ix_dgs_request_items_items ON datagovernancesystem.dgs_request_items USING btree (last_item, first_item);
CREATE INDEX ix_dgs_request_items_request ON datagovernancesystem.dgs_request_items USING btree (request);
CREATE INDEX ix_dgs_request_sources_request ON datagovernancesystem.dgs_request_sources USING btree (request);
CREATE INDEX ix_dgs_request_subjects_hash ON datagovernancesystem.dgs_request_subjects USING btree (hash);
CREATE INDEX ix_dgs_request_subjects_state ON datagovernancesystem.dgs_request_subjects USING btree (request) WHERE (state IS NOT NULL);
CREATE INDEX ix_dgs_requests_open ON datagovernancesystem.dgs_requests USING btree (at) WHERE (closed_at IS NULL);
CREATE INDEX ix_dgs_revocations_searching ON datagovernancesystem.dgs_revocations USING btree (id) WHERE searching;
CREATE INDEX ix_dgs_segments_block ON datagovernancesystem.dgs_segments USING btree (block);
CREATE INDEX ix_dgs_segments_doubt ON datagovernancesystem.dgs_segments USING btree (resource) WHERE (doubt IS NOT NULL);
CREATE INDEX ix_dgs_segments_packed ON datagovernancesystem.dgs_segments USING btree (write_id) WHERE (packed IS NOT NULL);
CREATE INDEX ix_dgs_segments_replaced ON datagovernancesystem.dgs_segments USING btree (resource) WHERE replaced;
CREATE INDEX ix_dgs_segments_resource ON datagovernancesystem.dgs_segments USING btree (resource, block);
CREATE INDEX ix_dgs_segments_write ON datagovernancesystem.dgs_segments USING btree (write_id);
CREATE INDEX ix_dgs_source_keys_batch ON datagovernancesystem.dgs_source_keys USING btree (batch);
CREATE INDEX ix_dgs_source_reads_task ON datagovernancesystem.dgs_source_reads USING btree (dag_id, task_id);
CREATE INDEX ix_dgs_spellings_former ON datagovernancesystem.dgs_spellings USING btree (former);
CREATE INDEX ix_dgs_spellings_hash ON datagovernancesystem.dgs_spellings USING btree (hash);
CREATE INDEX ix_dgs_subject_buckets_node ON datagovernancesystem.dgs_subject_buckets USING btree (owner, node);
CREATE INDEX ix_dgs_subjects_key ON datagovernancesystem.dgs_subjects USING btree (key);
CREATE INDEX ix_dgs_suppressions_via ON datagovernancesystem.dgs_suppressions USING btree (via);
CREATE INDEX ix_dgs_sweeps_retention ON datagovernancesystem.dgs_sweeps USING btree (retention, at);
CREATE INDEX ix_dgs_tombstones_item ON datagovernancesystem.dgs_tombstones USING btree (item);
CREATE INDEX ix_dgs_tombstones_place ON datagovernancesystem.dgs_tombstones USING btree (read_id, place);
CREATE INDEX ix_dgs_waiting_subjects_hash ON datagovernancesystem.dgs_waiting_subjects USING btree (hash);
CREATE INDEX ix_dgs_writes_attempt ON datagovernancesystem.dgs_writes USING btree (attempt);
CREATE INDEX ix_dgs_writes_dated ON datagovernancesystem.dgs_writes USING btree (last_item) WHERE (retention IS NOT NULL);
CREATE INDEX ix_dgs_writes_resource ON datagovernancesystem.dgs_writes USING btree (resource, state);
CREATE UNIQUE INDEX uq_dgs_retentions ON datagovernancesystem.dgs_retentions USING btree (resource) WHERE (ended_at IS NULL);
CREATE TRIGGER apply_deleted_events AFTER DELETE ON datagovernancesystem.events FOR EACH STATEMENT EXECUTE FUNCTION datagovernancesystem.apply_deleted_events();
CREATE TRIGGER apply_deleted_items AFTER DELETE ON datagovernancesystem.dataitems FOR EACH STATEMENT EXECUTE FUNCTION datagovernancesystem.apply_deleted_items();
CREATE TRIGGER check_legal_holds INSTEAD OF DELETE ON datagovernancesystem.dataitems FOR EACH ROW EXECUTE FUNCTION datagovernancesystem.check_legal_holds();
CREATE TRIGGER check_legal_holds INSTEAD OF DELETE ON datagovernancesystem.events FOR EACH ROW EXECUTE FUNCTION datagovernancesystem.check_legal_holds();
CREATE TRIGGER delete_data_item INSTEAD OF DELETE ON datagovernancesystem.dataitems FOR EACH ROW EXECUTE FUNCTION datagovernancesystem.delete_data_item();
CREATE TRIGGER note_deleted_event INSTEAD OF DELETE ON datagovernancesystem.events FOR EACH ROW EXECUTE FUNCTION datagovernancesystem.note_deleted_event();
CREATE TRIGGER refuse_status_change INSTEAD OF INSERT OR DELETE OR UPDATE ON datagovernancesystem.dataitemstatuses FOR EACH ROW EXECUTE FUNCTION datagovernancesystem.refuse_status_change();
