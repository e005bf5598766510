"""Propose a ``DbtProject``, from what its sources and seeds look like and from what ``meta.dgs`` says of them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace

from airflow_provider_dgs.mapping.dbt.declarations import Declared
from airflow_provider_dgs.mapping.dbt.graph import Graph
from airflow_provider_dgs.mapping.dbt.manifest import DbtNode, read_manifest
from airflow_provider_dgs.mapping.dbt.plan import ProjectPlan, plan_project
from airflow_provider_dgs.mapping.discovery.composing import Composition
from airflow_provider_dgs.mapping.discovery.proposals import ProjectProposal, ProposedTarget
from airflow_provider_dgs.mapping.discovery.survey import Survey
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.stores.sql.tables import Table


class ProjectSurvey:
    """A project's proposal and plan, and the ``composition`` for the tables that the plan does not cover."""

    def __init__(self, survey: Survey, manifest: str) -> None:
        self._survey, self._layout = survey, survey.layout
        self.proposal = ProjectProposal(os.path.abspath(manifest))
        self._nodes = read_manifest(self.proposal.manifest).nodes
        self._said: dict[Location, Declared] = {}
        #: The tables whose people are to be named in ``subjects``, and the others that dbt builds.
        self._loaded: dict[Location, tuple[DbtNode, Table]] = {}
        self._built: dict[Location, tuple[DbtNode, Table]] = {}
        #: The tables that have people, and what is to be checked in the project's tables.
        self.people: set[Location] = set()
        self.checks: list[tuple[Table, str]] = []
        self._read_nodes()
        self.composition = self._compose()
        if not (self.proposal.subjects or any(each.subjects for each in self._said.values())):
            # The people are in no source or seed, so a model must name them.
            models = {at: each for at, each in self._built.items() if each[0].resource_type == "model"}
            self._loaded |= {at: self._built.pop(at) for at, (_, table) in models.items() if not table.is_view}
            self.composition = self._compose()
        self.rules: list[TableRule] = plan.rules if (plan := self._plan()) else []
        reached = {each.table.location for each in self.rules if each.finds_rows}
        reached |= {table.location for table, _ in self.checks}
        self.composition.leave_to_others(
            {at: each for at, (_, each) in self._loaded.items() if at in reached or not plan}
        )
        #: The tables of which the user has said that they are to be left alone.
        self.left_alone = {at for at in self._said if self._said[at].is_excluded}

    def _read_nodes(self) -> None:
        home, listed = self._layout.database.locate(None, ""), {each.name for each in self._survey.tables}
        # Few tests store their failures.
        stored = (each for each in self._nodes if each.resource_type != "test" or each.table_name in listed)
        for node in (each for each in stored if not each.is_ephemeral):
            is_here = (node.database or home.database) == home.database
            if is_here and (table := self._layout.find(node.schema_name, node.table_name)):
                self._said.setdefault(table.location, Declared()).add_meta(node)
                if not node.is_loaded:
                    self._built[table.location] = node, table
                elif table.stores_rows and not node.is_disabled:
                    self._loaded[table.location] = node, table
        self._loaded = {at: each for at, each in self._loaded.items() if at not in self._built}

    def _compose(self) -> Composition:
        """Find the people in the loaded tables and outside the project, and propose the former."""
        left_out = {at: table for at, (_, table) in self._loaded.items() if self._is_left_alone(at)}
        left_out |= {at: table for at, (_, table) in self._built.items()}
        every = {each.location: each for each in (*self._survey.tables, *(t for _, t in self._loaded.values()))}
        tables = [each for at, each in every.items() if at not in left_out and not self._is_leftover(each)]
        composition = Composition(self._survey, tables, self._kinds(), list(left_out.values()))
        self._propose(composition.targets)
        return composition

    def _is_leftover(self, table: Table) -> bool:
        name, mark, _ = table.name.rpartition("__dbt_")
        return bool(mark) and replace(table.location, name=name) in self._said

    def _is_left_alone(self, location: Location) -> bool:
        said = self._said[location]
        return said.is_excluded or said.is_impersonal or (said.is_kept and not said.subjects)

    def _kinds(self) -> dict[Location, str]:
        """Give the kinds that ``meta.dgs`` has for the keys of tables."""
        found: dict[Location, str] = {}
        for at, (_, table) in self._loaded.items():
            for kind, columns in (self._said[at].subjects or {}).items():
                key = self._layout.primary_key(table) or ("id",)
                is_own = key[0] in columns or kind in table.name.casefold()
                if kind not in CONTACT_KINDS and is_own and kind not in found.values():
                    found[at] = kind
        return found

    def _label(self, node: DbtNode) -> str:
        is_ambiguous = sum(node.label.casefold() in map(str.casefold, each.spellings) for each in self._nodes) > 1
        return node.unique_id if is_ambiguous else node.label

    def _propose(self, targets: Sequence[ProposedTarget]) -> None:
        proposal = self.proposal
        proposal.offers, self.checks = [], []
        for target in targets:
            at = target.table.location
            self.people |= {at} if target.kind and not target.original else set()
            if at in self._loaded and self._said[at].subjects is None:
                label = self._label(self._loaded[at][0])
                proposal.subjects |= {label: dict(target.subjects)} if target.subjects else {}
                proposal.offers += [(label, each) for each in target.offers]
                self.checks += [(target.table, f"{each.check} Commented out.") for each in target.offers]
                self.checks += [(target.table, target.check)] * bool(target.check)
                proposal.identifies += [each for each in target.identifies if each not in proposal.identifies]

    def _plan(self) -> ProjectPlan | None:
        """Plan the project, and again if a source has people's ids to which nothing in dbt leads."""
        if not (plan := self._try_plan()):
            return None
        found = {each.table.location for each in plan.rules if each.finds_rows}
        missed = {
            self._label(self._loaded[at][0]): {kind: columns[0] for kind, columns in rule.subjects.items()}
            for at, rule in self.composition.followed.rules.items()
            if rule.subjects and at in self._loaded and at not in found and self._said[at].subjects is None
        }
        self.proposal.subjects |= missed
        if missed and not (plan := self._try_plan()):
            return None
        self._exclude_guesses(plan)
        return self._try_plan() if self.proposal.exclude else plan

    def _exclude_guesses(self, plan: ProjectPlan) -> None:
        """Leave alone the tables whose rows the plan takes on a guess, and those that are built from them."""
        rules = {each.table.location: each for each in plan.rules}
        doubted = {at: " ".join(rule.doubts) for at, rule in rules.items() if rule.is_guessed}
        for relation in plan.graph.relations:
            at = relation.location
            if parent := next((each for each in relation.parents if each.location in doubted), None):
                doubted.setdefault(at, f"It is built from {parent.label}, where a person is only guessed at.")
            if at in doubted and at in rules and relation.node:
                check = f"{doubted[at]} It is excluded until you take it out of exclude."
                self.proposal.exclude[self._label(relation.node)] = check
                self.checks.append((rules[at].table, check))

    def _try_plan(self) -> ProjectPlan | None:
        proposal = self.proposal
        project = DbtProject(
            self._layout.conn_id,
            manifest=proposal.manifest,
            subjects=proposal.subjects or None,
            identifies=proposal.identifies or None,
            exclude=list(proposal.exclude) or None,
        )
        try:
            plan = plan_project(self._layout, project)
        except InvalidError as error:
            Graph(self._layout, project)  # what this refuses is a fault of the manifest, and no matter for a review
            proposal.refusal = str(error)
            return None
        return plan
