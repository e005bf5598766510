"""Who may see and change what in the catalog: by their teams, and by the DAGs that they may read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from airflow_provider_dgs.catalog import products, settings
from airflow_provider_dgs.catalog.editor import Author
from airflow_provider_dgs.catalog.entries import Entries, Entry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.settings import EVERYTHING, Settings
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import ForbiddenError, NotFoundError, names
from airflow_provider_dgs.model.sql_text import fits

UNSEEN = "(not visible to you)"
#: Text such as ``database=shop,table=customers,field=email``, or a mapping of the same.
Named = str | Mapping[str, str] | Entity


class TeamRights:
    """What an author's teams own and consume."""

    def __init__(self, settings: Settings, author: Author, naming: Names) -> None:
        self._author = author
        self._owners: dict[Entity, list[str]] = defaultdict(list)
        for name, team in settings.teams.items():
            for each in (each for each in team.owns if each != EVERYTHING):
                self._owners[naming.resolve(Entity.stored(each))].append(name)
        if author.team is not None and author.team not in settings.teams:
            raise NotFoundError(f"The catalog has no team {author.team!r}. It has {names(settings.teams)}.")
        self._teams = {
            name
            for name, team in settings.teams.items()
            if name == author.team or author.user in team.users or (author.dag_id and fits(author.dag_id, team.dags))
        }
        teams_apply = settings.teams and (author.team or author.user or author.dag_id)
        self.is_steward = not teams_apply or any(EVERYTHING in settings.teams[name].owns for name in self._teams)
        wanted = [each for name in self._teams for each in settings.teams[name].consumes if not self.is_steward]
        self.is_consumer = bool(wanted)
        self._consumed = {naming.resolve(Entity.stored(each)) for each in wanted if each != EVERYTHING}
        self._consumes_all = EVERYTHING in wanted

    @property
    def areas(self) -> list[Entity]:
        """The entities at which ownership changes hands."""
        return list(self._owners)

    def owns(self, entity: Entity) -> bool:
        return not self._teams.isdisjoint(self.owners(entity))

    def consumes(self, entity: Entity) -> bool:
        return self._consumes_all or not self._consumed.isdisjoint((entity, *entity.above))

    def owners(self, entity: Entity) -> list[str]:
        """The teams that own an entity, or else the nearest thing above it."""
        return next((self._owners[each] for each in (entity, *entity.above) if each in self._owners), [])

    def may_change(self, entity: Entity) -> bool:
        if self.is_steward or entity.pairs[0] == ("dag", self._author.dag_id):
            return True
        if entity.type == "field" and (above := entity.parent) and above.type == "folder":
            # It stands for that field of all that lies under the folder, and may name its subject.
            under = (owners for each, owners in self._owners.items() if above in each.above)
            if any(self._teams.isdisjoint(owners) for owners in under):
                return False
        owners = self.owners(entity)
        return not self._teams.isdisjoint(owners) if owners else not self._teams

    def require(self, entity: Entity) -> None:
        if not self.may_change(entity):
            owner = f"belongs to the team {names(owners)}" if (owners := self.owners(entity)) else "is not all yours"
            role = f"act for {names(sorted(self._teams))}" if self._teams else "are in no team"
            raise ForbiddenError(
                f"{entity} {owner}, and you {role}. Ask its owner, or have the teams changed with "
                "`dgs catalog configure`."
            )

    def require_steward(self, what: str) -> None:
        if not self.is_steward:
            raise ForbiddenError(f"Only a team that owns '*' may change {what}. Ask one, or use the command line.")


@dataclass(frozen=True)
class Bounds:
    """The contexts and DAGs of someone who may not read them all."""

    contexts: Collection[str]
    reads_dag: Callable[[str], bool]


