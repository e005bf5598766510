"""Who gets in, and what they see."""

import re

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.erasure.exports import gathering, requests
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.web.app import create_app
from tests.support import products
from tests.support.catalogs import EMAIL, PEOPLE_TABLE
from tests.support.dags import PEOPLE
from tests.support.site import inspect_stores, work_of
from tests.support.web import API, add_letters, got, people_dag, posted, text_of

CRITERIA = [{"filterID": "all", "cardinality": 1, "type": "*", "action": "ALLOW"}]
SUBJECT = {"subjects": {"email": PEOPLE[0]}}
TYPED = {"kind": "email", "values": PEOPLE[0]}
TEMPLATE = "template: [{name: grade, fields: [{field: mark, type: bool}]}]"
ANYONE, OVERSEER, OPERATOR, OFFICER = "anyone", "overseer", "operator", "officer"

#: Every route, with who may use it and a good body. Those that destroy what others need come last.
ROUTES = {
    **{
        ("GET", path): (ANYONE, None)
        for path in (
            *("/", "/start", "/deletions", "/failures", "/resources", "/trace", "/items", "/items/{item_id}"),
            *(f"{api}/dags/{{dag_id}}{rest}" for api in ("", "/api/v1") for rest in ("", "/tasks/{task_id}")),
            *(f"{api}/dags/{{dag_id}}/tasks/{{task_id}}/items" for api in ("", "/api/v1")),
            *(f"/api/v1/{name}" for name in ("overview", "contexts", "activity", "deletions", "failures", "resources")),
            *("/api/v1/items/{item_id}", "/api/v1/items/{item_id}/trace", "/api/v1/subjects/kinds"),
            "/api/v1/openapi.json",
        )
    },
    **{("GET", f"/catalog{path}"): (ANYONE, None) for path in ("", "/entry", "/history", "/coverage", "/templates")},
    **{
        ("GET", f"/api/v1/catalog/{name}"): (ANYONE, None)
        for name in ("search", "children", "entry", "lineage", "history", "coverage", "templates")
    },
    **{("GET", f"/api/v1/catalog/{name}"): (OVERSEER, None) for name in ("settings", "export")},
    **{("GET", f"{api}/quality"): (ANYONE, None) for api in ("", "/api/v1")},
    **{("GET", f"{api}/catalog/products"): (ANYONE, None) for api in ("", "/api/v1")},
    ("POST", "/catalog/products"): (OPERATOR, {"entity": PEOPLE_TABLE}),
    ("GET", "/catalog/attach"): (OPERATOR, None),
    ("POST", "/catalog/attach"): (OPERATOR, {"degree": "1"}),
    ("POST", "/catalog/entry"): (OPERATOR, {"tags": "pii"}),
    ("POST", "/api/v1/catalog/tag"): (OPERATOR, {"entity": EMAIL, "tags": ["a"]}),
    ("POST", "/api/v1/catalog/untag"): (OPERATOR, {"entity": EMAIL, "tags": ["a"]}),
    ("POST", "/api/v1/catalog/attach"): (OPERATOR, {"entity": EMAIL, "template": "data_resource", "values": {}}),
    ("DELETE", "/api/v1/catalog/entry"): (OPERATOR, None),
    ("POST", "/api/v1/catalog/import"): (OPERATOR, {"document": [{"entity": EMAIL}]}),
    ("POST", "/api/v1/catalog/untag/preview"): (OPERATOR, {"entity": EMAIL}),
    ("GET", "/catalog/templates/edit"): (OFFICER, None),
    ("POST", "/catalog/templates"): (OFFICER, {"text": TEMPLATE}),
    ("POST", "/api/v1/catalog/templates"): (OFFICER, {"document": TEMPLATE}),
    ("DELETE", "/api/v1/catalog/templates/{name}"): (OFFICER, None),
    ("PUT", "/api/v1/catalog/settings"): (OFFICER, {"document": {}}),
    ("POST", "/items"): (ANYONE, {"item": "1"}),
    ("POST", "/trace"): (OPERATOR, TYPED),
    ("POST", "/api/v1/subjects/trace"): (OPERATOR, SUBJECT),
    **{
        ("GET", f"{api}{path}"): (OVERSEER, None)
        for api in ("", "/api/v1")
        for path in ("/requests", "/requests/{request_id}", "/suppressions", "/holds", "/filters")
    },
    ("GET", "/api/v1/requests/{request_id}/certificate"): (OFFICER, None),
    ("GET", "/api/v1/filters/{filter_id:path}"): (OVERSEER, None),
    ("POST", "/requests"): (OVERSEER, {"reference": "DSR-1"}),
    **{("GET", path): (OFFICER, None) for path in ("/audit", "/api/v1/audit", "/requests/new", "/holds/new")},
    ("GET", "/filters/edit"): (OFFICER, None),
    ("GET", "/discover"): (OFFICER, None),
    **{("POST", f"{api}/discover"): (OFFICER, {"connection": "shop"}) for api in ("", "/api/v1")},
    **{
        ("GET", f"{api}/access-requests{path}"): (OFFICER, None)
        for api in ("", "/api/v1")
        for path in ("", "/{access_id}", "/{access_id}/groups/{group_id}")
    },
    ("GET", "/access-requests/new"): (OFFICER, None),
    ("GET", "/api/v1/access-requests/{access_id}/package"): (OFFICER, None),
    ("POST", "/access-requests/new"): (OFFICER, {**TYPED, "step": "preview"}),
    **{("POST", f"/api/v1/access-requests{path}"): (OFFICER, SUBJECT) for path in ("/preview", "")},
    ("POST", "/access-requests/{access_id}"): (OFFICER, {"step": "discard"}),
    ("POST", "/access-requests/{access_id}/groups/{group_id}"): (OFFICER, {"step": "all", "mark": "undecided"}),
    **{
        ("POST", f"/api/v1/access-requests/{{access_id}}/{step}"): (OFFICER, {})
        for step in ("groups/{group_id}/include", "groups/{group_id}/leave-out", "download", "gather", "discard")
    },
    ("POST", "/requests/new"): (OFFICER, {**TYPED, "step": "erase"}),
    ("GET", "/requests/batch"): (OFFICER, None),
    **{
        ("POST", path): (OFFICER, {"text": f"Reference,Email\nDSR-9,{PEOPLE[3]}"})
        for path in ("/requests/batch", "/api/v1/requests/batch/preview", "/api/v1/requests/batch")
    },
    ("POST", "/api/v1/requests/preview"): (OFFICER, SUBJECT),
    ("POST", "/api/v1/requests"): (OFFICER, SUBJECT),
    **{("GET", f"/requests/{{request_id}}/{step}"): (OVERSEER, None) for step in ("withdraw", "begin", "reused")},
    ("POST", "/requests/{request_id}/withdraw"): (OFFICER, {"reason": "A slip"}),
    ("POST", "/requests/{request_id}/begin"): (OFFICER, {}),
    ("POST", "/requests/{request_id}/reused"): (OFFICER, {}),
    ("POST", "/api/v1/requests/{request_id}/withdraw"): (OFFICER, {"reason": "A slip"}),
    ("POST", "/api/v1/requests/{request_id}/begin"): (OFFICER, {}),
    ("POST", "/requests/{request_id}"): (OFFICER, {}),
    ("POST", "/api/v1/requests/{request_id}/include-shared"): (OFFICER, {}),
    **{("GET", f"{api}/today"): (OVERSEER, None) for api in ("", "/api/v1")},
    **{("GET", path): (ANYONE, None) for path in ("/api/v1/maintenance", "/maintenance/run")},
    **{("POST", f"{api}/maintenance/run"): (OFFICER, {}) for api in ("", "/api/v1")},
    ("GET", "/api/v1/findings"): (OVERSEER, None),
    ("GET", "/requests/{request_id}/findings/{finding_id}"): (OVERSEER, None),
    ("POST", "/api/v1/findings/{finding_id}/accept"): (OFFICER, {"reason": "A claim"}),
    ("POST", "/api/v1/findings/{finding_id}/reopen"): (OFFICER, {}),
    ("POST", "/requests/{request_id}/findings/{finding_id}"): (OFFICER, {"step": "purge"}),
    ("POST", "/api/v1/findings/{finding_id}/purge"): (OFFICER, {}),
    ("POST", "/api/v1/findings/{finding_id}/call-off"): (OFFICER, {}),
    ("POST", "/failures"): (OPERATOR, None),
    ("POST", "/api/v1/failures/dismiss"): (OPERATOR, {"failures": ["none"]}),
    ("POST", "/suppressions"): (OFFICER, TYPED),
    ("POST", "/api/v1/suppressions/lift/preview"): (OFFICER, {"request": "DSR-1"}),
    ("POST", "/api/v1/suppressions/lift"): (OFFICER, {"request": "DSR-1"}),
    **{("GET", f"{api}/holds/{{hold_id}}"): (OVERSEER, None) for api in ("", "/api/v1")},
    ("GET", "/api/v1/holds/{hold_id}/release"): (OFFICER, None),
    ("GET", "/api/v1/public-key"): (OVERSEER, None),
    ("POST", "/api/v1/requests/find"): (OVERSEER, {"text": "dsr"}),
    **{
        (method, f"{api}{path}/redact"): (OFFICER, body)
        for path in ("/requests/{request_id}", "/access-requests/{access_id}", "/holds/{hold_id}")
        for method, api, body in (
            ("GET", "", None),
            ("POST", "", {"reason": "1", "requested_by": "1"}),
            ("POST", "/api/v1", {"texts": ["requested_by" if "requests" in path else "reason"]}),
        )
    },
    ("POST", "/holds/new"): (OFFICER, {**TYPED, "reason": "A case", "step": "place"}),
    ("POST", "/api/v1/holds"): (OFFICER, {"items": [2], "reason": "A case"}),
    ("POST", "/holds"): (OFFICER, {"hold": "2", "reason": "Settled"}),
    ("POST", "/api/v1/holds/{hold_id}/release"): (OFFICER, {"reason": "Settled"}),
    ("POST", "/filters/edit"): (OFFICER, {"criteria": "{filterID: b, cardinality: 1, type: a, action: ALLOW}"}),
    ("POST", "/api/v1/filters/check"): (OFFICER, {"criteria": CRITERIA}),
    ("PUT", "/api/v1/filters/{filter_id:path}"): (OFFICER, {"criteria": CRITERIA}),
    ("DELETE", "/api/v1/filters/{filter_id:path}"): (OFFICER, None),
}


