"""Trails: where each field of a batch comes from, and the tags that it has by that.

A trail is kept with its batch, from the reader to the writer.

An *untraced* field was made without a known lineage. It gets no tags, since most contain nothing that was tagged. But a
filter that goes by tags cannot pass it.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field

from airflow_provider_dgs.catalog import settings
from airflow_provider_dgs.catalog.declarations import (
    KEPT_NAME,
    OTHER_VALUES,
    FieldKind,
    made_from,
    may_be_renamed,
    renamed,
)
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.spreading import NOTHING
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Kind, Origin, Site, Step, checked_lineage, weakest
from airflow_provider_dgs.records import tables
from airflow_provider_dgs.records.tables import common_schema, types_in
from airflow_provider_dgs.runtime.named_fields import SubjectFields, require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores.ordering import closure

#: Each result field, with the input fields that it is made from.
Declared = Mapping[str, str | Sequence[str]]
_MAX_STEPS = 20
#: What pandas and Polars add to a name that both sides of a join have.
_JOINED = re.compile(r"_(x|y|left|right)\Z")
_WRITER = "dataset = :dataset AND dag_id = :dag_id AND task_id = :task_id"


@dataclass
class Trail:
    #: A name with dots may be a path into a nested field. A field that is missing has no known lineage.
    fields: dict[str, list[Origin]] = field(default_factory=dict)
    #: The datasets that were read, whether or not a field of theirs is left.
    sites: list[Site] = field(default_factory=list)
    #: The fields that a function made without saying from what, and the datasets' fields that it had at hand.
    untraced: set[str] = field(default_factory=set)
    at_hand: set[tuple[Site, str]] = field(default_factory=set)
    #: The fields that contain a subject, or were made from one.
    subjects: set[str] = field(default_factory=set)
    #: The fields that have the very values of a subject, and those of them that name one person on each row.
    kinds: set[FieldKind] = field(default_factory=set)
    one_person: set[str] = field(default_factory=set)

    @classmethod
    def merged(cls, trails: Iterable[Trail]) -> Trail:
        found = cls()
        for trail in trails:
            found.sites = list(dict.fromkeys([*found.sites, *trail.sites]))
            found.untraced |= trail.untraced
            found.at_hand |= trail.at_hand
            found.subjects |= trail.subjects
            found.kinds |= trail.kinds
            for name, origins in trail.fields.items():
                found.add(name, origins)
        return found

    def add(self, name: str, origins: Iterable[Origin]) -> None:
        merged = {each[:2]: each for each in self.fields.get(name, ())}
        for origin in origins:
            known = merged.setdefault(origin[:2], origin)
            merged[origin[:2]] = known if weakest(known.kind, origin.kind) == known.kind else origin
        self.fields[name] = list(merged.values())

    def declare(self, subjects: SubjectFields) -> None:
        """Note the fields that a task's ``subjects`` and ``identifies`` name."""
        self.subjects.update(subjects.fields)
        self.kinds.update(FieldKind(name, kind) for kind, name in subjects.pairs)
        self.one_person = set(subjects.identifying) or self.one_person

    def note_other_values(self, name: str, origins: Iterable[Origin], step: Step) -> None:
        """Note that a field does not have the values of some of its origins, whatever their names suggest."""
        step, wrong = step._replace(what=OTHER_VALUES), {each[:2] for each in origins}
        if name in self.fields:
            self.fields[name] = [through(o, o.kind, step) if o[:2] in wrong else o for o in self.fields[name]]

    def add_untraced(self, names: Iterable[str], inputs: Trail) -> None:
        """Note fields that may be made from any field of ``inputs``."""
        at_hand = inputs.at_hand | {each[:2] for origins in inputs.fields.values() for each in origins}
        if at_hand and (names := set(names)):
            self.untraced |= names
            self.at_hand |= at_hand

    def inside(self, name: str) -> dict[str, list[Origin]]:
        """A field and the paths into it, each by what follows its name."""
        found = {"": self.fields[name]} if name in self.fields else {}
        return found | {path[len(name) :]: origins for path, origins in self.dotted if path.startswith(f"{name}.")}

    @property
    def dotted(self) -> list[tuple[str, list[Origin]]]:
        return [each for each in self.fields.items() if "." in each[0]]

    def passed(self, names: Mapping[str, str], kind: Kind, step: Step | None) -> Trail:
        """Give the trail of fields that are handed on. ``names`` has each new field with the old one that it is."""
        found, dotted = Trail(sites=self.sites), Trail(dict(self.dotted))
        for new, old in names.items():
            whole = {"": self.fields[old]} if old in self.fields else {}
            for rest, origins in (whole | dotted.inside(old)).items():
                found.add(new + rest, (through(each, kind, step) for each in origins))
        found.add_untraced((new for new, old in names.items() if old in self.untraced), Trail(at_hand=self.at_hand))
        found.subjects = {new for new, old in names.items() if old in self.subjects}
        found.kinds = {FieldKind(new, kind) for old, kind in self.kinds for new in renamed(old, names)}
        found.one_person = {new for old in self.one_person for new in renamed(old, names)}
        return found

    def transformed(self, outputs: Sequence[str], declared: Mapping[str, list[str]], step: Step) -> Trail:
        """Give the trail of a function's results. One that is not declared is taken for the input of the same name."""
        known = dict.fromkeys([*self.fields, *sorted(self.untraced)])
        alike = {name.casefold(): name for name in known}
        same = {
            name: name if name in known else alike.get(name.casefold()) or _JOINED.sub("", name)
            for name in outputs
            if name not in declared
        }
        found = self.passed(same, "inferred", step._replace(what=KEPT_NAME))
        for name, inputs in declared.items():
            making = step._replace(what=made_from(name, inputs))
            origins = (each for old in inputs for part in self.inside(old).values() for each in part)
            if name in outputs:
                found.add(name, (through(each, "computed", making) for each in origins))
        from_untraced = (name for name in outputs if not self.untraced.isdisjoint(declared.get(name, ())))
        found.subjects.update(name for name in outputs if not self.subjects.isdisjoint(declared.get(name, ())))
        found.add_untraced(from_untraced, Trail(at_hand=self.at_hand))
        renames = {name: declared[name][0] for name in outputs if may_be_renamed(name, declared.get(name, ()))}
        found.kinds.update(FieldKind(new, kind) for old, kind in self.kinds for new in renamed(old, renames))
        found.one_person = set()  # a function may put two people on one row
        return found

    def dump(self) -> str:
        """Spell the trail as JSON. Sites and steps are mostly shared, so each is written once."""
        every = [each for origins in self.fields.values() for each in origins]
        named = [*self.sites, *(each.site for each in every), *(site for site, _ in self.at_hand)]
        sites = {site: n for n, site in enumerate(dict.fromkeys(named))}
        steps = {some: n for n, some in enumerate(dict.fromkeys(each.steps for each in every))}
        fields = {
            name: [[sites[o.site], o.field, o.kind, steps[o.steps]] for o in some] for name, some in self.fields.items()
        }
        listed = [[astuple(site.location), site.conn_id] for site in sites]
        saved = {"read": len(self.sites), "sites": listed, "steps": list(steps), "fields": fields}
        if self.untraced:
            saved |= {"untraced": sorted(self.untraced), "at_hand": sorted((sites[s], f) for s, f in self.at_hand)}
        saved |= {"kinds": sorted(self.kinds), "one_person": sorted(self.one_person)}
        return json.dumps(saved | {"subjects": sorted(self.subjects)})

    @classmethod
    def load(cls, text: str | None) -> Trail:
        if not text:
            return cls()
        saved = json.loads(text)
        sites = [Site(Location(*where), conn_id) for where, conn_id in saved["sites"]]
        steps = [tuple(Step(*step) for step in some) for some in saved["steps"]]
        fields = {
            name: [Origin(sites[site], old, kind, steps[some]) for site, old, kind, some in origins]
            for name, origins in saved["fields"].items()
        }
        at_hand = {(sites[site], name) for site, name in saved.get("at_hand", ())}
        untraced, subjects, one_person = (set(saved.get(name, ())) for name in ("untraced", "subjects", "one_person"))
        kinds = {FieldKind(*each) for each in saved.get("kinds", ())}
        return cls(fields, sites[: saved["read"]], untraced, at_hand, subjects, kinds, one_person)


