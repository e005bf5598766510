"""Kills at every step. The suite runs a seeded share of them, and DGS_TEST_ALL_CRASHES=1 runs all."""

import os
import random

import pytest

from tests.support.crash_sweep import SCENES, Sweep

ALL = os.environ.get("DGS_TEST_ALL_CRASHES") == "1"
LEDGERS = ("postgresql", "sqlite")

# In the share each scene still meets both targets and both ledgers, though not in every pair.
SWEEPS = [
    (ledger, target, scene)
    for a, ledger in enumerate(LEDGERS)
    for b, target in enumerate(("table", "file"))
    for c, scene in enumerate(SCENES)
    if ALL or (a + b + c) % 2
]


@pytest.mark.extended
def test_a_file_that_a_killed_first_write_never_made_holds_up_no_request(new_rig, tmp_path):
    sweep = Sweep(new_rig, tmp_path, "sqlite", "file", "first write")
    before_the_file = sweep.steps[: sweep.steps.index("after file replace")]
    sweep.check(max(n for n, step in enumerate(before_the_file) if step == "after ledger commit"), "never")


@pytest.mark.sampled
@pytest.mark.parametrize(("ledger", "target", "scene"), SWEEPS)
def test_the_stores_match_the_model_after_a_kill(new_rig, tmp_path, ledger, target, scene):
    sweep = Sweep(new_rig, tmp_path, ledger, target, scene)
    assert "after ledger commit" in sweep.steps
    if SCENES[scene].task in ("write", "delete"):
        assert {"table": "after target commit", "file": "after file replace"}[target] in sweep.steps
    if target == "file" and scene in ("read", "transform", "delete"):
        assert "after object write" in sweep.steps
    seeded = random.Random(f"{ledger} {target} {scene}")
    share = [(seeded.randrange(len(sweep.steps)), sequel) for sequel in seeded.sample(sweep.sequels, 2)]
    cases = sweep.cases() if ALL else share
    for case in cases:
        sweep.check(*case)
    print(f"{len(sweep.steps)} steps, {len(cases)} kills")