def an_access_request(site):
    """The ids of a gathered request and of its group for review. It is for someone whom no route erases."""
    add_letters(site, "sender@example.test", "receiver@example.test")
    made = requests.make((work := work_of("gather")).ledger, {"email": "sender@example.test"}, Terms(), "sam")
    gathering.gather(work, made.id, "sam")
    return {"access_id": made.id, "group_id": requests.package(work.ledger, made.id).groups[0].id}


@pytest.fixture
def walk(shop, unrun_maintenance):
    """Sends every route a good request, and gives the status of each."""
    hook = DgsHook()
    hook.load_filters(CRITERIA)
    hook.catalog().attach(PEOPLE_TABLE, "data_product", products.VALUES)
    hook.place_hold(items=[3], reason="A case")
    shop.site.warehouse.run("CREATE TABLE saved AS SELECT 'early@example.test' AS email")
    hook.erase({"email": "early@example.test"})
    inspect_stores()
    access = an_access_request(shop.site)
    request = hook.erase({"email": PEOPLE[1]}, reference="DSR-1").id
    values = {"item_id": 1, "dag_id": shop.dag.dag_id, "task_id": "read", "request_id": request, "hold_id": 1}
    waiting = {step: hook.erase({"email": PEOPLE[3]}, wait="1d").id for step in ("withdraw", "begin")}
    about = {"entity": EMAIL, "template": "data_standardization", "query": "email"}

    def walk(client, **headers):
        statuses = {}
        for (method, path), (_, body) in ROUTES.items():
            url = "/dgs" + path.replace("{filter_id:path}", "all").format(name="grade", finding_id=1, **values | access)
            url = url.replace(request, waiting.get(path.rpartition("/")[2], request))
            query = (
                {"run_id": shop.run.run_id, "action": "registered"}
                if "tasks" in path
                else about
                if "catalog" in path
                else None
            )
            sent = {"json" if "/api/" in path else "data": body}
            statuses[method, path] = client.request(method, url, params=query, headers=headers, **sent).status_code
        return statuses

    return walk


