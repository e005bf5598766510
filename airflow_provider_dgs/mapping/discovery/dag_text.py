"""Write proposals as the text of a DAG file. A name from the database stays text, for Python and for Jinja."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from airflow_provider_dgs.mapping.discovery.proposals import Keeping, ProjectProposal, ProposedTarget, ReferenceLine
from airflow_provider_dgs.mapping.references import spelled
from airflow_provider_dgs.model.blanks import is_random
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.stores.sql.tables import Table

_WIDTH, _INDENT = 88, "    "
_NOTHING_TO_BLANK = (
    "They have nothing to blank. To keep them, exclude the table, and blank the rows that they refer to."
)
_HEAD = '''"""Purge erased people from a database. `dgs discover` wrote this DAG for your review.

Search it for CHECK. Those places need your word, and each says what happens without it.
Then run the DAG once. That registers its targets, and maintenance does the rest.

A kind means the same in every DAG, so the kinds of ids are named for this connection. If other
DAGs have a kind for the very same ids, use theirs here.
"""
'''


def table_name(table: Table) -> str:
    """Write a table's name as ``SqlTable`` takes it."""
    parts = [part for part in (table.schema, table.name) if part]
    return ".".join(parts) if all(map(str.isidentifier, parts)) else join_name(table.schema, table.name)


def dag_id_for(conn_id: str) -> str:
    return "purge_" + re.sub(r"[^A-Za-z0-9_]+", "_", conn_id)[:200]


def _literal(text: str) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    escaped = (
        each if (each.isascii() and each.isprintable()) or each.isalnum() else ascii(each)[1:-1] for each in text
    )
    return quote + "".join(f"\\{each}" if each in (quote, "\\") else each for each in escaped) + quote


def _value(text: str) -> str:
    """Write a text that Airflow renders as a template. It does that to values, and not to the keys of a dict."""
    if re.search(r"\{[{%#]|\r|\n$", text):
        text = re.sub(r"[{\r\n]", lambda match: f"{{{{ {match[0]!r} }}}}", text)
    return _literal(text)


def _comment(text: str, depth: int) -> list[str]:
    text = "".join(each if each.isprintable() else "?" for each in text)
    lines = textwrap.wrap(text, _WIDTH - len(_INDENT) * depth - 2, break_on_hyphens=False)
    return [f"# {line}" for line in lines]


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _off(lines: Iterable[str]) -> list[str]:
    return [f"# {line}" for line in lines]


def _block(start: str, lines: Sequence[str], end: str) -> list[str]:
    return [start, *_indented(lines), end] if lines else []


def _listed(start: str, items: Sequence[str], end: str, depth: int) -> list[str]:
    """Write some items on one line if they fit."""
    line = f"{start}{', '.join(items)}{end}"
    return [line] if len(line) + len(_INDENT) * depth <= _WIDTH else _block(start, [f"{each}," for each in items], end)


def _pair(key: str, value: str) -> str:
    return f"{_literal(key)}: {_value(value)}"


def _sql_table(conn_id: str, table: Table, depth: int) -> list[str]:
    return _listed("SqlTable(", [_value(conn_id), _value(table_name(table))], "),", depth)


def _on_revoke(blank: Blank, depth: int) -> list[str]:
    fixed = {name: value for name, value in blank.columns.items() if not is_random(value)}
    drawn = [_literal(name) for name in blank.columns if name not in fixed]
    if any(value is not None for value in fixed.values()):
        pairs = [f"{_literal(name)}: {'None' if v is None else _literal(str(v))}" for name, v in fixed.items()]
        parts = _listed("{", pairs, "},", depth + 1)
    else:
        parts = _listed("[", list(map(_literal, fixed)), "],", depth + 1) if fixed else []
    parts += _listed("random=[", drawn, "],", depth + 1) if drawn else []
    line = f"on_revoke=Blank({' '.join(parts)[:-1]}),"
    return [line] if len(line) + len(_INDENT) * depth <= _WIDTH else _block("on_revoke=Blank(", parts, "),")


def _entries(entries: Iterable[ReferenceLine]) -> Iterator[str]:
    for each in sorted(entries, key=lambda each: (bool(each.check), table_name(each.key.table), each.key.columns)):
        key = each.key
        yield from _comment(f"CHECK: {each.check}" if each.check else f"{each.why[:1].upper()}{each.why[1:]}.", 3)
        own, referred = spelled(key.table, key.columns), spelled(key.referred, key.referred_columns)
        yield f"{'' if each.is_active else '# '}{_pair(own, referred)},"


