"""`dgs erase --file` with a spreadsheet: a request for each row, and columns that are not identifiers."""

from datetime import date, datetime, timedelta

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM, load, maintain
from tests.support.interruptions import at

YEAR = date.today().year + 1
HEADER = "Reference,Due,Email,customer\n"
TWO = f"{HEADER}T-1,{YEAR}-04-30,{KIT},\nT-2,{YEAR}-04-03,,3\n"
MADE = [("T-1", f"{YEAR}-04-30"), ("T-2", f"{YEAR}-04-03")]


@pytest.fixture
def shop(small_plant):
    load(small_plant, "a")
    return small_plant


@pytest.fixture
def erase(dgs, tmp_path):
    def erase(text, *flags):
        (file := tmp_path / "list.csv").write_text(text)
        return dgs("erase", "--file", file, *flags)

    return erase


def requests(rig):
    return sorted(rig.sql("SELECT reference, due FROM dgs_requests"))


def left(rig):
    maintain(rig)
    return rig.warehouse.column("a", "email")


def judged(result):
    return [(row["row"], row["state"], " ".join(row["notes"])) for row in result.json()["rows"]]


@pytest.mark.extended
def test_each_row_gets_a_request_once(plant, erase):
    load(plant, "a")
    assert ("It would make 2 requests" in erase(TWO, "--preview").out, requests(plant)) == (True, [])
    made = erase(TWO)
    assert ("Made 2 requests" in made.out, "example.test" in made.out) == (True, False)
    assert (requests(plant), left(plant)) == (MADE, [ADA])
    assert {state for _, state, _ in judged(erase(TWO, "--json"))} == {"duplicate"}
    assert requests(plant) == MADE


@pytest.mark.sampled
@pytest.mark.parametrize("point", ["batch.make_request", "erasure.follow_links"])
def test_a_batch_that_was_interrupted_is_finished_by_sending_it_again(shop, erase, point):
    def interrupt():
        raise KeyboardInterrupt

    with at(point, interrupt, call=2):
        assert erase(TWO).code == 130
    assert erase(TWO).code == 0
    assert (requests(shop), left(shop)) == (MADE, [ADA])


def test_two_senders_at_once_make_each_request_once(shop, erase):
    with at("batch.make_request", lambda: erase(TWO)):
        erase(TWO)
    assert requests(shop) == MADE


def test_the_preview_judges_each_row_and_an_unusable_one_stops_the_command(shop, erase, dgs):
    dgs("erase", "--subject", f"email={SAM}", "--reference", "OLD-1")
    rows = {
        f"T-1,,{KIT},2": ("new", "no due date"),
        f"t-1,,{KIT.upper()},": ("duplicate", "repeats row 2"),
        "T-2,,,2": ("duplicate", "same person as row 2"),
        "T-3,,,3": ("duplicate", "has erased this person"),
        f"old-1,,{ADA},": ("conflict", "has this reference"),
        f"T-4,,{ADA},2": ("conflict", "different people"),
        "T-5,,a@example.test,": ("conflict", "Rows 8, 9 have one reference"),
        "T-5,,b@example.test,": ("conflict", "Rows 8, 9 have one reference"),
        "T-6,,c@example.test,": ("new", "Nothing matches"),
        "T-13,,d@example.test,#REF!": ("new", "'customer' is skipped"),
        "T-7,,,1.23E+11": ("unreadable", "a spreadsheet rewrote"),
        "T-8,,,1.0": ("unreadable", "a spreadsheet rewrote"),
        "T-9,,n/a,": ("unreadable", "no identifier"),
        f",,{ADA},": ("unreadable", "no reference"),
        f"{ADA},,,1": ("unreadable", "must name nobody"),
        f"T-10,03/04/{YEAR},{ADA},": ("unreadable", "--date-order"),
        f"T-11,0027-01-01,{ADA},": ("unreadable", "year"),
        f"T-12,{ADA},1": ("unreadable", "3 cells"),
        "Total,,,1": ("unreadable", "a total"),
    }
    text = HEADER + "\n".join(rows)
    shown = erase(text, "--preview", "--json")
    for (_, state, notes), (row, (expected, note)) in zip(judged(shown), rows.items(), strict=True):
        assert (state, note in notes) == (expected, True), (row, notes)
    message = erase(text).error()
    assert ("Row 7: Its email and its customer" in message, "--skip-unusable" in message) == (True, True)
    assert ("example.test" in message + shown.out, len(requests(shop))) == (False, 1)
    assert erase(text, "--skip-unusable", "--json").json()["counts"]["made"] == 3
    assert left(shop) == [ADA]


