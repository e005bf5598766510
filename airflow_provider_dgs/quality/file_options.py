"""What a file rule may say: its paths, its condition, and the tags that choose and compare its files."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time, timezone, tzinfo
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from airflow_provider_dgs.quality.rules import DqdlRule, Keyword, RuleError

if TYPE_CHECKING:
    from airflow_provider_dgs.stores.abilities import WholeFile

_FILTERS = ("recentFiles", "uriRegex")
#: By type of rule, the tags that it takes beside the filters and their order.
_OWN_TAGS = {
    "FileFreshness": ("failFast", "timeZone"),
    "FileSize": ("failFast",),
    "FileUniqueness": ("matchFileName",),
    "FileMatch": ("matchFileName", "hashAlgorithm"),
}
FILE_TYPES = tuple(_OWN_TAGS)
_ALGORITHMS = ("md5", "sha1", "sha256")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])|(0?[1-9]|1[0-2]):([0-5][0-9]) ([AP])M")


@dataclass(frozen=True)
class FileOptions:
    #: The filters that the rule has, in the order in which they apply.
    filters: Sequence[str]
    recent: int
    pattern: re.Pattern[str]
    zone: tzinfo
    #: As ``hashlib`` names it.
    algorithm: str
    matches_names: bool
    fails_fast: bool

    @classmethod
    def of(cls, rule: DqdlRule) -> FileOptions:
        """Check a file rule, and read its tags. Raises RuleError for one that could not be judged as it is meant."""
        tags, known = rule.options, (*_FILTERS, "filterOrder", *_OWN_TAGS[rule.type])
        if unknown := [name for name in tags if name not in known]:
            raise RuleError(f"{rule.type} has no tag {unknown[0][:60]}. It takes {', '.join(known)}.")
        present = [name for name in _FILTERS if name in tags]
        order = tags["filterOrder"].split(",") if "filterOrder" in tags else []
        if len(set(order).intersection(present)) < len(order):
            raise RuleError(
                "filterOrder lists recentFiles and uriRegex, each at most once and only if the rule has it."
            )
        if not re.fullmatch("[1-9][0-9]*", recent := tags.get("recentFiles", "1")):
            raise RuleError("recentFiles is a whole number, 1 or more.")
        if (algorithm := tags.get("hashAlgorithm", "SHA-256").replace("-", "").lower()) not in _ALGORITHMS:
            raise RuleError('hashAlgorithm is "MD5", "SHA-1" or "SHA-256".')
        _check_condition(rule, algorithm)
        if (fails_fast := _flag(rule, "failFast")) and rule.threshold:
            raise RuleError("failFast fails the rule for one file, so it cannot have a threshold too.")
        filters = list(dict.fromkeys([*order, *present]))
        pattern, zone = _pattern(tags.get("uriRegex", "")), _zone(tags.get("timeZone"))
        return cls(filters, int(recent[:18]), pattern, zone, algorithm, _flag(rule, "matchFileName"), fails_fast)

    def choose(self, files: Sequence[WholeFile]) -> Sequence[WholeFile]:
        for name in self.filters:
            if name == "uriRegex":
                files = [each for each in files if self.pattern.search(each.url)]
            else:  # S3 keeps whole seconds, so the later name settles a tie
                files = sorted(files, key=lambda each: (each.modified, each.name))[-self.recent :]
        return files


def time_of_day(text: str) -> time:
    if not (match := _TIME.fullmatch(text)):
        raise RuleError('A file\'s time is compared with a date, with now(), or with a time such as "9:30 PM".')
    if match[1]:
        return time(int(match[1]), int(match[2]))
    return time(int(match[3]) % 12 + 12 * (match[5] == "P"), int(match[4]))


def _check_condition(rule: DqdlRule, algorithm: str) -> None:
    if not all(map(str.strip, rule.arguments)):
        raise RuleError("Its path is empty. Leave it out to check the source's own files.")
    if rule.type == "FileMatch" and (rule.condition is None) != (len(rule.arguments) == 2):
        raise RuleError('FileMatch takes two paths, or checksums as in FileMatch "path" in ["checksum"].')
    if rule.condition is None:
        return
    test, values = rule.condition.test, rule.condition.values
    if test == "matches" or any(isinstance(each, Keyword) for each in values):
        raise RuleError(f"{rule.type} takes no pattern, NULL or EMPTY.")
    if rule.type == "FileMatch":
        digits = 2 * hashlib.new(algorithm, usedforsecurity=False).digest_size
        if not all(re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", str(each)) for each in values):
            raise RuleError(f"A checksum by {algorithm} has {digits} hex digits. Correct it, or give hashAlgorithm.")
    elif rule.type == "FileFreshness":
        for text in (each for each in values if isinstance(each, str)):
            time_of_day(text)
        if test in ("=", "in") and not all(isinstance(each, date) for each in values):
            raise RuleError("No file has an exact time. Use <, > or between, or compare with a date.")


def _flag(rule: DqdlRule, name: str) -> bool:
    if (text := rule.options.get(name, "false").lower()) not in ("true", "false"):
        raise RuleError(f'{name} is "true" or "false".')
    return text == "true"


def _pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern that may match anywhere. One that begins by excluding would then always find a spot."""
    try:
        return re.compile(f"^(?:{text})" if text.startswith("(?!") else text)
    except (re.error, OverflowError, RecursionError):
        raise RuleError("uriRegex is no valid regular expression.") from None


def _zone(name: str | None) -> tzinfo:
    try:
        return timezone.utc if name is None else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise RuleError('timeZone is a name such as "Europe/Paris".') from None
