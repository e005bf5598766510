"""The inspection of a table of any format, whose old versions count."""

import pytest

from airflow_provider_dgs.erasure.inspection import decisions
from tests.support.lakehouse_people import ADA, KIT, TRACE, ZOE, erase, load, maintain, outcome, people


@pytest.mark.sampled
@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_row_that_someone_else_wrote_is_a_finding_that_a_purge_ends(lake, rig, is_deleted):
    load(lake, people(ADA))
    lake.append(people(KIT, ZOE, first=2))
    if is_deleted:
        lake.delete("email", ZOE)
    request = erase(rig)
    (finding,) = decisions.listed(rig.core)
    assert (finding.field, finding.rows, outcome(rig, request)[0]) == ("email", 1, "incomplete")
    decisions.purge(rig.work(), finding.id, "tester")
    maintain(rig)
    assert (lake.having(TRACE), lake.column("email"), decisions.listed(rig.core)) == ([], [ADA, KIT], [])
    assert outcome(rig, request)[0].startswith("complete")