def state(site):
    tables = (
        "item_states",
        "requests",
        "exports",
        "suppressions",
        "legal_holds",
        "filters",
        "findings",
        "changes",
        "catalog_changes",
    )
    chosen = {"changes": "changes WHERE action NOT IN ('downloaded', 'viewed')"}
    return [
        site.ledger_database.rows(f"dgs_{chosen.get(name, name)}", "*" if name != "requests" else "id, lifted_at")
        for name in tables
    ]


@pytest.mark.extended
def test_the_list_has_every_route(app):
    assert {(method, route.path) for route in create_app(app).routes for method in route.methods} == set(ROUTES)


def test_each_page_that_answers_a_post_answers_a_get_too():
    """Back and a reload ask for it so."""
    posts = {path for method, path in ROUTES if method == "POST" and not path.startswith("/api/")}
    assert {path for path in posts if ("GET", path) not in ROUTES} == set()


def test_every_route_as_anonymous_viewer_and_admin(shop, walk, log_in, restrict):
    before = state(shop.site)
    assert set(walk(log_in()).values()) == {401}
    restrict(shop.dag.dag_id)
    for client, rights in [
        (log_in("viewer", "lee"), {ANYONE}),
        (log_in("viewer"), {ANYONE, OVERSEER}),
        (log_in("user"), {ANYONE, OVERSEER}),
    ]:
        found = {route: status if status >= 400 else "ok" for route, status in walk(client).items()}
        assert found == {route: "ok" if needs in rights else 403 for route, (needs, _) in ROUTES.items()}
    assert state(shop.site) == before

    allowed = {route for route, status in walk(log_in("op", "lee")).items() if status != 403}
    assert allowed == {route for route, (needs, _) in ROUTES.items() if needs in (ANYONE, OPERATOR)}
    assert {route: status for route, status in walk(log_in("admin")).items() if status >= 400} == {}


