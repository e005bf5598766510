"""Trails: where each field of a batch comes from. A trail is kept with its batch, from the reader to the writer."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Kind, Origin, Site, Step, checked_lineage, weakest
from airflow_provider_dgs.records import tables
from airflow_provider_dgs.runtime.named_fields import require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch

#: Each result field, with the input fields that it is made from.
Declared = Mapping[str, str | Sequence[str]]
_MAX_STEPS = 20
#: What pandas and Polars add to a name that both sides of a join have.
_JOINED = re.compile(r"_(x|y|left|right)\Z")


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

    @classmethod
    def merged(cls, trails: Iterable[Trail]) -> Trail:
        found = cls()
        for trail in trails:
            found.sites = list(dict.fromkeys([*found.sites, *trail.sites]))
            found.untraced |= trail.untraced
            found.at_hand |= trail.at_hand
            found.subjects |= trail.subjects
            for name, origins in trail.fields.items():
                found.add(name, origins)
        return found

    def add(self, name: str, origins: Iterable[Origin]) -> None:
        merged = {each[:2]: each for each in self.fields.get(name, ())}
        for origin in origins:
            known = merged.setdefault(origin[:2], origin)
            merged[origin[:2]] = known if weakest(known.kind, origin.kind) == known.kind else origin
        self.fields[name] = list(merged.values())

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
        found = self.passed(same, "inferred", step._replace(what="kept its name through a function"))
        for name, inputs in declared.items():
            making = step._replace(what=f"a function made {name} from {', '.join(inputs)}")
            origins = (each for old in inputs for part in self.inside(old).values() for each in part)
            if name in outputs:
                found.add(name, (through(each, "computed", making) for each in origins))
        from_untraced = (name for name in outputs if not self.untraced.isdisjoint(declared.get(name, ())))
        found.subjects.update(name for name in outputs if not self.subjects.isdisjoint(declared.get(name, ())))
        found.add_untraced(from_untraced, Trail(at_hand=self.at_hand))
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
        return cls(
            fields, sites[: saved["read"]], set(saved.get("untraced", ())), at_hand, set(saved.get("subjects", ()))
        )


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
    return Trail.merged(Trail.load(text) for text in dict.fromkeys(batch.trail for batch in batches))


class FunctionLineage:
    """Traces fields through a user's function. A misspelt name is an error, since it would lose a tag."""

    def __init__(self, work: Workspace, inputs: Sequence[Batch], field_lineage: object) -> None:
        self._work = work
        self._inputs = inputs
        self._declared = checked_lineage(field_lineage)
        self._fields = list(dict.fromkeys(name for batch in inputs for name in tables.types_in(batch.schema)))
        if all(batch.handle.count for batch in inputs):
            require_fields(
                [name for sources in self._declared.values() for name in sources], self._fields, "field_lineage"
            )

    def of(self, outputs: Sequence[str], *, is_empty: bool, given: Trail | None = None) -> Trail:
        """Give the results' trail. ``given`` is the lineage that a source gives its fields: then none goes by name."""
        if not is_empty:
            require_fields(list(self._declared), outputs, "field_lineage")
        inputs = trail_of(self._inputs)
        followed = [name for name in outputs if given is None or name in self._declared]
        trail = inputs.transformed(followed, self._declared, task_step(self._work))
        known = self._fields if given is None else [name for name, origins in given.fields.items() if origins]
        trail.add_untraced(set(outputs).difference(trail.fields, trail.untraced, self._declared, known), inputs)
        return trail