def _target(conn_id: str, target: ProposedTarget, keeping: Keeping | None) -> list[str]:
    checks = [line for each in target.offers for line in _comment(f"CHECK: {each.check}", 1)]
    subjects = target.subjects or {each.kind: each.column for each in target.offers}
    lines, pairs = _sql_table(conn_id, target.table, 2), [_pair(*each) for each in subjects.items()]
    if target.subjects and target.offers:
        inner = [f"{each}," for each in pairs]
        for each in target.offers:
            advice = " If you add it, add it to identifies too." if target.kind else ""
            inner += [*_comment(f"CHECK: {each.check}{advice}", 3), f"# {_pair(each.kind, each.column)},"]
        lines += _block("subjects={", inner, "},")
    else:
        lines += _listed("subjects={", pairs, "},", 2)
    lines += _listed("identifies=[", list(map(_literal, target.identifies)), "],", 2) if target.identifies else []
    if keeping and keeping.blank:
        lines += [
            *_comment(f"{keeping.why} To keep the row without the person:", 2),
            *_off(_on_revoke(keeping.blank, 3)),
        ]
    lines += ["follow_references=True,"] if target.follows else []
    lines += _block("references={", list(_entries(each for each in target.entries if each.belongs)), "},")
    lines += _block("mentions={", list(_entries(each for each in target.entries if not each.belongs)), "},")
    unsure = dict.fromkeys(spelled(each.key.table, each.key.columns) for each in target.entries if not each.is_active)
    if unsure:
        lines += _comment("Certificates name these, until you take the # off above or take them out here.", 2)
        lines += _listed("unsure=[", list(map(_value, unsure)), "],", 2)
    excluded = [_value(".".join(filter(None, (each.schema, each.name)))) for each in target.exclude]
    lines += _listed("exclude=[", excluded, "],", 2) if excluded else []
    whole = _block("PurgeTarget(", lines, "),")
    return [*_comment(" ".join(target.reasons), 1), *whole] if target.subjects else [*checks, *_off(whole)]


def _kept(conn_id: str, keeping: Keeping) -> list[str]:
    name = table_name(keeping.table)
    if keeping.blank is None:
        return _comment(f"{name}: {keeping.why} {_NOTHING_TO_BLANK}", 1)
    lines = _block("PurgeTarget(", [*_sql_table(conn_id, keeping.table, 3), *_on_revoke(keeping.blank, 3)], "),")
    return [*_comment(f"{name}: {keeping.why} To keep them without the person:", 1), *_off(lines)]


def _project(conn_id: str, project: ProjectProposal) -> list[str]:
    subjects = []
    for label in dict.fromkeys([*project.subjects, *(label for label, _ in project.offers)]):
        pairs, start = [_pair(*each) for each in project.subjects.get(label, {}).items()], f"{_literal(label)}: {{"
        offers = [each for own, each in project.offers if own == label]
        checks = [line for each in offers for line in _comment(f"CHECK: {each.check}", 4)]
        offered = [_pair(each.kind, each.column) for each in offers]
        if not pairs:
            subjects += [*checks, *_off(_listed(start, offered, "},", 4))]
        elif offers:
            subjects += _block(start, [*(f"{each}," for each in pairs), *checks, *_off(f"{x}," for x in offered)], "},")
        else:
            subjects += _listed(start, pairs, "},", 3)
    lines = [f"{_value(conn_id)},", f"manifest={_value(project.manifest)},", *_block("subjects={", subjects, "},")]
    lines += _listed("identifies=[", list(map(_literal, project.identifies)), "],", 2) if project.identifies else []
    excluded = [(*_comment(f"CHECK: {why}", 3), f"{_value(name)},") for name, why in project.exclude.items()]
    lines += _block("exclude=[", [line for each in excluded for line in each], "],")
    refusal = f"CHECK: {project.refusal}".splitlines() if project.refusal else []
    about = ["Every worker must be able to read the manifest at this path.", *refusal]
    return [*(line for each in about for line in _comment(each, 1)), *_block("DbtProject(", lines, "),")]


def dag_text(
    conn_id: str,
    targets: Sequence[ProposedTarget],
    keepings: Mapping[Location, Keeping],
    project: ProjectProposal | None,
    remarks: Sequence[str],
) -> str:
    """Write the file. ``remarks`` are what is to be checked though it has no line."""
    listed = [each for each in targets if each.subjects or each.offers]
    lines = _project(conn_id, project) if project else []
    for target in sorted(listed, key=lambda each: not each.subjects):
        lines += _target(conn_id, target, keepings.get(target.table.location) if target.subjects else None)
    own = {each.table.location for each in listed if each.subjects}
    lines += [line for at, each in keepings.items() if at not in own for line in _kept(conn_id, each)]
    lines += [line for each in remarks for line in _comment(f"CHECK: {each}", 1)]
    is_used = {"Blank": False} if any(each.blank for each in keepings.values()) else {}
    is_used |= {"DbtProject": True} if project else {}
    is_used |= dict.fromkeys(("PurgeTarget", "SqlTable"), bool(own)) if listed else {}
    unused = "" if all(is_used.values()) else "  # noqa: F401"
    imports = [
        *([f"from airflow_provider_dgs import {', '.join(is_used)}{unused}"] if is_used else []),
        "from airflow_provider_dgs.maintenance import purge_dag",
    ]
    body = _block("targets = [", lines, "]") or ["targets = []"]
    end = _listed("dag = purge_dag(", [_literal(dag_id_for(conn_id)), "targets"], ")", 0)
    imports[:0] = ["# ruff: noqa: E501", ""] if any(len(each) > _WIDTH for each in (*imports, *body, *end)) else []
    return "\n".join([_HEAD, *imports, "", *body, "", *end, ""])
