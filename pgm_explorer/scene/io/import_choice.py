"""The columns picked in the import dialog, and what opening them would give."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, shortened
from pgm_explorer.scene.io.opening import Request
from pgm_explorer.scene.io.tables import scene_notes, with_blank_classes
from pgm_explorer.tables.selection import Selection, choose, no_classes, placed_rows
from pgm_explorer.tables.table import Table


@dataclass(frozen=True)
class Choice:
    """The indices of the chosen columns. None means that no column is chosen."""

    x: int | None
    y: int | None
    label: int | None

    @staticmethod
    def offered(table: Table, use: str, present: int | None) -> list[int | None]:
        """Return the columns that could serve as `use`, which is "x", "y" or "label"."""
        if use == "label":
            return [*(j for j, c in enumerate(table.columns) if c.levels and c.levels.names), None]
        plottable = [
            j
            for j, c in enumerate(table.columns)
            if c.numbers is not None or (c.levels and c.levels.names)
        ]
        return [*plottable, None] if present is None or use == "y" else [*plottable]

    def with_column(self, use: str, column: int | None) -> "Choice":
        """Return the choice with `column` as `use`. Choosing the other axis's column swaps them."""
        uses = asdict(self)
        other = {"x": "y", "y": "x"}.get(use)
        if other and uses[other] == column:
            uses[other] = uses[use]
        return Choice(**uses | {use: column})

    def remembered(self, table: Table, request: Request) -> Request:
        """Return the request with these columns by name, so they survive rereading the file."""
        features = tuple(table.columns[j].name for j in (self.x, self.y) if j is not None)
        label = None if self.label is None else table.columns[self.label].name
        return replace(request, features=() if self.x is None else features, label=label)


@dataclass(frozen=True, eq=False)
class ImportPreview:
    table: Table
    choice: Choice
    question: str = ""  # what the user should look at
    summary: str = ""
    ready: tuple[Table, Selection] | None = None  # what to open, if anything can be


def first_choice(table: Table, request: Request) -> Choice:
    """Return the requested columns if the table has them, and guesses otherwise."""
    for names, name in ((request.features, request.label), ((), request.label)):
        with suppress(InputError):
            return _choice(table, *choose(table, names, name, picture=True))
    return _choice(table, *choose(table, picture=True))


def _choice(table: Table, features: tuple[int, ...], label: int | None) -> Choice:
    x, y, *_ = *features, None, None
    return Choice(x, y, label if label in Choice.offered(table, "label", label) else None)


def import_preview(table: Table, choice: Choice) -> ImportPreview:
    if choice.x is None or (choice.y is None and table.columns[choice.x].numbers is None):
        if any(column.numbers is not None for column in table.columns):
            return ImportPreview(table, choice, "Choose a column of numbers for the x axis.")
        message = "A picture needs a column of numbers, but none was found in this table."
        return ImportPreview(table, choice, message)
    features = tuple(j for j in (choice.x, choice.y) if j is not None)
    if choice.label in features:
        return ImportPreview(table, choice, "A column cannot be both an axis and the class.")
    whole = with_blank_classes(table) if choice.label is None else table
    label = len(table.columns) if choice.label is None else choice.label
    selection = Selection(features, label)
    try:
        notes = scene_notes(whole, selection)
    except InputError as error:
        return ImportPreview(table, choice, str(error))
    doubts = [table.columns[j].doubt for j in selection.features if table.columns[j].doubt]
    question = f"{doubts[0]} If that is wrong, choose the decimal mark." if doubts else ""
    if choice.label is None and choose(table)[1] is None:
        question = f"{no_classes(table)} Choose one, or open the points with no class. {question}"
    summary = " ".join([_contents(whole, selection), *notes[:6]])
    return ImportPreview(table, choice, question.strip(), summary, (whole, selection))


def _contents(table: Table, selection: Selection) -> str:
    levels = table.columns[selection.label].levels
    assert levels is not None
    codes = levels.codes[placed_rows(table, selection.features)]
    points = counted(len(codes), "point")
    if not levels.names:
        return f"{points}."
    counts = np.bincount(codes[codes >= 0], minlength=len(levels.names))
    sizes = [f"{shortened(name)} ({n:,})" for name, n in zip(levels.names, counts, strict=True)]
    return f"{points} in {counted(len(sizes), 'class', 'classes')}: {listed(sizes)}."
