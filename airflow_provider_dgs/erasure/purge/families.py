"""A *family* is one DAG's targets behind one connection, if some are derived from references or from a dbt project.

It is worked out anew whenever its DAG runs, and by maintenance, so that a new table or model is not missed. That
succeeds or fails as a whole: without the entry that says to blank a table, its rows would be deleted.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.ledger.purge_rounds import RoundOutcome
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.ordering import closure

if TYPE_CHECKING:
    from airflow_provider_dgs.mapping.layout import Layout
    from airflow_provider_dgs.mapping.rules import TableRule

_MAINTENANCE = "maintenance"
_DROPPED = "it is no longer there"


@dataclass
class Family:
    """What a family is made from. ``like`` has the job's options, which derived targets get too."""

    dag_id: str
    conn_id: str
    like: Spec
    listed: dict[Location, Spec] = field(default_factory=dict)
    projects: list[DbtProject] = field(default_factory=list)
    #: The targets that it has in the ledger, and the tables to leave out: the id table, or what was unregistered.
    members: dict[Location, tuple[RegisteredTarget, Spec]] = field(default_factory=dict)
    left_out: set[Location] = field(default_factory=set)

    def recall(self, registered: Iterable[RegisteredTarget]) -> None:
        """Add what earlier runs have registered. Taking an entry off a DAG's list does not unregister it."""
        for target in (each for each in registered if each.dag_id == self.dag_id):
            if (spec := Spec.load(target.spec)).resource.conn_id == self.conn_id:
                self.members[target.location] = target, spec
                if own := spec.listed if spec.family else spec:
                    self.listed.setdefault(target.location, own)
        earlier = (spec.project for _, spec in self.members.values() if spec.project and not spec.is_left_over)
        self.projects = self.projects or list({each.model_dump_json(): each for each in earlier}.values())

    @property
    def is_changed(self) -> bool:
        """Whether the DAG lists something else than when the members were worked out."""
        earlier = {at: spec.listed if spec.family else spec for at, (_, spec) in self.members.items()}
        return any(_as_json(spec) != _as_json(earlier.get(at)) for at, spec in self.listed.items())

    @property
    def has_derived(self) -> bool:
        follows = any(each.following for each in self.listed.values())
        return follows or bool(self.projects) or any(spec.family for _, spec in self.members.values())


def _as_json(spec: Spec | None) -> Any:
    return spec and json.loads(json.dumps(spec.dump()))


@dataclass
class Derivation:
    specs: dict[Location, Spec]
    #: The members that are no longer targets, each with whether its table has gone.
    retired: list[tuple[RegisteredTarget, bool]]


def derive(work: Workspace, family: Family, *, preview: bool = False) -> Derivation:
    """Work out all of a family's targets."""
    # Late, since parsing SQL is slow to import.
    from airflow_provider_dgs.mapping.layout import open_layout

    with open_layout(work.connections, family.conn_id) as layout:
        specs, known = _followed(layout, family), set[Location]()
        for project in family.projects:
            known |= _add_project(work, layout, family, project, specs, preview=preview)
        idle = [at for at, spec in specs.items() if spec.listed and not spec.finds_rows]
        for location in [at for at in idle if specs[at].is_for_expiry]:
            idle.remove(location)
            if not specs[location].ties:
                del specs[location]
        if idle:
            raise InvalidError(
                f"{idle[0]} has no subjects, and no reference that is followed makes its rows a person's. Give its "
                "PurgeTarget subjects, or add the reference to those of the target that follows references."
            )
        retired = []
        for location, (target, spec) in family.members.items():
            if location not in specs and location not in family.listed:
                table = layout.at(location)
                is_gone = not table or table.location != location or not table.stores_rows
                if spec.project and not is_gone and location not in known:
                    specs[location] = _left_over(spec, specs.values())
                elif spec.ties.owners and not (is_gone or spec.project or family.is_changed):
                    raise InvalidError(
                        f"No reference leads to {location} any more, so its rows could not be found once those that "
                        "they belong to have gone. Put its foreign key back, or name the reference under references. "
                        f"If its rows are to stay, run `dgs purge unregister {target.id}`."
                    )
                else:
                    retired.append((target, is_gone))
    if family.like.ids:
        _require_unprotected(work, specs)
    return Derivation(_named(family, specs), retired)


def _require_unprotected(work: Workspace, specs: Mapping[Location, Spec]) -> None:
    """Refuse to reach a table unasked, and delete rows that its registered target keeps."""
    for target in work.ledger.purges.registered():
        own, is_kept = specs.get(target.location), target.spec.get("blank") or target.spec.get("is_kept")
        if own and is_kept and own.finds_rows and not (own.listed or own.blank or own.is_kept):
            raise InvalidError(
                f"This job would delete rows of {target.location}, which the DAG {target.dag_id!r} keeps. List that "
                "table here too, with its on_revoke."
            )


