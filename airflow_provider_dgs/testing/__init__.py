"""Tests to run against your own kinds of resource. They need pytest."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.contract")

from airflow_provider_dgs.testing.contract import ResourceContract  # noqa: E402

__all__ = ["ResourceContract"]
