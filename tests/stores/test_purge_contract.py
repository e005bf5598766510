"""What the purger relies on in a kind of store. Each test runs on every kind that can purge."""

import json
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pyarrow as pa
import pytest

from airflow_provider_dgs import CommitPolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge.policies import require_commit
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.matching import Matcher, Spared
from airflow_provider_dgs.stores.purging import BackupTerms, CommitRefusedError, Purge, PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.selection import Selection
from tests.support import lakehouses, mongo, notepads, purging
from tests.support.engines import KEEPING_HISTORY, OTHER_ENGINES
from tests.support.files import InBucket, OnDisk
from tests.support.lakes import Lake
from tests.support.purging import ADA, KIT, NOOR

#: By the name of a kind in the registry, the names of its cases.
CASES = {
    "table": ["sqlite", "postgresql", "mariadb", *OTHER_ENGINES],
    "files": ["disk", "versioned"],
    "notepad": ["notepad"],
    "mongo": ["mongo"],
}
CASES |= lakehouses.CASES
ROWS = [{"id": 1, "email": ADA}, {"id": 2, "email": KIT.upper()}, {"id": 3, "email": NOOR}]
REQUEST = frozenset(["request"])


class LostLockError(Exception):
    pass


def selecting(*going, spared=()):
    answers = dict.fromkeys(going, REQUEST) | dict.fromkeys(spared, Spared(REQUEST))
    return Selection([Matcher(kind, lambda keys: list(map(answers.get, keys))) for kind in ("email", "customer")])


def terms(fence=lambda: None, approve=None, **options):
    guard = partial(nullcontext, SimpleNamespace(fence=fence))
    return PurgeTerms(approve or partial(require_commit, CommitPolicy()), guard, **options)


class Case:
    """A resource that has `ROWS`."""

    def __init__(self, fixture, name):
        self.rig = rig = fixture("new_rig")("sqlite", name if name in CASES["table"] else None)
        folder, self.backup_folder = fixture("tmp_path"), None
        if name in CASES["table"]:
            purging.fill(rig.shop, "t", "id integer, email varchar(80)", *(tuple(row.values()) for row in ROWS))
            self.described, self.ids = SqlTable("shop", "t"), lambda: rig.shop.column("t", "id")
        elif name == "mongo":
            self.described, rows = mongo.holding(fixture("request"), rig, ROWS)
            self.ids = lambda: [row["id"] for row in rows()]
        elif lakehouses.is_case(name):
            (table := lakehouses.open_case(fixture, rig, name)).create(pa.Table.from_pylist(ROWS))
            self.described, self.ids = table.described(keep_history=lakehouses.AT_ONCE), lambda: table.column("id")
        elif name == "notepad":
            (path := folder / "pad.json").write_text(json.dumps(ROWS))
            self.described = notepads.Notepad(path=str(path))
            self.ids = lambda: sorted(row["id"] for row in notepads.rows_in(path))
        else:
            area = OnDisk(folder / "files") if name == "disk" else InBucket(fixture("new_bucket")(versioned=True))
            rig.storage["lake"] = (lake := Lake(area)).storage
            lake.put("day=1/a.parquet", ROWS[:2])
            lake.put("day=2/a.jsonl", ROWS[2:])
            self.described, self.backup_folder = area.files("events"), area.files("backups")
            self.ids = lambda: sorted(row["id"] for row in lake.rows())
        self.kind = registry.require(Purge, self.described)

    @contextmanager
    def open(self, location=None):
        with self.kind.open_purgers(self.rig, self.described.conn_id) as open_target:
            yield open_target(PurgeScope(self.described, location, [("email", "email"), ("customer", "id")]))

    def purge(self, selection, terms):
        """Returns how many rows went, and how many were spared."""
        removed = spared = 0
        with self.open() as purger:
            for part in purger.parts():
                for _ in range(2):
                    with purger.find(part.ref, selection, terms) as matches:
                        (result,) = matches.remove()
                    removed += result.tally.removed[REQUEST]
                    if result.is_verified:
                        break
                assert result.is_verified
                spared += result.tally.spared[REQUEST]
        return removed, spared


