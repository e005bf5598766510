"""Names in prose, through Presidio and spaCy. The pipeline has rules for weights, so that nothing is downloaded."""

import logging
import sys

import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.sensitivity.detection import detect


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    import spacy

    folder, pipeline = tmp_path_factory.mktemp("models"), spacy.blank("en")
    pipeline.to_disk(folder / "blank")
    patterns = [{"label": "PERSON", "pattern": [{"IS_TITLE": True}] * 2}, {"label": "GPE", "pattern": "Victoria"}]
    pipeline.add_pipe("entity_ruler").add_patterns(patterns)
    pipeline.to_disk(folder / "titles")
    return folder


@pytest.fixture
def run(new_rig, tmp_path):
    rig, file = new_rig("sqlite"), tmp_path / "calls.csv"
    rows = [["left a message again"] * 4 for _ in range(100)]
    rows[0] = ["spoke to Maria Okafor", "swapped the Turbo Blender", "sent back to Victoria", "spoke to Maria Okafor"]
    lines = (f"{often},{brand},{place},{rare} on day {n}\n" for n, (often, brand, place, rare) in enumerate(rows))
    file.write_text("often,brand,place,rare\n" + "".join(lines))
    return lambda model: detect(rig.work(), Files(file), names_model=model).columns


def test_people_are_found_only_with_a_model_and_never_logged(run, models, caplog):
    assert not any(run(None).values())
    with caplog.at_level(logging.DEBUG), caplog.at_level(logging.DEBUG, "presidio-analyzer"):
        assert run(str(models / "titles")) == {"often": ["person_name"], "brand": [], "place": [], "rare": []}
    assert not any(word in caplog.text.lower() for word in ("okafor", "spoke", "victoria"))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("spoke to Maria Okafor", None),
        ("Xqoba Zwelithe called about the bill", None),
        ("refund approved by J. van der Zwaluw", None),
        ("ask Dr. Okafor", None),
        ("spoke to john miller about it", None),
        ("SPOKE TO JOHN MILLER ABOUT IT", None),
        ("昨日の午後に山田太郎さんから請求書についてお電話がありました", None),
        ("The parcel came late. Sent back to Berlin.", "public"),
        ("Rio de Janeiro", "public"),
    ],
)
def test_without_a_model_prose_that_may_name_someone_gets_no_class(new_rig, tmp_path, sentence, expected):
    (file := tmp_path / "calls.csv").write_text(f"n,note\n1,{sentence}\n2,left a message again\n3,no answer\n", "utf-8")
    found = detect(new_rig("sqlite").work(), Files(file))
    assert (found.column_classes, found.table_class) == ({"n": "public", "note": expected}, expected)


def test_one_such_sentence_among_thousands_is_enough(new_rig, tmp_path):
    lines = [f"call number {n} had no answer" for n in range(5000)]
    (file := tmp_path / "calls.csv").write_text("\n".join(["note", *lines, "spoke to Maria Okafor"]))
    assert detect(new_rig("sqlite").work(), Files(file)).column_classes == {"note": None}


def test_a_missing_extra_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "presidio_analyzer.nlp_engine", None)
    with pytest.raises(InvalidError, match=r"airflow-provider-dgs\[presidio\]"):
        run("en_core_web_lg")


def test_an_unusable_model_says_how_to_get_one(run, models):
    for model in ("absent_model", "pytest", str(models), str(models / "blank"), "", 3):
        with pytest.raises(InvalidError, match="spacy download"):
            run(model)
