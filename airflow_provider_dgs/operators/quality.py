"""``DgsQualityOperator``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace


class DgsQualityOperator(DgsOperator):
    """Check DQDL rules. Returns the ``score``, and each rule's outcome and metric.

    :param rules: A ruleset, or the name of a ``.dqdl`` file. (templated)
    :param source: A ``SqlTable`` or ``Files``, or a dict of its arguments; a ``SqlQuery``; a ``Resource``; or
        handles. (templated)
    :param references: By alias, more of those for rules to compare with. (templated)
    :param fail_below: Fail the task if the score, from 0 to 1, is lower. By default no score fails it.
    :param bands: Each value of the property ``dq_class``, with the least score that it needs.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "rules", "source", "references")
    template_ext: Sequence[str] = (".dqdl", ".sql")

    def __init__(
        self,
        *,
        rules: str,
        source: Any,
        references: Mapping[str, Any] | None = None,
        fail_below: float = 0,
        bands: Mapping[str, float] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if type(fail_below) not in (int, float) or not 0 <= fail_below <= 1:
            raise InvalidError("fail_below is a score from 0 to 1.")
        self.rules = rules
        self.source = source
        self.references = references
        self.fail_below = fail_below
        self.bands = bands

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.quality.run import check

        result = check(work, self.rules, self.source, self.references, self.bands)
        failed = [f"Failed: {each.rule}. {each.reason}" for each in result.rules if each.reason]
        for line in (*failed, *result.warnings):
            work.log.warning(line)
        work.log.info(f"{len(result.rules) - len(failed):,} of {len(result.rules):,} rules passed.")
        if result.score is not None and result.score < self.fail_below:
            raise InvalidError(
                "\n".join([f"The score is {result.score:.3g}, below {self.fail_below}. Mend the data.", *failed[:10]])
            )
        return result.model_dump(include={"score", "rules"})