@pytest.mark.sampled
@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "http://other.example.test"},
        {"Origin": "null"},
        {"Origin": "http://testserver:8081"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://testserver"},
        {"Authorization": "Basic YTpi"},
        {"Authorization": "Bearer "},
    ],
    ids=str,
)
def test_a_cookie_alone_changes_nothing(shop, walk, log_in, headers):
    before = state(shop.site)
    statuses = walk(log_in("admin", cookie=True), **headers)
    assert {status for (method, _), status in statuses.items() if method != "GET"} == {403}
    assert {status for (method, _), status in statuses.items() if method == "GET"} == {200, 303}
    assert state(shop.site) == before


@pytest.mark.extended
@pytest.mark.parametrize("headers", [{"Origin": "http://testserver"}, {"Sec-Fetch-Site": "same-origin"}], ids=str)
def test_a_cookie_serves_airflows_own_pages(walk, log_in, headers):
    assert max(walk(log_in("op", cookie=True), **headers).values()) < 400


def test_fastapis_own_pages_are_not_served(log_in):
    assert {log_in().get(f"/dgs/{name}").status_code for name in ("docs", "redoc", "openapi.json")} == {404}


def test_an_anonymous_visitor_is_shown_the_way_to_the_login(log_in):
    answer = log_in().get("/dgs/")
    assert "Please log in" in text_of(answer, 401)
    assert 'href="/auth/login"' in answer.text


@pytest.mark.extended
def test_a_user_sees_only_the_contexts_of_their_dags(shop, log_in, admin, restrict):
    site, other = shop.site, people_dag(shop.site, "secret_table", "secret_context")
    site.run(other)  # items 9 to 16
    (joined,) = site.ledger("secret_context").register([NewItem(parents=[5])])
    site.ledger("secret_without_dag").register([NewItem()])
    site.ledger().erase({"email": PEOPLE[1]})
    site.warehouse.run("ALTER TABLE secret_table RENAME TO moved")
    maintenance = site.maintain("failed")
    restrict(shop.dag.dag_id)
    lee = log_in("op", "lee")

    assert [each["name"] for each in got(lee, "/contexts")["entries"]] == ["crm"]
    assert len(got(admin, "/contexts")["entries"]) == 3
    assert sum(got(lee, "/overview")["items"].values()) == 8
    assert sum(day["registered"] for day in got(lee, "/activity")["days"]) == 8
    assert [got(lee, path)["total_entries"] for path in ("/deletions", "/failures")] == [0, 0]
    assert [got(admin, path)["total_entries"] for path in ("/deletions", "/failures")] == [1, 1]
    for path in ("/items/9", f"/items/{joined}/trace", f"/dags/{other.dag_id}", "/activity?context=secret_context"):
        assert (lee.get(API + path).status_code, admin.get(API + path).status_code) == (404, 200)
    found = posted(lee, "/subjects/trace", SUBJECT)
    assert [(item["id"], item["other_children"]) for item in found["items"]] == [(1, 0), (5, 1)]
    assert found["subject"]["matched"] == 1
    newest = posted(lee, "/subjects/trace?limit=1", SUBJECT)
    assert (newest["roots"], newest["more_roots"]) == ([1], False)

    pages = ["/", "/resources", "/deletions", "/failures", "/items/1", "/items/6", f"/dags/{shop.dag.dag_id}"]
    answers = [lee.get(f"/dgs{path}") for path in pages] + [lee.post("/dgs/trace", data=TYPED)]
    for answer in answers:
        assert answer.status_code == 200
        assert not re.search(f"secret_|{other.dag_id}|{maintenance.dag_id}|href=./dgs/requests", answer.text)


