"""The two choices that users can make their own: which rows go, and whether a staged result is committed."""

from __future__ import annotations

import inspect
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.purging import CommitRefusedError, Staged


class PurgePolicy:
    """The base class for a purge's ``policy``, which says which of the matching rows go: by default, all.

    A policy can keep rows, but never add others. It is called from several threads, and must give the same answer for
    the same row. Its attribute ``fields`` lists the fields that it needs besides the identifiers. See
    docs/guides/purge-jobs.md.
    """

    #: The fields that ``goes`` needs besides the identifier. Nested fields and partition columns are allowed.
    fields: Sequence[str] = ()

    def goes(self, rows: pa.Table) -> Any:
        """Say for each row whether it goes, as a list or an array of True and False.

        :param rows: An Arrow table of matching rows. Its columns are the identifiers, and then ``fields``.
        """
        return np.ones(len(rows), bool)


class CommitPolicy:
    """The base class for a purge's ``commit_policy``, which says whether a validated result may be committed.

    By default it may, unless its source has changed. No policy can commit a result that failed validation, or overwrite
    a file that has changed. See docs/guides/purge-jobs.md.
    """

    def refusal(self, staged: Staged) -> str | None:
        """Say why a result may not be committed, in words that are safe to log. Return None if it may.

        :param staged: The result, as a ``Staged``.
        """
        return "something else changed it meanwhile" if staged.source_changed else None


def require_commit(policy: CommitPolicy, staged: Staged) -> None:
    """Validate a staged result, and then ask the policy whether it may be committed."""
    reason: str | None
    if staged.refreshed:  # its sources decide which rows it has, and what is left is read back afterwards
        reason = policy.refusal(staged)
    elif staged.matches_left:
        reason = f"{staged.matches_left:,} rows that should go are still in the result"
    elif staged.rows_after != (staying := staged.rows_before - staged.rows_removed):
        reason = f"the result has {staged.rows_after:,} rows, but {staying:,} should stay"
    else:
        reason = policy.refusal(staged)
    if reason is not None and not isinstance(reason, str):
        raise InvalidError(f"{type(policy).__name__}.refusal must give a reason as text, or None. Mend the policy.")
    if reason is not None:
        raise CommitRefusedError(
            f"The purge of {staged.name} was not committed: {reason}. It changed nothing there. Mend that, then retry."
        )


@dataclass(frozen=True)
class Policies:
    purge: PurgePolicy = field(default_factory=PurgePolicy)
    commit: CommitPolicy = field(default_factory=CommitPolicy)

    @classmethod
    def of(cls, purge: object, commit: object) -> Policies:
        return cls(_policy("policy", purge, PurgePolicy), _policy("commit_policy", commit, CommitPolicy))


def _policy(argument: str, given: object, base: type[Any]) -> Any:
    if isinstance(given, str):
        try:
            given = pkgutil.resolve_name(given)
        except (ImportError, AttributeError, ValueError):
            raise InvalidError(
                f"The {argument} {given!r} cannot be imported. Name a Python subclass of {base.__name__} that is "
                "installed on the workers."
            ) from None
    made = base() if given is None else given() if inspect.isclass(given) and issubclass(given, base) else given
    if not isinstance(made, base):
        raise InvalidError(f"{argument} must be a {base.__name__}, a subclass of it, or the dotted path of one.")
    return made