def _followed(layout: Layout, family: Family) -> dict[Location, Spec]:
    from airflow_provider_dgs.mapping import references
    from airflow_provider_dgs.mapping.rules import TableRule

    listed, following = [], {at: each.following for at, each in family.listed.items() if each.following}
    for location, spec in family.listed.items():
        if table := layout.at(location):
            listed.append(TableRule(table, dict(spec.subjects), spec.identifies, blank=spec.blank))
        elif spec.following or spec.blank:
            raise InvalidError(
                f"The purge target {location} is missing, so it is not known what becomes of the rows that belong to "
                "its own. Restore it or, if it was dropped or renamed, use `dgs purge unregister` and run its DAG."
            )
    followed = references.follow(layout, listed, following, frozenset(family.left_out))
    followed.require_clear()
    specs = {at: replace(spec, listed=spec, kind=family.like.kind) for at, spec in family.listed.items()}
    for table, columns in followed.unsure:
        rule = followed.rules.setdefault(table.location, TableRule(table))
        rule.gap = f"its DAG has {names(columns)} under unsure, so rows are not found by that"
    for location, rule in followed.rules.items():
        specs[location] = _with_rule(specs.get(location) or _new_spec(layout, family, rule), rule)
    return specs


def _add_project(
    work: Workspace, layout: Layout, family: Family, project: DbtProject, specs: dict[Location, Spec], *, preview: bool
) -> set[Location]:
    """Add a project's targets. Returns all that its manifest names."""
    from airflow_provider_dgs.mapping.dbt.earlier import EarlierRule
    from airflow_provider_dgs.mapping.dbt.plan import plan_project
    from airflow_provider_dgs.mapping.dbt.recording import record_lineage

    blanks = {at: each.blank for at, each in family.listed.items() if each.blank}
    before = {
        at: EarlierRule(spec.subjects, spec.ties, spec.blank, spec.is_kept, spec.gap)
        for at, (_, spec) in family.members.items()
        if spec.project
    }
    plan = plan_project(layout, project, blanks, before)
    for rule in (each for each in plan.rules if each.table.location not in family.left_out):
        earlier = specs.get(rule.table.location)
        if earlier and earlier.finds_rows and not rule.finds_rows:
            rule = replace(rule, gap="")  # the DAG says how its rows are found
        spec = _with_rule(earlier or _new_spec(layout, family, rule), rule)
        specs[rule.table.location] = replace(spec, project=project)
    if not preview:
        record_lineage(work, plan)
    return set(plan.known)


def _new_spec(layout: Layout, family: Family, rule: TableRule) -> Spec:
    like = family.like
    return Spec(layout.described(rule.table), {}, [], ids=like.ids, kind=like.kind, custom=like.custom)


def _with_rule(spec: Spec, rule: TableRule) -> Spec:
    subjects = {kind: list(fields) for kind, fields in spec.subjects.items()}
    kinds = {name.casefold(): kind for kind, name in spec.fields}
    for kind, name in ((kind, name) for kind, fields in rule.subjects.items() for name in fields):
        if name.casefold() not in kinds:
            subjects.setdefault(kind, []).append(name)
        elif kinds[name.casefold()] != kind:
            raise InvalidError(
                f"The field {name!r} of {rule.table.location} is given the kinds "
                f"{names([kinds[name.casefold()], kind])}. Give it the same in the DAG and in dbt."
            )
    return replace(
        spec,
        subjects=subjects,
        identifies=spec.identifies or rule.identifies,
        ties=spec.ties | rule.ties,
        blank=spec.blank or rule.blank,
        is_kept=spec.is_kept or (rule.is_kept and not spec.blank),
        gap=spec.gap or rule.gap,
        caveat=spec.caveat or rule.caveat,
    )


def _left_over(spec: Spec, others: Iterable[Spec]) -> Spec:
    """Keep a table that dbt no longer builds. It never drops one, so the person's rows would stay there."""
    from airflow_provider_dgs.mapping.dbt.ties import RENUMBERED

    keys = {each.key for other in others for each in other.ties.keys if RENUMBERED not in each.key}
    own = tuple(each._replace(is_home=False) for each in spec.ties.keys if RENUMBERED not in each.key)
    ties = Ties(own, tuple(each for each in spec.ties.references if each.key in keys))
    is_lost = len(ties.owners) < len(spec.ties.owners) and not spec.subjects
    gap = spec.gap or ("dbt no longer builds it, and its rows lead to nobody now" if is_lost else "")
    return replace(spec, ties=ties, gap=gap, is_left_over=True)


