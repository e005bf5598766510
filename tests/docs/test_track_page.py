"""Run the examples in docs/guides/track.md."""

from airflow_provider_dgs import Files
from tests.support.dags import PEOPLE, add_people, read, write
from tests.support.pages import answer_to, assert_shown, blocks, run_code


def test_erasure_reaches_what_the_pages_operators_copy(new_site, tmp_path):
    site = add_people(new_site("sqlite", "postgresql"))
    site.shop.run("CREATE TABLE orders AS SELECT id + 10 AS id, id AS customer_id FROM people")
    with site.dag() as load:
        people = read(subjects={"email": "email"})
        write(people, "customers")
        write(people, Files(f"{tmp_path}/customers.csv", key="id"), "write_file")
        write(read("orders", "read_orders"), "orders")
    site.run(load)
    run_code(site, "\n".join(blocks("docs/guides/track.md", "python")), conf={"folder": str(tmp_path)})
    site.erase(email=PEOPLE[1])
    assert site.warehouse.column("mailing", "order_id") == [11, 13, 14]
    assert_shown("docs/guides/track.md", answer_to(site.warehouse, "SELECT * FROM mailing ORDER BY order_id"))
    archive = (tmp_path / "archive.csv").read_text()
    assert [email in archive for email in PEOPLE] == [True, False, True, True]
