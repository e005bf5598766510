"""`dgs erase`. A subject that is misread erases nobody, so whatever is in doubt must be refused."""

import json

import pytest

from airflow_provider_dgs import NewItem, Status
from tests.support.dags import PEOPLE, add_people, copy_dag

SUBJECTS = {
    "kit": {"email": "kit@example.test"},
    "zoe": {"email": "zo\u00eb@example.test"},
    "obrien": {"email": "o'brien+shop@example.test"},
    "42": {"customer": 42},
    "042": {"customer": "042"},
    "doe": {"name": 'Doe, "J"'},
    "token": {"token": "YWJj+/#=="},
    "phone": {"phone": "+46 70 123"},
}


@pytest.fixture
def revoked(new_site):
    """Registers the subjects above, and tells which of them have been revoked."""
    ledger = new_site("sqlite").ledger()
    ids = dict(zip(ledger.register([NewItem(subjects=each) for each in SUBJECTS.values()]), SUBJECTS, strict=True))
    return lambda: {ids[item] for item, status in ledger.statuses(list(ids)).items() if status is Status.REVOKED}


@pytest.mark.extended
def test_erase_prints_a_request_and_maintenance_then_clears_the_warehouse(site, dgs):
    site.run(
        copy_dag(add_people(site), subjects={"email": "email", "customer": "id"}, identifies=["email", "customer"])
    )
    request = dgs("erase", "--subject", f"email={PEOPLE[0].upper()}", "--json").json()
    assert request["id"]
    assert (request["subjects"], request["linked_subjects"], request["revoked"]) == (1, 1, 1)
    text = dgs("erase", "--subject", "customer=2").out
    assert "Revoked:    1 item\n" in text
    assert "maintenance DAG" in text
    assert "Warning" not in text
    site.maintain()
    assert site.warehouse.column("people", "email") == PEOPLE[2:]


def test_every_flag_every_file_and_standard_input_count_together(revoked, dgs, tmp_path):
    (tmp_path / "a").write_text("customer=42\n")
    (tmp_path / "b").write_text("customer=042\n")
    flags = ["--subject", "email=kit@example.test", "--subject", "phone=+46 70 123"]
    files = ["--file", tmp_path / "a", "--file", tmp_path / "b", "--file", "-"]
    assert dgs("erase", *flags, *files, "--json", stdin=b"token=YWJj+/#==").json()["subjects"] == 5
    assert revoked() == {"kit", "phone", "42", "042", "token"}


LIST = "email=zo\u00eb@example.test\ncustomer=42\n"
FORMS = {
    "plain": LIST.encode(),
    "windows": LIST.replace("\n", "\r\n").encode("utf-8-sig") + b"\x1a",
    "old mac": LIST.replace("\n", "\r").encode(),
    "comments": f"# From support\n\n{LIST}  \n".encode(),
    "spaces and case": " Email = ZOE\u0308@example.test\t\n\xa0CUSTOMER=\xa042".encode(),
    "quotes": '"email=zo\u00eb@example.test"\ncustomer=\u201c42\u201d'.encode(),
    "repeats": (LIST * 2).encode(),
}


@pytest.mark.sampled
@pytest.mark.parametrize("form", FORMS)
def test_a_list_means_the_same_however_it_was_saved(revoked, dgs, form):
    assert dgs("erase", "--json", stdin=FORMS[form]).json()["subjects"] == 2
    assert revoked() == {"zoe", "42"}


@pytest.mark.sampled
@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_list_that_is_not_utf_8_is_read_only_with_its_encoding(revoked, dgs, encoding):
    message = dgs("erase", stdin=LIST.encode(encoding)).error()
    assert ("Set --encoding " in message, "example.test" in message, revoked()) == (True, False, set())
    assert dgs("erase", "--encoding", encoding, "--json", stdin=LIST.encode(encoding)).json()["subjects"] == 2
    assert revoked() == {"zoe", "42"}


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("email=o'brien+shop@example.test", "obrien"),
        ('name="Doe, ""J"""', "doe"),
        ("name='Doe, \"J\"'", "doe"),
    ],
)
def test_odd_values_are_taken_as_they_are_or_as_quoted(revoked, dgs, line, who):
    dgs("erase", "--subject", line)
    assert revoked() == {who}


