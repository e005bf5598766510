"""The soak itself, briefly. A slow machine makes it run longer, until enough has happened, rather than fail."""

import os
import re
import subprocess
import sys

import programs
import pytest

pytestmark = pytest.mark.extended


def test_nothing_escapes_and_nothing_else_is_deleted(tmp_path):
    options = "--minutes=0.15 --pgbouncer=never --seed=1 --workers=3 --lease=4 --calm=2 --grace=600"
    result = subprocess.run(
        [sys.executable, "-m", "soaking", *options.split()],
        env={**os.environ, "PYTHONPATH": str(programs.ROOT / "scripts"), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Passed: 0 escaped, 0 wrongly deleted" in result.stdout
    faults = set(re.findall(r"[1-9]\d*  fault: (.*)", result.stdout))
    assert faults == {"kill", "cut", "stall", "ledger crash", "warehouse crash"}
