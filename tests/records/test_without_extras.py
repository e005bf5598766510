"""Arrow remembers whether there is pandas, so this takes a process of its own."""

import subprocess
import sys

SCRIPT = """
import sys
from importlib.machinery import PathFinder


class Hiding(PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if name in ("pandas", "polars", "pytz") else super().find_spec(name, *rest)


sys.meta_path[sys.meta_path.index(PathFinder)] = Hiding

import pyarrow as pa

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.formats.text_values import values_of
from airflow_provider_dgs.records.tables import to_frame

fine = pa.table({"dgsId": [1], "at": pa.array([1], pa.timestamp("ns"))})
for attempt in ("dicts", "pandas", "polars", None):
    try:
        to_frame(fine, attempt) if attempt else values_of(fine["at"], "at")
    except DgsError as error:
        print(str(error).split()[-1])
print(values_of(pa.array([1000], pa.timestamp("ns", "Europe/Berlin")), "at")[0])
"""


def test_what_needs_pandas_or_polars_says_what_to_install():
    *advice, whole = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).splitlines()
    assert advice == [f"'airflow-provider-dgs[{extra}]'" for extra in ("pandas", "pandas", "polars", "pandas")]
    assert whole == "1970-01-01 01:00:00.000001+01:00"
