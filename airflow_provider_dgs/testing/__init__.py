"""Test your own DAGs with the fixture ``dgs``, and your own kinds of resource with ``ResourceContract``.

This module is also a pytest plug-in. Importing it changes nothing: its hook runs only where a project names it.
"""

import pytest

pytest.register_assert_rewrite(f"{__name__}.contract")

from airflow_provider_dgs.testing.contract import ResourceContract  # noqa: E402
from airflow_provider_dgs.testing.databases import ScratchDatabase  # noqa: E402
from airflow_provider_dgs.testing.isolation import pytest_addoption  # noqa: E402, F401
from airflow_provider_dgs.testing.sandbox import Sandbox, dgs  # noqa: E402, F401

__all__ = ["ResourceContract", "Sandbox", "ScratchDatabase"]
