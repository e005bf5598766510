"""A toy kind of store in one module: rows in a JSON file, which can keep its old versions as a lakehouse table does."""

import json
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path

from airflow_provider_dgs.model.descriptions import Names, StoredData
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Deleted, Location
from airflow_provider_dgs.records.keys import required_places
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.stores.abilities import Delete, Describe, Find, Write
from airflow_provider_dgs.stores.base import Eraser, Finder, Target
from airflow_provider_dgs.stores.functions import ServiceSource
from airflow_provider_dgs.stores.registry import Registration


class Jar(StoredData):
    path: str
    key: Names
    conn_id: None = None


class JarKind(Describe, Write, Find, Delete):
    def locate(self, connections, described):
        return OpenJar(described.path).location

    @contextmanager
    def open_source(self, connections, described, wanted):
        jar = OpenJar(described.path)
        yield ServiceSource(jar.location, described.key, lambda _: list(jar.load()["rows"].values()))

    @contextmanager
    def open_target(self, connections, described, shape):
        yield JarTarget(OpenJar(described.path), shape.key)

    @contextmanager
    def examine(self, connections, resource):
        yield JarFinder(OpenJar(resource.location.name))

    @contextmanager
    def open_erasers(self, connections, conn_id):
        yield lambda resource: JarEraser(OpenJar(resource.location.name))


#: The one line that the registry needs.
REGISTRATION = Registration(Jar, f"{__name__}:JarKind", "jar")


def new_jar(path, keep_days=0):
    path.write_text(json.dumps({"version": 0, "rows": {}, "history": [], "keep_days": keep_days}))
    return Jar(path=str(path), key=["id"])


class OpenJar:
    def __init__(self, path):
        self.path, self.location = Path(path), Location("jar", "", "", "", path)
        if not self.path.exists():
            raise InvalidError(f"There is no jar at {path}.")

    def load(self):
        return json.loads(self.path.read_text())

    @contextmanager
    def editing(self):
        yield (state := self.load())
        self.path.write_text(json.dumps(state))

    def commit(self, rows):
        """Make a new version, and say what has become of the rows that only earlier ones have."""
        with self.editing() as state:
            if state["keep_days"]:
                until = datetime.now(timezone.utc) + timedelta(days=state["keep_days"])
                state["history"].append(
                    {"version": state["version"], "rows": state["rows"], "until": until.timestamp()}
                )
            state["version"], state["rows"] = state["version"] + 1, rows
        return Deleted(versions_until=until, versions_mark=str(state["version"])) if state["keep_days"] else Deleted()


class JarTarget(Target):
    conn_id = ""

    def __init__(self, jar, key):
        self.jar, self.key, self.location = jar, key, jar.location

    def places(self, rows):
        return required_places(rows, self.key, self.location)

    @contextmanager
    def change(self, fence, *, seconds):
        self.rows = self.jar.load()["rows"]
        yield self
        fence()
        self.displaced = self.jar.commit(self.rows)

    def remove(self, places, how):
        self.rows = {place: row for place, row in self.rows.items() if place not in places}
        return {}

    def write(self, places, rows):
        self.rows.update(zip(places, to_rows(rows), strict=True))


class JarFinder(Finder):
    def __init__(self, jar):
        self.jar = jar

    def present(self, places, key_types=(), *, wait=True):
        state = self.jar.load()
        return {place for version in (state, *state["history"]) for place in places if place in version["rows"]}


class JarEraser(Eraser):
    def __init__(self, jar):
        self.jar = jar

    def present(self, places, how):
        return JarFinder(self.jar).present(places)

    def erase(self, places, how, fence, *, landed):
        fence()
        return self.jar.commit({place: row for place, row in self.jar.load()["rows"].items() if place not in places})

    def erase_old_versions(self, places, how, fence):
        return self.erase([], how, fence, landed=True)

    def expire_versions(self, mark, fence):
        fence()
        with self.jar.editing() as state:
            state["history"] = [each for each in state["history"] if each["until"] > datetime.now().timestamp()]
        left = [each["until"] for each in state["history"] if each["version"] < int(mark)]
        return datetime.fromtimestamp(max(left), timezone.utc) if left else None
