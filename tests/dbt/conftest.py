import pytest

from tests.support.manifests import Project


@pytest.fixture
def project(new_rig, tmp_path):
    return Project(new_rig("sqlite", "postgresql"), tmp_path)


@pytest.fixture
def shop(project):
    """A project that has customers, and orders that a test ties to them."""
    project.source("customers", "id int, name text, email text, referred_by int, city text")
    project.source("orders", "id int, customer_id int, product_id int, day date, amount int")
    project.relate("orders.customer_id", "customers.id")
    return project
