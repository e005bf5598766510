"""Access requests."""

from tests.support import exports, purging
from tests.support.browser import follow, press, reads
from tests.support.exports import Unzipped


def test_an_access_request_from_look_up_to_download_and_the_packages_end(world, window):
    table, (ada, kit) = world.people("ada", "kit")
    letters = [(1, ada, "first@example.test"), (2, ada, "second@example.test"), (3, kit, "third@example.test")]
    purging.fill(world.shop, "letters", "id integer PRIMARY KEY, sender text, receiver text", *letters)
    purging.purge(world.rig, purging.table("letters", email=["sender", "receiver"]))

    page, frame = window("alex")
    follow(frame, "Give a person their data")
    frame.get_by_label("Values").fill(ada)
    press(frame, "Look up")
    reads(frame, table)
    with world.unpaused():
        press(frame, "Gather the data")
        follow(frame, "Review")
    frame.get_by_label("Include row 1").check()
    press(frame, "Include the ticked rows")
    with page.expect_download() as download:
        press(frame, "Download the ZIP file")
    text = Unzipped(download.value.path().read_bytes(), [table, "letters"]).text
    assert [each in text for each in (ada, "first@", "second@", "third@", kit)] == [True, True, False, False, False]

    page.reload()
    press(frame, "Destroy the package")
    reads(frame, "Nothing has been changed yet")
    (request,) = world.cluster.api.get("/dgs/api/v1/access-requests").json()["entries"][:1]
    address = f"/dgs/api/v1/access-requests/{request['id']}/download"
    assert world.cluster.api.post(address).status_code == 200
    press(frame, "Destroy the package")
    reads(frame, "Redact a text")
    assert world.cluster.api.post(address).status_code == 400


def test_a_package_is_gathered_again_or_withdrawn_after_a_question(world, visit):
    _, (ada,) = world.people("ada")
    request = exports.ask(world.rig, email=ada)
    page = visit(f"/access-requests/{request}")
    page.get_by_text("Gather again\u2026").click()
    press(page, "Gather again")
    reads(page, "The package with 1 row is destroyed")
    assert world.rig.core.exports.named(request).has_package
    press(page, "Gather again")
    reads(page, "yet to be gathered")
    press(page, "Withdraw")
    reads(page, "closes unanswered")
    assert exports.state(world.rig, request) == "gathering"
    press(page, "Withdraw the request")
    reads(page, "It was withdrawn")
    assert exports.state(world.rig, request) == "withdrawn"