def through(origin: Origin, kind: Kind, step: Step | None) -> Origin:
    steps = (*origin.steps, step) if step else origin.steps
    steps = steps if len(steps) <= _MAX_STEPS else (*steps[: _MAX_STEPS // 2], *steps[-_MAX_STEPS // 2 :])
    return origin._replace(kind=weakest(origin.kind, kind), steps=steps)


def task_step(work: Workspace, what: str = "") -> Step:
    return Step(work.actor.dag_id, work.actor.task_id, what)


def signed(work: Workspace, origins: Mapping[str, Sequence[Origin]], sites: Sequence[Site]) -> Trail:
    """Make a trail of the origins that a store gave, naming this task in each step, which the store cannot do."""
    fields = {
        name: [each._replace(steps=tuple(task_step(work, step.what) for step in each.steps)) for each in listed]
        for name, listed in origins.items()
    }
    return Trail(fields, list(sites))


def trail_of(batches: Sequence[Batch]) -> Trail:
    """Give the trail of some batches' rows together."""
    trails = {text: Trail.load(text) for text in dict.fromkeys(batch.trail for batch in batches)}
    found = Trail.merged(trails.values())
    if said := [trails[batch.trail].one_person for batch in batches if batch.handle.count]:
        found.one_person = set.intersection(*said)
    return found


class FunctionLineage:
    """Traces fields through a user's function. A misspelt name is an error, since it would lose a tag."""

    def __init__(self, work: Workspace, inputs: Sequence[Batch], field_lineage: object) -> None:
        self._work = work
        self._inputs = inputs
        self.declared = checked_lineage(field_lineage)
        self._fields = list(dict.fromkeys(name for batch in inputs for name in tables.types_in(batch.schema)))
        if all(batch.handle.count for batch in inputs):
            require_fields(
                [name for sources in self.declared.values() for name in sources], self._fields, "field_lineage"
            )

    def of(self, outputs: Sequence[str], *, is_empty: bool, given: Trail | None = None) -> Trail:
        """Give the results' trail. ``given`` is the lineage that a source gives its fields: then none goes by name."""
        if not is_empty:
            require_fields(list(self.declared), outputs, "field_lineage")
        inputs = trail_of(self._inputs)
        followed = [name for name in outputs if given is None or name in self.declared]
        trail = inputs.transformed(followed, self.declared, task_step(self._work))
        known = self._fields if given is None else [name for name, origins in given.fields.items() if origins]
        trail.add_untraced(set(outputs).difference(trail.fields, trail.untraced, self.declared, known), inputs)
        if is_empty:  # no value can show that a name is misleading
            trail.kinds = set()
        return trail


def tags_of(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    """Give each field's folded tags: those that its origins have now, and those that rules give its name or type."""
    trail, types = trail_of(batches), types_in(common_schema(batch.schema for batch in batches))
    with work.ledger.reading() as ledger:
        naming, rules = Names(entries := Entries(ledger)), settings.load(ledger.tx)
        datasets = {site: naming.at(site) for site in {each.site for some in trail.fields.values() for each in some}}
        if lost := [site.location for site, dataset in datasets.items() if dataset is None]:
            raise InvalidError(
                f"The items come from {lost[0]}, which the catalog no longer knows, so their tags are not known. Clear "
                "the task that read them."
            )
        origins = {
            name: [entries.field(dataset, each.field) for each in some if (dataset := datasets[each.site])]
            for name, some in trail.fields.items()
        }
        entries.load(entity for some in origins.values() for entity in some)
        tags = {key: {tag for each in origins.get(key, ()) for tag in entries.tags(each)} for key in (*types, *origins)}
    for name, data_type in types.items():
        # A dataset's field has had the rules applied, and someone may have overruled them there.
        if not any(entity.name.casefold() == name.casefold() for entity in origins.get(name, ())):
            tags[name].update(tag.casefold() for tag in settings.tags_by_rule(rules, name, data_type, None))
    return tags


def possible_tags(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    """Give the folded tags that each field may lack because it was made, here or upstream, without a lineage."""
    trail = trail_of(batches)
    with work.ledger.reading() as ledger:
        naming = Names(entries := Entries(ledger))

        def loaded(fields: Iterable[tuple[Site, str]]) -> list[Entity]:
            found = [entries.field(dataset, name) for site, name in fields if (dataset := naming.at(site))]
            entries.load(found)
            return found

        at_hand = loaded(trail.at_hand)
        origins = {name: loaded(each[:2] for each in some) for name, some in trail.fields.items()}
        origins |= {name: [*origins.get(name, ()), *at_hand] for name in trail.untraced}
        ids = {name: [entry.id for entry in map(entries.get, some) if entry] for name, some in origins.items()}
        found = lacked_upstream(entries, ids)
        tags = {tag for each in at_hand for tag in entries.tags(each)}
    return found | {name: tags | found.get(name, set()) for name in trail.untraced}


def record_untraced(
    tx: Tx, writer: Mapping[str, object], *, traced: Collection[int], untraced: Collection[int], sources: Iterable[int]
) -> None:
    """Note which fields of a dataset a task has written with and without a lineage. All go by their entries' ids.

    :param writer: The ``dataset``, ``dag_id`` and ``task_id``.
    :param sources: The fields that the untraced ones may be made from.
    """
    row = tx.row(f"SELECT fields, sources FROM dgs_catalog_untraced WHERE {_WRITER}", **writer)
    earlier = set(json.loads(row.fields)).difference(traced) if row else set()
    if row:
        tx.run(f"DELETE FROM dgs_catalog_untraced WHERE {_WRITER}", **writer)
    if fields := earlier.union(untraced):
        tx.run(
            "INSERT INTO dgs_catalog_untraced VALUES (:dataset, :dag_id, :task_id, :fields, :sources)",
            fields=json.dumps(sorted(fields)),
            sources=json.dumps(sorted({*sources, *(json.loads(row.sources) if row and earlier else ())})),
            **writer,
        )


def lacked_upstream(entries: Entries, fields: Mapping[str, Collection[int]]) -> dict[str, set[str]]:
    """Give, for each group of datasets' fields, the tags that it may lack since it or a field upstream is untraced."""
    made_from: dict[int, list[frozenset[int]]] = defaultdict(list)
    for row in entries.tx.rows("SELECT fields, sources FROM dgs_catalog_untraced"):
        sources = frozenset(json.loads(row.sources))
        for made in json.loads(row.fields):
            made_from[made].append(sources)
    if not made_from:
        return {}
    upstream = _upstream(entries.tx, set[int]().union(*fields.values()), made_from)
    found = {}
    for name, ids in fields.items():
        reached = {field for start in ids for field in closure(start, upstream.__getitem__)}
        suspects = set[int]().union(*(each for field in reached for each in made_from.get(field, ())))
        found[name] = {tag for each in entries.by_ids(suspects).values() for tag in entries.tags(each.entity)}
    return found


def _upstream(tx: Tx, level: set[int], made_from: Mapping[int, list[frozenset[int]]]) -> dict[int, set[int]]:
    """Each of these fields and of those upstream, with the fields that it is or may be made from."""
    found: dict[int, set[int]] = {}
    sql = f"SELECT DISTINCT source, target FROM dgs_catalog_edges WHERE target IN :ids AND passes <> '{NOTHING}'"
    while level:
        found |= {field: set[int]().union(*made_from.get(field, ())) for field in level}
        for source, target in tx.rows(sql, ids=level):
            found[target].add(source)
        level = set[int]().union(*(found[field] for field in level)) - found.keys()
    return found
