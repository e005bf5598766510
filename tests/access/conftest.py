import pytest

from airflow_provider_dgs.access.applying import govern
from airflow_provider_dgs.catalog.filling.crawling import crawl
from tests.support.catalogs import catalog_of, stored
from tests.support.roles import Roles


class Lake:
    """A warehouse with the table `people`, whose `email` is sensitive and whose other columns are public."""

    def __init__(self, rig):
        self.rig, self.run, self.catalog, self.roles = rig, rig.warehouse.run, catalog_of(rig), Roles(rig.warehouse)
        self.analyst = self.roles.create("analyst")
        self.policies = {self.analyst: {"col_class": "public"}}
        self.run("CREATE TABLE people (id integer, email text, city text)")
        crawl(rig.work("crawl"), "warehouse", [], count_rows=False)
        self.classify("people", id="public", email="sensitive", city="public")

    def classify(self, table, **classes):
        for field, value in classes.items():
            self.catalog.tag(stored(table, field), properties={"col_class": value})

    def govern(self, policies=None, sources="warehouse", task="access", **options):
        return govern(self.rig.work(task), sources, self.policies if policies is None else policies, **options)

    def readable(self, table="people", role=None):
        return self.roles.readable(role or self.analyst, table)


@pytest.fixture
def lake(new_rig):
    return Lake(new_rig("sqlite", "postgresql"))