@pytest.mark.parametrize("known_by", ["items", "purge target"])
def test_different_people_are_told_apart_without_links(small_plant, erase, known_by):
    rig = small_plant
    rig.connect("shop", rig.shop)
    if known_by == "items":
        load(rig, "a", identifies=[])
    else:
        purging.fill(rig.shop, "people", "id integer, email text", (1, ADA), (2, KIT), (3, SAM))
        purging.purge(rig, purging.table("people", email="email", customer="id"))
    found = judged(erase(f"{HEADER}T-1,,{ADA},1\nT-2,,{KIT},3\n", "--preview", "--json"))
    assert [state for _, state, _ in found] == ["new", "conflict"]


def test_purge_targets_are_searched_once_and_counted_by_row(shop, erase):
    shop.connect("shop", shop.shop)
    purging.fill(shop.shop, "leads", "id integer, email text", (1, KIT), (2, KIT), (3, SAM), (4, ADA))
    purging.purge(shop, purging.table("leads", email="email"))
    rows = erase(TWO, "--preview", "--json").json()["rows"]
    assert [(row["items"], row["purge_rows"]) for row in rows] == [(1, 2), (1, 1)]
    shop.shop.run("DROP TABLE leads")
    assert erase(TWO, "--preview").out.count("was not searched") == 1


def test_a_batch_waits_and_a_withdrawn_row_is_not_made_again(shop, erase, dgs):
    soon = TWO + f"T-3,{date.today() + timedelta(1)},{ADA},\n"
    assert "Row 4: A wait of 3 days would end after the due date" in erase(soon, "--wait", "3d").error()
    assert (erase(TWO, "--wait", "3d").code, left(shop)) == (0, [ADA, KIT, SAM])
    dgs("withdraw", "T-1", "--reason", "Wrong person")
    found = judged(erase(TWO + "T-4,,,2\n", "--skip-unusable", "--json"))
    assert [(state, "withdrawn" in notes) for _, state, notes in found] == [
        ("duplicate", True),
        ("duplicate", False),
        ("conflict", False),
    ]
    assert (requests(shop), left(shop)) == (MADE, [ADA, KIT, SAM])


@pytest.mark.extended
@pytest.mark.parametrize(
    "text",
    [
        f"Erasures, April\n\nTicket No.;Deadline;E-mail address;Customer\r\nT-1;30.4.{YEAR};{KIT};\r\n;;;\r\n"
        f"T-2;03.04.{YEAR};;3\r\n",
        f"Exported,today\nref,due date,email,customer\nT-1,4/30/{YEAR},{KIT},\nT-2,4/3/{YEAR % 100},,3\n",
        f"id\tName\tReference\tDue\temail\tcustomer\tmanager_email\tnotes\n1\tKit\tT-1\t30 April {YEAR}\t{KIT}\t\t{ADA}"
        f'\t"two\nlines"\n2\tSam\tT-2\tApr 3rd, {YEAR}\t\t3\t{ADA}\t',
        TWO + HEADER,
    ],
)
def test_a_batch_means_the_same_however_it_was_saved(shop, dgs, text):
    assert dgs("erase", stdin=text.encode("utf-8-sig")).code == 0
    assert (requests(shop), left(shop)) == (MADE, [ADA])


def test_a_workbook_is_read_as_it_is_shown_and_hidden_rows_are_refused(shop, dgs, tmp_path):
    book, file = openpyxl.Workbook(), tmp_path / "list.xlsx"
    book.active.append(["Read me first"])
    sheet = book.create_sheet("List")
    rows = [["T-1", datetime(YEAR, 4, 30), KIT], ["T-2", date(YEAR, 4, 3), None, 3.0], ["T-3", None, None, 10**16]]
    for row in [["April"], [], HEADER.strip().split(","), *rows]:
        sheet.append(row)
    sheet.row_dimensions[5].hidden = True
    book.save(file)
    assert "Row 5 of" in dgs("erase", "--file", file).error()
    sheet.row_dimensions[5].hidden = False
    book.save(file)
    found = judged(dgs("erase", "--file", file, "--skip-unusable", "--json"))
    assert ([each[:2] for each in found], requests(shop)) == ([(4, "made"), (5, "made"), (6, "unreadable")], MADE)
    file.write_bytes(file.read_bytes()[:200])
    assert "not an .xlsx workbook" in dgs("erase", "--file", file).error()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize("other", [[["Adresse"], [KIT]], [["T-2", 2]]])
def test_no_sheet_is_taken_while_another_may_be_the_list(shop, dgs, tmp_path, other):
    workbook(other, [["Handled by", "Email"], ["Ada", ADA]]).save(file := tmp_path / "list.xlsx")
    assert ("several sheets" in dgs("erase", "--file", file).error(), requests(shop)) == (True, [])


