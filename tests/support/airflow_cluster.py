"""The real Airflow of `scripts/cluster.py`, with ways for tests to look into it."""

import json

import cluster

# Tasks are forks of the scheduler, and each would otherwise spend seconds on importing these.
_LOCAL_SETTINGS = """
import sys

if "scheduler" in sys.argv:
    import pandas, psycopg
    from airflow_provider_dgs.erasure import deleter, maintenance
    from airflow_provider_dgs.pipeline import read, transform
    from airflow_provider_dgs.pipeline.write import writer
    from airflow_provider_dgs.erasure.purge import jobs

__all__ = []
"""


class Cluster(cluster.Cluster):
    def __init__(self, home, database, variables, **options):
        url = database.url.set(drivername="postgresql")
        super().__init__(home, url.render_as_string(hide_password=False), variables, **options)
        self.database = database
        (home / "config").mkdir(exist_ok=True)
        (home / "config/airflow_local_settings.py").write_text(_LOCAL_SETTINGS)

    def tasks(self, dag_id):
        """For a DAG that ran once: each task's state and number of tries."""
        rows = self.database.rows(f"task_instance WHERE dag_id = '{dag_id}'", "task_id, state, try_number")
        return {name: (state, tries) for name, state, tries in rows}

    def log(self, dag_id, task_id):
        """A task's log records, from all of its runs and tries."""
        files = sorted(self.home.glob(f"logs/dag_id={dag_id}/*/task_id={task_id}/**/*.log"))
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]

    def questions(self, dag_id, run_id, count):
        """Wait for so many tasks to ask for input, and return their questions by subject."""

        def listed():
            answer = self.api.get(f"/api/v2/dags/{dag_id}/dagRuns/{run_id}/hitlDetails").raise_for_status().json()
            return answer["total_entries"] >= count and {each["subject"]: each for each in answer["hitl_details"]}

        return self.wait_for(f"{count} questions", listed)
