"""Reading, listing and rewriting see the same rows, whatever the text is and wherever blocks end."""

import csv
import io
import json
import random

import pytest

from airflow_provider_dgs.formats import csv_files, csv_rows, text_streams
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.keys import place_of
from tests.formats.files import File

WESTERN = ["a", "b", "7", " ", '"', '""', ",", ";", "\t", "|", "\n", "\r", "\r\n", "\0", "\\", "#", "\x0b", "é "]
UNICODE = [*WESTERN, "\u2028", "\x85", "\ufeff", "😀"]
ENCODINGS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")]


@pytest.fixture(params=range(4))
def chance(request, monkeypatch):
    monkeypatch.setattr(text_streams, "BLOCK_BYTES", [1, 7, 64, 4096][request.param])
    monkeypatch.setattr(csv_files, "HEAD", 100)
    monkeypatch.setattr(csv_rows, "_FEW_ROWS", 0 if request.param == 3 else 5)
    return random.Random(request.param)


def text(chance, codec):
    return "".join(chance.choices(WESTERN if codec == "cp1252" else UNICODE, k=chance.randint(0, 5)))


def rows_of(chance, codec, columns, numbers):
    return [
        {**{name: text(chance, codec) or None for name in columns}, "id": f"{text(chance, codec)}k{number}"}
        for number in numbers
    ]


def check(chance, file, parts, encode, added):
    """`parts` are the pieces of the file, each with its row or None."""
    rows = [row for _, row in parts if row]
    assert file.rows(["id"]) == rows
    assert file.places() == [place_of([row["id"]]) for row in rows]
    gone = [row for row in rows if chance.random() < 0.5 and place_of([row["id"]])]
    seen = []
    after = file.rewrite(lambda some: seen.extend(some) or [any(p == row["id"] for row in gone) for p in some])
    assert seen == file.places()
    assert after.data == encode("".join(piece for piece, row in parts if row not in gone))
    added = [row for row in added if place_of([row["id"]])]
    if added:
        assert after.plus(added).rows(["id"]) == [row for row in rows if row not in gone] + added


@pytest.mark.extended
def test_csv(chance):
    for _ in range(60):
        mark, codec = chance.choice(ENCODINGS)
        delimiter, end = chance.choice(",;\t|"), chance.choice(["\n", "\r\n", "\r"])
        columns = chance.sample(["id", "a", "b"][: (width := chance.randint(1, 3))], width)
        title = chance.choice(["", "Customers" + end, "Customers" + delimiter + end * 2]) if width > 1 else ""
        gap = delimiter + chance.choice(["", "", " "])
        parts = [(title + gap.join(columns) + end, None)]
        marks = set("\r\n" + (delimiter if width > 1 else ",;\t|"))
        for row in rows_of(chance, codec, columns, range(chance.randint(0, 40))):
            cells = [row[name] or "" for name in columns]
            must = [cell.startswith('"') or not marks.isdisjoint(cell) or chance.random() < 0.2 for cell in cells]
            cells = ['"' + cell.replace('"', '""') + '"' if q else cell for cell, q in zip(cells, must, strict=True)]
            parts.append((gap.join(cells) + end, row))
            if chance.random() < 0.1:
                parts.append((chance.choice(["", " ", delimiter * (width - 1)]) + end, None))
        if chance.random() < 0.3:
            parts[-1] = (parts[-1][0].removesuffix(end), parts[-1][1])

        def encode(content, mark=mark, codec=codec):
            return (mark + content).encode(codec)

        file = File("csv", encode("".join(piece for piece, _ in parts)), encoding=codec)
        check(chance, file, parts, encode, rows_of(chance, codec, columns, range(50, 53)))


@pytest.mark.extended
def test_json_lines(chance):
    for _ in range(40):
        mark, codec = chance.choice(ENCODINGS)
        parts = [
            (json.dumps(row, ensure_ascii=chance.random() < 0.3) + chance.choice(["\n", "\r\n"]), row)
            for row in rows_of(chance, codec, ["a"], range(chance.randint(0, 20)))
        ]
        parts.insert(chance.randint(0, len(parts)), (" \n", None))

        def encode(content, mark=mark, codec=codec):
            return (mark + content).encode(codec)

        file = File("jsonl", encode("".join(piece for piece, _ in parts)), encoding=codec)
        check(chance, file, parts, encode, rows_of(chance, "utf-8", ["a"], range(50, 53)))


def outcome(action):
    try:
        return action()
    except InvalidError:
        return "refused"


@pytest.mark.extended
def test_any_text_is_read_as_pythons_strict_reader_does_or_is_refused(chance):
    accepted = 0
    for _ in range(400):
        pieces = chance.choices(["x", "y", ",", '"', "\n", "\r", "x,y\n", ',"x"\n', ";"], k=chance.randint(1, 12))
        body = "id,a\n" + "x,y\n" * chance.choice([0, 30]) + "".join(pieces)
        file = File("csv", body)
        try:
            records = list(csv.reader(io.StringIO(body, newline=""), strict=True))[1:]
        except csv.Error:
            records = [["broken"]]
        records = [record for record in records if any(record)]
        if all(len(record) >= 2 and not any(map(str.strip, record[2:])) for record in records):
            accepted += 1
            assert file.rows(["id"]) == [{"id": record[0] or None, "a": record[1] or None} for record in records]
            assert file.without("x").places() == [record[0] or None for record in records if record[0] != "x"]
        else:
            assert outcome(file.rows) == outcome(file.places) == outcome(file.without) == "refused", body
    assert 40 < accepted < 360


@pytest.mark.sampled
def test_whatever_passes_for_a_header_stays_the_header(chance):
    lines = ["id,a", "id;a", "id, a", "id", "T", "T, u", "# t,u", "", ",", "x,y", "x;y", "x,y,z", "x, y", '"x', 'x,y"']
    accepted = 0
    for _ in range(800):
        file = File("csv", "\n".join(chance.choices(lines, k=chance.randint(1, 5))))
        if (places := outcome(file.places)) == "refused" or not places:
            continue
        accepted += 1
        rows = file.rows(["id"])
        assert outcome(file.rows) in ("refused", rows)
        gone = chance.choice(places)
        staying = [row for row, place in zip(rows, places, strict=True) if place != gone]
        assert file.without(gone).rows(["id"]) == staying
        new = dict.fromkeys(rows[0], "n, m")
        assert file.plus([new], without=[gone]).rows(["id"]) == [*staying, new]
    assert accepted > 10
