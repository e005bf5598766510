"""Find and run the examples in the README and the docs."""

import re
from pathlib import Path

from airflow.sdk import DAG

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run_code(site, code, monkeypatch):
    """Run some code as one module, then each DAG that it made. Returns the module's names."""
    made, enter, names = [], DAG.__enter__, {"__name__": "example"}
    with monkeypatch.context() as patch:
        patch.setattr(DAG, "__enter__", lambda dag: made.append(dag) or enter(dag))
        exec(code, names)
    for dag in made:
        dag.fileloc = __file__
        site.run(dag)
    return names
