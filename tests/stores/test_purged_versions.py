"""Purge targets whose stores keep old versions of the purged rows, or a history that nothing reaches."""

from datetime import date, timedelta

import pytest

from airflow_provider_dgs import PurgeTarget, doctor
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.sql.kind import TableKind
from tests.support import notepads, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, listed, load, maintain, verdict
from tests.support.interruptions import kill

WAITING = ("incomplete", {"purge_versions": 1})
MOMENT = 1e-9


class Pad:
    """Ada, Kit and Sam in a notepad that keeps its earlier states for a week."""

    def __init__(self, rig, folder):
        folder.mkdir()
        self.rig, self.folder, self.path = rig, folder, folder / "pad.json"
        notepads.new_notepad(self.path, [{"email": each} for each in (ADA, KIT, SAM)])

    def purge(self, keep_days=7, **options):
        pad = notepads.Notepad(path=str(self.path), keep_days=keep_days)
        return purging.purge(self.rig, PurgeTarget(pad, subjects={"email": "email"}), **options)

    def erase(self, **terms):
        self.request = ask(self.rig, **terms)
        result = self.purge()
        maintain(self.rig)
        return result

    def pass_the_week(self):
        for page in self.folder.glob("*@*"):
            name, _, at = page.name.partition("@")
            page.rename(page.with_name(f"{name}@{float(at) - 8 * 86_400}"))
        self.rig.sql("UPDATE dgs_purge_versions SET kept_until = 1, mark = CAST(CAST(mark AS float) - 691199 AS text)")

    def has(self, email):
        return any(email in each.read_text() for each in self.folder.iterdir())

    def state(self):
        return self.has(KIT), verdict(certify(self.rig, self.request))


@pytest.fixture
def pad(rig, tmp_path, monkeypatch):
    monkeypatch.setitem(registry.KINDS, "notepad", notepads.REGISTRATION)
    return Pad(rig, tmp_path / "pads")


@pytest.mark.extended
@pytest.mark.matrix
def test_a_request_stays_open_until_the_purged_rows_have_left_the_old_versions(pad):
    rig, (report,) = pad.rig, pad.erase()["targets"]
    assert (KIT in pad.path.read_text(), pad.state(), listed(rig)) == (False, (True, WAITING), {pad.request: "open"})
    certificate = certify(rig, pad.request)
    (entry,), (purge,) = certificate["remaining"], certificate["purges"]
    assert entry["until"][:19] == purge["versions_until"][:19] == report["versions_until"][:19]
    assert (entry["is_after_due"], purge["verified"]) == (False, False)
    assert "Purged, old versions stay until" in issuing.render_page(certificate, signing.private_key(rig.core))

    pad.purge(recheck=True)
    assert (certify(rig, pad.request)["remaining"], len(rig.sql("SELECT * FROM dgs_purge_versions"))) == ([entry], 1)

    pad.pass_the_week()
    assert pad.state() == (True, WAITING)
    maintain(rig)
    assert (pad.state(), pad.has(ADA), listed(rig)) == ((False, ("complete", {})), True, {})
    assert certify(rig, pad.request)["purges"][0]["verified"]


def test_versions_that_outlast_the_due_date_are_warned_of_and_can_be_ended_sooner(pad):
    pad.erase(due=date.today() + timedelta(days=2))
    (entry,) = certify(pad.rig, pad.request)["remaining"]
    assert (entry["is_after_due"], "which is after the due date" in entry["text"]) == (True, True)
    (late,) = pad.rig.core.progress.outlasted()
    assert late.versions_until.date().isoformat() == entry["until"][:10]
    assert "waits for old versions until" in str(doctor.examine(lambda: pad.rig.core.settings, pad.rig, 24))
    pad.purge(keep_days=MOMENT)
    maintain(pad.rig)
    assert (pad.state(), pad.rig.core.progress.outlasted()) == ((False, ("complete", {})), [])


@pytest.mark.extended
def test_a_purger_that_is_killed_before_it_has_told_the_ledger_loses_no_version(pad):
    pad.request = ask(pad.rig)
    kill(pad.purge, "purge.note_versions")
    assert KIT not in pad.path.read_text()
    assert purging.maintain(pad.rig) == []
    maintain(pad.rig)
    assert pad.state() == (True, WAITING)


@pytest.mark.extended
def test_a_person_who_is_only_in_old_versions_is_waited_for(pad):
    pad.purge(**purging.id_table(pad.rig, KIT))
    pad.erase()
    assert pad.state() == (True, WAITING)
    pad.pass_the_week()
    maintain(pad.rig)
    assert pad.state() == (False, ("complete", {}))


@pytest.mark.extended
def test_rows_that_were_restored_from_an_old_version_are_purged_again(pad):
    pad.erase()
    pad.path.write_text(next(pad.folder.glob("*@*")).read_text())
    pad.pass_the_week()
    maintain(pad.rig)
    assert (KIT in pad.path.read_text(), pad.state()) == (False, (True, WAITING))


@pytest.mark.extended
@pytest.mark.parametrize(("held", "is_kept"), [(KIT, True), (ADA, False)])
def test_a_hold_keeps_the_versions_that_have_the_last_of_a_persons_rows(pad, held, is_kept):
    pad.erase()
    release = purging.hold(pad.rig, subjects={"email": held})
    pad.pass_the_week()
    maintain(pad.rig)
    has_kit, (outcome, _) = pad.state()
    assert (has_kit, outcome) == ((True, "held") if is_kept else (False, "complete"))
    release()
    maintain(pad.rig)
    assert pad.state() == (False, ("complete", {}))


@pytest.mark.extended
def test_the_versions_of_a_purge_by_an_id_table_go_too(pad):
    pad.purge(**purging.id_table(pad.rig, KIT))
    maintain(pad.rig)
    assert pad.has(KIT)
    pad.pass_the_week()
    maintain(pad.rig)
    assert (pad.has(KIT), pad.has(SAM)) == (False, True)


@pytest.mark.extended
def test_a_lost_target_fails_maintenance_until_it_is_unregistered(pad):
    pad.erase()
    pad.pass_the_week()
    pad.path.unlink()
    with pytest.raises(RetryableError, match=r"(?s)may remain: .* use `dgs purge unregister 1`"):
        pad.rig.prune()
    assert pad.rig.core.purges.unregister(pad.rig.core.purges.by_id(1), "tester", "the disk was shredded") == 1
    maintain(pad.rig)
    assert pad.state() == (True, ("complete_with_exceptions", {"unpurged": 1}))


@pytest.mark.sampled
@pytest.mark.parametrize("is_tracked", [False, True])
def test_a_history_that_nothing_reaches_is_an_exception(lite, monkeypatch, is_tracked):
    monkeypatch.setattr(TableKind, "unreached_history", lambda *_: "its diary keeps each row")
    if is_tracked:
        load(lite, "t")
    else:
        purging.purge(lite, purging.people(lite.shop))
    request = ask(lite)
    purging.maintain(lite)
    maintain(lite)
    certificate = certify(lite, request)
    assert verdict(certificate) == ("complete_with_exceptions", {"history": 1})
    assert ": its diary keeps each row)" in certificate["statement"]
    assert [each["keeps"] for each in certificate["histories"]] == ["its diary keeps each row"]
    assert not any(each["verified"] for each in certificate["purges"])
