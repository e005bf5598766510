"""Formats over bytes in memory."""

import io

import pyarrow as pa
import pytest

from airflow_provider_dgs.formats.base import Addition, DropByPlace, Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import common_schema, data_fields, from_rows, to_rows

#: Stands for a personal value, which no message may show.
SECRET = "s3cr3t"


class File:
    """Changing it gives a new one. `data` is None before the file exists."""

    def __init__(self, format, data=None, key=("id",), **options):
        self.data = data.encode() if isinstance(data, str) else data
        self.key = list(key)
        self._options = options
        self.format = format_for(Options(format, **options), "the-file")

    def tables(self, wanted=(), size=1000):
        return list(self.format.read(io.BytesIO(self.data), wanted, size))

    def rows(self, wanted=()):
        return [row for table in self.tables(wanted) for row in to_rows(table)]

    def places(self):
        return [place for some in self.format.places(io.BytesIO(self.data), self.key) for place in some]

    def rewrite(self, drop, add=None):
        old, new = None if self.data is None else io.BytesIO(self.data), io.BytesIO()
        self.format.rewrite(old, new, self.key, DropByPlace(drop), add)
        assert not (old and old.closed)
        return File(self.format.options.format, new.getvalue(), self.key, **self._options)

    def without(self, *places):
        return self.rewrite(lambda some: [place in places for place in some])

    def plus(self, *chunks, without=()):
        """Each chunk is a table, or a list of dicts."""
        tables = [chunk if isinstance(chunk, pa.Table) else from_rows(chunk, {}) for chunk in chunks]
        schema = common_schema(table.schema for table in tables)
        add = Addition({name: schema.field(name).type for name in data_fields(schema)}, iter(tables))
        return self.rewrite(lambda some: [place in without for place in some], add)


def refusal(action, *arguments, **options):
    with pytest.raises(InvalidError) as caught:
        action(*arguments, **options)
    message = str(caught.value)
    assert SECRET not in message
    assert caught.value.__cause__ is None
    assert caught.value.__context__ is None or caught.value.__suppress_context__
    return message


def refusal_by_all(file):
    """Reading, listing and rewriting must all refuse, and alike."""
    (message,) = {refusal(file.rows, file.key), refusal(file.places), refusal(file.without)}
    assert "the-file" in message
    return message
