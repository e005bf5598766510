"""Run the examples in docs/track.md."""

import re
from pathlib import Path

from airflow.sdk import DAG

from airflow_provider_dgs import Files
from tests.support.dags import PEOPLE, add_people, read, write

PAGE = Path(__file__).parents[2] / "docs" / "track.md"


def test_erasure_reaches_what_the_pages_operators_copy(new_site, tmp_path, monkeypatch):
    site, made, enter = add_people(new_site("sqlite", "postgresql")), [], DAG.__enter__
    site.shop.run("CREATE TABLE orders AS SELECT id + 10 AS id, id AS customer_id FROM people")
    with site.dag() as load:
        people = read(subjects={"email": "email"})
        write(people, "customers")
        write(people, Files(f"{tmp_path}/customers.csv", key="id"), "write_file")
        write(read("orders", "read_orders"), "orders")
    site.run(load)
    with monkeypatch.context() as patch:
        patch.setattr(DAG, "__enter__", lambda dag: made.append(dag) or enter(dag))
        code = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
        exec("\n".join(code), {"__name__": "example"})
    for dag in made:
        dag.fileloc = __file__
        site.run(dag, conf={"folder": str(tmp_path)})
    site.erase(email=PEOPLE[1])
    assert site.warehouse.column("mailing", "order_id") == [11, 13, 14]
    archive = (tmp_path / "archive.csv").read_text()
    assert [email in archive for email in PEOPLE] == [True, False, True, True]
