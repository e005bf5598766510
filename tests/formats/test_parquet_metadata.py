"""Rows' texts in a Parquet file's metadata."""

import io
import json
from base64 import b64decode

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import Files, PurgeTarget
from airflow_provider_dgs.model.errors import DgsError
from tests.formats.files import SECRET, File, refusal
from tests.formats.test_parquet import parquet
from tests.support import purging

NAMES = ["zoë;3", SECRET, "ada"]
ENUM = pl.Enum([*NAMES, "unused"])


def of_polars(**columns):
    pl.DataFrame({"id": [1, 2, 3], **columns}).write_parquet(stream := io.BytesIO(), compression="uncompressed")
    return File("parquet", stream.getvalue())


def everything(data):
    return data + b64decode(pq.read_metadata(io.BytesIO(data)).metadata[b"ARROW:schema"])


@pytest.mark.parametrize(
    "column",
    [
        pl.Series(NAMES, dtype=ENUM),
        pl.Series([[name] for name in NAMES], dtype=pl.List(ENUM)),
        pl.Series([[name] for name in NAMES], dtype=pl.Array(ENUM, 1)),
        pl.Series([{"first": name} for name in NAMES], dtype=pl.Struct({"first": ENUM})),
    ],
)
def test_an_enum_loses_the_category_that_only_a_dropped_row_had(column):
    before = of_polars(name=column)
    after = before.without("2")
    assert SECRET.encode() not in everything(after.data)
    frame = pl.read_parquet(after.data)
    assert frame["name"].to_list() == column.gather([0, 2]).to_list()
    assert str(pl.Enum(["zoë;3", "ada", "unused"])) in str(frame["name"].dtype)
    assert list(pd.read_parquet(io.BytesIO(after.data))["id"]) == [1, 3]
    assert pl.read_parquet(before.without("1", "2", "3").data).is_empty()


def test_so_does_another_column_with_the_same_categories():
    before = of_polars(sender=pl.Series(NAMES, dtype=ENUM), recipient=pl.Series(["ada"] * 3, dtype=ENUM))
    assert SECRET.encode() not in everything(before.without("2").data)
    frame = pd.DataFrame({"id": [1, 2, 3], "sender": NAMES, "to": pd.Categorical(["ada"] * 3, NAMES, ordered=True)})
    assert SECRET.encode() not in parquet(frame, compression="none").without("2").data


def test_an_enum_has_the_categories_of_rows_that_stay_or_are_added():
    before = of_polars(name=pl.Series(["ada", SECRET, "ada"], dtype=ENUM))
    row = [{"id": 2, "name": SECRET}]
    for after in (before.without("1"), before.plus(row, without=["2"])):
        assert pl.read_parquet(after.data)["name"].dtype == ENUM
    assert pl.read_parquet(before.without("2").plus(row).data)["name"].to_list() == ["ada", "ada", SECRET]


def noted(text):
    table = pa.table({"id": [1, 2], "names": [["ada"], [text]]})
    frame = table.to_pandas()
    frame.attrs["best"] = text
    spark = json.dumps({"fields": [{"name": "names", "metadata": {"vals": [text]}}]})
    yield pa.Table.from_pandas(frame)
    for metadata in ({"note": f"Made for {text}."}, {"codes": json.dumps({text: 1})}, {text: ""}):
        yield table.replace_schema_metadata(metadata)
    yield table.replace_schema_metadata({"org.apache.spark.sql.parquet.row.metadata": spark})
    yield table.cast(table.schema.set(0, table.field(0).with_metadata({"greatest": text})))


@pytest.mark.parametrize("table", list(noted(f"{SECRET}é")))
def test_other_metadata_with_a_dropped_text_is_refused(table):
    file = parquet(table)
    assert "save the file again without that text" in refusal(file.without, "2")
    assert file.without("1").places() == ["2"]


def test_words_that_metadata_has_by_chance_stop_nothing():
    words = ["id", "word", "pyarrow", "UTF-8", "int64", "2024", "a", "port", "crm"]
    table = pa.Table.from_pandas(pd.DataFrame({"id": range(10), "word": [*words, "crm"]}))
    file = parquet(table.replace_schema_metadata({**table.schema.metadata, "note": "a crm export of 2024"}))
    assert file.without(*map(str, range(9))).places() == ["9"]


@pytest.mark.extended
def test_the_purger_and_the_deleter_leave_no_category_and_fail_on_a_note(new_rig, tmp_path):
    rig, emails = new_rig("sqlite"), [purging.ADA, purging.KIT, purging.NOOR]
    frame = pl.DataFrame({"id": [1, 2, 3], "email": pl.Series(emails, dtype=pl.Enum(emails))})
    purged, written = tmp_path / "purged.parquet", tmp_path / "written.parquet"
    frame.write_parquet(purged, metadata={"best": purging.KIT})
    frame.write_parquet(written)
    rig.write(rig.read(Files(str(purged)), subjects={"email": "email"}), Files(str(written), key=["id"]))
    target = PurgeTarget(Files(str(purged)), subjects={"email": "email"})
    purging.erase(rig, email=purging.KIT)
    rig.delete()
    with pytest.raises(DgsError, match="its metadata has a text"):
        purging.purge(rig, target)
    assert len(pl.read_parquet(purged)) == 3
    frame.write_parquet(purged)
    purging.purge(rig, target)
    for path in (purged, written):
        assert purging.KIT.encode() not in everything(path.read_bytes())
        assert pl.read_parquet(path)["email"].to_list() == [purging.ADA, purging.NOOR]