@pytest.fixture(autouse=True)
def _with_notepads(monkeypatch):
    monkeypatch.setitem(registry.KINDS, "notepad", notepads.REGISTRATION)


@pytest.fixture(params=[name for names in CASES.values() for name in names])
def case(request):
    return Case(request.getfixturevalue, request.param)


pytestmark = pytest.mark.matrix


def test_every_kind_that_can_purge_has_a_case():
    assert {name for name, _ in registry.kinds_with(Purge)} == set(CASES)


@pytest.mark.sampled
def test_only_selected_rows_go_and_a_preview_or_a_repeat_changes_nothing(case):
    selection = selecting(KIT, NOOR, spared=["3"])
    assert (case.purge(selection, terms(preview=True)), case.ids()) == ((1, 1), [1, 2, 3])
    assert (case.purge(selection, terms()), case.ids()) == ((1, 1), [1, 3])
    assert (case.purge(selection, terms()), case.ids()) == ((0, 1), [1, 3])


@pytest.mark.sampled
def test_nothing_goes_without_approval_or_after_the_lock_was_lost(case):
    def fail(error, *_):
        raise error

    with pytest.raises(CommitRefusedError):
        case.purge(selecting(KIT), terms(approve=partial(fail, CommitRefusedError("no"))))
    with pytest.raises(LostLockError):
        case.purge(selecting(KIT), terms(fence=partial(fail, LostLockError)))
    assert case.ids() == [1, 2, 3]


def test_it_shows_the_other_identifiers_of_matching_rows_and_refuses_another_location(case):
    with case.open() as purger:
        cells = [(kind, ids) for chunk in purger.identifiers(selecting(KIT)) for kind, rows in chunk for ids in rows]
    found = {(kind, one) for kind, ids in cells for one in (ids if isinstance(ids, list) else [ids])}
    assert (found, case.ids()) == ({("email", KIT.upper()), ("customer", 2)}, [1, 2, 3])
    with pytest.raises(DgsError, match="now lead to"), case.open(replace(purger.location, name="other")):
        pass


@pytest.mark.sampled
def test_a_backup_is_recorded_first_and_gives_back_only_those_who_are_no_longer_selected(case):
    places = []
    if not case.kind.makes_backups:
        with pytest.raises(DgsError, match="No backup can be made"):
            purging.purge(case.rig, PurgeTarget(case.described, subjects={"email": "email"}), backup_days=1)
        return

    def record(place):
        assert case.ids() == [1, 2, 3]
        places.append(json.loads(json.dumps(place)))

    case.purge(selecting(ADA, KIT), terms(backups=BackupTerms(case.backup_folder, record, pytest.fail)))
    (place,) = places
    with case.open() as purger:
        for preview, ids in ((True, [3]), (False, [1, 3])):
            restored = purger.restore(place, selecting(KIT), terms(preview=preview))
            assert (restored.number, restored.tally.rows_removed, case.ids()) == (1, 1, ids)
    assert case.kind.backup_location(purger.location, place) != purger.location
    for _ in range(2):
        case.kind.drop_backup(case.rig, case.described, purger.location, place)
    with pytest.raises((DgsError, FileNotFoundError)), case.open() as purger:
        purger.restore(place, selecting(), terms())


@pytest.mark.extended
def test_maintenance_serves_requests_in_it_and_spares_the_held(case):
    rig, target = case.rig, PurgeTarget(case.described, subjects={"email": "email"})

    def maintain():
        errors = purging.maintain(rig)
        rig.prune()  # which ends the old versions of a store that keeps any
        return errors

    purging.purge(rig, target)
    release, request = purging.hold(rig, subjects={"email": NOOR}), purging.erase(rig, email=[KIT, NOOR])
    assert (maintain(), case.ids(), list(purging.states(rig, request).values())) == ([], [1, 3], ["held"])
    release()
    outcome = (
        "complete_with_exceptions" if case.kind.locate(rig, case.described).kind in KEEPING_HISTORY else "complete"
    )
    assert (maintain(), case.ids(), purging.outcome(rig, request)) == ([], [1], outcome)
