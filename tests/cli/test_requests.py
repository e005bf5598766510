"""`dgs erase` with terms and CSV files, `requests`, `lift`, `certificate`, `verify` and `public-key`."""

import json
import subprocess
import sys

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM, load, maintain


@pytest.fixture
def shop(small_plant):
    load(small_plant, "a")
    return small_plant


def left(shop):
    maintain(shop)
    return shop.warehouse.column("a", "email")


@pytest.mark.extended
def test_from_a_preview_to_a_certificate_that_verifies_without_a_ledger(shop, dgs, tmp_path):
    whom = ("--subject", f"email={KIT}")
    assert dgs("erase", *whom, "--preview").out.splitlines()[-1].split()[1:] == ["1", "0", "0", "0"]
    assert ("No request is open" in dgs("requests").out, left(shop)) == (True, [ADA, KIT, SAM])
    made = dgs("erase", *whom, "--reference", "DSR-7", "--due", "2001-01-31", "--json").json()
    assert dgs("requests", "--overdue").out.splitlines()[2].split()[:6:5] == [made["id"], "OVERDUE"]
    assert "was due on 2001-01-31" in dgs("doctor").out
    assert "INCOMPLETE" in dgs("certificate", "DSR-7").out

    shop.delete()
    shop.prune()
    assert dgs("doctor").code == 0
    assert dgs("requests", "--json").json()["requests"] == []
    assert [each["state"] for each in dgs("requests", "--all", "--json").json()["requests"]] == ["closed"]
    files = [tmp_path / name for name in ("c.json", "c.html", "redirected")]
    printed = dgs("certificate", made["id"], "--json", "--out", files[0], "--out", files[1])
    assert printed.json()["outcome"] == "complete"
    files[2].write_text(printed.out, "utf-8-sig")
    (tmp_path / "key.pem").write_text(dgs("public-key").out)
    for file in files:
        assert dgs("verify", file, "--json").json()["certificate"] == printed.json()
    code = "import sys; from airflow_provider_dgs.cli.main import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "verify", files[1], "--key", tmp_path / "key.pem"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Outcome: Complete" in output
    assert {"airflow", "sqlalchemy"}.isdisjoint(output.split())

    edited = json.dumps({**printed.json(), "items": 2}).encode()
    assert "NOT valid" in dgs("verify", "-", stdin=edited).error()
    assert "public key" in dgs("verify", files[0], "--key", files[0]).error()
    assert "Cannot write" in dgs("certificate", made["id"], "--out", tmp_path / "no/c.html").error()


def test_a_period_is_certified_and_arguments_that_do_not_fit_are_refused(shop, dgs, tmp_path):
    shop.ledger().set_status([1], "REVOKED")
    assert left(shop) == [KIT, SAM]
    text = dgs("certificate", "--context", "crm", "--since", "2001-01-01", "--out", tmp_path / "p.html").out
    assert "Expiry and revocation in the context 'crm'" in text
    assert dgs("verify", tmp_path / "p.html", "--json").json()["outcome"] == "complete"
    assert dgs("certificate", "--context", "crm", "--cause", "expiry", "--json").json()["outcome"] == "not_found"
    for wrong in ([], ["T-1", "--context", "crm"], ["T-1", "--since", "2001-01-01"]):
        assert "Give either" in dgs("certificate", *wrong).error()
    assert "is a date or a time" in dgs("certificate", "--context", "crm", "--until", "May").error()


