"""Chooses the share of the tests that runs without `--all`."""

import re
import zlib
from collections import defaultdict
from itertools import islice

import pytest

MARKERS = (
    "matrix: runs on every kind of ledger and store that its fixtures offer, even without --all",
    "extended: runs only with --all",
    "sampled: runs only its first case without --all",
)

_KINDS = {"postgresql", "sqlite", "mariadb", "mysql", "duckdb", "unknown", "disk", "s3", "versioned"}
#: Locks, transactions and stored formats are where the kinds differ most.
_WHOLE_MATRIX = re.compile(r"tests/(ledger|crashes|stored)/|.*/test_\w*(races|crashes)\.py")


def extended(*cases):
    """Cases for `parametrize` that run only with `--all`."""
    return [pytest.param(*(case if isinstance(case, tuple) else [case]), marks=pytest.mark.extended) for case in cases]


def share_of(items):
    """Keep each case of each test once, on one of the kinds of ledger or store that its fixtures offer.

    The kind follows from the test's name, so it does not change when other tests are added. The cases of one test take
    the kinds in turn.
    """
    tests = defaultdict(lambda: defaultdict(list))
    for item in items:
        if not item.get_closest_marker("extended"):
            tests[item.nodeid.partition("[")[0]][_case(item)].append(item)
    sampled = {item.nodeid.partition("[")[0] for item in items if item.get_closest_marker("sampled")}
    kept = {
        kinds[turn % len(kinds)]
        for name, cases in tests.items()
        for turn, kinds in enumerate(islice(cases.values(), 1 if name in sampled else None), zlib.crc32(name.encode()))
    }
    return [item for item in items if item in kept]


def _case(item):
    """What is equal for the runs of a test that differ only in a kind, when one of them may stand for all."""
    if not hasattr(item, "callspec") or item.get_closest_marker("matrix") or _WHOLE_MATRIX.match(item.nodeid):
        return item
    kinds = _kinds_from_fixtures(item)
    return tuple(id(value) for name, value in item.callspec.params.items() if name not in kinds)


def _kinds_from_fixtures(item):
    """The fixtures that give a test a kind. Kinds that the test lists itself, in `parametrize`, all run."""
    listed = {name for mark in item.iter_markers("parametrize") for name in re.findall(r"\w+", str(mark.args[0]))}
    return [
        name
        for name, value in item.callspec.params.items()
        if name not in listed and isinstance(value, str) and value.partition("+")[0] in _KINDS
    ]
