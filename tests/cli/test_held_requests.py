"""The commands that find, link, release and redact."""

import contextlib
import io
import json

import pytest

from airflow_provider_dgs.cli.main import main
from tests.support import holds, purging
from tests.support.inspections import maintain

ADA = "ada@example.test"


@pytest.fixture
def held(small_plant, dgs):
    """The id of a late request, whose two rows in a purge target are held."""
    purging.fill(small_plant.shop, "leads", "email text", ADA, ADA, "kit@example.test")
    purging.purge(small_plant, purging.table("leads", email="email"))
    holds.place(small_plant, email=ADA)
    made = dgs("erase", "--subject", f"email={ADA}", "--due", "2020-01-01", "--reference", "DSR-17", "--json")
    return json.loads(made.out)["id"]


def test_a_request_and_its_hold_name_each_other_before_and_after_the_purge(small_plant, held, dgs):
    preview = ("holds", "release", 1, "--reason", "Settled", "--preview")
    assert held in dgs("holds", "list").out
    assert "Any rows of erased people in" in dgs(*preview).out
    maintain(small_plant)
    assert "Up to 2 untracked rows in" in dgs(*preview).out
    for listed in (dgs("requests", "--overdue").out, dgs("requests", "--find", "sr-1").out):
        assert "held, OVERDUE" in listed
        assert "legal hold 1" in listed
    assert dgs("requests", "--find", "sr-2").out == "No request matches.\n"


@pytest.mark.parametrize("wait", [(), ("--wait", "3d")])
def test_erase_names_the_hold_that_keeps_the_person(small_plant, dgs, wait):
    purging.purge(small_plant, purging.people(small_plant.shop))
    holds.place(small_plant, email=ADA)
    assert "waits for legal hold 1. What a hold covers is not" in dgs("erase", "--subject", f"email={ADA}", *wait).out
    assert dgs("erase", "--subject", "email=kit@example.test", *wait, "--json").json()["holds"] == []


@pytest.mark.sampled
@pytest.mark.parametrize(("answer", "state"), [("\n", "active"), ("Yes\n", "released")])
def test_a_terminal_is_asked_before_a_release(small_plant, held, monkeypatch, answer, state):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stdin", Terminal(answer))
    monkeypatch.setattr("sys.stderr", shown := Terminal())
    with contextlib.suppress(SystemExit):
        main(["holds", "release", "1", "--reason", "Settled"])
    assert "1 erasure request will no longer wait" in shown.getvalue()
    assert small_plant.core.holds.listed(hold=1)[0].state == state


def test_redact_says_what_it_did(held, dgs, tmp_path, small_plant):
    assert dgs("redact", "dsr-17", "--text", "reference", "--text", "reason").out.startswith("Redacted the reference.")
    assert dgs("redact", held, "--text", "reference").out.startswith("Nothing was redacted")
    assert "Name the texts" in dgs("redact", "--hold", 1).err
    assert "Redacted: the reference, on" in dgs("certificate", held, "--out", tmp_path / "c.json").out
    assert [each.action for each in small_plant.core.audit.of("request")] == ["made", "redacted", "downloaded"]