def test_lifting_by_subject_and_by_request(shop, dgs):
    dgs("erase", "--reference", "T-1", stdin=f"email={KIT}\nemail={SAM}".encode())
    assert "Give either" in dgs("lift").error()
    assert "Check its spelling" in dgs("lift", "--subject", "email=kti@example.test").error()
    assert "This lifts 2 suppressions" in dgs("lift", "--subject", f"email={KIT}", "--preview").out
    assert "Lifted 2 suppressions" in dgs("lift", "--subject", f"email={KIT}").out
    load(shop, "a")
    assert left(shop) == [ADA, KIT]
    assert dgs("lift", "--request", "T-1", "--json").json()["lifted"] == 2
    assert "lifted before" in dgs("lift", "--request", "T-1").error()
    load(shop, "a")
    assert left(shop) == [ADA, KIT, SAM]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (f"email,customer\n{KIT},\n,3\n".encode(), []),
        (f"sep=;\r\nEmail ;Customer\r\n {KIT.upper()} ;\r\n\r\n;3\r\n".encode("utf-8-sig"), []),
        (f"email\n{KIT}\n{SAM}".encode("utf-16"), ["--encoding", "utf-16"]),
        (f"email={KIT}\ncustomer=3\n".encode(), []),
        (f"Name\tAddress\tcustomer\nKit\t{KIT}\t1\nSam\t{SAM}\t1\n".encode(), ["--column", "email=address"]),
        ("name,customer\nZo\u00eb,2\n\u00c5sa,3\n".encode("cp1252"), ["--column", "customer", "--encoding", "cp1252"]),
    ],
)
def test_a_csv_means_the_same_however_it_was_saved(shop, dgs, tmp_path, data, flags):
    (tmp_path / "list.csv").write_bytes(data)
    assert dgs("erase", "--file", tmp_path / "list.csv", *flags, "--json").json()["subjects"] == 2
    assert left(shop) == [ADA]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (f"address,country\n{KIT},SE\n", [], "--column"),
        (f"{KIT}\n{SAM}\n", [], "header"),
        (f"{KIT}\n{SAM}\n", ["--column", "email"], "header"),
        (f"email,id\n{KIT},2\n", ["--column", "email", "--column", "customer"], "no field 'customer'"),
        (f"email\n{SAM}\nKit <{KIT}>\n", [], "Row 2 of"),
        *((f'customer\n1\n"{odd}"\n', [], "Row 2 of") for odd in ("2.0", "4,2E+11", "2, 3", "1 234", "'042")),
        ("email\n", [], "No subject"),
    ],
)
def test_a_csv_that_is_in_doubt_erases_nobody_and_shows_no_value(shop, dgs, tmp_path, text, flags, cause):
    (tmp_path / "list.csv").write_text(text)
    message = dgs("erase", "--file", tmp_path / "list.csv", *flags).error()
    assert (cause in message, "example.test" in message, "header_line" in message) == (True, False, False), message
    assert shop.sql("SELECT count(*) FROM dgs_requests") == [(0,)]


@pytest.mark.extended
def test_a_csv_of_100_000_is_one_request(new_plant, dgs):
    rig = new_plant("postgresql")
    load(rig, "a")
    data = "email\n" + "".join(f"p{number}@example.test\n" for number in range(99_999)) + KIT
    made = dgs("erase", "--column", "email", "--json", stdin=data.encode()).json()
    assert (made["subjects"], made["unmatched_subjects"], left(rig)) == (100_000, 99_999, [ADA, SAM])
    assert dgs("certificate", made["id"], "--json").json()["outcome"] == "complete"


def test_a_request_waits_and_is_withdrawn_or_begun(shop, dgs):
    purging.fill(shop.warehouse, "leads", "email text", KIT)
    purging.purge(shop, PurgeTarget(SqlTable("warehouse", "leads"), subjects={"email": "email"}))
    whom = ("--subject", f"email={KIT}", "--reference", "DSR-7")
    preview = dgs("erase", *whom, "--preview").out
    assert ("1 untracked row would be purged" in preview, "add --wait 3d" in preview) == (True, True)
    assert "after the due date" in dgs("erase", *whom, "--wait", "5w").error()
    first = dgs("erase", *whom, "--wait", "3d", "--json").json()["id"]
    assert (
        f"Warning: An earlier request is waiting to erase this person. See {first}."
        in dgs("erase", *whom, "--preview").out
    )
    assert dgs("requests").out.splitlines()[2].split()[5:7] == ["waiting", "begins"]
    assert "has not begun" in dgs("certificate", "DSR-7").out
    twice = dgs("erase", "--subject", "customer=2", "--wait", "1d", "--json").json()["id"]
    assert f"unless it is withdrawn too. See {first}." in dgs("withdraw", twice, "--reason", "Made twice").out
    assert "erased nothing" in dgs("withdraw", "DSR-7", "--reason", "A slip").out
    assert ("No request is open" in dgs("requests").out, left(shop)) == (True, [ADA, KIT, SAM])

    assert "dgs withdraw" in dgs("erase", *whom, "--wait", "3d").out
    assert "has not begun" not in dgs("doctor").out
    shop.sql("UPDATE dgs_requests SET waits_until = 1, due = '2020-01-01'")
    assert dgs("doctor").out.count("and it has not begun") == 1
    assert [each["state"] for each in dgs("requests", "--overdue", "--json").json()["requests"]] == ["waiting"]
    assert ("has begun" in dgs("begin", "DSR-7").out, left(shop)) == (True, [ADA, SAM])
    assert "Lifting it" in dgs("withdraw", "DSR-7", "--reason", "A slip").error()
