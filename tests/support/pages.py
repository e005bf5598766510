"""Find and run the examples in the README and the docs."""

import re
import shlex
from pathlib import Path

import pytest
from airflow.sdk import DAG

from airflow_provider_dgs.cli.main import main

ROOT = Path(__file__).parents[2]
_VARYING = re.compile(r"\d{4}-\d\d-\d\d((T| | at )\d\d:\d\d[\d:.+Z]*)?|\b[0-9a-f]{8,}(-[0-9a-f]{4,})*\b|[─━-]{3,}")


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run_commands(page):
    """Run a page's `dgs` commands in this process."""
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("dgs "):
            main(shlex.split(line, comments=True)[1:])


def define(code):
    """Run some code as one module. Returns its names, and the DAGs that it made."""
    made, enter, names = [], DAG.__enter__, {"__name__": "example"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DAG, "__enter__", lambda dag: made.append(dag) or enter(dag))
        exec(code, names)
    for dag in made:
        dag.fileloc = __file__
    return names, made


def run_code(site, code, **options):
    """Also run each of its DAGs. Returns its names."""
    names, dags = define(code)
    for dag in dags:
        site.run(dag, **options)
    return names


def answer_to(database, query):
    """A query's result, laid out as psql does but for the spacing."""
    with database.engine().connect() as connection:
        result = connection.exec_driver_sql(query)
        rows = [result.keys(), *result]
    return "\n".join(" | ".join("" if value is None else str(value) for value in row) for row in rows)


def assert_shown(page, printed, *, block=0, in_order=True):
    """Fail unless each line of one of the page's `text` blocks was printed.

    Times, random ids and spacing may differ, and `…` in the page stands for any text within a line. Tasks that
    do not depend on each other run in any order, so their logs need `in_order=False`.
    """
    lines = [_steady(line) for line in printed.splitlines()]
    lines = iter(lines) if in_order else lines
    for shown in filter(str.strip, blocks(page, "text")[block].splitlines()):
        pattern = ".*".join(re.escape(part.strip()) for part in _steady(shown).split("…"))
        assert any(re.fullmatch(pattern, line) for line in lines), f"{page} shows {shown!r}, but not:\n{printed}"


def logged(printed):
    """The messages among what a DAG run printed, without their times, levels and loggers."""
    return "\n".join(re.findall(r"^\S+ \[\w+ *\] (.*?) +\[[\w.]+\] ", re.sub(r"\x1b\[\d+m", "", printed), re.MULTILINE))


def with_plain_names(site, printed):
    """Call a SQLite site's databases `shop.db` and `warehouse.db`, as the pages do."""
    for name in ("shop", "warehouse"):
        printed = printed.replace(Path(getattr(site, name).url.database).name, f"{name}.db")
    return printed


def _steady(line):
    return " ".join(_VARYING.sub("#", line).split())