@pytest.mark.parametrize(
    "line",
    [
        "kit@example.test",
        "email=",
        'email=""',
        "=kit@example.test",
        "email==kit@example.test",
        "- email=kit@example.test",
        "2. email=kit@example.test",
        "email=Kit <kit@example.test>",
        "email=<kit@example.test>",
        "email=mailto:kit@example.test",
        "email=kit@example.test.",
        "email=kit@example.test;",
        "email=kit@example.test\x07",
        "email=kit.example.test",
        "email=kit@example.test,ada@example.test",
        "customer=4242,4343",
        'customer="4242","4343"',
        "customer=4242 4343",
        "customer=4242\t4343",
        "customer=4242 customer=4343",
        "customer=4242 # asked by phone",
        'customer="4242',
        "customer='4242",
        "customer=4242.0",
        "customer=4.242E+11",
        pytest.param("customer=" + "4242" * 2000, id="long"),
    ],
)
def test_one_doubtful_line_stops_the_whole_list_and_is_named_by_number(revoked, dgs, line):
    message = dgs("erase", stdin=f"customer=042\n{line}\n".encode()).error()
    assert "Line 2 of standard input" in message
    assert "Nothing was changed" in message
    assert "4242" not in message
    assert revoked() == set()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LIST.encode("cp1252"), "not UTF-8"),
        (LIST.encode() + b"\0", "not UTF-8"),
        (b"", "No subject"),
        (b"# nobody\n", "No subject"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_is_unreadable_or_empty_is_an_error(revoked, dgs, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "list").write_bytes(data)
    assert cause in dgs("erase", "--file", tmp_path / "list").error()
    assert revoked() == set()


def test_subjects_that_match_nothing_are_warned_of(revoked, dgs):
    assert "kind 'emial'" in dgs("erase", "--subject", "emial=kit@example.test").out
    text = dgs("erase", "--subject", "email=nobody@example.test", "--subject", "customer=42").out
    assert "no tracked item matches 1 of the subjects" in text
    assert "nobody" not in text


def test_with_json_an_error_is_json_too(revoked, dgs):
    result = dgs("erase", "--subject", "42", "--json")
    assert result.error() == f"Error: {json.loads(result.out)['error']}"
    assert "--subject number 1" in result.err


def test_a_file_skips_and_counts_placeholders_and_takes_any_spelling(revoked, dgs, tmp_path):
    rows = ["email,phone", "\u200ekit@example.test\u200b,n/a", "#N/A,+46 (70) 12-3", "no email,-", ","]
    (file := tmp_path / "leavers.csv").write_text("\n".join(rows), "utf-8")
    assert "Skipped 4 placeholders" in dgs("erase", "--file", file, "--preview").out
    made = dgs("erase", "--file", file, "--json").json()
    assert (made["subjects"], made["placeholders"], revoked()) == (2, 4, {"kit", "phone"})
    assert dgs("erase", "--json", stdin=b"customer=42\nemail=n/a\nphone=46 70 999").json()["placeholders"] == 1
    assert "placeholder" in dgs("erase", stdin=b"email=unknown\ncustomer=NULL").error()


@pytest.mark.parametrize(("row", "cause"), [("Total,42", "a total"), (",\uff14\uff12", "digits other than")])
def test_a_total_or_other_digits_stop_a_file(revoked, dgs, tmp_path, row, cause):
    (file := tmp_path / "leavers.csv").write_text(f"email,customer\nkit@example.test,40\nn/a,2\n{row}\n", "utf-8")
    assert (cause in dgs("erase", "--file", file).error(), revoked()) == (True, set())


def test_a_shared_value_is_erased_only_when_confirmed(new_site, dgs):
    ledger, kinds = new_site("sqlite").ledger(), ["email", "customer"]
    addresses = enumerate(["home@x.test"] * 2 + ["desk@x.test"] * 3)
    ids = ledger.register([NewItem(subjects={"email": e, "customer": n}, identifies=kinds) for n, e in addresses])

    def revoked():
        return [status is Status.REVOKED for status in ledger.statuses(ids).values()].count(True)

    assert "2 people have" in dgs("trace", "--subject", "email=home@x.test").out
    text = dgs("erase", "--subject", "email=home@x.test", "--reference", "T-1").out
    assert ("2 people have" in text, "--include-shared" in text, revoked()) == (True, True, 0)
    assert "--include-shared" in dgs("erase", "--request", "T-1").error()
    assert ("Confirmed 1" in dgs("erase", "--request", "T-1", "--include-shared").out, revoked()) == (True, 2)
    assert "no shared value" in dgs("erase", "--request", "T-1", "--include-shared").out
    assert dgs("erase", "--subject", "email=desk@x.test", "--include-shared", "--json").json()["revoked"] == 3
