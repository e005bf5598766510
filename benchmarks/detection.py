"""Measure the precision and recall of detection, column by column.

Each table is written to a Parquet file and judged as `dgs detect` judges it: once as it is, and once with its columns
renamed c1, c2 and so on. A hit is a kind that is both found in a column and among its labels. The row "any kind" asks
only whether the column is personal, which is what decides its class.

A set has published tables, which come from packages, and made ones. All labels are model-labelled, and were written
before the detector saw the set. Whoever tunes the detector on a set's mistakes must add a new set.
"""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq
from harness.measuring import expect, flags
from labelled.samples import DOUBTFUL, MENTIONS, NAME, Sample

from airflow_provider_dgs import Files
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.runtime.examining import sample_of
from airflow_provider_dgs.sensitivity.scanning import scan

ANY = "any kind"


class Verdict(NamedTuple):
    column: str
    wanted: set[str]
    found: set[str]


def judged(sample: Sample, *, is_blind: bool, model: str | None) -> Iterator[Verdict]:
    names = sample.rows.column_names
    expect(f"labels without a column in {sample.name}", set(sample.labels) - set(names), set())
    shown = [f"c{number}" if is_blind or not name else name for number, name in enumerate(names, 1)]
    with tempfile.TemporaryDirectory() as folder:
        pq.write_table(sample.rows.rename_columns(shown), file := Path(folder, "table.parquet"))
        result = scan(sample_of(AirflowConnections(), Files(file), len(sample.rows)), 3600, model)
    expect(f"rows read of {sample.name}", result.rows, len(sample.rows))
    for name, own in zip(names, shown, strict=True):
        wanted = set(sample.labels.get(name, "").replace(MENTIONS, NAME if model else MENTIONS).split())
        found = set(result.findings[own].kinds)
        if MENTIONS in wanted:
            wanted, found = wanted - {MENTIONS}, found - {NAME}
        if DOUBTFUL not in wanted:
            yield Verdict(f"{sample.name}.{name}", wanted, found)


def counts(verdicts: Iterable[Verdict]) -> dict[str, Counter[str]]:
    tally = defaultdict[str, Counter[str]](Counter)
    for _, wanted, found in verdicts:
        for kind in wanted | found:
            tally[kind].update(wanted=kind in wanted, found=kind in found, hits=kind in wanted & found)
        tally[ANY].update(wanted=bool(wanted), found=bool(found), hits=bool(wanted and found))
    return tally


def shares(tally: Counter[str]) -> str:
    hits, found, wanted = (int(tally[each]) for each in ("hits", "found", "wanted"))
    return "".join(f"{hits}/{n} = {hits / n:.2f}".rjust(18) if n else "-".rjust(18) for n in (found, wanted))


def report(title: str, samples: list[Sample], model: str | None, *, with_mistakes: bool) -> None:
    views = [[v for each in samples for v in judged(each, is_blind=blind, model=model)] for blind in (False, True)]
    print(f"\n{title}: {len(samples)} tables, {len(views[0])} scored columns")
    for view, verdicts in zip(("named", "renamed"), views, strict=True):
        for column, wanted, found in verdicts if with_mistakes else ():
            if wanted != found:
                print(f"  {view} {column}: missed {sorted(wanted - found)}, wrongly found {sorted(found - wanted)}")
    print(f"{'':12}{'precision':>18}{'recall':>18}{'renamed: precision':>20}{'recall':>16}")
    named, renamed = map(counts, views)
    for kind in [*sorted({*named, *renamed} - {ANY}), ANY]:
        print(f"{kind:12}{shares(named[kind])}{shares(renamed[kind])}")


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--set", choices=["first", "second"], default="second", help="default %(default)s")
    parser.add_argument("--names-model", help="a spaCy model's name or folder, to score names in free text too")
    parser.add_argument("--mistakes", action="store_true", help="list the columns that were judged wrongly")
    arguments = parser.parse_args()
    tables = import_module(f"labelled.{arguments.set}")
    for title, samples in (("Published", tables.published), ("Made", tables.made)):
        report(title, list(samples()), arguments.names_model, with_mistakes=arguments.mistakes)


if __name__ == "__main__":
    main()
