"""A dbt project without dbt: real tables in PostgreSQL, and the manifest that dbt would write for them."""

import json
import re

from airflow_provider_dgs.mapping.dbt.plan import plan_project
from airflow_provider_dgs.mapping.layout import open_layout
from airflow_provider_dgs.model.dbt_projects import DbtProject

_BUILT_AS = {"view": "VIEW", "materialized_view": "MATERIALIZED VIEW"}


class Project:
    """Relations are built as they are added. In a model's SQL, `{name}` stands for dbt's `ref` and `source`."""

    def __init__(self, rig, folder):
        self.rig, self.database, self.path = rig, rig.warehouse, folder / "manifest.json"
        self.nodes, self.disabled, self._pending = {}, {}, []
        self.metadata = {
            "dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
            "adapter_type": "postgres",
            "project_name": "shop",
        }

    def run(self, *statements):
        self._pending += statements

    def _add(self, resource_type, name, *, key=None, package="shop", **fields):
        where = f"{fields['source_name']}.{name}" if "source_name" in fields else name
        version = f".v{fields['version']}" if "version" in fields else ""
        node = self.nodes[key or name] = {
            "unique_id": f"{resource_type}.{package}.{where}{version}",
            "resource_type": resource_type,
            "name": name,
            "package_name": package,
            "database": self.database.url.database,
            "schema": "public",
            **fields,
        }
        return node

    def _table(self, key):
        node = self.nodes[key]
        if node.get("config", {}).get("materialized") == "ephemeral":
            return f"__dbt__cte__{node['name']}"
        return f'''"{node["database"]}"."{node["schema"]}"."{node.get("alias", node["name"])}"'''

    def source(self, name, columns=None, **fields):
        """Without columns, it has no table."""
        self._add("source", name, **{"source_name": "raw", **fields})
        if columns:
            self.run(f"CREATE TABLE {self._table(fields.get('key', name))} ({columns})")

    def seed(self, name, columns, **fields):
        self._add("seed", name, **fields)
        self.run(f"CREATE TABLE {self._table(name)} ({columns})")

    def model(self, name, sql, materialized="table", *, built_by=None, meta=None, **fields):
        """`built_by` is the SQL that made its table, if that was another, or False if it has none."""
        reads = list(dict.fromkeys(re.findall(r"{(\w+)}", sql)))
        node = self._add(
            "snapshot" if materialized == "snapshot" else "model",
            name,
            config={"materialized": materialized, "meta": {} if meta is None else {"dgs": meta}},
            **fields,
        )
        node["compiled_code"] = self._compiled(sql)
        node["depends_on"] = {
            "nodes": [self.nodes[each]["unique_id"] for each in reads if self.nodes[each] is not node]
        }
        if materialized != "ephemeral" and built_by is not False:
            table, query = self._table(fields.get("key", name)), self._compiled(built_by or sql)
            self.run(f"CREATE {_BUILT_AS.get(materialized, 'TABLE')} {table} AS {query}")

    def _compiled(self, sql):
        tables = {each: self._table(each) for each in re.findall(r"{(\w+)}", sql)}
        inlined = [f"{to} as ({self.nodes[name]['compiled_code']})" for name, to in tables.items() if to[0] == "_"]
        return (f"with {', '.join(inlined)} " if inlined else "") + sql.format(**tables)

    def _test(self, test, column, to=None, where=None, **kwargs):
        name, column = column.split(".")
        tested, is_source = self.nodes[name], self.nodes[name]["resource_type"] == "source"
        model = f"source('{tested['source_name']}', '{name}')" if is_source else f"ref('{name}')"
        self._add(
            "test",
            f"{test}_{name}_{column}_{to}",
            schema="audit",
            config={"where": where},
            attached_node=None if is_source else tested["unique_id"],
            depends_on={"nodes": [self.nodes[each]["unique_id"] for each in (to, name) if each]},
            test_metadata={"name": test, "kwargs": {"column_name": column, "model": model, **kwargs}},
        )

    def relate(self, column, to, where=None):
        self._test("relationships", column, to.split(".")[0], where, field=to.split(".")[1])

    def unique(self, column):
        self._test("unique", column)

    def save(self):
        if self._pending:
            self.database.run(*self._pending)
            self._pending.clear()
        nodes = {each["unique_id"]: each for each in self.nodes.values()}
        sources = {name: nodes.pop(name) for name in list(nodes) if name.startswith("source.")}
        document = {"metadata": self.metadata, "nodes": nodes, "sources": sources, "disabled": self.disabled}
        self.path.write_text(json.dumps(document))

    def described(self, subjects=None, **options):
        subjects = {"customers": {"customer": "id"}} if subjects is None else subjects
        return DbtProject("warehouse", manifest=self.path, subjects=subjects, **options)

    def plan(self, subjects=None, *, saves=True, **options):
        if saves:
            self.save()
        with open_layout(self.rig, "warehouse") as layout:
            return plan_project(layout, self.described(subjects, **options))

    def rules(self, subjects=None, **options):
        return {each.table.name: each for each in self.plan(subjects, **options).rules}

    def ways(self, subjects=None, **options):
        """For each table: `kind=column` for a subject, `column>key` for a reference, `column?` for a mention, `gap`."""
        return {name: way(rule) for name, rule in self.rules(subjects, **options).items()}


def way(rule):
    parts = [f"{kind}={column}" for kind, columns in rule.subjects.items() for column in columns]
    for each in sorted(rule.ties.references, key=lambda each: (each.rank is None, each.rank, each.columns)):
        parts.append("+".join(each.columns) + ("?" if each.rank is None else ">" + each.key.split(".", 2)[2]))
    return " ".join(parts + ["gap"] * bool(rule.gap))
