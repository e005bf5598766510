"""A purge target that blanks, in a table that also has tracked rows to blank."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from tests.support import purging
from tests.support.blanking import BLANK, KIT, SUBJECTS, Load, mentions_kit, open_shop, totals
from tests.support.certificates import ask, certify, maintain, verdict
from tests.support.restoring import counts, recheck


def register(rig, on_revoke):
    """The warehouse gets the shop's invoices, and one of Kit's that is not tracked."""
    Load(open_shop(rig)).copy()
    rig.warehouse.run(f"INSERT INTO invoices VALUES (9, 1, 'Kit Birch', '{KIT}', 7)")
    purging.purge(rig, PurgeTarget(SqlTable("warehouse", "invoices"), **SUBJECTS, on_revoke=on_revoke))


def test_the_purger_waits_for_the_deleter_and_then_blanks_the_untracked_rows(sql_rig):
    rig = sql_rig
    register(rig, BLANK)
    before, request = rig.warehouse.rows("invoices"), ask(rig, KIT)
    assert purging.maintain(rig) == []
    assert (rig.warehouse.rows("invoices"), purging.states(rig, request)) == (before, {"invoices": "owed"})
    maintain(rig)
    assert (totals(rig.warehouse), mentions_kit(rig.warehouse.rows("invoices"))) == (totals(rig.shop) | {9: 7}, False)
    outcome, parts = verdict(certify(rig, request))
    assert (outcome, parts["blanked"]) == ("complete_with_exceptions", 3)
    assert counts(recheck(rig))[1]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("on_revoke", "why"),
    [
        ("delete", "to be blanked, not deleted"),
        (Blank(["email"]), "gives 'email' another value"),
        (Blank(random=["id", "email"]), "names 'id', by which its tracked rows are found"),
    ],
)
def test_a_target_that_disagrees_with_the_writer_is_left_alone(lite, on_revoke, why):
    register(lite, on_revoke)
    request = ask(lite, KIT)
    lite.delete()
    purging.maintain(lite)
    assert lite.warehouse.rows("invoices")[-1] == (9, 1, "Kit Birch", KIT, 7)
    assert why in purging.parts(lite, request)["invoices"].detail
    assert certify(lite, request)["outcome"] == "incomplete"
