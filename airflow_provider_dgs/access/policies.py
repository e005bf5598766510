"""Policies: which tagged columns each role may read."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from airflow_provider_dgs.model.errors import InvalidError

#: The key that stands for a column's plain tags.
TAGS = "tags"
_MAX_ROLE_BYTES = 63
_EXAMPLE = '{"analyst": {"col_class": "public", "dq_class": ["DQ90", "DQ100"]}}'

#: By folded key, the folded values.
Grant = dict[str, frozenset[str]]
Policies = dict[str, list[Grant]]


def parse(given: object) -> Policies:
    if not isinstance(given, Mapping):
        raise InvalidError(f"policies maps each role to its keys and values, as in {_EXAMPLE}.")
    return {
        _role(role): [_grant(role, each) for each in (grants if isinstance(grants, (list, tuple)) else [grants])]
        for role, grants in given.items()
    }


def _role(name: object) -> str:
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name.encode()) <= _MAX_ROLE_BYTES):
        raise InvalidError(f"A role in policies is a name of at most {_MAX_ROLE_BYTES} bytes, as PostgreSQL spells it.")
    if name.lower() == "public" or name.startswith("pg_"):
        raise InvalidError(f"{name!r} is one of PostgreSQL's own roles. Give the policy to a role of yours.")
    return name


def _grant(role: object, given: object) -> Grant:
    if not (isinstance(given, Mapping) and given):
        raise InvalidError(
            f"A policy of {role!r} must map at least one key to its values, as in {_EXAMPLE}. "
            "For a role that may read nothing, give []."
        )
    grant: Grant = {}
    for key, listed in given.items():
        values = listed if isinstance(listed, (list, tuple, set, frozenset)) else [listed]
        if not (values and all(isinstance(each, str) and each for each in (key, *values))) or key.casefold() in grant:
            raise InvalidError(f"In a policy of {role!r}, give {str(key)[:60]!r} once, with a text or a list of texts.")
        grant[key.casefold()] = frozenset(each.casefold() for each in values)
    return grant


def allows(grants: list[Grant], facts: Mapping[str, Collection[str]]) -> bool:
    """Whether grants allow a column. Keys are ANDed and values ORed, grants add up, and a missing key fails."""
    return any(all(not values.isdisjoint(facts.get(key, ())) for key, values in each.items()) for each in grants)