def test_a_workbook_is_read_as_it_is_shown_or_refused(shop, dgs, tmp_path):
    book = workbook([["Ticket", "Due", "Email"], [7, date(YEAR, 4, 30), KIT], ["=X1", "=Y1", "=Z1"]])
    book.active["A2"].number_format = '"T-"000'
    book.save(file := tmp_path / "list.xlsx")
    assert "Cell A3 of" in dgs("erase", "--file", file).error()
    book.active.delete_rows(3)
    book.save(file)
    assert (dgs("erase", "--file", file).code, requests(shop)) == (0, [("T-007", f"{YEAR}-04-30")])


def test_a_struck_row_is_refused_and_a_merged_due_date_is_each_rows(shop, dgs, tmp_path):
    book = workbook([["Ticket", "Due", "Email"], [], ["T-1", date(YEAR, 4, 30), KIT], ["T-2", None, SAM]])
    for cells in ("A1:A2", "B3:B5"):
        book.active.merge_cells(cells)
    book.active["C4"].font = Font(strike=True)
    book.save(file := tmp_path / "list.xlsx")
    assert "Row 4 of" in dgs("erase", "--file", file).error()
    book.active["C4"].font = Font()
    book.save(file)
    assert dgs("erase", "--file", file).code == 0
    assert requests(shop) == [("T-1", f"{YEAR}-04-30"), ("T-2", f"{YEAR}-04-30")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'Ticket\tEmail\tNotes\nT-1\t{KIT}\t"\nT-2\t{SAM}\t"\n', "line 2 of"),
        (f'Email,Notes\n{KIT},"urgent\n{SAM},screen 5"\n', "stray quotes"),
        ("DSR-1,C-7\nReference,customer\nT-3,C-9\n", "above the header"),
        ("Ticket,Paid,customer,Notes\nT-1,7,1,2,\nT-2,5,3,\n", "Row 2: It has 5 cells"),
    ],
    ids=range(4),
)
def test_damage_that_would_hide_a_row_or_shift_its_cells_is_refused(shop, erase, text, cause):
    assert (cause in erase(text).error(), requests(shop)) == (True, [])


@pytest.mark.extended
def test_a_delimiter_at_the_end_of_every_row_shifts_nothing(shop, erase):
    assert (erase("Ticket,customer\nT-1,2,\nT-2,3,\n").code, left(shop)) == (0, [ADA])


def test_a_duplicate_never_loses_its_request_or_its_due_date_unnoticed(shop, erase, dgs):
    soon = date.today() + timedelta(1)
    found = judged(erase(f"{HEADER}T-1,{soon},{KIT},\nT-2,,,2\n", "--wait", "3d", "--skip-unusable", "--json"))
    assert [state for _, state, _ in found] == ["conflict", "made"]
    found = judged(erase(f"{HEADER}T-3,{soon},{KIT},\nT-4,,{SAM},\nT-4,{soon},{SAM},\n", "--preview", "--json"))
    assert ["due later" in notes for _, _, notes in found] == [True, False, True]


@pytest.mark.extended
def test_extra_columns_are_named_and_erase_nobody(shop, erase):
    made = erase(f"id,name,email,manager_email,notes\n1,Kit,{KIT},{ADA},3\n", "--json")
    assert (made.json()["subjects"], "'id', 'name', 'manager_email', 'notes'" in made.err) == (1, True)
    assert left(shop) == [ADA, SAM]


@pytest.mark.sampled
@pytest.mark.parametrize("flags", [["--column", "email", "--column", "customer"], ["--reference", "ALL-1"]])
def test_named_columns_or_a_reference_make_one_request_of_the_file(shop, erase, flags):
    assert erase(TWO, *flags, "--json").json()["subjects"] == 2
    assert (len(requests(shop)), left(shop)) == (1, [ADA])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"email,customer_id\n{KIT},3\n", "--column customer=customer_id if so, and in any case --column email=email"),
        (f"ref,emial,customer\nT-1,{KIT},2\n", "--column email=emial"),
        (f"id,due,email\n7,{YEAR}-04-30,{KIT}\n", "--reference-column"),
        (f"ref,Due (UTC),email\nT-1,{YEAR}-04-30,{KIT}\n", "--due-column"),
        (HEADER, "no rows"),
        (HEADER + f"T-1,,{KIT},\n" * 1001, "more than 1,000 rows"),
    ],
    ids=range(6),
)
def test_a_column_that_is_in_doubt_must_be_settled(shop, erase, text, cause):
    assert (cause in erase(text).error(), requests(shop)) == (True, [])


def test_flags_say_which_column_is_what(shop, erase):
    flags = ["--column", "email=Who", "--reference-column", "id", "--due-column", "Frist", "--date-order", "day-first"]
    assert erase(f"id,Frist,Who,customer\n7,03/04/{YEAR},{KIT},1\n", *flags).code == 0
    assert (requests(shop), left(shop)) == ([("7", f"{YEAR}-04-03")], [ADA, SAM])
