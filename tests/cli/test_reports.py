"""`dgs recheck`, `report`, `trace` and `context purge`, and what certificates make of them."""

import csv
import io
import json

import pytest

from airflow_provider_dgs import NewItem
from tests.support.certificates import accept_findings
from tests.support.restoring import KIT, PEOPLE, SAM, back_up, load_people


def outcome(dgs, request):
    return json.loads(dgs("certificate", request.id, "--json").out)["outcome"]


def test_a_certificate_follows_a_restore(plant, dgs):
    load_people(plant)
    restore = back_up(plant.warehouse, "t")
    request = plant.ledger().erase({"email": KIT})
    plant.delete()
    plant.prune()
    accept_findings(plant)  # the backup is a table beside it
    done = outcome(dgs, request)
    assert done.startswith("complete")
    assert "Nothing that was checked has come back" in dgs("recheck").out

    plant.warehouse.run("INSERT INTO t VALUES (1, 'older')")
    doubtful = dgs("recheck", "--show-keys")
    assert (doubtful.code, "id=1" in doubtful.out, outcome(dgs, request)) == (1, True, "incomplete")
    assert request.id in dgs("requests").out

    restore()
    plant.warehouse.run("CREATE TABLE notes (account bigint REFERENCES t (id))", "INSERT INTO notes VALUES (1)")
    blocked = dgs("recheck")
    assert (blocked.code, "refer to it" in blocked.out, outcome(dgs, request)) == (1, True, "incomplete")

    plant.warehouse.run("DROP TABLE notes")
    assert dgs("recheck", "--preview").code == 1
    assert dgs("recheck", "--json").json()["removed"] == 1
    plant.prune()
    assert (plant.warehouse.rows("t"), outcome(dgs, request)) == (PEOPLE[1:], done)


def test_no_certificate_is_complete_over_orphaned_copies(plant, dgs):
    load_people(plant)
    before = plant.ledger().erase({"email": KIT})
    command = ("context", "purge", "crm", "--reason", "It has ended")
    assert "--force" in dgs(*command).error()
    assert dgs(*command, "--preview").code == 1
    assert "are orphaned" in dgs(*command, "--force", "--history").out
    plant.ledger("other").register([NewItem(subjects={"email": SAM})])
    after = plant.ledger().erase({"email": SAM})
    plant.delete()
    plant.prune()
    assert plant.warehouse.rows("t") == PEOPLE
    assert (outcome(dgs, before), outcome(dgs, after)) == ("incomplete", "incomplete")
    accept_findings(plant)
    assert (outcome(dgs, before), outcome(dgs, after)) == ("incomplete", "complete_with_exceptions")


def test_a_report_is_the_same_in_every_form(small_plant, dgs, tmp_path):
    load_people(small_plant, context="Zoë")
    rows = dgs("report", "--json", "--out", tmp_path / "a.csv").json()["rows"]
    printed = dgs("report", "--csv", "--out", tmp_path / "a.json").out
    assert (tmp_path / "a.csv").read_bytes().decode() == "\ufeff" + printed
    assert json.loads((tmp_path / "a.json").read_bytes())["rows"] == rows
    as_text = [{name: "" if value is None else str(value) for name, value in row.items()} for row in rows]
    assert (list(csv.DictReader(io.StringIO(printed))), len(rows)) == (as_text, 2)
    assert "no event in this period" in dgs("report", "--until", "2001-01-01").out


def test_a_subject_is_traced_from_a_flag_a_file_or_standard_input(small_plant, dgs, tmp_path):
    load_people(small_plant)
    (tmp_path / "list.txt").write_text(f"email={KIT}\r\n", encoding="utf-8-sig")
    shown = dgs("trace", "--subject", f"email={KIT}").out
    assert "Item 1 STORED in crm at airflow: read from sqlite:" in shown
    assert ("copy in sqlite:" in shown, KIT in shown) == (True, False)
    assert dgs("trace", "--file", tmp_path / "list.txt").out == shown
    assert dgs("trace", stdin=f"email={KIT}".encode()).out == shown


def test_a_deep_chain_stays_on_the_screen(small_plant, dgs):
    ids = small_plant.ledger().register([NewItem()])
    for _ in range(60):
        ids += small_plant.ledger().register([NewItem(parents=ids[-1:])])
    for item, direction in ((ids[0], "descendants"), (ids[-1], "ancestors")):
        shown = dgs("trace", item, "--limit", 50).out
        assert ("(level 50)" in shown, "(level 51)" in shown, f"more {direction}" in shown) == (True, False, True)
        assert max(map(len, shown.splitlines())) < 140


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("recheck --doubtful delete", "needs --reason"),
        ("recheck --doubtful delete --reason=", "'reason' must be one line"),
        ("recheck --item 1", "go with --doubtful"),
        ("recheck --resource t", "nothing to recheck"),
        ("report --context crn", "no context 'crn'"),
        ("report --since 2026-03-02 --until 2026-03-01", "ends before it begins"),
        ("report --out a.xlsx", ".csv or .json"),
        ("report --out /no/such/folder/a.csv", "Cannot write"),
        ("report --csv --json", "Only one of"),
        ("trace", "nothing to trace"),
        ("trace 99", "knows no item 99"),
        (f"trace email={KIT}", "use --subject"),
        ("trace 1 --subject a=b", "not both"),
        ("trace 1 --limit 0", "from 1 to"),
        ("context purge crn --reason x", "no context 'crn'"),
    ],
)
def test_bad_arguments(small_plant, dgs, arguments, why):
    small_plant.ledger().register([NewItem()])
    message = dgs(*arguments.split()).error()
    assert (why in message, KIT in message) == (True, False)


def test_an_erasure_through_a_purged_context_can_be_certified(small_plant, dgs):
    (source,) = small_plant.ledger().register([NewItem(subjects={"email": KIT})])
    small_plant.ledger("other").register([NewItem(parents=[source])])
    assert dgs("context", "purge", "crm", "--reason", "It has ended", "--history").code == 0
    request = small_plant.ledger("other").erase({"email": KIT})
    small_plant.delete()
    small_plant.prune()
    assert (request.revoked, outcome(dgs, request)) == (1, "complete")
