"""Where each field of a batch comes from. It is kept with the batch, from the reader to the writer."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Kind, Origin, Site, Step, weakest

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
    #: The fields that a function made without saying from what, and the stored fields that it had at hand.
    untraced: set[str] = field(default_factory=set)
    at_hand: set[tuple[Site, str]] = field(default_factory=set)
    #: The fields that hold a subject, or were made from one.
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
        own = {each[:2]: each for each in self.fields.get(name, ())}
        for origin in origins:
            known = own.setdefault(origin[:2], origin)
            own[origin[:2]] = known if weakest(known.kind, origin.kind) == known.kind else origin
        self.fields[name] = list(own.values())

    def add_untraced(self, names: Iterable[str], inputs: Trail) -> None:
        """Note fields that may be made from any field of ``inputs``."""
        at_hand = inputs.at_hand | {each[:2] for origins in inputs.fields.values() for each in origins}
        if at_hand and (names := set(names)):
            self.untraced |= names
            self.at_hand |= at_hand

    def inside(self, name: str) -> dict[str, list[Origin]]:
        """A field and the paths into it, each by what follows its name."""
        found = {"": self.fields[name]} if name in self.fields else {}
        return found | {path[len(name) :]: own for path, own in self.dotted if path.startswith(f"{name}.")}

    @property
    def dotted(self) -> list[tuple[str, list[Origin]]]:
        return [each for each in self.fields.items() if "." in each[0]]

    def passed(self, names: Mapping[str, str], kind: Kind, step: Step | None) -> Trail:
        """``names`` has each new field with the one that it is."""
        found, dotted = Trail(sites=self.sites), Trail(dict(self.dotted))
        for new, old in names.items():
            own = {"": self.fields[old]} if old in self.fields else {}
            for rest, origins in (own | dotted.inside(old)).items():
                found.add(new + rest, (through(each, kind, step) for each in origins))
        found.add_untraced((new for new, old in names.items() if old in self.untraced), Trail(at_hand=self.at_hand))
        found.subjects = {new for new, old in names.items() if old in self.subjects}
        return found

    def transformed(self, outputs: Sequence[str], declared: Mapping[str, list[str]], step: Step) -> Trail:
        """Through a function. A result that is not declared is taken for the input of the same name."""
        known = dict.fromkeys([*self.fields, *sorted(self.untraced)])
        alike = {name.casefold(): name for name in known}
        same = {
            name: name if name in known else alike.get(name.casefold()) or _JOINED.sub("", name)
            for name in outputs
            if name not in declared
        }
        found = self.passed(same, "inferred", step._replace(what="kept its name through a function"))
        for name, inputs in declared.items():
            own = step._replace(what=f"a function made {name} from {', '.join(inputs)}")
            origins = (each for old in inputs for part in self.inside(old).values() for each in part)
            if name in outputs:
                found.add(name, (through(each, "computed", own) for each in origins))
        from_untraced = (name for name in outputs if not self.untraced.isdisjoint(declared.get(name, ())))
        found.subjects.update(name for name in outputs if not self.subjects.isdisjoint(declared.get(name, ())))
        found.add_untraced(from_untraced, Trail(at_hand=self.at_hand))
        return found

    def dump(self) -> str:
        """Sites and steps are mostly shared, so each is written once."""
        every = [each for origins in self.fields.values() for each in origins]
        named = [*self.sites, *(each.site for each in every), *(site for site, _ in self.at_hand)]
        sites = {site: n for n, site in enumerate(dict.fromkeys(named))}
        steps = {own: n for n, own in enumerate(dict.fromkeys(each.steps for each in every))}
        fields = {
            name: [[sites[o.site], o.field, o.kind, steps[o.steps]] for o in own] for name, own in self.fields.items()
        }
        listed = [[astuple(site.location), site.conn_id] for site in sites]
        stored = {"read": len(self.sites), "sites": listed, "steps": list(steps), "fields": fields}
        if self.untraced:
            stored |= {"untraced": sorted(self.untraced), "at_hand": sorted((sites[s], f) for s, f in self.at_hand)}
        return json.dumps(stored | {"subjects": sorted(self.subjects)})

    @classmethod
    def load(cls, text: str | None) -> Trail:
        if not text:
            return cls()
        stored = json.loads(text)
        sites = [Site(Location(*where), conn_id) for where, conn_id in stored["sites"]]
        steps = [tuple(Step(*step) for step in own) for own in stored["steps"]]
        fields = {
            name: [Origin(sites[site], old, kind, steps[own]) for site, old, kind, own in origins]
            for name, origins in stored["fields"].items()
        }
        at_hand = {(sites[site], name) for site, name in stored.get("at_hand", ())}
        return cls(
            fields, sites[: stored["read"]], set(stored.get("untraced", ())), at_hand, set(stored.get("subjects", ()))
        )


def through(origin: Origin, kind: Kind, step: Step | None) -> Origin:
    steps = (*origin.steps, step) if step else origin.steps
    steps = steps if len(steps) <= _MAX_STEPS else (*steps[: _MAX_STEPS // 2], *steps[-_MAX_STEPS // 2 :])
    return origin._replace(kind=weakest(origin.kind, kind), steps=steps)
