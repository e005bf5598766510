"""A row that was corrected or deleted may have paired two people by mistake, so it gives leads and no links."""

import pyarrow as pa
import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from tests.lakehouse.test_delta import hide
from tests.support.files import InBucket
from tests.support.lakehouse_people import AT_ONCE, maintain
from tests.support.lakehouses import Delta
from tests.support.purging import ADA, KIT, erase, fill, outcome, purge, table

LINKING = {"subjects": {"email": "email", "customer": "customer_id"}, "identifies": ["email", "customer"]}


def accounts(rows):
    return pa.table(list(zip(*rows, strict=True)), ["email", "customer_id"])


def behind_a_deletion_vector(fixture, rig, former, present):
    lake = Delta(fixture, rig, "disk")
    lake.write(accounts([former, *present]), configuration={"delta.enableDeletionVectors": "true"})
    hide(lake, 0)
    return lake.described(keep_history=AT_ONCE)


def in_an_old_object_version(fixture, rig, former, present):
    area = InBucket(fixture("new_bucket")(versioned=True))
    rig.storage["lake"] = area.bucket.options
    for rows in ([former], present):
        area.put("accounts/all.csv", "email,customer_id\n" + "".join(f"{email},{id}\n" for email, id in rows))
    return area.files("accounts/")


@pytest.fixture(params=[behind_a_deletion_vector, in_an_old_object_version])
def erase_kit(request, new_rig):
    """Customers 3 and 7 have an order each, and an account once had Kit's address and the id 7."""

    def run(*present):
        fill((rig := new_rig("sqlite")).shop, "orders", "customer_id integer", 3, 7)
        resource = request.param(request.getfixturevalue, rig, (KIT, 7), present)
        purge(rig, PurgeTarget(resource, **LINKING), table("orders", customer="customer_id"))
        asked = erase(rig, email=KIT)
        maintain(rig)
        verdict = outcome(rig, asked)
        return rig.shop.column("orders", "customer_id"), verdict, rig.sql("SELECT manner FROM dgs_findings")

    return run


def test_the_customer_who_has_the_id_now_keeps_their_rows(erase_kit):
    assert erase_kit((ADA, 7))[0] == [3, 7]


def test_the_persons_present_id_is_followed_and_the_former_one_is_a_finding(erase_kit):
    assert erase_kit((KIT, 3)) == ([7], "incomplete", [("lead",)])


def test_a_former_id_that_is_linked_only_to_a_session_is_a_finding_too(request, new_rig):
    fill((rig := new_rig("sqlite")).shop, "orders", "customer_id integer", 3, 7)
    fill(rig.shop, "visits", "customer integer, session text", (3, "s1"))
    kinds = {"customer": "customer", "session": "session"}
    rig.read(SqlTable("shop", "visits"), subjects=kinds, identifies=list(kinds))
    resource = behind_a_deletion_vector(request.getfixturevalue, rig, (KIT, 3), [(ADA, 7)])
    purge(rig, PurgeTarget(resource, **LINKING), table("orders", customer="customer_id"))
    asked = erase(rig, email=KIT)
    maintain(rig)
    assert (outcome(rig, asked), set(rig.sql("SELECT manner FROM dgs_findings"))) == ("incomplete", {("lead",)})