class Visibility:
    """The entries that someone sees: their DAGs, their contexts' datasets and fields, and what those lie in.

    Of those datasets a consumer sees only what their teams own, and they also see the products that are shared.
    """

    def __init__(self, entries: Entries, bounds: Bounds | None, rights: TeamRights) -> None:
        self._rights = rights
        self._entries = entries
        self._bounds = bounds

    @cached_property
    def used(self) -> set[int] | None:
        """The entries of their datasets, fields and DAGs, without what those lie in. None stands for everything."""
        if self._bounds is None:
            return None
        tx, contexts = self._entries.tx, set(self._bounds.contexts)
        sql = "SELECT DISTINCT dataset FROM dgs_catalog_uses WHERE latest = 1 AND context IN :contexts"
        used = set(tx.column(sql, contexts=contexts) if contexts else ())
        found = used.union(*tx.lists(["id"], "dgs_catalog_entities WHERE parent IN :ids AND type = 'field'", ids=used))
        return found | self._dags()

    def _dags(self) -> set[int]:
        dags = self._entries.select("parent = 0 AND type = 'dag'")
        return {each for dag in dags if self.reads(dag.entity.name) for each in self._entries.ids_under(dag.entity)}

    def _within(self, areas: Mapping[Entity, bool]) -> set[int]:
        """The entries whose nearest area is marked true."""
        found = set[int]()
        for area in sorted(areas, key=lambda each: len(each.path)):
            (found.update if areas[area] else found.difference_update)(self._entries.ids_under(area))
        return found

    @cached_property
    def _products(self) -> list[Entry]:
        return products.every(self._entries) if self._rights.is_consumer else []

    def _as_consumer(self) -> set[int]:
        rights = self._rights
        shared = {
            each.entity: products.status_of(each) in products.SHARED and rights.consumes(each.entity)
            for each in self._products
        }
        owned = self._within({each: rights.owns(each) for each in rights.areas})
        return self._within(shared) | (owned if self.used is None else owned & self.used) | self._dags()

    @cached_property
    def ids(self) -> set[int] | None:
        if (level := self._as_consumer() if self._rights.is_consumer else self.used) is None:
            return None
        found = set(level)
        # To see what lies in a product is not to see the product.
        hidden = {each.id for each in self._products if not self._rights.owns(each.entity)} - found
        while level:
            sql = "SELECT DISTINCT parent FROM dgs_catalog_entities WHERE id IN :ids AND parent <> 0"
            level = set(self._entries.tx.column(sql, ids=level)) - found
            found |= level
        return found - hidden

    def sees(self, number: int) -> bool:
        return self.ids is None or number in self.ids

    def reads(self, dag_id: str | None) -> bool:
        return not (self._bounds and dag_id) or self._bounds.reads_dag(dag_id)

    def named(self, entity: str | None) -> str | None:
        if entity is None or self.ids is None:
            return entity
        return entity if (entry := self._entries.get(Entity.stored(entity))) and self.sees(entry.id) else UNSEEN

    def who(self, who: str, dag_id: str) -> str:
        return who if self.reads(dag_id) else f"a task {UNSEEN}"


class CatalogSession:
    """One transaction on the catalog for one author: what their names mean, and what they may see and change."""

    def __init__(self, entries: Entries, author: Author, bounds: Bounds | None) -> None:
        self.entries, self.tx, self.names = entries, entries.tx, Names(entries)
        self.rights = TeamRights(settings.load(self.tx), author, self.names)
        self.visible = Visibility(entries, bounds, self.rights)

    @property
    def is_steward(self) -> bool:
        return self.visible.used is None and self.rights.is_steward

    def permit_whole_view(self) -> None:
        if self.rights.is_consumer:
            raise ForbiddenError("Your team sees only data products, and this gives the whole catalog. Use search.")

    def resolve(self, given: Named) -> Entity:
        return self.names.resolve(Entity.of(given))

    def entry(self, given: Named) -> Entry:
        entity = self.resolve(given)
        if (entry := self.entries.get(entity)) is None or not self.visible.sees(entry.id):
            unseen = "" if self.visible.ids is None else ", or you may not see it"
            raise NotFoundError(
                f"The catalog has no {entity}{unseen}. Search for "
                "its name. It gets an entry when a task reads, writes or crawls it, or when someone tags it."
            )
        return entry

    def permit(self, entity: Entity) -> None:
        """Require the right to change an entity. What datasets lie in is shared: other contexts inherit from it."""
        if (used := self.visible.used) is not None:
            entry = self.entries.get(entity) or (
                entity.type == "field" and entity.parent and self.entries.get(entity.parent)
            )
            if not entry or entry.id not in used:
                raise ForbiddenError(
                    f"Your DAGs do not use {entity}, so changing it needs the right to read every DAG."
                )
        self.rights.require(entity)

    def permit_all(self, what: str) -> None:
        if self.visible.used is not None:
            raise ForbiddenError(f"Changing {what} needs the right to read every DAG.")
        self.rights.require_steward(what)
