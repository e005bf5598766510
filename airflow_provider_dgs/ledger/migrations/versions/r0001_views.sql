-- The reporting views. Their functions pin the search path, so a DELETE works with or without it.

CREATE VIEW dataitems AS
SELECT i.id, s.context, s.custodian, i.marked, to_timestamp(i.expires_at) AS expiresat
FROM dgs_items i JOIN dgs_scopes s ON s.id = i.scope;

CREATE VIEW dataitemstatuses AS
SELECT i.id AS dataid,
       CASE WHEN i.status <= 2 AND EXISTS (
                SELECT 1 FROM dgs_copies c JOIN dgs_writes w ON w.id = c.write_id
                WHERE c.item = i.id AND w.state = 'confirmed')
            THEN 'STORED'
            ELSE (ARRAY['REGISTERED', 'RECEIVED', 'STORED', 'REVOKED', 'DELETED', 'RETAINED'])[i.status]
       END AS status
FROM dgs_items i WHERE i.scope <> 0;

CREATE VIEW events AS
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
    SELECT value::bigint FROM json_array_elements_text(h.ids::json)
) each
WHERE h.status IS NOT NULL;

-- The item leaves the views at once (no context has scope 0), and its copies are abandoned. Its row waits for pruning,
-- which clears its staged payload and keeps it for as long as a cascade may have to pass through it to a survivor.
CREATE FUNCTION delete_data_item() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    DELETE FROM dgs_copies WHERE item = OLD.id;
    UPDATE dgs_items SET scope = 0, status = 5, deleted_at = 0 WHERE id = OLD.id;
    INSERT INTO dgs_reviews (first_item, last_item)
    SELECT parent, parent FROM dgs_items WHERE id = OLD.id AND parent IS NOT NULL
    UNION ALL SELECT parent, parent FROM dgs_links WHERE child = OLD.id;
    RETURN OLD;
END $$;

CREATE TRIGGER delete_data_item INSTEAD OF DELETE ON dataitems FOR EACH ROW EXECUTE FUNCTION delete_data_item();

-- Left to itself, PostgreSQL would pass a DELETE on this view to the item table.
CREATE FUNCTION refuse_status_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'dataItemStatuses is read-only. Set statuses with the Status Updater, or delete from dataItems.';
END $$;

CREATE TRIGGER refuse_status_change INSTEAD OF INSERT OR UPDATE OR DELETE ON dataitemstatuses
FOR EACH ROW EXECUTE FUNCTION refuse_status_change();

-- One history row stands for many events. Deleted events are noted one by one, and each row is then rewritten once.
CREATE TABLE dgs_deleted_events (history bigint NOT NULL, item bigint NOT NULL);

CREATE FUNCTION note_deleted_event() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO dgs_deleted_events VALUES (OLD.historyid, OLD.dataid);
    RETURN OLD;
END $$;

CREATE FUNCTION apply_deleted_events() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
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

CREATE TRIGGER note_deleted_event INSTEAD OF DELETE ON events FOR EACH ROW EXECUTE FUNCTION note_deleted_event();
CREATE TRIGGER apply_deleted_events AFTER DELETE ON events FOR EACH STATEMENT EXECUTE FUNCTION apply_deleted_events();
