"""The order in which references let resources be cleared."""

from airflow_provider_dgs.stores.ordering import closure, families, referring_first

#: Each with those that refer to it. Customers and orders refer to each other, and "gone" is no node.
REFERRERS = {"customers": {"orders", "gone"}, "orders": {"customers", "lines"}, "lines": set(), "posts": {"posts"}}


def test_referring_nodes_come_first_and_a_loop_is_one_step():
    assert referring_first(REFERRERS) == [["lines"], ["posts"], ["customers", "orders"]]


def test_a_family_is_tied_in_either_direction():
    assert families(REFERRERS) == [["customers", "orders", "lines"], ["posts"]]


def test_a_closure_goes_no_further_than_it_is_read():
    assert 5 in closure(0, lambda number: [number, number + 1])
