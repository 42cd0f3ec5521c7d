"""Files as spreadsheets, word processors and notebooks save them."""

import csv
import io
import json
import re
import zipfile
from html import escape

import openpyxl

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NUMBER = re.compile(r"-?(0|[1-9]\d*)?(\.\d+)?(e-?\d+)?")


def csv_bytes(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


def zip_bytes(entries, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return data.getvalue()


def entries_of(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def xlsx_bytes(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def docx_bytes(body):
    document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return zip_bytes({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def notebook(*cells):
    return json.dumps({"cells": cells, "nbformat": 4})


def _value(cell):
    """What Excel takes a cell for."""
    return float(cell) if NUMBER.fullmatch(cell) and re.match(r"-?\.?\d", cell) else cell


def _shown(cell, mark):
    value = _value(cell)
    return value if isinstance(value, str) else f"{value:.10G}".replace(".", mark)


def _edited(rows):
    """With a title and empty rows, all as wide as the table."""
    rows = [["STAT 201, spring"], [], *rows[:2], [], *rows[2:], [], []]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _saved(mark, separator, encoding):
    def save(rows):
        return csv_bytes([[_shown(cell, mark) for cell in row] for row in _edited(rows)], separator, encoding)

    return save


THROUGH_EXCEL = {
    "utf-8": _saved(".", ",", "utf-8-sig"),
    "semicolons-cp1252": _saved(",", ";", "cp1252"),
    "tabs-utf-16": _saved(",", "\t", "utf-16"),
    "xlsx": lambda rows: xlsx_bytes(
        [_value(cell) if cell else None for cell in row] for row in _edited(rows)
    ),
}
