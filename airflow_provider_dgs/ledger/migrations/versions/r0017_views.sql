-- The names of files in a folder are encrypted, so keyed hashes tell which are held. Where those are missing, as
-- for files and holds from before this revision, a hold on a part of the folder guards all of its items.

CREATE OR REPLACE FUNCTION check_legal_holds() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    named bigint;
    found_hold bigint;
BEGIN
    -- Placing a hold waits for this lock, so an uncommitted DELETE cannot land after it.
    PERFORM pg_advisory_xact_lock_shared(LOCK_SPACE, -2);
    IF NOT EXISTS (SELECT 1 FROM dgs_legal_holds WHERE state <> 'released') THEN
        RETURN OLD;
    END IF;
    IF TG_TABLE_NAME = 'events' THEN named := OLD.dataid; ELSE named := OLD.id; END IF;
    SELECT hold INTO found_hold FROM (
        SELECT hold FROM dgs_held WHERE item = named
        UNION ALL SELECT b.hold FROM dgs_held_back b JOIN dgs_copies c USING (item, resource)
            JOIN dgs_legal_holds l ON l.id = b.hold WHERE item = named AND l.state <> 'released'
        UNION ALL SELECT a.hold FROM dgs_copies c JOIN dgs_resources r ON r.id = c.resource
            JOIN dgs_held_resources a USING (kind, server, db_name, schema_name)
            WHERE c.item = named
            AND (a.name = r.name OR (kind = 'file' AND right(a.name, 1) = '/' AND starts_with(r.name, a.name))
                OR strpos(c.path_tags, CAST(a.tail_tags AS json) ->> r.name) > 0)
    ) holds LIMIT 1;
    IF found_hold IS NOT NULL THEN
        RAISE EXCEPTION USING MESSAGE = concat(
            'Item ', named, ' is under legal hold ', found_hold, '. Nothing was deleted. See `dgs holds list`.');
    END IF;
    SELECT a.hold INTO found_hold FROM dgs_copies c JOIN dgs_resources r ON r.id = c.resource
        JOIN dgs_held_resources a USING (kind, server, db_name, schema_name)
        WHERE c.item = named AND kind = 'file' AND right(r.name, 1) = '/' AND starts_with(a.name, r.name)
        AND (c.path_tags IS NULL OR CAST(a.tail_tags AS json) ->> r.name IS NULL) LIMIT 1;
    IF found_hold IS NOT NULL THEN
        RAISE EXCEPTION USING MESSAGE = concat(
            'Item ', named, ' may be under legal hold ', found_hold, ', which covers a part of a folder where it ',
            'has a file. SQL cannot read the names of files. Nothing was deleted. Revoke the item instead.');
    END IF;
    RETURN OLD;
END $$;
