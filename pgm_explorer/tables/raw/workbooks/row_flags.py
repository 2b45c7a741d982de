"""Finding the rows of a sheet that are hidden or hold formulas that were never calculated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.options import MAX_ROWS
from pgm_explorer.tables.raw.workbooks.ods import ods_elements
from pgm_explorer.tables.raw.workbooks.sizes import xml_blocks
from pgm_explorer.tables.raw.workbooks.xls import xls_hidden_rows

_XLSX_HIDDEN_ROW = re.compile(
    rb"""<(?:\w+:)?row(?=[^<>]*\shidden=["'](?:1|true))[^<>]*\sr=["'](\d{1,9})"""
)
_XLSX_FORMULA = re.compile(
    rb"<(?:\w+:)?c(?P<attributes>\s[^<>]*)>\s*<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*"
    rb"(?:<(?:\w+:)?v\b[^<>]*>(?P<value>[^<]*))?"
)
_XLSX_ANY_FORMULA = re.compile(rb"[<:]f[\s>]")
_XLSX_CELL_ROW = re.compile(rb"""\sr=["'][A-Za-z]+(\d{1,9})""")
_XLSX_TEXT_RESULT = re.compile(rb"""\st=["']str["']""")
_ODS_HIDDEN = re.compile(rb"""visibility=["'](?:collapse|filter)""")


@dataclass
class RowFlags:
    """Row numbers of one sheet, counted from 1."""

    hidden: list[int] = field(default_factory=list)
    uncalculated: list[int] = field(default_factory=list)  # with a formula that has no result
    zeroed: bool = False  # those formulas read as 0, and not as blank


def find_row_flags(data: bytes, sheet_index: int, progress: Progress) -> RowFlags:
    if not data.startswith(b"PK"):
        return RowFlags(hidden=xls_hidden_rows(data, sheet_index))
    with ZipFile(BytesIO(data)) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return _scan_xlsx(archive, sheet_index, progress)
        return _scan_ods(xml_blocks(archive, "content.xml", progress), sheet_index)


def _scan_xlsx(archive: ZipFile, sheet_index: int, progress: Progress) -> RowFlags:
    workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    sheet = workbook.findall("{*}sheets/{*}sheet")[sheet_index]
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    path = target[1:] if target.startswith("/") else f"xl/{target}"

    flags, zeros, calculated = RowFlags(), [], False
    for block in xml_blocks(archive, path, progress, end=b"row>"):
        if b"hidden=" in block:
            flags.hidden += map(int, _XLSX_HIDDEN_ROW.findall(block))
        for formula in _XLSX_FORMULA.finditer(block) if _XLSX_ANY_FORMULA.search(block) else ():
            attributes, value = formula["attributes"], formula["value"]
            if (row := _XLSX_CELL_ROW.search(attributes)) is None:
                continue
            if value == b"0":
                zeros.append(int(row[1]))
            elif value or (value is not None and _XLSX_TEXT_RESULT.search(attributes)):
                calculated = True
            else:
                flags.uncalculated.append(int(row[1]))
    # XlsxWriter stores 0 for every formula, and asks the spreadsheet to calculate on opening.
    settings = workbook.find("{*}calcPr")
    postponed = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
    if zeros and postponed and not calculated:
        flags.uncalculated += zeros
        flags.zeroed = True
    return flags


def _scan_ods(blocks: Iterator[bytes], sheet_index: int) -> RowFlags:
    flags = RowFlags()
    for is_row, attributes, sheet, rows, _ in ods_elements(blocks):
        if sheet != sheet_index:
            continue
        if is_row and _ODS_HIDDEN.search(attributes):
            flags.hidden += range(rows.start, min(rows.stop, MAX_ROWS))
        elif b":formula=" in attributes and b"value" not in attributes:
            flags.uncalculated.append(rows.start)
    return flags
