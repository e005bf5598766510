"""Traces and their drawings."""

import random
import re
from itertools import combinations

import pytest
from airflow.sdk import task

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.erasure.reports import trace
from airflow_provider_dgs.web.drawing import HEIGHT, WIDTH, Node, lay_out
from tests.support.dags import PEOPLE, read, write
from tests.support.web import got, posted, text_of


def nodes(response):
    """Each node's title, with its classes."""
    found = re.findall(r'<g class="([^"]*)" transform.*?<text class="title"[^>]*>(.*?)</text>', response.text, re.S)
    return [(title, style) for style, title in found]


@pytest.mark.extended
def test_an_item_shows_its_copies_and_history_even_after_pruning(loaded, admin):
    assert admin.post("/dgs/items", data={"item": " dgs:5 "}).headers["location"] == "/dgs/items/5"
    item = got(admin, "/items/5")
    assert (item["status"], item["parents"], item["copies"][0]["columns"]) == ("STORED", [1], ["country", "email"])
    expected = [("Item 1", "item registered"), ("Item 5", "item stored root"), ("people", "store"), ("people", "store")]
    assert nodes(admin.get("/dgs/items/5")) == expected

    loaded.site.erase(email=PEOPLE[0])
    assert loaded.site.ledger().prune(delay=1e-6)
    answer = admin.get("/dgs/items/1")
    assert nodes(answer)[:2] == [("Item 1", "item deleted root"), ("Item 5", "item deleted")]
    assert "No tracked copy exists" in text_of(answer)
    assert [event["action"] for event in got(admin, "/items/5")["events"]] == [
        *("registered", "stored", "erased", "removed", "verified")
    ]


@pytest.mark.extended
def test_a_subject_is_found_as_typed(shop, admin):
    for typed in (" ADA@example.test\r\n\r\n", "email=ada@example.test", '\ufeff"ada@example.test"'):
        page = text_of(admin.post("/dgs/trace", data={"kind": "email", "values": typed}))
        assert "1 item carries this subject or 1 linked one" in page
        assert re.search(r"Where their data is now .*people 1 Stored Staging, between tasks 2 ", page)
    assert posted(admin, "/subjects/trace", {"subjects": {"person": [1, "2"]}})["roots"] == [1, 2]
    assert "Check the spelling" in text_of(admin.post("/dgs/trace", data={"kind": "person", "values": "9"}))


def test_wide_fans_collapse_into_counts(site, admin, monkeypatch):
    ledger = site.ledger()
    parents = ledger.register([NewItem()] * 500)
    (hub,) = ledger.register([NewItem(parents=parents)])
    ledger.register([NewItem(parents=[hub])] * 1000)
    titles = [title for title, _ in nodes(admin.get(f"/dgs/items/{hub}"))]
    assert titles == ["200 items", f"Item {hub}", "300 more parents", "800 more children", "200 items"]
    monkeypatch.setattr(trace, "_COUNTED", 600)
    page = text_of(admin.get(f"/dgs/items/{hub}"))
    assert "or more, not shown" in page
    assert "No tracked copy exists" in page


@pytest.mark.extended
def test_a_long_chain_is_drawn(new_site, admin):
    ledger, last = new_site("sqlite").ledger(), []
    for _ in range(230):
        last = ledger.register([NewItem(parents=last)])
    assert len(nodes(admin.get("/dgs/items/1"))) == 202


@pytest.mark.parametrize("seed", range(20))
def test_nodes_never_overlap_and_edges_run_to_the_right(seed):
    chance = random.Random(seed)
    boxes = {key: Node(str(key)) for key in range(chance.randint(1, 40))}
    edges = {edge: "" for edge in combinations(boxes, 2) if chance.random() < 0.1}
    drawing = lay_out(boxes, edges)
    assert all(boxes[start].x + WIDTH < boxes[end].x for start, end in edges)
    assert all(a.x != b.x or abs(a.y - b.y) >= HEIGHT for a, b in combinations(drawing.nodes, 2))
    assert all(0 <= node.y <= drawing.height - HEIGHT for node in drawing.nodes)
    assert max(node.x for node in drawing.nodes) <= drawing.width - WIDTH


@pytest.mark.extended
def test_every_table_is_listed_however_few_items_are_drawn(new_site, admin, capsys):
    site = new_site("sqlite")
    rows = ", ".join(f"({n}, '{PEOPLE[n // 64]}')" for n in range(70))
    site.shop.run("CREATE TABLE people (id integer PRIMARY KEY, email text)", f"INSERT INTO people VALUES {rows}")
    with site.dag() as dag:
        items = read(subjects={"email": "email"})
        for n in range(3):
            write(items := task.dgs_transform(lambda row: dict(row), task_id=f"step_{n}")(items), f"orders_{n}")
    site.run(dag)
    site.run(dag)
    expected = [(f"orders_{n}", site.warehouse.column(f"orders_{n}", "email").count(PEOPLE[0])) for n in range(3)]
    for limit in (1, 200):
        found = posted(admin, f"/subjects/trace?limit={limit}", {"subjects": {"email": PEOPLE[0]}})
        stored = [(each["place"][-8:], each["copies"]) for each in found["whereabouts"] if each["sort"] == "resource"]
        assert (stored, found["more_descendants"]) == (expected, True)
    page = text_of(admin.post("/dgs/trace", data={"kind": "email", "values": PEOPLE[0]}))
    capsys.readouterr()
    main(["trace", "--subject", f"email={PEOPLE[0]}", "--limit", "1"])
    for text in (page, capsys.readouterr().out):
        assert re.findall(r"(orders_\d) +(64)\b", text)[:3] == [(name, str(count)) for name, count in expected]
