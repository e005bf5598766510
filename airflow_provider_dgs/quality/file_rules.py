"""The rules on whole files: ``FileFreshness``, ``FileSize``, ``FileUniqueness`` and ``FileMatch``.

They reach only the files of the source and its references. No message has a file's name, checksum or contents.
"""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timezone
from typing import Any

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.quality.engines import PRIMARY
from airflow_provider_dgs.quality.file_options import FileOptions, time_of_day
from airflow_provider_dgs.quality.metrics import Measure
from airflow_provider_dgs.quality.rules import Condition, DqdlRule, Now, RuleError, Size, Value, holds
from airflow_provider_dgs.runtime.examining import Data
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read, WholeFile


class FileRules:
    """Measures the file rules of one check. Each path is listed once, and each file is read at most once a hash."""

    def __init__(self, connections: Connections, datasets: Mapping[str, Data]) -> None:
        self._connections, self._datasets = connections, datasets
        self._listings: dict[str, Sequence[WholeFile]] = {}
        self._checksums: dict[tuple[str, str], str] = {}

    def measure(self, rule: DqdlRule, now: datetime) -> Measure:
        """Look at a rule's files. Raises RuleError if there are none, and a store's own error if it fails."""
        options, paths = FileOptions.of(rule), rule.arguments or (PRIMARY,)
        files, *other = (self._chosen(path, options) for path in paths)
        dataset = f"Dataset.{' '.join(rule.arguments) or '*'}"
        beside: dict[str, float] = {f"{dataset}.FileCount": len(files)}
        if rule.type == "FileUniqueness":
            share = self._uniqueness(files, options)
        elif other:
            share = self._alike(files, other[0], options)
        else:
            passed = self._passed(rule, files, options, now)
            share = 0 if options.fails_fast and not all(passed) else sum(passed) / len(files)
        if rule.type == "FileSize":
            sizes = [each.size for each in files]
            beside |= {f"{dataset}.MinimumFileSize": min(sizes), f"{dataset}.MaximumFileSize": max(sizes)}
        name = f"{dataset}.{rule.type}.Compliance {rule.test}" if rule.type != "FileUniqueness" else None
        tags = "".join(f" with {tag} = {value}" for tag, value in sorted(rule.options.items()))
        return Measure((name or f"{dataset}.FileUniquenessRatio") + tags, [], lambda: share, bool(name), beside)

    def _chosen(self, path: str, options: FileOptions) -> Sequence[WholeFile]:
        if path not in self._listings:
            self._listings[path] = self._listed(path)
        if not (files := options.choose(self._listings[path])):
            raise RuleError("Its uriRegex leaves no file." if self._listings[path] else "There is no file there.")
        return files

    def _listed(self, path: str) -> Sequence[WholeFile]:
        alias = best_match(path, self._datasets)
        for data in [self._datasets[alias]] if alias else self._datasets.values():
            if kind := registry.find(Read, data):
                try:
                    found = kind.whole_files(
                        self._connections, data, None if alias else path, only_read=alias == PRIMARY
                    )
                except InvalidError as error:
                    raise RuleError(str(error)) from None
                if found is not None:
                    return found
        what = f"{alias} is not made of files" if alias else "Its path is in neither the source nor a reference"
        raise RuleError(f"{what}. Give the files as a reference, which also says how to connect, and name that.")

    def _checksum(self, file: WholeFile, algorithm: str) -> str:
        if (file.url, algorithm) not in self._checksums:
            self._checksums[file.url, algorithm] = file.checksum(algorithm)
        return self._checksums[file.url, algorithm]

    def _contents(self, files: Sequence[WholeFile], algorithm: str) -> list[tuple[int, str]]:
        """Give what is equal for files with the same bytes. One with a size of its own need not be read."""
        sizes = Counter(each.size for each in files)
        return [(each.size, self._checksum(each, algorithm) if sizes[each.size] > 1 else "") for each in files]

    def _uniqueness(self, files: Sequence[WholeFile], options: FileOptions) -> float:
        counts = Counter(contents := self._contents(files, options.algorithm))
        is_named_well = _names_pass(files, options)
        return sum(counts[each] == 1 and well for each, well in zip(contents, is_named_well, strict=True)) / len(files)

    def _alike(self, ours: Sequence[WholeFile], theirs: Sequence[WholeFile], options: FileOptions) -> float:
        """Give the share of the larger side's files that pair off with one on the other side."""
        files = [*ours, *theirs]
        names = [each.name if options.matches_names else "" for each in files]
        keys = list(zip(self._contents(files, options.algorithm), names, strict=True))
        return (Counter(keys[: len(ours)]) & Counter(keys[len(ours) :])).total() / max(len(ours), len(theirs))

    def _passed(self, rule: DqdlRule, files: Sequence[WholeFile], options: FileOptions, now: datetime) -> list[bool]:
        condition = rule.condition
        assert condition
        if rule.type == "FileFreshness":
            return _are_fresh(condition, files, options, now)
        if rule.type == "FileSize":
            sizes = _in_order(condition, [each.bytes for each in condition.values if isinstance(each, Size)])
            return [holds(condition, each.size, sizes) for each in files]
        wanted = [str(each).lower() for each in condition.values]
        return [
            well and (self._checksum(each, options.algorithm) in wanted) != condition.negated
            for each, well in zip(files, _names_pass(files, options), strict=True)
        ]


def _names_pass(files: Sequence[WholeFile], options: FileOptions) -> list[bool]:
    """Tell for each file whether no other has its name, if ``matchFileName`` asks for that."""
    counts = Counter(names := [posixpath.basename(each.name) for each in files])
    return [counts[name] == 1 or not options.matches_names for name in names]


def _in_order(condition: Condition, bounds: list[Any]) -> list[Any]:
    if condition.test == "between" and bounds[0] >= bounds[1]:  # `not between` would pass whatever the files are
        raise RuleError("Nothing is between its two ends. Put the smaller or earlier one first.")
    return bounds


def _are_fresh(condition: Condition, files: Sequence[WholeFile], options: FileOptions, now: datetime) -> list[bool]:
    times = [datetime.fromtimestamp(each.modified, timezone.utc) for each in files]
    if condition.test in ("=", "in"):  # which take only dates
        return [holds(condition, each.date(), condition.values) for each in times]

    def moment(value: Value) -> datetime:
        if isinstance(value, Now):
            return now + value.offset
        if isinstance(value, date):
            return datetime.combine(value, time(), timezone.utc)
        return datetime.combine(now.astimezone(options.zone).date(), time_of_day(str(value)), options.zone)

    bounds = _in_order(condition, list(map(moment, condition.values)))
    return [holds(condition, each, bounds) for each in times]
