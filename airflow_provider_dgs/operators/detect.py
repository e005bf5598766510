"""``DgsDetectOperator``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.defaults import DETECTION_ROWS, DETECTION_SECONDS
from airflow_provider_dgs.operators.base import DgsOperator, flag

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace
    from airflow_provider_dgs.sensitivity.classes import Classes


class DgsDetectOperator(DgsOperator):
    """Find personal data, and class the columns in the catalog. Returns each column with the kinds found in it.

    :param source: A ``SqlTable`` or ``Files``, or a dict of its arguments; a ``SqlQuery``; a ``Resource``; or
        handles. (templated)
    :param sample_rows: A table with more rows is sampled. (templated)
    :param max_seconds: Reading stops after this long. (templated)
    :param reset: Forget what earlier runs found, so that a cleaned column can become public again. (templated)
    :param names_model: A spaCy model's name or folder, to find names in free text too. It needs the extra ``presidio``.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "source", "sample_rows", "max_seconds", "reset")
    template_ext: Sequence[str] = (".sql",)

    def __init__(
        self,
        *,
        source: Any,
        sample_rows: int | str = DETECTION_ROWS,
        max_seconds: int | str = DETECTION_SECONDS,
        reset: bool | str = False,
        names_model: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.source = source
        self.sample_rows = sample_rows
        self.max_seconds = max_seconds
        self.reset = reset
        self.names_model = names_model

    def _run(self, work: Workspace, context: Context) -> Any:
        return self._detect(work).columns

    def _detect(self, work: Workspace) -> Classes:
        from airflow_provider_dgs.sensitivity.detection import detect

        return detect(
            work,
            self.source,
            sample_rows=self.sample_rows,
            max_seconds=self.max_seconds,
            reset=flag("reset", self.reset),
            names_model=self.names_model,
        )
