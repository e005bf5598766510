"""What the ledger keeps for purging one target, and the descriptors that say which of its fields identify people."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.descriptions import Blank, Files, StoredData
from airflow_provider_dgs.model.documents import from_json, read_text
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import UNKNOWN, Following, IdTable
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.model.subjects import identifying_kinds, normal_kind
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.purging import Purge, Purger, PurgeScope, Relatives
from airflow_provider_dgs.stores.registry import dump, load

_PROPERTY = "dataset.descriptor"
_KIND = "identifierKind"
_MAX_FIELDS = 32
#: What every stored spec has. Its other fields are left out where they are empty.
_ALWAYS = ("resource", "subjects", "identifies", "sparse", "ids", "kind", "backup_days", "backup_folder", "custom")
_Target = TypeVar("_Target", bound="_HasSpec")


@dataclass(frozen=True)
class Spec:
    resource: StoredData
    subjects: Mapping[str, list[str]]
    identifies: list[str]
    sparse: bool = False
    #: The id table and the kind of its ids, unless it goes by the erasure requests.
    ids: IdTable | None = None
    kind: str | None = None
    backup_days: float | None = None
    backup_folder: Files | None = None
    #: Whether it has policies of its own, which only its DAG can supply.
    custom: bool = False
    #: What becomes of a table's rows, if they are not deleted.
    blank: Blank | None = None
    is_kept: bool = False
    following: Following | None = None
    #: Whether it is listed for the sake of expiry, and so serves requests only if references lead to it.
    is_for_expiry: bool = False
    #: The rest is for the members of a family, which have its name. ``listed`` is the target as its DAG has it, if
    #: that does. ``project`` is the dbt project that has it or, if it ``is_left_over``, once had it.
    family: str = ""
    listed: Spec | None = None
    project: DbtProject | None = None
    is_left_over: bool = False
    ties: Ties = field(default_factory=Ties)
    #: The kinds of the identifiers to which its references lead.
    kinds_behind: list[str] = field(default_factory=list)
    #: What certificates must say of it: always, and if it had the person's rows.
    gap: str = ""
    caveat: str = ""
    #: Set by :func:`with_relatives`, and never stored.
    relatives: Relatives = field(default_factory=Relatives, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.backup_days and not self.store.makes_backups:
            raise InvalidError(
                f"No backup can be made of a {type(self.resource).__name__}. Purge it in a job without backup_days."
            )

    @property
    def store(self) -> Purge:
        return registry.require(Purge, self.resource, "a purge target")

    def scope(self, work: Workspace, location: Location | None, seen: frozenset[str] = frozenset()) -> PurgeScope:
        secret = work.ledger.keyring.digests("purge", ["partitions"])[0]
        return replace(self.as_relative(location), sparse=self.sparse, seen=seen, secret=secret, log=work.log.info)

    def as_relative(self, location: Location | None) -> PurgeScope:
        """Describe it for other targets to ask. A misspelt field is for its own purge to refuse."""
        return PurgeScope(
            self.resource,
            location,
            self.fields,
            sparse=True,
            blank=self.blank.columns if self.blank else None,
            is_kept=self.is_kept,
            follows=bool(self.following or self.ties.owners),
            ties=self.ties,
            relatives=self.relatives,
        )

    @property
    def kinds(self) -> list[str]:
        """The kinds of subject by which its rows are found."""
        return list(dict.fromkeys([*self.subjects, *self.kinds_behind]))

    @property
    def finds_rows(self) -> bool:
        """Whether some of its rows can be a person's: by their identifiers, or by the rows that they belong to."""
        return bool(self.subjects or self.ties.owners)

    @property
    def is_searched(self) -> bool:
        """False if it is a target only so that certificates name it."""
        return bool(self.subjects or self.ties.references)

    @property
    def fields(self) -> list[tuple[str, str]]:
        """Each identifier field, after its kind."""
        return [(kind, name) for kind, names in self.subjects.items() for name in names]

    @property
    def ids_key(self) -> str:
        """Tells this job's work on a resource from that of jobs with other ids."""
        if self.ids is None:
            return ""
        table = {name: value for name, value in dump(self.ids.resource).items() if name != "where"}
        return json.dumps([table, self.ids.column], sort_keys=True)

    def dump(self) -> dict[str, Any]:
        fields = vars(self) | {
            "resource": dump(self.resource),
            "ids": self.ids and [dump(self.ids.resource), self.ids.column],
            "backup_folder": self.backup_folder and dump(self.backup_folder),
            "blank": self.blank and self.blank.columns,
            "listed": self.listed and self.listed.dump(),
            "project": self.project and self.project.model_dump(mode="json", exclude_defaults=True),
            "ties": self.ties and self.ties.dump(),
            "relatives": None,
        }
        return {name: value for name, value in fields.items() if value or name in _ALWAYS}

    @classmethod
    def load(cls, fields: Mapping[str, Any]) -> Spec:
        ids, folder = fields["ids"], fields["backup_folder"]
        loaded = {
            "resource": load(fields["resource"]),
            "ids": ids and IdTable(load(ids[0]), ids[1]),
            "backup_folder": folder and load(folder),
        }
        loaders: dict[str, Callable[[Any], Any]] = {
            "blank": Blank,
            "following": Following._make,
            "listed": cls.load,
            "project": lambda stored: DbtProject(**stored),
            "ties": Ties.load,
        }
        loaded |= {name: loader(fields[name]) for name, loader in loaders.items() if name in fields}
        return cls(**{**fields, **loaded})


