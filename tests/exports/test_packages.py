"""A waiting package is sealed, expires, and goes when anyone in it is erased."""

import io
from datetime import date
from pathlib import Path

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import requests, zipping
from airflow_provider_dgs.ledger.requests.packages import ACCESS_CHANGES
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.requests import Terms
from tests.support import inspections, purging, waiting
from tests.support.exports import OFFICER, ask, download, gather, groups, state, to_review
from tests.support.interleaving import once
from tests.support.purging import ADA, KIT, NOOR, fill

TABLES = ("dgs_export_subjects", "dgs_export_groups", "dgs_export_pages")


def shop(rig):
    """Only the table links Kit's address to the id 2."""
    fill(rig.shop, "people", "id integer, email text, name text", (1, ADA, "Ada Cedar"), (2, KIT, "Kit Birch"))
    fill(rig.shop, "letters", "id integer, sender text, recipient text", (1, KIT, ADA))
    linking = PurgeTarget(
        SqlTable("shop", "people"), subjects={"email": "email", "customer": "id"}, identifies=["email", "customer"]
    )
    purging.purge(rig, linking, purging.table("letters", email=["sender", "recipient"]))


def remains(rig):
    """Count what the ledger has of any package or its person."""
    sealed = "dgs_exports WHERE asked IS NOT NULL OR summary IS NOT NULL"
    return sum(rig.sql(f"SELECT count(*) FROM {source}")[0][0] for source in (*TABLES, sealed))


def maintain(rig):
    assert purging.maintain(rig) == []
    rig.prune()


def test_maintenance_gathers_it_sealed_and_the_trail_names_nobody(lite, caplog):
    shop(lite)
    caplog.set_level("INFO")
    made = requests.make(lite.core, {"email": KIT}, Terms(reference="T-1", due=date(2020, 1, 1)), OFFICER)
    assert (made.state, made.late, made.requested_by) == ("gathering", True, OFFICER)
    with pytest.raises(InvalidError, match="no package yet"):
        download(lite, "T-1")
    maintain(lite)
    assert [lite.core.exports.count(each) for each in ("open", "overdue", "review", "closed")] == [1, 1, 1, 0]
    assert to_review(lite, "T-1") == {("letters", "others"): [1]}
    requests.include(lite.core, "T-1", groups(lite, "T-1")["letters", "others"].id, OFFICER)
    assert download(lite, "T-1").column() == {"people": [2], "letters": [1]}
    ledger_file = Path(lite.ledger_database.url.database)
    stored = b"".join(each.read_bytes() for each in ledger_file.parent.glob(f"{ledger_file.name}*") if each.is_file())
    assert [word for word in (KIT, ADA, "Birch") if word.encode() in stored or word in caplog.text] == []
    assert (requests.discard(lite.core, "T-1", OFFICER).state, remains(lite)) == ("answered", 0)
    trail = [each.action for each in lite.core.audit.of(ACCESS_CHANGES, made.id)]
    assert trail == ["made", "gathered", "viewed", "included", "downloaded", "discarded"]


def test_it_is_no_erasure_and_teaches_the_ledger_no_link(lite):
    shop(lite)
    ask(lite, email=KIT)
    maintain(lite)
    assert lite.shop.column("people", "id") == [1, 2]
    assert (lite.core.requests.count("all"), lite.sql("SELECT * FROM dgs_suppressions")) == (0, [])
    assert requests.look_up(lite.core, {"email": KIT})["linked_subjects"] == 0


@pytest.mark.sampled
@pytest.mark.matrix
def test_it_is_refused_once_it_expires_and_maintenance_destroys_it(rig):
    shop(rig)
    request, answered = ask(rig, email=KIT), ask(rig, email=ADA)
    download(rig, answered)
    known = rig.core.exports.named(request)
    assert (known.expires_at - known.gathered_at).days == 30
    rig.sql("UPDATE dgs_exports SET expires_at = 1")
    for refused in (download, groups, lambda rig, request: requests.gather_again(rig.core, request, OFFICER)):
        with pytest.raises(InvalidError, match="is expired, and has no package"):
            refused(rig, request)
    assert (rig.core.exports.listed("open"), remains(rig) > 0) == ([], True)
    maintain(rig)
    assert ([each.state for each in rig.core.exports.page("all", 5, 0)], remains(rig)) == (["answered", "expired"], 0)


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("subject", [{"email": KIT}, {"customer": 2}])
def test_it_goes_when_the_person_is_erased_by_any_identifier(rig, subject):
    shop(rig)
    request = ask(rig, email=KIT)
    purging.erase(rig, **subject)
    assert (state(rig, request), remains(rig)) == ("erased", 0)
    with pytest.raises(InvalidError, match="is erased"):
        download(rig, request)


@pytest.mark.sampled
@pytest.mark.parametrize("closes", [False, True])
def test_it_is_not_kept_when_the_erasure_comes_during_the_gathering(lite, monkeypatch, closes):
    shop(lite)

    def erase():
        erasure = purging.erase(lite, customer=2)
        if closes:  # as it would, had the link been in a table that has been emptied since
            lite.sql("UPDATE dgs_requests SET closed_at = :now WHERE id = :id", now=lite.core.now(), id=erasure)

    once(monkeypatch, "exports.save", before=erase)
    assert (state(lite, ask(lite, email=KIT)), remains(lite)) == ("erased", 0)


