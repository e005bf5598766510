"""The soak's jobs and checker against deliberately broken products. One process and no faults make each repeatable."""

from ctypes import c_longlong

import pytest
from soaking import jobs, report
from soaking.checker import Checker
from soaking.journal import Journal
from soaking.targets import Site

from airflow_provider_dgs.ledger.copies import lookup, recording
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.model.places import Deleted
from airflow_provider_dgs.ownership.owners import Evidence
from airflow_provider_dgs.pipeline.stored_rows import ReadLinker
from airflow_provider_dgs.records.fingerprints import Likeness
from tests.support.interruptions import inject

LEASE = 600


@pytest.fixture
def soak(new_database, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_KEYS", jobs._SPAN)  # so that all jobs meet at the same keys
    monkeypatch.setattr(jobs, "_CHUNK", jobs._SPAN)
    url = new_database("postgresql").url.set(drivername="postgresql").render_as_string(hide_password=False)
    site, journal = Site(dict.fromkeys(["ledger", "shop", "warehouse"], url), tmp_path), Journal(tmp_path / "journal")
    site.create()
    worker, checker = jobs.Worker(site, journal, LEASE, "worker", 0, c_longlong(0)), Checker(site, journal, LEASE)

    def run():
        for job in ["load", "load", "join", "hop", *["erase"] * 6, "delete"]:
            worker.do(job)
        checker.audit_at_rest()
        return checker

    yield run
    worker.core.close()


@pytest.mark.extended
def test_the_real_product_passes(soak):
    checker = soak()
    assert report.show(checker, [])
    assert checker.lost == checker.entangled == set()
    assert min(checker.counts[name] for name in ("copies removed", "rows overwritten", "rows looked for")) > 5


def test_a_reader_that_does_not_link_lets_copies_escape(soak, monkeypatch):
    monkeypatch.setattr(ReadLinker, "link", lambda *_, **__: None)
    checker = soak()
    assert any(each.startswith("reports ") for each in checker.escaped)
    assert any(each.endswith("was not revoked") for each in checker.escaped)
    assert not checker.wrongly_deleted
    assert not report.show(checker, [])


@pytest.mark.extended
def test_a_deleter_that_only_says_so_is_seen_at_once(soak, monkeypatch):
    inject(monkeypatch, "sql.erase", lambda *_, **__: Deleted())
    assert any("was DELETED while" in each for each in soak().escaped)


@pytest.mark.extended
def test_a_writer_that_forgets_whom_it_overwrote_and_a_deleter_that_goes_by_keys_delete_live_rows(soak, monkeypatch):
    def keep_the_old_copies(_, self, tx, earlier, others):
        there = Copies(tx).at_places(self.resource.id, {copy.place for copy in lookup.one_by_one(tx, earlier)})
        oldest = {copy.place: copy.item for copy in sorted(there, reverse=True, key=lambda copy: copy.item)}
        recording.remove(tx, lookup.items_by_write(copy for copy in there if copy.item != oldest[copy.place]))

    inject(monkeypatch, "write.supersede", keep_the_old_copies)
    monkeypatch.setattr(Evidence, "of", lambda *_: Likeness.UNKNOWN)
    checker = soak()
    assert any(each.startswith("profiles ") and each.endswith("is missing") for each in checker.wrongly_deleted)
    assert not report.show(checker, [])
