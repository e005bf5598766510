"""The Airflow that the browser's tests use: a real API server and scheduler, with logins, on a PostgreSQL ledger."""

import json
import shutil
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

import httpx

from tests.support import browser, databases, purging
from tests.support.airflow_cluster import Cluster
from tests.support.certificates import maintain
from tests.support.dags import add_people
from tests.support.rig import Rig

MAINTENANCE = "dgs_maintenance"
_FAB = {
    "AIRFLOW__CORE__AUTH_MANAGER": "airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager",
    "AIRFLOW__FAB__AUTH_RATE_LIMITED": "False",
}
#: What Airflow's own pages need, and its menu for plugins.
_PAGES = [("can_read", name) for name in ("Website", "Plugins", "DAG Runs", "Task Instances")]
#: The roles and users that FAB gets. The simple auth manager has the first two users.
_ROLES = {
    "Plugins": _PAGES,
    "Customers": [*_PAGES, ("can_read", "DAG:customers")],
    "Look-ups": [("can_edit", "Variables")],
}
_USERS = {"alex": ["Op"], "vic": ["Viewer", "Plugins"], "lee": ["Customers"], "noa": ["Customers", "Look-ups"]}


def _password(user):
    return f"{user}'s password"


class WithLogins(Cluster):
    """Under the FAB auth manager, or else the simple one."""

    def __init__(self, home, database, variables, *, has_fab, **options):
        (file := home / "passwords.json").write_text(json.dumps({user: _password(user) for user in ("alex", "vic")}))
        simple = {
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "alex:op,vic:viewer",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(file),
        }
        super().__init__(home, database, variables | (_FAB if has_fab else simple), **options)
        self.has_fab = has_fab

    def serve(self, name, *arguments):
        if name == "api-server" and self.has_fab:
            about = ["-f", "Admin", "-l", "Admin", "-e", "admin@airflow.test", "-r", "Admin"]
            self.airflow("users", "create", "-u", "admin", "-p", _password("admin"), *about)
        super().serve(name, *arguments)

    def _token(self, user=None):
        user = user or ("admin" if self.has_fab else "alex")
        with suppress(httpx.TransportError):
            return self.api.post("/auth/token", json={"username": user, "password": _password(user)}).json()[
                "access_token"
            ]

    def headers_of(self, user):
        return {"Authorization": f"Bearer {self._token(user)}"}

    def add_users(self):
        """A DAG must have been parsed before a role can have a right to it."""
        for role, rights in _ROLES.items():
            actions = [{"action": {"name": action}, "resource": {"name": name}} for action, name in rights]
            self.api.post("/auth/fab/v1/roles", json={"name": role, "actions": actions}).raise_for_status()
        for user, roles in _USERS.items():
            about = {"first_name": user, "last_name": user, "email": f"{user}@airflow.test"}
            login = {"username": user, "password": _password(user), "roles": [{"name": role} for role in roles]}
            self.api.post("/auth/fab/v1/users", json=about | login).raise_for_status()


class World:
    """The DAG `customers` has run. Maintenance is paused, since a run takes long, and `maintain` does its work here."""

    def __init__(self, cluster, rig, chromium):
        self.cluster, self.rig, self._chromium = cluster, rig, chromium
        self.shop, self.warehouse = rig.shop, rig.warehouse
        self._logins = {}
        add_people(self)
        self.run_id = cluster.start("customers")
        assert cluster.finish("customers", self.run_id) == "success"
        if cluster.has_fab:
            cluster.add_users()

    def maintain(self):
        self.rig.delete()
        assert purging.maintain(self.rig) == []
        maintain(self.rig)

    @contextmanager
    def unpaused(self, dag_id=MAINTENANCE):
        """Let the scheduler run a DAG, and wait at the end until it has no run left."""
        self.cluster.api.patch(f"/api/v2/dags/{dag_id}", json={"is_paused": False}).raise_for_status()
        try:
            yield
            running = f"dag_run WHERE dag_id = '{dag_id}' AND state IN ('queued', 'running')"
            self.cluster.wait_for(f"the end of {dag_id}", lambda: not self.cluster.database.rows(running, "id"))
        finally:
            self.cluster.api.patch(f"/api/v2/dags/{dag_id}", json={"is_paused": True}).raise_for_status()

    def people(self, *names, context="desk"):
        """Load a table of new people, with the addresses NAME@…, into the warehouse. Returns its name and theirs."""
        table = f"members_{uuid.uuid4().hex[:6]}"
        addresses = [f"{name}.{table[-6:]}@example.test" for name in names]
        rows = [(f"{table[-6:]}-{number}", address) for number, address in enumerate(addresses)]
        purging.fill(self.shop, table, "id text PRIMARY KEY, email text", *rows)
        subjects = {"subjects": {"email": "email", "member": "id"}, "identifies": ["email", "member"]}
        self.rig.write(self.rig.read(table, context=context, **subjects), table, context=context)
        self.shop.run(f"DROP TABLE {table}")
        return table, addresses

    @contextmanager
    def window(self, user):
        """A window of a user's. Afterwards, nothing may have been refused, have failed or have come from elsewhere."""
        if user not in self._logins:
            self._logins[user] = browser.log_in(self._chromium, self.cluster.url, user, _password(user))
        page, asked, errors = self._logins[user].new_page(), [], []
        page.on("request", lambda request: asked.append(unquote(request.url).removeprefix("blob:")))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: _is_our_error(line) and errors.append(line))
        try:
            yield page
        finally:
            page.close()
        assert errors == []
        origin = str(httpx.URL(self.cluster.url).copy_with(path="/"))
        assert [url for url in asked if not url.startswith(origin) or "example.test" in url] == []


def _is_our_error(line):
    """A page that answers 400, 403 or 404 is one that a test has asked for, and then reads."""
    return line.type == "error" and "/dgs/" in line.location["url"] and "status of 40" not in line.text


@contextmanager
def create(postgres_url, home, *, prefix, has_fab):
    (home / "dags").mkdir()
    shutil.copy(Path(__file__).with_name("browser_dags.py"), home / "dags")
    with ExitStack() as stack:

        def database():
            return stack.enter_context(databases.create("postgresql", postgres_url, home))

        metadata, ledger = database(), database()
        stack.callback((rig := Rig(ledger, database)).close)
        variables = {"AIRFLOW_CONN_SHOP": rig.shop.connection(), "AIRFLOW_CONN_WAREHOUSE": rig.warehouse.connection()}
        cluster = stack.enter_context(WithLogins(home, metadata, variables, has_fab=has_fab, prefix=prefix).running())
        # In Airflow's database, as most users have it.
        own = json.loads(ledger.connection("dgs"))
        body = {**own, "connection_id": "dgs_default", "extra": json.dumps(own["extra"])}
        cluster.api.post("/api/v2/connections", json=body).raise_for_status()
        yield World(cluster, rig, stack.enter_context(browser.chromium()))
