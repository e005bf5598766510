"""An `on` that leads from no row of the target to a source."""

import pytest

from airflow_provider_dgs import SqlTable, Status
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline.track.session import recover_lapsed_runs
from tests.support.tracking import COPY, A, begin, lapse, load_people, open_runs, tracked

C = SqlTable("warehouse", "c", key=["n"])
FILL = ["DELETE FROM c", "INSERT INTO c SELECT id + 100, id, NULL, email FROM a"]
NO_MATCH = "none of the 3 rows of .* matches a tracked row"


@pytest.fixture
def people(rig):
    load_people(rig).warehouse.run("CREATE TABLE c (n bigint, person bigint, other bigint, email varchar(40))")
    return rig


def kits_status(rig):
    recover_lapsed_runs(rig.work("maintenance"), None)
    rig.erase(login="kit")
    return rig.ledger().statuses(rig.people[1:2])[rig.people[1]]


@pytest.mark.extended
@pytest.mark.parametrize("column", ["n", "other"])
def test_the_task_fails_and_nothing_counts_as_deleted_until_on_is_corrected(people, column):
    with pytest.raises(InvalidError, match=NO_MATCH):
        tracked(people, FILL, A, C, {column: "id"})
    assert kits_status(people) == Status.REVOKED
    tracked(people, "SELECT 1", A, C, {"person": "id"})
    assert kits_status(people) == Status.DELETED
    assert (sorted(people.warehouse.column("c", "email")), open_runs(people)) == (["ada", "sam"], [])


def test_a_killed_task_leaves_its_run_open_too(people):
    begin(people, A, C, {"n": "id"})
    people.warehouse.run(*FILL)
    lapse(people)
    assert kits_status(people) == Status.REVOKED


@pytest.mark.extended
def test_one_source_that_matches_does_not_excuse_another(people):
    tracked(people, FILL, [A, A], C, [{"person": "id"}, {"other": "id"}])  # an outer join that found nothing
    with pytest.raises(InvalidError, match=NO_MATCH):
        tracked(people, FILL, [A, A], C, [{"person": "id"}, {"n": "id"}])
    assert kits_status(people) == Status.REVOKED


@pytest.mark.extended
def test_an_empty_target_and_rows_whose_sources_have_left_are_no_failure(people):
    tracked(people, "SELECT 1")
    tracked(people, COPY)
    people.shop.run("UPDATE people SET id = id + 10")
    people.write(people.read("people"), "a", mode="replace")
    tracked(people, "SELECT 1")
    assert open_runs(people) == []
