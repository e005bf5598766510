"""FAB's users with rights to single DAGs."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow, press, reads
from tests.support.certificates import ask
from tests.support.dags import PEOPLE


@pytest.mark.parametrize("world", ["fab"], indirect=True)
@pytest.mark.parametrize("user", ["lee", "noa"])
def test_a_right_to_one_dag_shows_its_contexts_and_nothing_of_the_officers(world, window, visit, user):
    table, (ada, kit) = world.people("ada", "kit", context="secret_context")
    request = ask(world.rig, ada, reference=f"R-{user}")
    _, frame = window(user)
    expect(frame.get_by_role("row", name="crm")).to_contain_text("customers")
    expect(frame.locator("main")).not_to_contain_text("secret_context")
    follow(frame, "Privacy officer")
    expect(frame.locator("nav .sections a")).to_have_text(["Trace"])
    if user == "lee":
        reads(frame, "needs the rights of an operator")
    else:
        frame.get_by_label("Values").fill(f"{PEOPLE[0]}\n{kit}")
        press(frame, "Trace the person")
        reads(frame, "public.people")
        expect(frame.locator("main")).not_to_contain_text(table)
    reads(visit("/requests/batch", user), "You do not have access to this")

    subjects = {"subjects": {"email": kit}}
    made = world.cluster.api.post("/dgs/api/v1/access-requests", json={"subjects": {"email": PEOPLE[0]}})
    package = f"/access-requests/{made.json()['id']}"
    world.maintain()
    calls = {
        **dict.fromkeys(("/requests", f"/requests/{request}", f"/requests/{request}/certificate", "/suppressions")),
        "/requests/preview": subjects,
        "/access-requests": None,
        "/access-requests/preview": subjects,
        package: None,
        f"{package}/package": None,
        f"{package}/download": {},
        "/requests/batch/preview": {"text": f"Reference,Email\nR-2,{kit}"},
        "/requests/batch": {"text": f"Reference,Email\nR-{user}-2,{kit}"},
    }

    def statuses(headers):
        send = world.cluster.api.request
        return {
            path: send("GET" if body is None else "POST", f"/dgs/api/v1{path}", json=body, headers=headers).status_code
            for path, body in calls.items()
        }

    before, headers = world.rig.core.requests.count("all"), world.cluster.headers_of(user)
    assert statuses(headers) == dict.fromkeys(calls, 403)
    for path in ("/requests", "/access-requests"):
        assert world.cluster.api.post(f"/dgs/api/v1{path}", json=subjects, headers=headers).status_code == 403
    assert world.rig.core.requests.count("all") == before
    assert {path: n for path, n in statuses(world.cluster.headers_of("alex")).items() if n >= 300} == {}
    assert world.rig.core.requests.count("all") == before + 1