def _named(family: Family, specs: Mapping[Location, Spec]) -> dict[Location, Spec]:
    """Give the targets that take part their family's name, and the kinds by which references find their rows."""
    name = family.dag_id
    if family.like.ids:  # such targets are never unregistered, so only the name keeps an earlier plan's apart
        dumped = json.dumps([each.dump() for each in specs.values()], sort_keys=True)
        name = hashlib.sha256(dumped.encode()).hexdigest()[:24]
    having, referred = defaultdict[str, list[Spec]](list), defaultdict[str, set[str]](set)
    for spec in specs.values():
        for key in spec.ties.keys:
            having[key.key].append(spec)
            referred[key.key].update(each.key for each in spec.ties.owners)
    kinds = {
        key: {kind for above in closure(key, referred.__getitem__) for each in having[above] for kind in each.subjects}
        for key in list(having)
    }
    found = {}
    for location, spec in specs.items():
        behind = set[str]().union(*(kinds.get(each.key, ()) for each in spec.ties.references))
        takes_part = spec.ties or spec.project or spec.following or not spec.listed
        if spec.ties or spec.following:  # a cascade would take what was excluded, or is others'
            spec = replace(spec, resource=spec.resource.model_copy(update={"allow_cascade": False}))
        found[location] = replace(spec, family=name, kinds_behind=sorted(behind)) if takes_part else spec.listed or spec
    return found


def save(work: Workspace, who: str, dag_id: str | None, made: Derivation) -> dict[Location, RegisteredTarget]:
    """Keep all of a family in the ledger, or none of it."""
    with work.ledger.updating() as ledger:
        known = {each.location: each for each in ledger.purges.registered()}
        for target, is_gone in made.retired:
            if is_gone:  # as dbt's backups come and go. What was only renamed is among the targets under its new name
                owed = ledger.purges.owed(target.id, ledger.requests.unlifted(), held=True)
                versions = {each.id: each.version for each in owed}
                ledger.rounds.leave_alone(target, versions, RoundOutcome(held=_DROPPED), is_awaited=False)
            ledger.purges.retire(target, who)
            work.log.info(
                f"{target.location} is no purge target now: {_DROPPED if is_gone else 'nothing leads to it'}."
            )
        saved = {}
        for location, spec in made.specs.items():
            dumped, old = _as_json(spec), None if spec.ids else known.get(location)
            is_same = old and (old.spec, old.dag_id) == (dumped, dag_id)
            saved[location] = (
                old if old and is_same else ledger.purges.save(who, dag_id, location, spec.ids_key, dumped)
            )
    return saved


def renew(work: Workspace) -> dict[Location, DgsError]:
    """Work the registered families out again, where a purge may be due. Returns why some targets cannot be purged."""
    ledger, failures = work.ledger, dict[Location, DgsError]()
    families = _registered_families(work)
    requests = ledger.requests.unlifted() if families else []
    is_open, now = any(each.is_open for each in requests), ledger.now()
    for family in families if requests else ():
        if not (is_open or any(each.is_search_due(now, ledger.settings.recheck_hours) for each in family.members)):
            continue
        try:
            save(work, _MAINTENANCE, family.dag_id, derive(work, family.recalled(work)))
        except Exception as error:
            failures |= dict.fromkeys((each.location for each in family.members), safe_to_show(error))
    return failures


def as_they_are_now(work: Workspace) -> tuple[dict[Location, Spec], dict[Location, DgsError]]:
    """Give the registered targets with their families worked out again, and why some could not be. Nothing is saved."""
    specs = {each.location: Spec.load(each.spec) for each in work.ledger.purges.registered()}
    failures: dict[Location, DgsError] = {}
    for family in _registered_families(work):
        try:
            made = derive(work, family.recalled(work), preview=True)
        except Exception as error:
            failures[family.members[0].location] = safe_to_show(error)
            continue
        retired = {target.location for target, _ in made.retired}
        elsewhere = specs.keys() - {each.location for each in family.members}
        specs = {at: spec for at, spec in specs.items() if at not in retired}
        specs |= {at: spec for at, spec in made.specs.items() if at not in elsewhere}
    return specs, failures


class _RegisteredFamily(NamedTuple):
    """A family as the ledger has it: its registered targets, and the tables that someone has unregistered."""

    dag_id: str
    conn_id: str
    members: list[RegisteredTarget]
    left_out: set[Location]

    def recalled(self, work: Workspace) -> Family:
        family = Family(self.dag_id, self.conn_id, Spec.load(self.members[0].spec), left_out=self.left_out)
        family.recall(work.ledger.purges.registered())
        return family


def _registered_families(work: Workspace) -> list[_RegisteredFamily]:
    found: dict[tuple[str, str], _RegisteredFamily] = {}
    for target in (each for each in work.ledger.purges.every() if each.spec.get("family") and not each.spec["ids"]):
        name = target.spec["family"], target.spec["resource"]["conn_id"]
        family = found.setdefault(name, _RegisteredFamily(*name, [], set()))
        if target.registered_at is None:
            family.left_out.add(target.location)
        else:
            family.members.append(target)
    return [each for each in found.values() if each.members]
