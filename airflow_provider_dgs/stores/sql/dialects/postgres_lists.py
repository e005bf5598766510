"""Send PostgreSQL a list of personal values, so that no statement or parameter that it may log has them in clear.

Some drivers paste parameters into the statement, COPY takes none, and a temporary table needs a privilege. So the
server draws a one-time pad, which only a result shows. It gets the list masked with that, and keeps it unmasked in a
setting until the transaction ends.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable

import sqlalchemy as sa

#: How many bytes of the pad one random UUID gives.
_BLOCK = 16
_DRAW = """SELECT set_config(:name, string_agg(md5(CAST(gen_random_uuid() AS text)), ''), true)
           FROM generate_series(1, CAST(:blocks AS integer))"""
# The binary form of a bit string begins with four bytes of length.
_UNMASK = """SELECT set_config(:name, convert_from(substr(varbit_send(
                 CAST('x' || current_setting(:name) AS varbit) # CAST('x' || :masked AS varbit)), 5), 'UTF8'), true)
             IS NULL"""


def stash(connection: sa.Connection, number: int, texts: Iterable[str]) -> Callable[[], sa.ColumnElement[str]]:
    """Leave some texts with the server under a number. Returns what makes a column that has each as a row."""
    name, data = f"dgs.list_{number:d}", json.dumps(list(texts), ensure_ascii=False).encode()
    data += b" " * (-len(data) % _BLOCK)
    pad = connection.execute(sa.text(_DRAW), {"name": name, "blocks": len(data) // _BLOCK}).scalar_one()
    masked = (int.from_bytes(data, "big") ^ int(pad, 16)).to_bytes(len(data), "big")
    connection.execute(sa.text(_UNMASK), {"name": name, "masked": masked.hex()})
    # Without a FROM, the query around it would not run in parallel.
    stashed = sa.literal_column(f"CAST(current_setting('{name}') AS json)", sa.Text)
    return lambda: sa.func.json_array_elements_text(stashed).table_valued(sa.column("value", sa.Text)).c.value
