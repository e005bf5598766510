import pytest

from tests.support.dags import Failures, add_people


@pytest.fixture
def shop(new_site):
    """A SQLite site with four people, for what Airflow does the same on any database."""
    return add_people(new_site("sqlite"))


@pytest.fixture
def failures():
    return Failures()
