"""Random people with changed, shared and missing identifiers, against a model that knows whose each row is."""

import random
from collections import defaultdict

import pytest

from tests.support.identities import Shop

pytestmark = pytest.mark.matrix

TABLES = {
    "customers": "customer email phone",
    "guests": "customer guest",
    "orders": "customer",
    "events": "guest",
    "signups": "email",
    "calls": "phone",
    "logins": "email customer session",
    "checkouts": "email customer",
    "uses": "email device",
    "leads": "email phone",
}
PEOPLE, STRANGERS = 30, 12


class Town:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.rows = {name: {} for name in TABLES}
        #: By table and key: whose row it is, and its identifiers as (kind, value).
        self.about = {}
        self.owners = defaultdict(set)
        for person in range(PEOPLE):
            self._add(person)
        # Strangers have no id of their own. Each has the dummy id, and a customer's device and phone.
        customers = [(person, dict(pairs)) for (name, _), (person, pairs) in self.about.items() if name == "customers"]
        hosts = [(person, own) for person, own in customers if {"email", "phone"} <= own.keys()]
        for number, (host, own) in enumerate(self.random.sample(hosts, STRANGERS)):
            stranger, email = PEOPLE + number, f"s{number}@x.test"
            self._row("checkouts", stranger, email, "-1")
            self._row("leads", stranger, email, own["phone"])
            self._row("calls", stranger, own["phone"])
            self._row("uses", stranger, email, f"d{number}")
            self._row("uses", host, own["email"], f"d{number}")

    def _value(self, kind, person, number):
        """Mostly one's own, sometimes a household's, and sometimes none."""
        chance = self.random.random()
        code = f"{person // 3:03}9" if chance < 0.3 else f"{person:03}{number}"
        return None if chance > 0.85 else {"email": f"p{code}@x.test", "phone": f"+1202555{code}", "guest": code}[kind]

    def _add(self, person):
        customer = str(person + 1)
        for number in range(self.random.randint(1, 3)):
            email, phone, guest = (self._value(kind, person, number) for kind in ("email", "phone", "guest"))
            rows = [(customer, email, phone), (customer, guest), (customer,), (guest,), (email,), (phone,)]
            for name, values in zip(TABLES, rows, strict=False):
                self._row(name, person, *values)
            for session in range(self.random.randint(0, 2)):
                self._row("logins", person, email, customer, f"v{person}-{number}-{session}")

    def _row(self, name, person, *values):
        if any(values):
            given, key = list(zip(TABLES[name].split(), values, strict=True)), len(self.about)
            self.rows[name][key] = tuple(self.spelled(*pair) for pair in given)
            self.about[name, key] = person, [pair for pair in given if pair[1]]
            for pair in self.about[name, key][1]:
                self.owners[pair].add(person)

    def spelled(self, kind, value):
        if value is None:
            return self.random.choice(["n/a", "NULL", "-", "#N/A", None])
        other = {"email": value.upper(), "phone": f"{value[:2]} ({value[2:5]}) {value[5:]}"}.get(kind, value)
        wrapped = {"email": f"Some One <{value}>", "customer": f"{value}.0"}.get(kind, value)
        return self.random.choice([value, other, wrapped, f" {value}\u200b"])


@pytest.mark.sampled
@pytest.mark.parametrize(("seed", "way"), [(0, "both"), (1, "tracked"), (2, "purged")])
def test_nobody_elses_row_goes_and_a_complete_request_leaves_none_of_theirs(rig, seed, way):
    town, shop = Town(seed), Shop(rig, way)
    for name in town.random.sample(list(TABLES), len(TABLES)):
        shop.add(name, TABLES[name], town.rows[name])
    asked = town.random.sample(sorted(pair for pair in town.owners if pair[0] in ("customer", "email", "phone")), 20)
    made = {(kind, value): rig.ledger().erase({kind: town.spelled(kind, value)}) for kind, value in asked}
    shop.maintain()
    erased = {person for pair in asked if len(town.owners[pair]) == 1 for person in town.owners[pair]}

    def is_theirs_alone(row, people):
        return any(len(town.owners[pair]) == 1 and town.owners[pair] <= people for pair in town.about[row][1])

    left = {(name, key) for name, keys in shop.left().items() for key in keys}
    assert left == {row for row in town.about if not is_theirs_alone(row, erased)}
    assert all(town.about[row][0] in erased for row in town.about.keys() - left)
    for pair, request in made.items():
        (outcome, counts), owners = shop.verdict(request), town.owners[pair]
        people = counts.get("people_with_shared_subjects")
        if pair[0] == "phone" and max(owners) >= PEOPLE:  # a stranger may be one of the customers without an address
            assert people in range(2, len(owners) + 1)
        else:
            assert people == (len(owners) if len(owners) > 1 else None)
        assert (outcome == "incomplete") == (len(owners) > 1)
        if outcome != "incomplete":
            assert ("shared" in counts) == any(town.about[row][0] in owners for row in left)
            assert outcome != "complete" or "shared" not in counts
    assert erased
    assert len(erased) < len(asked)