@pytest.mark.extended
def test_one_that_is_gathered_while_the_erasure_is_open_goes_before_that_closes(lite):
    shop(lite)
    erasure = purging.erase(lite, email=KIT)
    assert download(lite, ask(lite, email=KIT)).column() == {"people": [2]}
    maintain(lite)
    assert (purging.outcome(lite, erasure), remains(lite)) == ("complete", 0)
    assert "No data was found" in download(lite, ask(lite, email=KIT)).index


def test_it_is_gathered_anew_when_someone_else_in_it_is_erased(lite):
    shop(lite)
    request = ask(lite, email=KIT)
    stale = groups(lite, request)["letters", "others"].id
    purging.erase(lite, email=NOOR)
    assert state(lite, request) == "review"
    purging.erase(lite, email=ADA)
    assert (state(lite, request), lite.sql("SELECT * FROM dgs_export_pages")) == ("gathering", [])
    maintain(lite)
    assert (state(lite, request), download(lite, request).column()) == ("ready", {"people": [2]})
    with pytest.raises(NotFoundError, match="no such group"):
        requests.include(lite.core, request, stale, OFFICER)


@pytest.mark.parametrize(
    ("subject", "note"),
    [({"email": NOOR}, f"Ask\n{NOOR.upper()}."), ({"phone": "+12025550143"}, "+1 202 555 0143")],
)
def test_it_is_gathered_anew_when_someone_in_its_free_text_is_erased(lite, subject, note):
    shop(lite)
    fill(lite.shop, "tickets", "id integer, email text, note text", (1, KIT, note))
    purging.purge(lite, purging.table("tickets", email="email"))
    request, untouched = ask(lite, email=KIT), lite.core.exports.named(ask(lite, email=ADA))
    erasure = purging.erase(lite, **subject)
    inspections.maintain(lite)
    lite.shop.run("UPDATE tickets SET note = NULL")
    assert purging.outcome(lite, erasure).startswith("complete")
    assert (state(lite, request), lite.core.exports.named(untouched.id)) == ("gathering", untouched)
    maintain(lite)
    assert download(lite, request).rows["tickets"] == [{"id": 1, "email": KIT, "note": None}]


@pytest.mark.extended
def test_a_waiting_erasure_leaves_it_until_it_begins(lite):
    shop(lite)
    kits, adas = ask(lite, email=KIT), lite.core.exports.named(ask(lite, email=ADA))
    lite.core.waiting.withdraw(waiting.wait_for(lite, {"customer": 2}).id, OFFICER, "Wrong person")
    erasure = waiting.wait_for(lite, {"customer": 2}).id
    waiting.maintain(lite)
    during = ask(lite, email=KIT)
    assert (state(lite, kits), lite.core.exports.named(adas.id)) == ("review", adas)
    assert download(lite, during).column() == {"people": [2]}
    waiting.end_waits(lite)
    assert purging.outcome(lite, erasure) == "complete"
    assert [each.id for each in lite.core.exports.listed("all") if each.has_package] == [adas.id]
    assert (state(lite, kits), groups(lite, adas.id)) == ("erased", {})


def test_a_withdrawal_during_the_gathering_leaves_nothing(lite, monkeypatch):
    shop(lite)
    once(monkeypatch, "exports.save", before=lambda: requests.discard(lite.core, "T-1", OFFICER))
    assert (state(lite, ask(lite, reference="T-1", email=KIT)), remains(lite)) == ("withdrawn", 0)
    assert gather(lite, "T-1").state == "withdrawn"


def test_a_package_that_has_changed_since_it_was_seen_is_not_given(lite):
    shop(lite)
    seen = lite.core.exports.named(ask(lite, email=KIT))
    group = groups(lite, seen.id)["letters", "others"].id
    with pytest.raises(InvalidError, match="numbers 1 to 1"):
        requests.include(lite.core, seen.id, group, OFFICER, rows=[2])
    requests.include(lite.core, seen.id, group, "someone else")
    with pytest.raises(InvalidError, match="has changed"):
        zipping.write_zip(lite.core, seen.id, io.BytesIO(), OFFICER, revision=seen.revision)
    assert state(lite, seen.id) == "ready"


@pytest.mark.parametrize(
    ("subjects", "terms", "options", "error"),
    [
        ({"email": "n/a"}, {}, {}, "nobody to look for"),
        ({"customer": list(range(21))}, {}, {}, "for one person"),
        ({"email": KIT}, {"reason": f"{KIT} asked"}, {}, "contains one of the subjects"),
        ({"email": KIT}, {}, {"keep_days": float("nan")}, "at most 365 days"),
    ],
)
def test_a_bad_request_is_refused(lite, subjects, terms, options, error):
    with pytest.raises(InvalidError, match=error) as raised:
        requests.make(lite.core, subjects, Terms(**terms), OFFICER, **options)
    assert (KIT in str(raised.value), lite.core.exports.count("all")) == (False, 0)
