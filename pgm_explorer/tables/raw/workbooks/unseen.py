"""What a sheet's values do not show: hidden rows, and formulas that were never calculated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

from pgm_explorer.base.progress import Progress
from pgm_explorer.tables.options import MAX_ROWS
from pgm_explorer.tables.raw.workbooks.sizes import ODS_TAG, ods_repeats, xml_blocks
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
class UnseenRows:
    """Row numbers of one sheet, counted from 1."""

    hidden: list[int] = field(default_factory=list)
    uncalculated: list[int] = field(default_factory=list)  # with a formula that has no result
    zeroed: bool = False  # those formulas read as 0, and not as blank


def find_unseen_rows(data: bytes, sheet_index: int, progress: Progress) -> UnseenRows:
    if not data.startswith(b"PK"):
        return UnseenRows(hidden=xls_hidden_rows(data, sheet_index))
    with ZipFile(BytesIO(data)) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return _scan_xlsx(archive, sheet_index, progress)
        return _scan_ods(xml_blocks(archive, "content.xml", progress), sheet_index)


def _scan_xlsx(archive: ZipFile, sheet_index: int, progress: Progress) -> UnseenRows:
    workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    sheet = workbook.findall("{*}sheets/{*}sheet")[sheet_index]
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    path = target[1:] if target.startswith("/") else f"xl/{target}"

    unseen, zeros, calculated = UnseenRows(), [], False
    for block in xml_blocks(archive, path, progress, end=b"row>"):
        if b"hidden=" in block:
            unseen.hidden += map(int, _XLSX_HIDDEN_ROW.findall(block))
        for formula in _XLSX_FORMULA.finditer(block) if _XLSX_ANY_FORMULA.search(block) else ():
            attributes, value = formula["attributes"], formula["value"]
            if (row := _XLSX_CELL_ROW.search(attributes)) is None:
                continue
            if value == b"0":
                zeros.append(int(row[1]))
            elif value or (value is not None and _XLSX_TEXT_RESULT.search(attributes)):
                calculated = True
            else:
                unseen.uncalculated.append(int(row[1]))
    # XlsxWriter stores 0 for every formula, and asks the spreadsheet to calculate on opening.
    settings = workbook.find("{*}calcPr")
    postponed = settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")
    if zeros and postponed and not calculated:
        unseen.uncalculated += zeros
        unseen.zeroed = True
    return unseen


def _scan_ods(blocks: Iterator[bytes], sheet_index: int) -> UnseenRows:
    unseen, sheet, row = UnseenRows(), -1, 0
    for block in blocks:
        for tag, attributes in ODS_TAG.findall(block):
            sheet += tag == b"table"
            if sheet != sheet_index:
                continue
            if tag == b"table-row":
                first, row = row + 1, row + ods_repeats(attributes)
                if _ODS_HIDDEN.search(attributes):
                    unseen.hidden += range(first, min(row, MAX_ROWS) + 1)
            elif b":formula=" in attributes and b"value" not in attributes:
                unseen.uncalculated.append(row)
    return unseen
