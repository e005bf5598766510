"""What an officer decides once a request is made. Whatever destroys something asks first."""

from tests.support import purging
from tests.support.browser import follow, press, reads
from tests.support.certificates import ask, certify

_ASKED = "Nothing has been changed yet"


def test_findings_are_purged_or_accepted_and_a_purge_can_be_called_off(world, visit):
    _, (ada, kit) = world.people("ada", "kit")
    for table in ("saved", "claims"):
        purging.fill(world.warehouse, table, "email text", ada, kit)
    request = ask(world.rig, ada)
    world.maintain()
    page = visit(f"/requests/{request}")
    saved, claims = (page.locator("#findings").get_by_role("row", name=f"public.{n}") for n in ("saved", "claims"))

    for row in (saved, claims):
        press(row, "Purge")
        reads(page, _ASKED)
        press(page, "Purge the rows")
    press(claims, "Call off the purge")
    press(page, "Call it off")
    claims.get_by_text("Accept\u2026").click()
    claims.get_by_label("Reason").fill("A legal claim")
    press(claims, "Accept as an exception")
    reads(page, "alex: A legal claim")
    world.maintain()
    assert [world.warehouse.column(table, "email") for table in ("saved", "claims")] == [[kit], [ada, kit]]
    assert certify(world.rig, request)["outcome"] == "complete_with_exceptions"


def test_a_suppression_is_lifted_after_a_question(world, visit):
    _, (ada,) = world.people("ada")
    request = ask(world.rig, ada, reference="L-1")
    page = visit("/suppressions")
    page.get_by_label("Values").fill(f"x{ada}")
    press(page.locator("form.card"), "Lift")
    reads(page, "Nothing was lifted")
    press(page.get_by_role("row", name="L-1"), "Lift")
    reads(page, "Not brought back: 1 revoked item")
    assert world.rig.core.requests.count_unlifted(request) == 2
    press(page, "Lift")
    reads(page, "Lifted 2 suppressions")
    assert world.rig.core.requests.count_unlifted(request) == 0


def test_a_hold_is_released_after_a_question(world, visit):
    table, (ada, kit) = world.people("ada", "kit")
    purging.hold(world.rig, subjects={"email": ada}, reference="CASE-1")
    ask(world.rig, ada)
    world.maintain()
    page = visit("/holds")
    row = page.get_by_role("row", name="CASE-1")
    row.get_by_text("Release\u2026").click()
    row.get_by_label("Reason").fill("Settled")
    press(row, "Release")
    reads(page, f"{table} will be erased")
    assert (bool(world.rig.core.holds.in_force()), world.warehouse.column(table, "email")) == (True, [ada, kit])
    press(page, "Release hold")
    reads(page, "Settled")
    world.maintain()
    assert world.warehouse.column(table, "email") == [kit]


def test_a_text_is_redacted_after_a_question(world, visit):
    def is_kept():
        return "Cedar" in repr([world.rig.sql(f"SELECT * FROM dgs_{table}") for table in ("requests", "changes")])

    page = visit(f"/requests/{ask(world.rig, 'cedar@example.test', requested_by='Ada Cedar')}")
    follow(page, "Redact a text\u2026")
    page.get_by_label("Ada Cedar").check()
    press(page, "Redact")
    reads(page, "will be lost: Ada Cedar")
    assert is_kept()
    press(page, "Redact")
    reads(page, "Redacted")
    assert not is_kept()
