"""What Airflow's plugin manager loads. Every task imports this, so the application is built on its first request."""

from __future__ import annotations

import asyncio
from collections.abc import MutableMapping
from typing import Any
from urllib.parse import quote

from airflow.sdk.plugins_manager import AirflowPlugin

from airflow_provider_dgs.model.defaults import DAG_TAB, TASK_TAB
from airflow_provider_dgs.web import review_listener

_TITLE = "Governance"
# Dark and light at once, since the menu's background changes with the theme and the selection.
_ICON = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#fff" stroke-linecap="round" '
    'stroke-linejoin="round"><path fill="#3c5c8a" stroke-width="1.3" d="M12 1 3 4.5v7c0 5 3.6 9.3 9 11.5 5.4-2.2 '
    '9-6.5 9-11.5v-7z"/><path stroke-width="2.2" d="m8 12 3 3 5-6"/></svg>'
)


class _LazyApp:
    _app: Any = None

    async def __call__(self, scope: MutableMapping[str, Any], receive: Any, send: Any) -> None:
        if self._app is None:
            built = await asyncio.to_thread(_build, scope["app"])  # importing would stall Airflow's other requests
            self._app = self._app or built
        await self._app(scope, receive, send)


def _build(airflow_app: Any) -> Any:
    from airflow_provider_dgs.web.app import create_app

    return create_app(airflow_app)


def _view(destination: str, route: str, href: str) -> dict[str, Any]:
    """Describe one tab. ``href`` is relative, so that it works under any ``base_url``."""
    return {"name": _TITLE, "icon": _ICON, "destination": destination, "url_route": route, "href": href}


class DgsPlugin(AirflowPlugin):
    name = "dgs"

    def __init__(self) -> None:
        self.listeners = [review_listener]
        self.fastapi_apps = [{"name": _TITLE, "app": _LazyApp(), "url_prefix": "/dgs"}]
        self.external_views = [
            _view("nav", "dgs", "dgs/start") | {"nav_top_level": True},
            _view("dag", DAG_TAB, "dgs/dags/{DAG_ID}"),
            _view("task_instance", TASK_TAB, "dgs/dags/{DAG_ID}/tasks/{TASK_ID}?run_id={RUN_ID}&map_index={MAP_INDEX}"),
        ]
