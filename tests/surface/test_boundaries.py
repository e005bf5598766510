"""The boundaries between packages that import-linter cannot see: they are in names and in SQL."""

import ast
import inspect
import pkgutil
import re
from collections import Counter
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import airflow_provider_dgs
from airflow_provider_dgs.ledger.part import LedgerPart
from airflow_provider_dgs.stores import registry

ROOT = Path(airflow_provider_dgs.__file__).parent
LEDGER = "airflow_provider_dgs.ledger"
#: The packages that get a transaction, and the tables in the ledger's database that each may name.
OWN_TABLES = {
    "access": ("dgs_access_", "dgs_catalog"),
    "catalog": ("dgs_catalog", "dgs_quality_"),
    "products": "dgs_catalog",
    "quality": ("dgs_quality_", "dgs_catalog"),
    "staging": ("dgs_batches", "dgs_batch_waits", "dgs_chunks", "dgs_receipts"),
}
LAYOUT = re.compile(r"\bdgs_(item_states|item_notes|edges|segments|place_tags)\b")
MACHINERY = {"Lock", "LockTimeout", "Database", "Transactions", "Attempt"}
#: The features that are one database's alone: dbt, privileges, standbys, and servers that change their identity.
ONE_DATABASE = ("mapping/dbt/", "access/", "pipeline/standbys.py", "runtime/servers.py", "erasure/move_server.py")
DESCRIPTIONS = {each.description.__name__ for each in registry.KINDS.values()}
LOCATION_KINDS = {"postgresql", "sqlite", "mysql", "mariadb", *(each.location_kind for each in registry.KINDS.values())}


@cache
def sources():
    """By its path in the package, the text of each module but the migrations."""
    paths = (path for path in ROOT.rglob("*.py") if "migrations" not in path.parts)
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@cache
def ledger_tables():
    """Every table that a migration has made."""
    texts = (path.read_text(encoding="utf-8") for path in (ROOT / "ledger/migrations/versions").glob("r*.py"))
    return {name for text in texts for name in re.findall(r'"(dgs_\w+)"', text)}


@cache
def nodes(text):
    return list(ast.walk(ast.parse(text)))


def imports(text, package):
    """The module and the name of each import from a package."""
    found = (node for node in nodes(text) if isinstance(node, ast.ImportFrom) and node.module.startswith(package))
    return [(node.module, alias.name) for node in found for alias in node.names]


def is_internal(module, name):
    """Whether a name in the ledger is a module, a part, SQL, or has to do with transactions and locks."""
    found = pkgutil.resolve_name(f"{module}.{name}")
    if inspect.isfunction(found):
        return not {"tx", "db", "source"}.isdisjoint(inspect.signature(found).parameters)
    if isinstance(found, str):
        return bool(re.search(r"dgs_|:\w|\bIS\b", found))
    return inspect.ismodule(found) or name in MACHINERY or (inspect.isclass(found) and issubclass(found, LedgerPart))


