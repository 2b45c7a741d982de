"""Workbooks, as bytes."""

from io import BytesIO
from struct import pack
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := BytesIO())
    return data.getvalue()


def ods(**sheets):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    # LibreOffice pads a sheet to its full size with repeats.
    pad = '<table:table-cell table:number-columns-repeated="1000"/>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(map(cell, row))}{pad}</table:table-row>" for row in rows
        )
        + f'<table:table-row table:number-rows-repeated="1048000">{pad}</table:table-row>'
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spreadsheet = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{spreadsheet}</office:document-content>",
        }
    )


def record(kind, body=b""):
    return pack("<HH", kind, len(body)) + body


def xls(extra=b"", small=False, **sheets):
    """Write a book with `extra` records in each sheet, in 64-byte sectors if it is `small`."""

    def cell(i, j, value):
        if not isinstance(value, str):
            return record(0x203, pack("<3Hd", i, j, 0, value))
        return record(0x204, pack("<4HB", i, j, 0, len(value), 1) + value.encode("utf-16-le"))

    def substream(kind, records):
        return record(0x809, pack("<HH12x", 0x600, kind)) + records + record(0x0A)

    start, index, body = 24 + sum(12 + len(name) for name in sheets), b"", b""
    for name, rows in sheets.items():
        index += record(0x85, pack("<IHBx", start + len(body), 0, len(name)) + name.encode())
        cells = [(i, j, value) for i, row in enumerate(rows) for j, value in enumerate(row)]
        body += substream(0x10, b"".join(cell(*c) for c in cells if c[2] is not None) + extra)
    return compound_file((substream(5, index) + body).ljust(0 if small else 4096, b"\0"))


def compound_file(stream):
    """Write the allocation table, the directory, the small table, and then the stream."""
    end, free, small = 0xFFFFFFFE, 0xFFFFFFFF, len(stream) < 4096
    count = -(-len(stream) // 512)

    def table(*links):
        return pack(f"<{len(links)}I", *links).ljust(512, b"\xff")

    def entry(name, kind, child, first, size):
        fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, free, child)
        return pack("<64sHBB3I36xIQ", *fields, first, size)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<9I", 0, 1, 1, 0, 4096, 2, 1, end, 0) + table(0)[:436]
    directory = entry("Root Entry", 5, 1, 3 if small else end, 512 * count * small)
    directory += entry("Workbook", 2, free, 0 if small else 3, len(stream))
    return (
        header
        + table(0xFFFFFFFD, end, end, *range(4, 3 + count), end)
        + directory.ljust(512, b"\0")
        + (table(*range(1, -(-len(stream) // 64)), end) if small else table())
        + stream.ljust(512 * count, b"\0")
    )


def zipped(members):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def rewritten(book, old, new):
    with ZipFile(BytesIO(book)) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})
