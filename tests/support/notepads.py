"""A toy kind of store that can only be purged: rows in a JSON file."""

import json
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from airflow_provider_dgs.model.descriptions import StoredData
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.purging import Matches, Purge, Purged, Purger, Restored, Staged, require_same
from airflow_provider_dgs.stores.registry import Registration
from airflow_provider_dgs.stores.selection import RowTally


class Notepad(StoredData):
    path: str
    conn_id: None = None


class NotepadKind(Purge):
    def locate(self, connections, described):
        return Location("notepad", "", "", "", described.path)

    def given_name(self, described):
        return described.path

    @contextmanager
    def open_purgers(self, connections, conn_id):
        yield lambda scope: NotepadPurger(self.locate(connections, scope.described), scope)

    def backup_location(self, target, place):
        return Location("notepad", "", "", "", place["path"])

    def drop_backup(self, connections, described, target, place):
        Path(place["path"]).unlink(missing_ok=True)


REGISTRATION = Registration(Notepad, f"{__name__}:NotepadKind", "notepad")


def rows_in(path):
    return json.loads(Path(path).read_text())


class NotepadPurger(Purger):
    descriptor_at = "a descriptor= of its target"

    def __init__(self, location, scope):
        require_same(scope.location or location, location)
        self.location, self.path, self.fields = location, Path(location.name), scope.fields

    def descriptor(self):
        return None

    def split(self, rows, selection):
        """Returns the rows that go, the others, and the tally."""
        names = selection.fields([name for _, name in self.fields])
        positions, tally = selection.judge(pa.table({name: [row[name] for row in rows] for name in names}), names)
        return [rows[n] for n in positions], [row for n, row in enumerate(rows) if n not in positions], tally

    @contextmanager
    def find(self, ref, selection, terms):
        yield NotepadMatches(self.path, terms, *self.split(rows_in(self.path), selection))

    def identifiers(self, selection):
        going, _, _ = self.split(rows_in(self.path), selection)
        yield [(kind, [row[name] for row in going]) for kind, name in self.fields]

    def restore(self, place, selection, terms):
        _, returning, tally = self.split(rows_in(place["path"]), selection)
        if not terms.preview:
            self.path.write_text(json.dumps(rows_in(self.path) + returning))
        return Restored("rows", len(returning), tally)


class NotepadMatches(Matches):
    def __init__(self, path, terms, going, staying, tally):
        self.path, self.terms, self.going, self.staying, self.tally = path, terms, going, staying, tally

    def remove(self, tied=()):
        tally, terms = self.tally, self.terms
        if terms.preview or not self.going:
            return [Purged(tally)]
        terms.approve(Staged(self.path.name, tally.rows, len(self.going), len(self.staying), 0, False, Counter()))
        if terms.backups:
            terms.backups.record({"path": str(backup := self.path.with_suffix(".backup"))})
            backup.write_text(json.dumps(self.going))
        with terms.guard() as guard:
            guard.fence()
            self.path.write_text(json.dumps(self.staying))
        return [Purged(RowTally(removed=tally.removed, rows_removed=tally.rows_removed), is_verified=False)]