def with_relatives(targets: Iterable[tuple[Location, Spec]]) -> list[Spec]:
    """Let the members of each family find one another."""
    families, found = defaultdict[object, Relatives](Relatives), []
    for location, spec in targets:
        found.append(own := replace(spec, relatives=families[spec.family, spec.resource.conn_id]))
        own.relatives.add(own.as_relative(location))
    return found


@contextmanager
def open_purger(
    work: Workspace, spec: Spec, location: Location, seen: frozenset[str] = frozenset()
) -> Iterator[Purger]:
    """Open one target, on a connection of its own."""
    with spec.store.open_purgers(work.connections, spec.resource.conn_id) as open_target:
        yield open_target(spec.scope(work, location, seen))


class _HasSpec(Protocol):
    spec: Spec


def by_connection(targets: Iterable[_Target]) -> dict[tuple[Purge, str | None], list[_Target]]:
    """Group targets by their kind of store and their connection. Only those of one group can refer to each other."""
    groups = defaultdict(list)
    for target in targets:
        groups[target.spec.store, target.spec.resource.conn_id].append(target)
    return groups


class IdentifierFields(NamedTuple):
    #: Empty for a dataset that is said to have no personal data.
    subjects: dict[str, list[str]]
    identifies: list[str]


def checked_fields(subjects: object, identifies: Any) -> IdentifierFields:
    if not isinstance(subjects, Mapping):
        raise InvalidError('Its subjects must map each kind to a field, as in {"email": "address"}.')
    found: dict[str, list[str]] = {}
    for kind, given in subjects.items():
        listed = [given] if isinstance(given, str) else given
        if not (isinstance(listed, (list, tuple)) and listed and all(isinstance(n, str) and n.strip() for n in listed)):
            raise InvalidError("Each identifier field must be a name such as 'metadata.guestid', or a list of them.")
        found.setdefault(normal_kind(kind), []).extend(name.strip() for name in listed)
    if len(every := [name for each in found.values() for name in each]) > _MAX_FIELDS or len(set(every)) < len(every):
        raise InvalidError(f"Name at most {_MAX_FIELDS} identifier fields, and each only once.")
    if not isinstance(identifies or (), (str, list, tuple)):
        raise InvalidError("Its identifies must be a list of kinds.")
    return IdentifierFields(found, sorted(identifying_kinds(found, identifies or ())))


def parse_descriptor(document: str | Mapping[str, Any], field_path: str, kind: str | None) -> IdentifierFields:
    """Find the identifier fields in a descriptor. ``kind`` is theirs, unless the descriptor says."""
    found = _from_text(document) if isinstance(document, str) else document
    if isinstance(found, Mapping) and _PROPERTY in found:  # as among Hive's table properties
        found = _from_text(inner) if isinstance(inner := found[_PROPERTY], str) else inner
    if not isinstance(found, Mapping):
        raise InvalidError("It must be a JSON object.")
    if "subjects" in found and _step(found, field_path.partition(".")[0]) is None:
        if stray := found.keys() - {"subjects", "identifies"}:
            raise InvalidError(f"It has {names(sorted(stray))} beside subjects, where only identifies may be.")
        return checked_fields(found["subjects"], found.get("identifies"))
    above: Any = None
    value: Any = found
    for step in field_path.split("."):
        above, value = value, _step(value, step)
    if value is None:
        raise InvalidError(f"It has neither {field_path!r} nor 'subjects'. Add one, or correct field_path.")
    return checked_fields({_step(above, _KIND) or kind or UNKNOWN: value}, ())


def _step(value: object, name: str) -> Any:
    return value.get(best_match(name, map(str, value))) if isinstance(value, Mapping) else None


def _from_text(text: str) -> Any:
    """Parse JSON, also if its quotes are escaped as in Hive's table properties."""
    text = text.strip()
    if text[1:].lstrip().startswith('\\"'):
        with suppress(ValueError):
            text = json.loads(f'"{text}"', strict=False)
    found = from_json(text)
    return from_json(found) if isinstance(found, str) else found


def read_descriptor(given: str | Mapping[str, Any]) -> str | Mapping[str, Any]:
    """Return JSON as it is, or what is in the file that it names."""
    return given if not isinstance(given, str) or given.lstrip().startswith(("{", '"')) else read_text(given)
