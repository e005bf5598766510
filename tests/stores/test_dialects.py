"""Only a dialect knows which SQL engine it is."""

import ast
from pathlib import Path

import airflow_provider_dgs

PACKAGE = Path(airflow_provider_dgs.__file__).parent
ENGINES = {"postgresql", "postgres", "sqlite", "mysql", "mariadb", "mssql", "oracle", "snowflake", "bigquery"}
#: What may name an engine, and why.
EXCEPTIONS = {
    "stores/sql/dialects/": "the dialects themselves",
    "ledger/": "the ledger's own back ends",
    "cli/": "it makes a SQLite ledger, and the demo's connections",
    "provider_info.py": "it lists the ledger's back ends",
    "testing/": "it makes a test's scratch databases",
    "model/places.py": "it knows the name that SQLite gives its one schema",
    "hooks/": "Airflow's types of connection",
    "access/": "privileges are set only in PostgreSQL",
    "quality/": "rules are compiled for PostgreSQL and DuckDB",
    "mapping/dbt/": "it plans only for dbt's PostgreSQL adapter",
    "web/metadata.py": "Airflow's types of connection, of which it offers some",
    "pipeline/revoked/outside.py": "the modules of drivers",
    "runtime/servers.py": "it tells servers apart",
    "pipeline/standbys.py": "it waits for PostgreSQL's standbys",
    "erasure/move_server.py": "it moves what the ledger has on a server",
}


def names_an_engine(node):
    if isinstance(node, ast.Compare):
        return any(ast.unparse(each).endswith((".dialect", ".dialect.name")) for each in (node.left, *node.comparators))
    return isinstance(node, ast.Constant) and node.value in ENGINES


def test_engines_are_named_nowhere_else():
    naming = {
        file.relative_to(PACKAGE).as_posix()
        for file in PACKAGE.rglob("*.py")
        if any(map(names_an_engine, ast.walk(ast.parse(file.read_text()))))
    }
    assert sorted(name for name in naming if not name.startswith(tuple(EXCEPTIONS))) == []
    assert [each for each in EXCEPTIONS if not any(name.startswith(each) for name in naming)] == []