def reaches_past_the_face(path, text):
    """What a module outside the ledger uses of the ledger's insides."""
    own = OWN_TABLES.get(path.split("/")[0], ())
    # Without a transaction, one word is no SQL: an asset and an exported column are named like tables.
    texts = (node.value for node in nodes(text) if isinstance(node, ast.Constant) and isinstance(node.value, str))
    words = {word for each in texts if own or " " in each for word in re.findall(r"\bdgs_\w+", each)}
    found = {table for table in words & ledger_tables() if not table.startswith(own)}
    found |= {name for module, name in imports(text, LEDGER) if is_internal(module, name) or (name == "Tx" and not own)}
    used = {node.attr for node in nodes(text) if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"}
    return found | (used & {"_db", "lock_resource"}) | (set() if own else used & {"tx"})


def knows_the_layout(path, text):
    """Whether a module of the ledger names the tables of items or copies, and is not one of their own."""
    return bool(re.match("ledger/(?!items/|copies/)", path) and LAYOUT.search(text))


def import_order(modules):
    """The modules, each after those that it imports, be it in a function or only for types."""
    dotted = (f"{ROOT.name}/{path[:-3]}".replace("/", ".").removesuffix(".__init__") for path in modules)
    named = dict(zip(dotted, modules.values(), strict=True))
    graph = {
        module: {f"{other}.{name}" if f"{other}.{name}" in named else other for other, name in imports(text, ROOT.name)}
        for module, text in named.items()
    }
    return list(TopologicalSorter(graph).static_order())


def branches_on_a_kind(text):
    """The places where a module asks for the type of a description, or for the kind of a location or a database."""

    def words(node):
        fields = {ast.Name: "id", ast.Attribute: "attr", ast.Constant: "value"}
        return {getattr(each, fields[type(each)]) for each in ast.walk(node) if type(each) in fields} - {None}

    def is_branch(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass"):
            return bool(words(node.args[1]) & DESCRIPTIONS)
        if isinstance(node, ast.MatchClass):
            return bool(words(node.cls) & DESCRIPTIONS)
        if not isinstance(node, ast.Compare):
            return False
        used = words(node)
        names_a_kind = used & {"kind", "dialect"} and used & LOCATION_KINDS
        names_a_type = any(ast.unparse(side) in DESCRIPTIONS for side in (node.left, *node.comparators))
        return bool(names_a_kind or names_a_type or "name_of" in used)

    return [ast.unparse(node) for node in nodes(text) if is_branch(node)]


def test_only_the_stores_and_the_model_branch_on_a_kind_of_store():
    others = {
        path: text for path, text in sources().items() if not path.startswith(("stores/", "model/", *ONE_DATABASE))
    }
    assert {path: found for path, text in others.items() if (found := branches_on_a_kind(text))} == {}


@pytest.mark.parametrize(
    "text",
    [
        "isinstance(source, (str, Files))",
        "type(source) is SqlTable",
        "match source:\n    case External(): pass",
        'resource.location.kind != "file"',
        'identity["kind"] in ("external", other)',
        'database.dialect == "postgresql"',
        'registry.name_of(source) == "table"',
    ],
)
def test_a_branch_on_a_kind_is_noticed(text):
    assert len(branches_on_a_kind(text)) == 1


def test_outside_the_ledger_there_is_no_core_table_no_lock_and_no_transaction():
    outside = {path: text for path, text in sources().items() if not path.startswith("ledger/")}
    assert {path: found for path, text in outside.items() if (found := reaches_past_the_face(path, text))} == {}


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        ("erasure/x.py", 'sql = f"SELECT 1 FROM dgs_history WHERE {own}"', "dgs_history"),
        ("staging/x.py", 'ledger.tx.run("UPDATE dgs_chunks, dgs_edges")', "dgs_edges"),
        ("catalog/x.py", 'sql = "SELECT 1 FROM dgs_batches"', "dgs_batches"),
        ("staging/x.py", f"from {LEDGER}.database import Lock, Tx", "Lock"),
        ("web/x.py", f"def route():\n    from {LEDGER}.database import STEP, Tx", "Tx"),
        ("erasure/x.py", f"from {LEDGER}.deleting import Deleting, drop", "drop"),
        ("erasure/x.py", f"from {LEDGER}.copies.lookup import Copies", "Copies"),
        ("erasure/x.py", f"from {LEDGER}.copies.lookup import CHANGED, HAS_COPIES", "HAS_COPIES"),
        ("pipeline/x.py", f"from {LEDGER} import history", "history"),
        ("pipeline/x.py", "view.tx.rows(sql)", "tx"),
        ("quality/x.py", "work.ledger._db.write()", "_db"),
    ],
)
def test_a_reach_past_the_face_is_noticed(path, text, found):
    assert reaches_past_the_face(path, text) == {found}


def test_only_two_packages_know_how_items_and_copies_are_laid_out():
    assert [path for path, text in sources().items() if knows_the_layout(path, text)] == []
    assert knows_the_layout("ledger/history.py", 'tx.rows("SELECT id FROM dgs_item_states")')


def test_there_is_no_import_cycle():
    assert len(import_order(sources())) == len(sources())
    planted = f"if TYPE_CHECKING:\n    from {LEDGER}.ledger import Ledger"
    with pytest.raises(CycleError):
        import_order({**sources(), "ledger/part.py": planted})


def test_no_two_classes_share_a_name():
    classes = (node for text in sources().values() for node in nodes(text) if isinstance(node, ast.ClassDef))
    names = Counter(node.name for node in classes if not node.name.startswith("_"))
    shared = {name for name, count in names.items() if count > 1}
    # Each of these is public twice: as a class in Python, and as a schema of the REST API.
    assert shared == {"Change", "Copy", "Event", "Resource"}