def test_reading_the_maintenance_dag_opens_no_context(shop, log_in, restrict):
    run = shop.site.erase(email=PEOPLE[0])
    restrict(run.dag_id, logs=False)
    lee = log_in("viewer", "lee")
    assert got(lee, "/contexts")["entries"] == []
    task = got(lee, f"/dags/{run.dag_id}/tasks/delete", run_id=run.run_id)
    assert (task["events"], task["outcome"]["deletions"]) == ([], [])
    assert lee.get(f"{API}/items/1").status_code == 404


@pytest.mark.extended
def test_a_runs_conf_opens_no_context(shop, log_in, restrict):
    other = people_dag(shop.site, "lees", "lees_own")
    for context in ("crm", "lees_own"):  # Airflow's form sends the default too
        shop.site.run(other, conf={"dgs.context": context})
    restrict(other.dag_id)
    assert [each["name"] for each in got(log_in("viewer", "lee"), "/contexts")["entries"]] == ["lees_own"]


@pytest.mark.extended
def test_only_operators_read_why_a_hold_was_placed(shop, log_in, admin):
    DgsHook().place_hold(items=[3], reason="A case")
    assert [got(user, "/holds")["entries"][0]["reason"] for user in (admin, log_in("viewer"))] == ["A case", ""]


@pytest.mark.extended
def test_a_cause_needs_the_right_to_the_log(shop, log_in, admin, restrict):
    shop.site.shop.run("DROP TABLE people")
    run = shop.site.run(shop.dag, expect="failed")
    restrict(run.dag_id, logs=False)
    lee, task = log_in("viewer", "lee"), f"/dags/{run.dag_id}/tasks/read"
    assert [each["cause"] for each in got(lee, "/failures")["entries"]] == [None]
    assert got(lee, task, run_id=run.run_id)["causes"] == []
    assert "people" in got(admin, task, run_id=run.run_id)["causes"][0]


@pytest.mark.extended
def test_looks_and_changes_are_recorded_with_the_users_name(shop, walk, admin):
    walk(admin)
    changes = got(admin, "/audit")["entries"]
    assert {(each["action"], each["kind"]) for each in changes if each["who"] == "alex"} == {
        ("looked up", "subject"),
        ("previewed", "subject"),
        *((action, "request") for action in ("made", "began", "withdrew")),
        *((action, "access request") for action in ("made", "viewed", "included", "left out", "downloaded")),
        *((action, "access request") for action in ("restarted", "discarded")),
        *((action, "finding") for action in ("accepted", "reopened", "purged")),
        *((action, "purge target") for action in ("registered", "unregistered")),
        ("lifted", "suppression"),
        ("placed", "legal hold"),
        ("released", "legal hold"),
        *(("redacted", kind) for kind in ("request", "access request", "legal hold")),
        *(("downloaded", kind) for kind in ("request", "public key")),
        ("mapped", "connection"),
        ("started", "maintenance"),
        ("removed", "filter"),
        ("added", "template"),
        ("removed", "template"),
    }
    assert "alex" in text_of(admin.get("/dgs/audit"))
    assert "example.test" not in repr(shop.site.ledger_database.rows("dgs_changes"))
