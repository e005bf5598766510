"""A dbt project as DAG authors describe it to the purger."""

from __future__ import annotations

import os
from typing import Any

from airflow_provider_dgs.model.descriptions import Description, Name, Names


class DbtProject(Description, frozen=True):
    """The sources, seeds, models and snapshots of a dbt project, as purge targets.

    See docs/guides/dbt.md.

    :param conn_id: The connection to the database in which dbt builds.
    :param manifest: The path of ``manifest.json``, as ``dbt compile``, ``run`` or ``build`` leaves it. It is read
        whenever a purge is planned, by maintenance too.
    :param subjects: For a source, a seed or a model, whom each row is about: a kind, such as ``email``, to a column or
        a list of columns. ``meta: {dgs: ...}`` in dbt's YAML can say the same.
    :param identifies: The kinds that name one person, so that a request for one also erases the others.
    :param exclude: The sources, seeds and models to leave alone. Their names may have ``*``.
    """

    conn_id: Name
    manifest: Name
    subjects: dict[Name, dict[Name, Names]] | None = None
    identifies: Names | None = None
    exclude: Names | None = None

    def __init__(self, conn_id: str, **options: Any) -> None:
        if isinstance(options.get("manifest"), os.PathLike):
            options["manifest"] = os.fspath(options["manifest"])
        super().__init__(conn_id=conn_id, **options)
