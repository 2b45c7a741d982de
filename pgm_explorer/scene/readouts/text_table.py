"""A table of results as text, for pasting into a report or a spreadsheet."""

import csv
import html
import io
from collections.abc import Sequence
from typing import NamedTuple

from pgm_explorer.base.formatting import inert, printable

Row = Sequence[str | float]
_WORD_JOINER = "\u2060"  # it is invisible in a report, and no formula starts with it


class TextTable(NamedTuple):
    rows: Sequence[Row]  # the first has the headings
    title: str = ""


def as_tab_separated(tables: Sequence[TextTable]) -> str:
    """Write each table under its title, with a blank line between tables."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    for index, table in enumerate(tables):
        if index:
            writer.writerow([])
        rows = [[table.title], *table.rows] if table.title else table.rows
        writer.writerows([inert(cell_text(cell)) for cell in row] for row in rows)
    return stream.getvalue()


def as_html(tables: Sequence[TextTable]) -> str:
    parts = ['<meta charset="utf-8">']
    for table in tables:
        if table.title:
            parts.append(f"<p><b>{_escaped(table.title)}</b></p>")
        parts.append('<table border="1" cellspacing="0" cellpadding="4">')
        for index, row in enumerate(table.rows):
            tag = "td" if index else "th"
            cells = (
                f'<{tag} align="{"right" if place else "left"}">{_escaped(cell)}</{tag}>'
                for place, cell in enumerate(row)
            )
            parts.append(f"<tr>{''.join(cells)}</tr>")
        parts.append("</table>")
    return "\n".join(parts)


def cell_text(cell: str | float) -> str:
    if isinstance(cell, str):
        return printable(cell)
    return str(cell) if isinstance(cell, int) else f"{cell + 0.0:.6g}"


def _escaped(cell: str | float) -> str:
    return html.escape(inert(cell_text(cell), _WORD_JOINER))
