"""What a DAG author says about a tracked operator."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from airflow_provider_dgs.model.descriptions import Files, SqlTable, StoredData
from airflow_provider_dgs.model.errors import InvalidError

#: Each column of the target that has part of a source's key, with that key column.
On = dict[str, str]

_FORMS = 'a column, a list of columns, or a mapping of target column to key column, such as {"customer_id": "id"}'


@dataclass(frozen=True, kw_only=True)
class Tracking:
    reads: Sequence[StoredData]
    writes: StoredData
    #: One for each source, or None if it was left out.
    on: Sequence[On] | None = None
    overwrites: bool | None = None
    other_contexts: str | None = None
    field_lineage: Mapping[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, reads: object, writes: object, on: object = None, overwrites: object = None, other_contexts: object = None
    ) -> Tracking:
        """Check the arguments of ``track()``, as far as that needs no look at a store."""
        several = isinstance(reads, (list, tuple))
        sources = [_stored("reads", each) for each in (reads if isinstance(reads, (list, tuple)) else [reads])]
        if not sources:
            raise InvalidError("reads is empty. Name the tables or files that the operator copies from.")
        if not (overwrites is None or isinstance(overwrites, bool)):
            raise InvalidError(f"overwrites must be True or False, not {overwrites!r}.")
        if not isinstance(other_contexts, str):  # text may be a template, which is checked once it is rendered
            other_contexts = check_other_contexts(other_contexts)
        return cls(
            reads=sources,
            writes=_target(writes),
            on=_entries(on, len(sources), several),
            overwrites=overwrites,
            other_contexts=other_contexts,
        )


def sql_texts(sql: object) -> list[str]:
    """List the texts in an operator's ``sql``, which may be anything."""
    return [each for each in (sql if isinstance(sql, (list, tuple)) else [sql]) if isinstance(each, str)]


def check_other_contexts(value: object) -> str | None:
    if value not in (None, "link", "ignore"):
        raise InvalidError(f'other_contexts must be "link" or "ignore", not {value!r}.')
    return None if value is None else str(value)


def other_context_error(where: object, theirs: str, ours: str, ignoring_does: str) -> InvalidError:
    return InvalidError(
        f"{where} has rows written in context {theirs!r}, and this task is in {ours!r}. Give both DAGs the same "
        'dgs.context param, or set other_contexts="link" so that revocation crosses over, or '
        f'other_contexts="ignore" to {ignoring_does}.'
    )


def _stored(argument: str, given: object) -> StoredData:
    if not isinstance(given, StoredData):
        raise InvalidError(f"{argument} takes a SqlTable or Files, not a {type(given).__name__}.")
    if isinstance(given, SqlTable) and given.where is not None:
        raise InvalidError(f"where= has no meaning in {argument}: the operator chooses the rows. Leave it out.")
    return given


def _target(given: object) -> StoredData:
    target = _stored("writes", given)
    if target.dgs_id_column is not None:
        raise InvalidError("A tracked operator cannot fill dgs_id_column. Give writes a key= instead.")
    if target.key is None and not (isinstance(target, Files) and target.format == "bytes"):
        raise InvalidError("writes needs key=, or its rows could not be deleted.")
    return target


def _entries(on: object, count: int, several: bool) -> list[On] | None:
    if on is None:
        if count > 1:
            raise InvalidError(f"With several reads, on is a list with an entry for each: {_FORMS}.")
        return None
    listed = list(on) if isinstance(on, (list, tuple)) else None
    if count == 1:
        return [_entry(listed[0] if several and listed and len(listed) == 1 else on)]
    if listed is None or len(listed) != count:
        raise InvalidError(f"on must be a list of {count} entries, one for each of reads: {_FORMS}.")
    return [_entry(each) for each in listed]


def _entry(given: object) -> On:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [(name, name) for name in (given if isinstance(given, (list, tuple)) else [given])]
    if not pairs or not all(isinstance(name, str) and name for pair in pairs for name in pair):
        raise InvalidError(f"For one source, on is {_FORMS}.")
    if len({key for _, key in pairs}) < len(pairs):
        raise InvalidError(
            "on names a key column twice. If two columns refer to one source, list it twice in reads, "
            "with an entry in on for each."
        )
    return dict(sorted(pairs, key=lambda pair: pair[1]))
