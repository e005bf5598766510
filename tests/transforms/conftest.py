import pytest


@pytest.fixture
def loaded(new_rig):
    """Three people and their orders, read. What a function gets does not depend on the ledger's back end."""
    rig = new_rig("sqlite")
    rig.shop.run(
        "CREATE TABLE people (person integer, name text, country text)",
        "INSERT INTO people VALUES (1, 'kit', 'NL'), (2, 'sam', 'NL'), (3, 'noor', NULL)",
        "CREATE TABLE orders (person integer, total integer)",
        "INSERT INTO orders VALUES (1, 10), (2, 20), (1, 5)",
    )
    rig.people = rig.read("people", subjects={"user": "name"}, chunk_size=2)
    rig.orders = rig.read("orders", subjects={"total": "total"}, chunk_size=2)

    def left(handle, field, **erased):
        """A field's values in a batch, after an erasure if one is given."""
        if erased:
            rig.ledger().erase(erased)
        return sorted(item[field] for item in rig.items(handle))

    rig.left = left
    return rig
