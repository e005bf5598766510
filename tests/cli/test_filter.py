"""`dgs filter`, and the hook's methods behind it."""

import getpass
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.dgs import access_of
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import SQL_ROW
from tests.support.filters import mask, rule
from tests.support.interleaving import Killed, kill
from tests.support.interruptions import at

REDACT = mask("salary", replacement="REDACTED", min=10, type=SQL_ROW)
ADULTS = rule("ALLOW", "age", min=18, cardinality=10)


@pytest.fixture
def load(new_site, dgs, tmp_path):
    new_site("sqlite")

    def from_file(*criteria):
        (tmp_path / "rules.json").write_text(json.dumps(criteria))
        return dgs("filter", "load", tmp_path / "rules.json", "--json")

    return from_file


def test_loading_replaces_only_the_filters_named_and_history_has_each_change(dgs, load):
    other = {**ADULTS, "filterID": "it's 100% :odd"}
    assert "no filters" in dgs("filter", "list").out
    assert load(ADULTS, other, REDACT).json() == {"loaded": {"f": 2, other["filterID"]: 1}}
    assert dgs("filter", "list", "f", "--json").json() == {"filters": {"f": [REDACT, ADULTS]}}
    assert "min=10  pattern=.*  replacement=REDACTED" in dgs("filter", "list").out
    load(ADULTS)
    load(ADULTS)
    assert "field 'pattern'" in load({**other, "min": 1}, {**REDACT, "pattern": "+*"}).error()
    assert dgs("filter", "list", "--json").json() == {"filters": {"f": [ADULTS], other["filterID"]: [other]}}
    assert "Removed" in dgs("filter", "remove", "f").out
    history = dgs("filter", "history", "f", "--json").json()["changes"]
    assert [(each["action"], each["detail"]["criteria"]) for each in history] == [
        ("loaded", [REDACT, ADULTS]),
        ("loaded", [ADULTS]),
        ("removed", []),
    ]
    assert dgs("filter", "history").out.count(getpass.getuser()) == 4
    for command in (["list", "f"], ["remove", "f"], ["history", "g\0"], ["test", "f", "--record", "{}"]):
        assert "has no filter" in dgs("filter", *command).error()


def test_a_sample_record_shows_what_decided_and_what_changed(dgs, load):
    load(REDACT, ADULTS)

    def tried(*flags, **options):
        return dgs("filter", "test", "f", "--json", *flags, **options).json()

    assert tried("--record", '{"salary": 12.5, "age": 18.5}') == {
        "action": "ALLOW",
        "decided_by": ADULTS,
        "changed_by": [REDACT],
        "record": {"salary": "REDACTED", "age": 18.5},
        "warnings": [],
    }
    young = tried("--file", "-", stdin='{"salary": 1, "age": 17.999999999999999999}'.encode("utf-8-sig"))
    assert (young["action"], young["decided_by"], young["record"]) == ("DISCARD", None, None)
    other = tried("--record", '{"salary": 50}', "--type", "File", "--default-action", "allow")
    assert (other["record"], len(other["warnings"])) == ({"salary": 50}, 1)
    assert "DISCARD, by the default action" in dgs("filter", "test", "f", "--record", "{}").out
    for flags, message in (([], "--record"), (["--record", "{"], "not valid JSON"), (["--record", "[]"], "an object")):
        assert message in dgs("filter", "test", "f", *flags).error()


def test_loads_are_atomic_when_interrupted_or_concurrent(new_site):
    new_site("postgresql")
    hook = DgsHook()

    def version(number):
        return [{**ADULTS, "filterID": name, "min": number} for name in ("ab" if number % 2 else "ba")]

    with at("audit.record", kill, call=2), pytest.raises(Killed):
        hook.load_filters(version(0))
    assert (hook.filters(), hook.filter_history()) == ({}, [])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hook.load_filters, map(version, range(12))))
    (a,), (b,) = hook.filters().values()
    assert a["min"] == b["min"]
    assert hook.filter_history("a")[-1].detail == {"criteria": [a]}
    with pytest.raises(InvalidError, match="has no filter"):
        hook.filters("a\0")
    access_of(hook).close()
