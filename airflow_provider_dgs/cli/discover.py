"""``dgs discover``: map where a database has people, and write the purge DAG for it. It needs no ledger."""

from __future__ import annotations

import os
from dataclasses import asdict
from pathlib import Path

from airflow_provider_dgs.cli.command import Command, Commands, Json, optional, repeatable, required
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.text import counted


class Discover(Command):
    """Map how a person would be found in each table of a database, and write the DAG that purges them.

    It changes nothing in the database, and needs no ledger. See docs/start/warehouse.md and docs/guides/discovery.md.
    """

    name = "discover"
    conn = required("conn", "CONN", "the database's connection: PostgreSQL, SQLite, MariaDB, MySQL or DuckDB")
    manifest = optional("--dbt", "MANIFEST", "the manifest.json of the dbt project that builds in it")
    schemas = repeatable("--schema", "NAME", "a schema to look at (default: all)")
    out = optional("--out", "FILE.py", "write the DAG to this new file")

    def run(self) -> Json:
        from airflow_provider_dgs.hooks.connections import AirflowConnections
        from airflow_provider_dgs.mapping.discovery.maps import discover

        file = None if self.out is None else Path(self.out)
        if file and file.suffix != ".py":
            raise InvalidError("--out names a file that ends in .py, since Airflow loads no other.")
        if file and os.path.lexists(file):
            raise InvalidError(f"{file} exists, and may have your changes. Choose another file, and compare the two.")
        found = discover(AirflowConnections(), self.conn, self.schemas, self.manifest)
        if file and found.dag:
            _create(file, found.dag)
        return asdict(found) | {"file": str(file) if file and found.dag else None}

    def show(self, result: Json) -> None:
        from airflow_provider_dgs.mapping.discovery.maps import GROUPS

        for group, title in GROUPS.items():
            if tables := [each for each in result["tables"] if each["group"] == group]:
                print(f"{title} ({len(tables):,})")
                for table in tables:
                    _show_table(table)
                print()
        for check in result["checks"]:
            print("CHECK:", *map(printable, check.splitlines()), sep="\n  ")
        checks = len(result["checks"]) + sum(len(each["checks"]) for each in result["tables"])
        print(f"{counted(len(result['tables']), 'table')}, {counted(checks, 'thing')} to check. Nothing was changed.")
        if result["file"]:
            print(f"Wrote {printable(result['file'])}. Review it, then run the DAG {result['dag_id']} once.")
        else:
            print("Add --out FILE.py to write the purge DAG." if result["dag"] else "There is no DAG to write.")


def _show_table(table: Json) -> None:
    personal = [f"Personal data: {', '.join(table['personal'])}."] if table["personal"] else []
    notes, checks = (f"Note: {each}" for each in table["notes"]), (f"CHECK: {each}" for each in table["checks"])
    print(f"  {printable(table['name'])}")
    for line in (*table["reasons"], *personal, *notes, *checks):
        print(f"      {printable(line)}")


def _create(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except OSError as error:
        raise InvalidError(f"Cannot write {file}: {error.strerror}. Choose another file.") from None


COMMANDS: Commands = [Discover]
