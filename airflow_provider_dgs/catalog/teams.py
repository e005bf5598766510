"""Who may change what, and who sees only data products."""

from __future__ import annotations

from collections import defaultdict

from airflow_provider_dgs.catalog.editor import Author
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.settings import EVERYTHING, Settings
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import ForbiddenError, NotFoundError, names
from airflow_provider_dgs.model.table_names import fits


class Rights:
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
        is_judged = settings.teams and (author.team or author.user or author.dag_id)
        self.is_steward = not is_judged or any(EVERYTHING in settings.teams[name].owns for name in self._teams)
        wanted = [each for name in self._teams for each in settings.teams[name].consumes] * (not self.is_steward)
        self.is_consumer = bool(wanted)
        self._consumed = {naming.resolve(Entity.stored(each)) for each in wanted if each != EVERYTHING}
        self._consumes_all = EVERYTHING in wanted

    @property
    def areas(self) -> list[Entity]:
        """Where ownership changes hands."""
        return list(self._owners)

    def owns(self, entity: Entity) -> bool:
        return not self._teams.isdisjoint(self.owners(entity))

    def consumes(self, entity: Entity) -> bool:
        return self._consumes_all or not self._consumed.isdisjoint((entity, *entity.above))

    def owners(self, entity: Entity) -> list[str]:
        """The teams that own it, or else the nearest thing above it."""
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
            own = f"act for {names(sorted(self._teams))}" if self._teams else "are in no team"
            raise ForbiddenError(
                f"{entity} {owner}, and you {own}. Ask its owner, or have the teams changed with "
                "`dgs catalog configure`."
            )

    def require_steward(self, what: str) -> None:
        if not self.is_steward:
            raise ForbiddenError(f"Only a team that owns '*' may change {what}. Ask one, or use the command line.")
