"""Making, withdrawing and widening erasure requests, one by one and in a batch."""

from datetime import date, timedelta

import openpyxl
from playwright.sync_api import expect

from airflow_provider_dgs.erasure.certificates import signing
from tests.support import purging
from tests.support.browser import follow, press, reads
from tests.support.dags import PEOPLE


def test_from_login_through_trace_and_erasure_to_the_certificate(world, window, tmp_path):
    page, frame = window("alex")
    expect(frame.get_by_role("heading", name="Today", exact=True)).to_be_visible()
    follow(frame, "Trace")
    frame.get_by_label("Values").fill(PEOPLE[1].upper())
    frame.get_by_role("button", name="Trace the person").click()
    expect(frame.locator("svg g.item.stored")).to_have_count(1)

    frame.get_by_role("button", name="Erase").click()
    frame.get_by_label("Reference").fill("DSR-42")
    frame.get_by_role("button", name="Preview").click()
    expect(frame.get_by_role("row", name="public.people").get_by_role("cell").nth(1)).to_have_text("1")
    assert world.warehouse.column("people", "email") == PEOPLE
    with world.unpaused():
        frame.get_by_role("button", name="Erase 1 subject").dblclick()
        # The request starts the maintenance DAG, and its page follows without being reloaded.
        expect(frame.get_by_role("status").filter(has_text="Complete")).to_be_visible()
    assert world.warehouse.column("people", "id") == [1, 3, 4]
    with page.expect_download() as download:
        frame.get_by_role("link", name="Download the certificate").click()
    download.value.save_as(file := tmp_path / "certificate.html")
    certificate = signing.verify(file.read_text(), signing.private_key(world.rig.core).public_key())
    assert (certificate["outcome"], certificate["request"]["requested_by"]) == ("complete", "alex")

    page.reload()
    expect(frame.get_by_role("heading", name="Request DSR-42")).to_be_visible()
    assert [each.terms.reference for each in world.rig.core.requests.listed("all")].count("DSR-42") == 1
    logs = [
        file.read_text(errors="replace") for file in world.cluster.home.rglob("*") if file.suffix in (".out", ".log")
    ]
    assert any("/dgs/trace" in log for log in logs)
    assert not any("example.test" in log.lower() for log in logs)


def test_a_workbook_becomes_a_request_for_each_row(world, window, tmp_path):
    table, (ada, kit, sam) = world.people("ada", "kit", "sam")
    book, due = openpyxl.Workbook(), date.today() + timedelta(20)
    header = ["Ticket", "Due date", "Work email", "manager_email"]
    for row in (
        header,
        ["B-1", due, ada, sam],
        ["B-2", due, kit, sam],
        ["B-3", due, kit.upper()],
        ["B-4", "soon", sam],
    ):
        book.active.append(row)
    book.save(file := tmp_path / "list.xlsx")

    _, frame = window("alex")
    follow(frame, "Erase a batch")
    frame.locator("input[type=file]").set_input_files(file)
    press(frame, "Preview")
    frame.get_by_label("Work email").select_option(label="Erase by email")
    press(frame, "Preview")
    expect(frame.locator("td .badge")).to_have_text(["New", "New", "Duplicate", "Unreadable"])
    frame.get_by_label("Wait").select_option(index=0)
    frame.get_by_role("button", name="Make 2 requests").dblclick()
    reads(frame, "Made 2 requests")
    follow(frame, "B-2")
    reads(frame, str(due))
    world.maintain()
    assert world.warehouse.column(table, "email") == [sam]


def test_a_waiting_request_is_withdrawn_with_nothing_lost_or_begun_now(world, visit):
    table, (ada, kit) = world.people("ada", "kit")
    purging.fill(world.shop, "leads", "email text", ada, kit)
    purging.purge(world.rig, purging.table("leads", email="email"))

    def ask(address):
        page = visit("/requests/new")
        page.get_by_label("Values").fill(address)
        press(page, "Preview")
        reads(page, "No reload brings a purged row back")
        press(page, "Erase 1 subject")
        reads(page, "Waiting until")
        return page

    def left():
        world.maintain()
        return world.warehouse.column(table, "email"), world.shop.column("leads", "email")

    page = ask(ada)
    page.get_by_label("Why withdraw it?").fill("Wrong person")
    press(page, "Withdraw")
    press(page, "Withdraw the request")
    reads(page, "It erased nothing")
    page = ask(kit)
    press(page, "Begin now")
    reads(page, "It purges 1 row")
    assert left() == ([ada, kit], [ada, kit])
    press(page, "Begin now")
    reads(page, "In progress")
    assert left() == ([ada], [ada])


def test_all_who_share_an_address_are_erased_only_after_a_question(world, visit):
    table, (home, _, sam) = world.people("home", "home", "sam")
    page = visit(f"/requests/{world.rig.ledger().erase({'email': home}).id}")
    press(page, "Erase all 2 people")
    reads(page, "Nothing has been changed yet")
    world.maintain()
    assert world.warehouse.column(table, "email") == [home, home, sam]
    press(page, "Erase all 2 people")
    reads(page, "In progress")
    world.maintain()
    assert world.warehouse.column(table, "email") == [sam]
