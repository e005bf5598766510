"""Documents to chunks to embeddings."""

import json
import math


def test_revoking_shortening_or_emptying_a_document_leaves_none_of_its_old_chunks(site, tmp_path):
    from airflow_provider_dgs.example_dags.document_search import dag

    folder = tmp_path / "documents"
    (folder / "hr").mkdir(parents=True)
    for name in ("hr/kit.txt", "manual.txt", "memo.txt", "faq.txt"):
        (folder / name).write_text(" ".join(f"{name[:2]}{number:07}" for number in range(120)))

    def load():
        site.run(dag, conf={"folder": str(folder)})

    def chunks():
        return dict(site.warehouse.run("SELECT document, count(*) FROM embeddings GROUP BY document"))

    load()
    assert chunks() == {"hr/kit.txt": 3, "manual.txt": 3, "memo.txt": 3, "faq.txt": 3}
    for (vector,) in site.warehouse.run("SELECT embedding FROM embeddings"):
        assert math.isclose(math.hypot(*(json.loads(vector) if isinstance(vector, str) else vector)), 1)

    site.erase(document="hr/kit.txt")
    assert chunks() == {"manual.txt": 3, "memo.txt": 3, "faq.txt": 3}
    assert (folder / "hr/kit.txt").exists()

    (folder / "manual.txt").write_text("Now one line.")
    (folder / "memo.txt").write_text("")
    load()
    assert chunks() == {"manual.txt": 1, "faq.txt": 3}
    assert site.warehouse.run("SELECT text FROM embeddings WHERE document = 'manual.txt'") == [("Now one line.",)]
