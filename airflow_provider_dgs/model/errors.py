"""The project's errors. Their messages never hold row values, so they are safe to log."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class DgsError(Exception):
    """The base of every error that this provider raises."""


class InvalidError(DgsError, ValueError):
    """The input or the set-up is wrong, so trying again cannot help."""

    #: Set by a target that is certain that nothing took effect, although it had begun.
    refused = False


class NotFoundError(InvalidError):
    """The ledger has nothing by the name or id that was given."""


class ForbiddenError(InvalidError):
    """It belongs to another team."""


class RetryableError(DgsError):
    """Something failed that may work next time."""


def refuse_newer(what: str, found: object, own: int) -> None:
    """Call it before anything else is read from what was stored, since a newer format may differ in any way."""
    if type(found) is int and own < found < 10**6:
        raise InvalidError(
            f"{what} has format {found}, so a newer version made it. This one reads up to {own}. "
            "Upgrade airflow-provider-dgs here."
        )


def missing_extra(what: str, extra: str) -> InvalidError:
    return InvalidError(f"{what} needs the extra {extra!r}. Run: pip install 'airflow-provider-dgs[{extra}]'")


def cannot_be_used(what: str, why: str) -> InvalidError:
    """The error for a store that lacks the ability which a task needs."""
    return InvalidError(f"{what} cannot be used this way, because {why}.")


def names(values: Iterable[str]) -> str:
    """Column or table names, quoted for a message."""
    return ", ".join(repr(value) for value in values) or "none"


def problems(error: ValidationError) -> str:
    """Each invalid field and what is wrong with it, without its value."""
    return "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())


def without_values(error: BaseException) -> RetryableError:
    """Say what was raised and where, leaving out its message, which may quote a row."""
    frames = "".join(traceback.format_list(traceback.extract_tb(error.__traceback__)[-8:]))
    return RetryableError(
        f"{type(error).__name__} was raised. Its message is withheld because it may hold row values. "
        f"Mend the last of these lines, then clear the task:\n{frames}"
    )


@contextmanager
def hiding_values() -> Iterator[None]:
    """Replace an error of a plug-in or a driver, which may quote a row, by one :func:`without_values`."""
    try:
        yield
    except DgsError:
        raise
    except Exception as error:
        raise without_values(error) from None
