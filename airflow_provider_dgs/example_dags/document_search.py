"""An Airflow DAG that takes documents to chunks to a table of embeddings.

``dgs erase --subject document=NAME`` removes a document's chunks, and keeps them out of later runs.
"""

from __future__ import annotations

import math
import textwrap
import zlib
from collections.abc import Iterator
from typing import Any

from airflow.sdk import DAG, task

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

CHUNK_CHARACTERS = 400
DIMENSIONS = 64


def embedding(text: str) -> list[float]:
    """Hashed word counts, which need no download. Call your own model here."""
    counts = [0.0] * DIMENSIONS
    for word in text.lower().split():
        counts[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return [count / math.hypot(*counts) for count in counts]


@task.dgs_transform
def split(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for number, text in enumerate(textwrap.wrap(document["content"].decode(), CHUNK_CHARACTERS)):
        yield {"document": document["path"], "number": number, "text": text}


@task.dgs_transform(per="chunk", frame="dicts", chunk_size=256)
def embed(chunks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{**chunk, "embedding": embedding(chunk["text"])} for chunk in chunks]


with DAG("document_search", params={"folder": "/data/documents"}, tags=["dgs", "example"]) as dag:
    read = DgsReaderOperator(
        task_id="read", source=Files("{{ params.folder }}", format="bytes"), subjects={"document": "path"}
    )
    DgsWriterOperator(
        task_id="write",
        items=embed(split(read.output)),
        target=SqlTable("warehouse", "embeddings", key=["document", "number"]),
        # Chunks that this run does not write go: those of a document that was shortened, emptied or removed.
        mode="replace",
    )
