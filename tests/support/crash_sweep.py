"""Kill one task at each of its steps, carry on in each way, and compare the stores with the model."""

from itertools import groupby
from typing import NamedTuple

from tests.support import crash_model as model
from tests.support import crash_steps
from tests.support.crash_model import ERASED, EVERYONE, NEW, OLD
from tests.support.crash_world import PIPELINE, World


class Scene(NamedTuple):
    task: str
    mode: str = "upsert"
    #: The loads that have ended before.
    loads: tuple = ("old",)


SCENES = {
    "read": Scene("read"),
    "transform": Scene("transform"),
    "first write": Scene("write", loads=()),
    "upsert": Scene("write"),
    "replace": Scene("write", "replace"),
    "ids": Scene("write", "ids"),
    "ids rerun": Scene("write", "ids", ("old", "earlier")),
    "delete": Scene("delete", loads=("old", "new")),
    "prune": Scene("prune", loads=("old", "new")),
}


class Sweep:
    def __init__(self, new_rig, folder, ledger, target, scene):
        self._scene = SCENES[scene]
        self._world = World(new_rig, ledger, target, self._scene.mode, folder)
        #: What the target holds when the task starts.
        self._before = []
        #: What follows a kill. For a writer, the erasure may also come before the retry.
        self.sequels = ["retry", "clear", "never"] + ["late retry"] * (self._scene.task == "write")
        self._set_up()
        self._restore = self._world.save()
        self.steps = crash_steps.steps_of(self._task, self._world.rig, self._world.folder)
        # The same checks pass without a kill, so whatever fails later is the kill's doing.
        self._carry_on("done")

    def _set_up(self):
        world, (task, _, loads) = self._world, self._scene
        if "old" in loads:
            world.fill_source(OLD)
            self._load("old")
        world.fill_source(NEW)
        world.rig.expire_staging()
        if task != "prune":  # every staged chunk adds to the cost of each case
            world.rig.prune()
        for load in loads[1:]:
            self._load(load)
        if task in PIPELINE:
            world.run(PIPELINE[: PIPELINE.index(task)], "new")
        else:
            world.erase(ERASED)
        if task == "prune":
            world.rig.delete()

    def _load(self, load):
        self._world.run(PIPELINE, load)
        self._before = model.written(self._before, model.rows(OLD if load == "old" else NEW, load), self._scene.mode)

    def _task(self):
        self._world.run([self._scene.task], "new")

    def cases(self):
        """Every step, and every sequel for every state. Neighbours that leave the same state share the sequels."""
        world, cases = self._world, []
        self._restore()
        states = crash_steps.states_of(self._task, world.rig, world.folder, world.fingerprint)
        assert len(states) == len(self.steps)
        for number in range(1, len(states)):
            if self.steps[number].startswith("before") and self.steps[number] != "before file sync":  # ends a draft
                assert states[number] == states[number - 1], f"something unwatched was stored before step {number}"
        for _, group in groupby(range(len(states)), states.__getitem__):
            steps, sequels = list(group), self.sequels
            cases += [(steps[n % len(steps)], sequels[n % len(sequels)]) for n in range(max(len(steps), len(sequels)))]
        return cases

    def check(self, number, sequel):
        try:
            self._restore()
            reached = crash_steps.kill_at(number, self._task, self._world.rig, self._world.folder)
            assert reached == self.steps[: number + 1], "the task took other steps than in its clean run"
            self._carry_on(sequel)
        except Exception as error:
            raise AssertionError(f"Killed at step {number}, {self.steps[number]}, then {sequel}: {error}") from error

    def _carry_on(self, sequel):
        world, task = self._world, self._scene.task
        expected = self._look()
        assert expected in self._left_by_a_kill(), f"the kill left {expected}"
        if sequel in ("retry", "clear"):
            expected = self._run_again(cleared=sequel == "clear")
        world.erase(ERASED)
        self._maintain()
        if sequel == "never" and task == "write":
            self._look()
            world.rig.lapse_leases()
            self._maintain()
        elif sequel == "late retry":
            self._look()
            self._task()
            self._maintain()
            new = model.without(model.rows(NEW, "new"), ERASED)
            expected = model.written(expected, new, self._scene.mode)
        self._require_erased(ERASED, expected)
        if sequel in ("done", "never"):
            self._wind_up()

    def _run_again(self, *, cleared):
        """Returns the rows that a clean run leaves."""
        task, load = self._scene.task, "cleared" if cleared else "new"
        rest = PIPELINE[PIPELINE.index(task) :] if task in PIPELINE else [task]
        self._world.run(PIPELINE if cleared else rest, load)
        expected = model.written(self._before, model.rows(NEW, load), self._scene.mode)
        if task in PIPELINE:  # otherwise the erasure is under way
            _same(self._look(), expected)
        return expected

    def _left_by_a_kill(self):
        task, mode, loads = self._scene
        if task == "write":
            atomic = self._world.is_file or mode == "replace" or "earlier" in loads
            as_read = sorted(model.rows(NEW, "new"), key=self._world.items.get)  # a changed row moves in its table
            return model.partly_written(self._before, as_read, mode, atomic=atomic)
        cleared = model.without(self._before, ERASED)
        return {"delete": [self._before, cleared], "prune": [cleared]}.get(task, [self._before])

    def _maintain(self):
        self._world.rig.delete()
        self._world.rig.prune()

    def _look(self):
        """Check what must hold at every moment. Returns the target's rows."""
        world, ledger = self._world, self._world.rig.ledger()
        rows = world.rows()
        stored = {world.items[row]: row for row in rows + world.drafted_rows() + world.source_rows()}
        present = world.staged() | stored
        statuses = ledger.statuses(list(present))
        false = [data for item, data in present.items() if statuses.get(item, "DELETED") == "DELETED"]
        assert not false, f"DELETED or pruned, but still there: {false}"
        recorded = {copy.item_id for copy in ledger.copies(list(stored))}
        unrecorded = [row for item, row in stored.items() if item not in recorded]
        assert not unrecorded, f"stored without a record: {unrecorded}"
        return rows

    def _require_erased(self, names, rows):
        world = self._world
        _same(self._look(), model.without(rows, names))
        _same(world.source_rows(), model.without(model.rows(NEW, "source"), names))
        left = names & {*world.staged().values(), *(row[1] for row in world.drafted_rows())}
        assert not left, f"erased, but in staging or a draft: {left}"
        revoked = list(world.rig.ledger().revoked_items())
        assert not revoked, f"still awaiting deletion: {revoked}"

    def _wind_up(self):
        """The survivors are still within reach, and the kill left nothing that stays for ever."""
        world, rig = self._world, self._world.rig
        world.erase(EVERYONE)
        rig.delete()
        self._require_erased(EVERYONE, [])
        rig.expire_staging()
        rig.prune()
        tables = ("item_states", "edges", "segments", "place_tags", "chunks", "batches", "tombstones")
        left = rig.sql(" UNION ".join(f"SELECT '{name}' FROM dgs_{name}" for name in tables))
        left += [path.name for path in world.objects.rglob("*") if path.is_file()]
        assert not left, f"left for ever: {left}"


def _same(found, expected):
    assert found == expected, f"wrong rows: {found} in place of {expected}"
