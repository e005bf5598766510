-- The views unpack each row into its members. They are replaced, not dropped, so users' grants and views stay.

-- The float of one slot, from its sign, exponent and fraction.
CREATE FUNCTION dgs_expiry(expiries bytea, slot integer) RETURNS float8 LANGUAGE sql IMMUTABLE STRICT AS $$
    SELECT CASE WHEN (bits >> 52) & 2047 = 0 THEN 0 ELSE CASE WHEN bits < 0 THEN -1 ELSE 1 END
        * ((bits & 4503599627370495) + 4503599627370496)::float8 * power(2::float8, ((bits >> 52) & 2047) - 1075) END
    FROM CAST(CAST('x' || encode(substring(expiries FROM 8 * slot + 1 FOR 8), 'hex') AS bit(64)) AS bigint) bits
$$;

CREATE FUNCTION dgs_bitmap(slots integer[]) RETURNS bytea LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    bitmap bytea := decode(repeat('00', 32), 'hex');
    slot integer;
BEGIN
    FOREACH slot IN ARRAY slots LOOP
        bitmap := set_bit(bitmap, slot, 1);
    END LOOP;
    RETURN bitmap;
END $$;

CREATE OR REPLACE VIEW dataitems AS
SELECT i.block * 256 + slot AS id, s.context, s.custodian, i.marked,
       to_timestamp(coalesce(dgs_expiry(i.expiries, slot), i.expires_at)) AS expiresat
FROM dgs_item_states i JOIN dgs_scopes s ON s.id = i.scope
CROSS JOIN generate_series(0, 255) slot WHERE get_bit(i.members, slot) > 0;

CREATE OR REPLACE VIEW dataitemstatuses AS
SELECT i.block * 256 + slot AS dataid,
       CASE WHEN i.status <= 2 AND get_bit(stored.members, slot) > 0 THEN 'STORED'
            ELSE (ARRAY['REGISTERED', 'RECEIVED', 'STORED', 'REVOKED', 'DELETED', 'RETAINED'])[i.status]
       END AS status
FROM dgs_item_states i
CROSS JOIN LATERAL (
    SELECT dgs_bitmap(array_agg(slot)) AS members
    FROM dgs_segments c JOIN dgs_writes w ON w.id = c.write_id CROSS JOIN generate_series(0, 255) slot
    WHERE c.block = i.block AND w.state = 'confirmed' AND get_bit(c.members, slot) > 0
) stored
CROSS JOIN generate_series(0, 255) slot WHERE i.scope <> 0 AND get_bit(i.members, slot) > 0;

-- A list of ids may now have pairs, each for the ids from one to the other.
CREATE OR REPLACE VIEW events AS
SELECT each.id AS dataid, h.context, h.custodian, h.status, h.action, to_timestamp(h.at) AS at,
       h.dag_id AS dagid, h.run_id AS runid, h.task_id AS taskid, h.from_custodian AS fromcustodian,
       CASE WHEN r.kind = 'file' THEN r.schema_name || '://' || r.db_name || r.name
            ELSE r.kind || ':' || concat_ws('.', nullif(r.db_name, ''), nullif(r.schema_name, ''), r.name)
       END AS resource,
       h.revocation AS revocationid, h.id AS historyid
FROM dgs_history h
LEFT JOIN dgs_resources r ON r.id = h.resource
CROSS JOIN LATERAL (
    SELECT generate_series(h.first_item, h.last_item) AS id WHERE h.ids IS NULL
    UNION ALL
    SELECT generate_series(CAST(coalesce(value ->> 0, value::text) AS bigint),
                           CAST(coalesce(value ->> 1, value::text) AS bigint))
    FROM json_array_elements(h.ids::json)
) each
WHERE h.status IS NOT NULL;

-- Deleted items are noted one by one, and each row that has some of them is then rewritten once.
CREATE TABLE dgs_deleted_items (item bigint NOT NULL);

CREATE OR REPLACE FUNCTION delete_data_item() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO dgs_deleted_items VALUES (OLD.id);
    RETURN OLD;
END $$;

-- The items leave the views at once (no context has scope 0), and their copies are abandoned. Their states wait for
-- pruning, which clears their staged payloads and keeps them for as long as a cascade may have to pass through them.
CREATE FUNCTION apply_deleted_items() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    noted record;
    own record;
    part record;
    staying integer[];
BEGIN
    PERFORM pg_advisory_xact_lock(LOCK_SPACE, 0);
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

CREATE TRIGGER apply_deleted_items AFTER DELETE ON dataitems FOR EACH STATEMENT EXECUTE FUNCTION apply_deleted_items();

CREATE FUNCTION dgs_copies_of(named bigint) RETURNS TABLE (resource bigint, path_tags text)
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT c.resource, CAST(c.path_tags AS json) ->> CAST(named AS text) FROM dgs_segments c
    WHERE c.block = named >> 8 AND get_bit(c.members, CAST(named & 255 AS integer)) > 0
$$;

-- The names of files in a folder are encrypted, so keyed hashes tell which are held. Where those are missing, as
-- for files and holds from release 0.1.0, a hold on a part of the folder guards all of its items.
CREATE OR REPLACE FUNCTION check_legal_holds() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    named bigint;
    found_hold bigint;
BEGIN
    -- Placing a hold waits for this lock, so an uncommitted DELETE cannot land after it.
    PERFORM pg_advisory_xact_lock_shared(LOCK_SPACE, -2);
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
